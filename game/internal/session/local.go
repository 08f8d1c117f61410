package session

import (
	"math/rand/v2"
	"sync"
	"time"

	"ironstep/game/bot"
	"ironstep/net/host"
	"ironstep/net/lockstep"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

// Game describes a skirmish.
type Game struct {
	Setup sim.Setup
	// Players has one entry for each seat. A seat that is neither a bot's nor Seat does nothing.
	Players []record.Player
	Seat    int // the player's, or wire.NoSeat to watch
}

// Skirmish starts a match whose host and bots run in this process. It runs only while Update is called,
// so a hidden tab pauses it, and it holds nothing that needs closing.
func Skirmish(game Game) (*Match, error) {
	header := fresh(record.Header{Setup: game.Setup, Players: game.Players})
	return hostLocally(game.Seat, nil, func(c host.Config) (*host.Host, error) { return host.New(header, c, 0) })
}

// fresh makes a header that of a new match.
func fresh(h record.Header) record.Header {
	h.ID, h.Started, h.Options = rand.Uint64(), time.Now().Unix(), wire.Options{}
	return h
}

// hostLocally seats the player at a host that start makes. Its record goes on from the given bytes.
func hostLocally(seat int, recorded []byte, start func(host.Config) (*host.Host, error)) (*Match, error) {
	l := new(local)
	_, _ = l.record.Write(recorded) // a tape takes everything
	h, err := start(host.Config{NewBot: host.Bots(bot.ParseLevel, bot.New), Journal: &l.record, History: &l.record})
	if err != nil {
		return nil, err
	}
	l.host, l.follower = h, lockstep.Beside(h.Header(), h.State(), lockstep.Config{Send: l.toHost})
	if err := h.Attach(l, seat); err != nil {
		return nil, err
	}
	l.follower.Connect()
	l.deliver()
	m := newMatch(new(sync.Mutex), time.Now(), l.follower)
	m.local = l
	m.look()
	return m, nil
}

// local joins a host and a follower by the messages that a socket would carry.
type local struct {
	host     *host.Host
	follower *lockstep.Follower
	inbox    [][]byte
	record   tape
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

// seal has the host seal one turn.
func (l *local) seal() {
	l.host.Step()
	l.deliver()
}
