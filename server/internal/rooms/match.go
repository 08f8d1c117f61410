//go:build !js

package rooms

import (
	"math/rand/v2"
	"time"

	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/store"
	"ironstep/sim/rules"
)

// cpuCredit is how much unused time a match saves up its share of, for a burst of work.
const cpuCredit = 4 * time.Second

// match is a room's latest match. Once it is over it stays for latecomers, until a rematch.
type match struct {
	host    *host.Host
	journal *store.Journal // nil once it has been shelved
	due     time.Duration  // when the host last asked to be advanced
	desyncs int            // as last counted
	// paidAt is when the match's share of the processor will have made up for its work so far.
	paidAt time.Duration
	slowed bool
}

func (m *match) running() bool { return m != nil && m.journal != nil }

func (h *Hub) clock(now time.Time) time.Duration { return now.Sub(h.origin) }

// Write is the host's way to the journal.
func (r *room) Write(p []byte) (int, error) {
	n, err := r.match.journal.Write(p)
	if err != nil {
		r.hub.config.Metrics.StoreErrors.Inc() // the host logs it
	}
	return n, err
}

func (r *room) stored(what string, err error) {
	if err != nil {
		r.hub.config.Metrics.StoreErrors.Inc()
		r.log.Error("cannot "+what, "error", err)
	}
}

func (r *room) save() {
	if r.match.running() {
		r.stored("save the room; play goes on", r.match.journal.SaveRoom(r.lobby.Save()))
	}
}

// begin gives the room a running match that has no host yet, and returns the configuration for one.
func (r *room) begin(journal *store.Journal) host.Config {
	r.match = &match{journal: journal, paidAt: -cpuCredit}
	r.hub.config.Metrics.Matches.Inc()
	return host.Config{Epoch: rand.Uint32(), Journal: r, History: journal, NewBot: r.hub.config.NewBot, Log: r.log}
}

// launch starts a match with a new record.
func (r *room) launch(header record.Header, state *record.State) (err error) {
	now := time.Now()
	header.ID, header.Started = rand.Uint64()|1, now.Unix()
	config := r.begin(r.hub.config.Store.Begin(r.code))
	r.save()
	r.match.host, err = host.Continue(header, state, config, r.hub.clock(now))
	return err
}

func (r *room) start(by *lobby.Member) error {
	if err := r.lobby.MayStart(by); err != nil {
		return err
	}
	var header record.Header
	var state *record.State
	err := r.heavily(func() (err error) {
		header, state, err = r.lobby.Start(by, rand.Uint64())
		return err
	})
	if err != nil {
		return err
	}
	if err := r.launch(header, state); err != nil {
		panic(err) // the lobby has checked all that a host does
	}
	_, mapName := r.lobby.Title()
	r.log.Info("match started", "map", mapName, "players", len(header.Players))
	r.publish()
	for _, c := range r.clients {
		r.attach(c)
	}
	r.nudge()
	return nil
}

// attach tells the match's host, if there is one, which seat the lobby has for a client. Only this gives
// the host a seat's holder, so the two cannot disagree for longer than a member is away.
func (r *room) attach(c *client) {
	if r.match == nil {
		return
	}
	seat := r.lobby.SeatOf(c.member)
	if seat != wire.NoSeat && r.match.host.Status().Seats[seat].Controller == wire.ByBot {
		_ = r.match.host.TakeOver(seat, c.member.Name) // if it has been defeated since, Attach refuses too
	}
	if err := r.match.host.Attach(c, seat); err != nil {
		r.log.Warn("a player can only watch", "error", err)
		_ = r.match.host.Attach(c, wire.NoSeat) // a spectator is never refused
	}
	c.flush()
}

// takeOver gives a member a bot's seat in the running match. The host learns of it from attach.
func (r *room) takeOver(m *lobby.Member, seat int) error {
	if !r.lobby.MayTakeOver(m, seat) || r.match.host.State().World.Players()[seat].Defeated() {
		return wire.Refuse(wire.RefusedNotNow, "")
	}
	r.lobby.TakeOver(m, seat)
	r.save()
	return nil
}

// play passes a message to the host. In a lobby it was meant for the last match.
func (r *room) play(c *client, message wire.Message) {
	if r.match == nil {
		return
	}
	if err := r.match.host.Receive(c, message, r.hub.clock(time.Now())); err != nil {
		refusal := wire.Refuse(wire.RefusedProtocol, err.Error())
		refusal.Fatal = false // a player who reconnects starts afresh, and keeps the match
		c.refuse(refusal)
		r.part(c)
	}
}

// advance seals the turns that are due, and returns when the next is.
func (r *room) advance(now time.Time) time.Time {
	m, measures := r.match, r.hub.config.Metrics
	before, due := m.host.Tick(), m.due
	m.due = m.host.Advance(r.hub.clock(now))
	tick, done := m.host.Tick(), r.hub.clock(time.Now())
	if tick > before && due != 0 {
		measures.TurnLate.Observe((done - due).Seconds())
	}
	r.charge(r.hub.clock(now), done)
	measures.Turns.Add(float64(tick - before))
	measures.Desyncs.Add(float64(m.host.Desyncs() - m.desyncs))
	m.desyncs = m.host.Desyncs()

	if m.running() && m.host.Over() {
		r.log.Info("match finished", "tick", tick)
		r.finish()
		r.lobby.Finish()
		r.publish()
	}
	if m.running() {
		tick -= rules.Tick(r.lobby.Options().DelaySeconds * rules.TicksPerSecond)
	}
	r.shownTick.Store(int32(max(tick, 0)))
	return r.hub.origin.Add(m.due)
}

// charge holds a match that has worked from start to done to its share of a core, by putting its next
// turn off. So a huge army slows its own match, and not the neighbours.
func (r *room) charge(start, done time.Duration) {
	m, percent := r.match, time.Duration(r.hub.config.MaxMatchCPU)
	if percent == 0 {
		return
	}
	if m.paidAt = max(m.paidAt, start-cpuCredit) + (done-start)*100/percent; m.paidAt <= m.due {
		return
	}
	if m.due = m.paidAt; !m.slowed {
		m.slowed = true
		r.log.Warn("match slowed: it needs more than --max-match-cpu", "tick", m.host.Tick())
	}
}

func (r *room) rematch(by *lobby.Member) error {
	if err := r.lobby.Rematch(by); err != nil {
		return err
	}
	r.match = nil
	r.shownTick.Store(0)
	return nil
}

// finish ends the record, and puts it among the finished.
func (r *room) finish() {
	r.stored("end the record", r.match.host.Close())
	r.archive()
}

// archive puts the record among the finished as it stands, without touching the host.
func (r *room) archive() { r.shelve((*store.Journal).Finish) }

// suspend leaves the match in the store, to be resumed.
func (r *room) suspend() {
	r.save()
	r.stored("end the record", r.match.host.Close())
	r.shelve((*store.Journal).Close)
}

func (r *room) shelve(put func(*store.Journal) error) {
	r.stored("put the record away", put(r.match.journal))
	r.match.journal = nil
	r.hub.config.Metrics.Matches.Dec()
}
