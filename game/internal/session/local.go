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

const minSpeed, maxSpeed = 0.25, 16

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
	header := record.Header{ID: rand.Uint64(), Started: time.Now().Unix(), Setup: game.Setup, Players: game.Players}
	h, err := host.New(header, host.Config{NewBot: host.Bots(bot.ParseLevel, bot.New)}, 0)
	if err != nil {
		return nil, err
	}
	l := &local{host: h, speed: 1}
	l.follower = lockstep.Beside(h.Header(), h.State(), lockstep.Config{Send: l.toHost})
	if err := h.Attach(l, game.Seat); err != nil {
		return nil, err
	}
	l.follower.Connect()
	l.deliver()
	m := &Match{mu: new(sync.Mutex), origin: time.Now(), follower: l.follower, local: l}
	m.look()
	return m, nil
}

// local joins a host and a follower by the messages that a socket would carry, and clocks the host.
type local struct {
	host     *host.Host
	follower *lockstep.Follower
	inbox    [][]byte

	speed  float64
	paused bool
	owed   float64 // ticks
}

// Send implements host.Peer.
func (l *local) Send(message []byte) { l.inbox = append(l.inbox, message) }

func (l *local) toHost(m wire.Message) {
	if err := l.host.Receive(l, m, 0); err != nil {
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

// elapse lets time pass. Time that the machine cannot keep up with, or that no frame saw, is let go.
func (l *local) elapse(d time.Duration) {
	if !l.paused {
		l.owed = min(l.owed+l.speed*float64(d)/float64(wire.TickTime), sliceTicks*max(l.speed, 1))
	}
}

// seal has the host seal one turn, if one is due.
func (l *local) seal() {
	if l.owed >= 1 && !l.paused && !l.host.Over() {
		l.owed--
		l.host.Step()
		l.deliver()
	}
}

func (l *local) fraction() float64 { return min(l.owed, 1) }
