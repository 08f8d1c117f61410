//go:build !js

package rooms

import (
	"cmp"
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"

	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/lobby"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// match is a room's latest match. Once it is over it stays for latecomers, until a rematch.
type match struct {
	recorder
	host *host.Host
	cpu  cpuShare

	due        time.Duration // when the host last asked to be advanced
	desyncs    int           // as last counted
	pausedBy   int           // as last saved
	trialTurns int           // that a resumed match has yet to seal before it is trusted
	takers     map[limits.Key]bool
	absences   absences
}

func (m *match) running() bool { return m != nil && m.journal != nil }

func (h *Hub) clock(now time.Time) time.Duration { return now.Sub(h.origin) }

func newMatchID() uint64 { return rand.Uint64() | 1 }

// newMatch returns a match that has no host yet, and the configuration for one.
func (r *room) newMatch(rec recorder) (*match, host.Config) {
	m := &match{recorder: rec, cpu: newCPUShare(r.hub.config.MaxMatchCPU), pausedBy: wire.NoSeat, takers: map[limits.Key]bool{}}
	return m, host.Config{Epoch: rand.Uint32(), Journal: &m.recorder, History: &m.recorder, NewBot: r.hub.config.NewBot, Log: r.log}
}

// launch starts a match with a new record, and logs an event. It gives the header an ID if that has none.
func (r *room) launch(header record.Header, state *record.State, event string) {
	now := time.Now()
	header.ID, header.Started = cmp.Or(header.ID, newMatchID()), now.Unix()
	m, config := r.newMatch(r.recorder(r.files.Begin()))
	r.match = m
	r.matchID.Store(header.ID)
	r.hub.config.Metrics.Matches.Inc()
	var err error
	if m.host, err = host.Continue(header, state, config, r.hub.clock(now)); err != nil {
		panic(err) // the lobby has checked all that a host does
	}
	_, mapName := r.lobby.Title()
	r.log.Info(event, "match", record.FormatID(header.ID), "map", mapName, "players", len(header.Players))
	r.publish()
	r.save()
	for _, c := range r.clients {
		r.attach(c)
	}
	signal(r.wake)
}

// relaunch goes on with a match in a new record.
func (r *room) relaunch(old *record.Header, state *record.State) {
	header := r.lobby.NextRecord(old.Setup)
	header.Parent = old.ID
	r.launch(header, state, "match goes on in a new record")
}

// attach tells the match's host, if there is one, which seat the lobby has for a client. This and seatBots
// are all that the host learns of the seats' holders.
func (r *room) attach(c *client) {
	if r.match == nil {
		return
	}
	seat := r.lobby.SeatOf(c.member)
	if seat != wire.NoSeat && !r.lobby.Arranged() && r.match.host.Status().Seats[seat].Controller == wire.ByBot {
		_ = r.match.host.TakeOver(seat, c.member.Name) // if it has been defeated since, Attach refuses too
	}
	if err := r.match.host.Attach(c, seat); err != nil {
		r.log.Warn("a player can only watch", "error", err)
		_ = r.match.host.Attach(c, wire.NoSeat) // a spectator is never refused
	}
	c.flush()
}

// seatBots tells the match's host, if there is one, which seats the lobby has for bots.
func (r *room) seatBots() {
	for seat, s := range r.lobby.View().Seats {
		if r.match != nil && s.Holder == wire.SeatBot {
			r.match.host.Dismiss(seat)
		}
	}
}

// takeOver gives a member a bot's seat in the running match. An address gets one in each match.
func (r *room) takeOver(m *lobby.Member, from netip.Addr, seat int) error {
	switch {
	case !r.lobby.MayTakeOver(m, seat) || r.match.host.State().World.Players()[seat].Defeated():
		return wire.Refuse(wire.RefusedNotNow, "")
	case r.match.takers[limits.KeyOf(from)] && r.hub.config.Addresses.Limited():
		return wire.Refuse(wire.RefusedOneSeat, "")
	}
	r.match.takers[limits.KeyOf(from)] = true
	r.lobby.TakeOver(m, seat)
	r.save()
	return nil
}

func (r *room) sitInMatch(c *client, seat int) error {
	err := r.takeOver(c.member, c.addr, seat)
	if err == nil && r.has(c) {
		r.publish()
		r.attach(c)
	}
	return err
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
	r.notePause()
}

func (r *room) notePause() {
	if m := r.match; m.pausedBy != m.host.PausedBy() {
		m.pausedBy = m.host.PausedBy()
		r.save()
	}
}

// noteStandings tells the lobby who is out of the match.
func (r *room) noteStandings() {
	var standings [wire.MaxSeats]lobby.Standing
	players := r.match.host.State().World.Players()
	for i := range players {
		if !players[i].Defeated() {
			continue
		}
		standings[i] = lobby.TeamOut
		if slices.ContainsFunc(players, func(ally sim.Player) bool { return ally.Team == players[i].Team && !ally.Defeated() }) {
			standings[i] = lobby.Defeated
		}
	}
	if r.lobby.SetStandings(standings[:len(players)]) && r.lobby.View().OnlyBots {
		r.publish()
	}
}

// advance seals a turn if one is due, and returns when the next is. For a match that is over its share of
// the processor it also returns about what that will take.
func (r *room) advance(now time.Time) (next time.Time, slow time.Duration) {
	m, measures := r.match, r.hub.config.Metrics
	before, due, start := m.host.Tick(), m.due, r.hub.clock(now)
	if seal := func() { m.due = m.host.AdvanceOne(start) }; m.running() {
		m.journal.Try(seal)
	} else {
		seal()
	}
	tick, done := m.host.Tick(), r.hub.clock(time.Now())
	if tick > before {
		measures.Turns.Inc()
		if due != 0 {
			measures.TurnLate.Observe((done - due).Seconds())
		}
		if m.trialTurns--; m.trialTurns == 0 {
			m.journal.EndTrial()
		}
	}
	if paidAt := m.cpu.charge(start, done); paidAt > max(m.due, done) {
		if m.due, slow = paidAt, done-start; !m.cpu.warned {
			m.cpu.warned = true
			r.log.Warn("match slowed: it needs more than --max-match-cpu", "tick", tick)
		}
	}
	measures.Desyncs.Add(float64(m.host.Desyncs() - m.desyncs))
	m.desyncs = m.host.Desyncs()
	r.notePause()
	r.noteStandings()

	switch {
	case !m.running():
	case m.host.Over():
		r.log.Info("match finished", "match", record.FormatID(m.host.Header().ID), "tick", tick)
		r.finish()
		r.lobby.Finish()
		r.publish()
	case tick > before && !r.judgeAbsences():
		r.log.Info("match called off: a player has not come back since the restart", "match", record.FormatID(m.host.Header().ID))
		r.close(wire.RefusedCalledOff)
	case m.journal.Size() > r.hub.config.MaxRecordBytes:
		r.putAway(m.journal.Supersede, r.closeRecord)
		r.relaunch(m.host.Header(), m.host.State())
		r.match.cpu, r.match.takers, r.match.absences = m.cpu, m.takers, m.absences
	}
	if r.match.running() {
		tick -= rules.Tick(r.lobby.Options().DelaySeconds * rules.TicksPerSecond)
	}
	r.shownTick.Store(int32(max(tick, 0)))
	r.releaseChat()
	return r.hub.origin.Add(m.due), slow
}

func (r *room) rematch(by *lobby.Member) error {
	if err := r.lobby.Rematch(by); err != nil {
		return err
	}
	if r.match.running() {
		r.log.Info("match given up to its bots", "match", record.FormatID(r.match.host.Header().ID), "tick", r.match.host.Tick())
		r.finish()
	}
	r.held, r.match = nil, nil
	r.shownTick.Store(0)
	return nil
}
