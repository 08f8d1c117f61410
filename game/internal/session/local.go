package session

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"ironstep/game/bot"
	"ironstep/net/host"
	"ironstep/net/lockstep"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Local is the Kind of a match whose host runs in this process.
const Local Kind = "local"

// Game describes a skirmish.
type Game struct {
	Kind  record.Kind
	Setup sim.Setup
	// Players has one entry for each seat. A seat that is neither a bot's nor Seat does nothing.
	Players []record.Player
	Seat    int // the player's, or wire.NoSeat to watch
}

// Skirmish starts a match whose host and bots run in this process. It runs only while Update is called,
// so a hidden tab pauses it, and it holds nothing that needs closing.
func Skirmish(game Game) (*Match, error) {
	header := fresh(record.Header{Kind: game.Kind, Setup: game.Setup, Players: game.Players}, game.Seat)
	return hostLocally(game.Seat, nil, func(c host.Config) (*host.Host, error) { return host.New(header, c, 0) })
}

// fresh makes a header that of a new match, which branches from any that it described, with the player in a seat.
func fresh(h record.Header, seat int) record.Header {
	h.ID, h.Parent, h.Started, h.Options = rand.Uint64(), h.ID, time.Now().Unix(), wire.Options{}
	h.Players = seated(h.Players, seat)
	return h
}

// seated returns a copy of players in which only seat is marked as the player's own.
func seated(players []record.Player, seat int) []record.Player {
	players = slices.Clone(players)
	for i := range players {
		players[i].Mine = i == seat
	}
	return players
}

// hostLocally seats the player at a host that start makes. Its record goes on from the given bytes.
func hostLocally(seat int, recorded []byte, start func(host.Config) (*host.Host, error)) (*Match, error) {
	l := new(local)
	_, _ = l.record.Write(recorded) // a buffer takes everything
	h, err := start(host.Config{NewBot: host.Bots(bot.Parse, bot.Profile.New), Journal: &l.record, History: &l.record})
	if err != nil {
		return nil, err
	}
	l.host, l.follower = h, lockstep.Beside(h.Header(), h.State(), lockstep.Config{Send: l.toHost})
	if err := h.Attach(l, seat); err != nil {
		return nil, err
	}
	l.follower.Connect()
	l.deliver()
	m := newMatch(l, new(sync.Mutex), time.Now())
	m.look()
	return m, nil
}

// local is the source of a skirmish. It joins a host and a follower by the messages that a socket would carry.
type local struct {
	following
	host   *host.Host
	inbox  [][]byte
	record recordBuffer
	// clock only ever lets the host's limits lapse: there is nobody here to be protected from.
	clock time.Duration
}

// Send implements host.Peer.
func (l *local) Send(message []byte) { l.inbox = append(l.inbox, message) }

func (l *local) toHost(m wire.Message) {
	l.clock += time.Second
	if err := l.host.Receive(l, m, l.clock); err != nil {
		panic("the follower broke the protocol: " + err.Error())
	}
}

func (l *local) deliver() {
	for i := 0; i < len(l.inbox); i++ {
		m, err := wire.Decode(l.inbox[i])
		if err != nil {
			panic("the host broke the protocol: " + err.Error())
		}
		l.follower.Receive(m, 0)
	}
	l.inbox = l.inbox[:0]
}

func (*local) kind() Kind                 { return Local }
func (*local) requestPause(bool) bool     { return false }
func (l *local) present() (present, bool) { return l, true }
func (*local) announceSave() bool         { return true }
func (*local) paced() bool                { return true }
func (*local) keepUp(frame)               {}
func (l *local) edge() rules.Tick         { return l.follower.Tick() }
func (*local) fraction(f frame) float64   { return f.pace.fraction() }

func (l *local) step(f frame) progress {
	if !l.host.Over() && f.pace.take() {
		l.host.Step()
		l.deliver()
	}
	if !l.follower.Play(f.now) {
		return idle
	}
	return played
}

// excerpt never has to wait, since the host answers at once.
func (l *local) excerpt(tick rules.Tick, now time.Duration) (*record.Record, error) {
	if rec, err := l.following.excerpt(tick, now); rec != nil || err != nil {
		return rec, err
	}
	l.deliver()
	return l.following.excerpt(tick, now)
}

func (l *local) chronicle() record.Chronicle {
	l.follower.Chronicle() // the first call asks the host
	l.deliver()
	return l.following.chronicle()
}

func (l *local) recording() (Recording, bool) {
	world := l.host.State().World
	r := Recording{Parts: l.record.parts(), Ending: noEnding, Last: world.Tick(), Outcome: world.Outcome()}
	if !l.host.Over() {
		r.Ending = func() []byte { return record.Ending(l.host.Keyframe()) }
	}
	seat := l.follower.Seat()
	r.InPlay = seat != wire.NoSeat && playable(world, seat)
	if world.Mission() != nil {
		r.Checkpoint = world.Story().Checkpoint
	}
	r.Waiting = l.follower.Unconfirmed()
	return r, true
}

// Beacon marks a cell for the player's allied bots, in a match whose host runs in this process. On a server a Room carries beacons.
func (m *Match) Beacon(at fixed.Cell) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if l, ok := m.source.(*local); ok {
		l.host.Beacon(l.follower.Seat(), at)
	}
}
