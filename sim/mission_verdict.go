package sim

import (
	"slices"

	"ironstep/sim/internal/script"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// judgeObjective closes an objective whose condition holds, or that can never be done any more.
func (w *World) judgeObjective(i int) {
	o, rule := &w.objectives[i], &w.script().Objectives[i]
	if o.State == mission.Open && rule.Done != nil {
		r := w.read(rule.Done)
		o.Have, o.Want = r.have, r.want
		if seconds, fixed := rule.Done.Least.Fixed(); fixed && rule.Done.IsTime() {
			o.Until = ticksOf(seconds)
		}
		if r.holds {
			w.advanceObjective(i, mission.Done)
		}
	}
	if o.State == mission.Open && rule.Failed != nil && w.holds(rule.Failed) || w.beyondReach(i) {
		w.advanceObjective(i, mission.Failed)
	}
}

// advanceObjective moves an objective on. One that is done or has failed stays so.
func (w *World) advanceObjective(i int, to mission.State) {
	o := &w.objectives[i]
	if w.script().Objectives[i].Absent || o.State == to || o.State.Final() || o.State == mission.Withdrawn && to != mission.Open {
		return
	}
	o.State, o.Since = to, w.Tick()
	w.spend(directing, actionWork)
	w.announce(ObjectiveChanged, int32(i))
}

// judgeMission ends a mission whose required objectives are done, or one of which has failed, or whose players
// have nothing left. An add-on's match ends as any other does, unless a trigger decides it.
func (w *World) judgeMission() {
	if !w.scripted() {
		return
	}
	done, pending := false, false
	for i, o := range w.objectives {
		switch rule := &w.script().Objectives[i]; {
		case rule.Absent || w.mission.Objectives[i].Optional:
		case o.State == mission.Failed:
			w.conclude(w.opponent())
			return
		case !rule.Keep:
			done, pending = done || o.State == mission.Done, pending || o.State == mission.Open || o.State == mission.Hidden
		}
	}
	switch p := &w.plot[0]; {
	case done && !pending:
		w.conclude(w.team(0))
	case w.playersStand():
		p.begun = flagOf(true)
	case p.begun.on() && !w.helpIsComing():
		w.conclude(w.opponent())
	}
}

// playersStand reports whether the players have anything that fights, captures or builds; or in a last stand, anything.
func (w *World) playersStand() bool {
	who, humans := w.anyOf(script.None), w.humans()
	for e := range w.selected(&who) {
		k := w.kind(e)
		if humans.has(e.Owner) && (len(k.Weapons) > 0 || k.Captures || builds(k) || w.script().LastStand && !k.IsWall()) {
			return true
		}
	}
	return false
}

func builds(k *rules.Kind) bool { return k.IsProducer() || k.DeploysTo != rules.NoKind }

// helpIsComing reports whether a trigger that has fired has yet to reinforce the players.
func (w *World) helpIsComing() bool {
	s := w.script()
	for i, t := range w.triggers {
		if w.spend(directing, 1); t.running() && slices.ContainsFunc(s.Triggers[i].Do[t.next-1:], func(a script.Action) bool {
			return a.Deed == script.Reinforce && w.seatsOf(s.Forces[a.Index].Owner)&w.humans() != 0
		}) {
			return true
		}
	}
	return false
}

// opponent returns the team that wins when a mission's players lose.
func (w *World) opponent() Team {
	for i := range w.players {
		if team := w.players[i].Team; team != w.team(0) {
			return team
		}
	}
	return 0
}

// decide carries out a win or a lose. Seats that lose, if they are not a mission's players, only drop out.
func (w *World) decide(a *script.Action) {
	seats := w.seatsOf(a.Party)
	for seat := range seats.each {
		switch {
		case w.players[seat].Defeated():
			continue
		case a.Deed == script.Win:
			w.conclude(w.team(seat))
		case w.scripted() && seats&w.humans() != 0:
			w.conclude(w.opponent())
		default:
			w.defeat(seat)
			w.rest()
		}
		if a.Index != script.None {
			w.plot[0].verdict = a.Index + 1
		}
	}
}

// conclude ends the match, unless it is over. If the players have won, they have kept what they were to keep, and get their medals.
func (w *World) conclude(winner Team) {
	c, p := &w.counters[0], &w.plot[0]
	if c.over.on() {
		return
	}
	c.over, c.winner, p.score = flagOf(true), winner, w.eval(w.script().Score)
	if winner != w.team(0) || !w.scripted() {
		return
	}
	for i, rule := range w.script().Objectives {
		if rule.Keep && w.objectives[i].State == mission.Open {
			w.advanceObjective(i, mission.Done)
		}
	}
	for i := range w.script().Medals {
		if w.holds(&w.script().Medals[i]) {
			p.medals |= 1 << i
		}
	}
}

// surrender takes a player out of the match. In a mission a partner takes over all that it has, and the last
// to give up loses. The other seats of a mission fight on, since its objectives may need what they own.
func (w *World) surrender(seat Seat) Refusal {
	switch {
	case !w.scripted():
		w.defeat(seat)
		return Accepted
	case !w.humans().has(seat):
		return Forbidden
	}
	if partner, ok := w.partnerOf(seat); ok {
		w.bequeath(seat, partner)
	} else {
		w.conclude(w.opponent())
	}
	w.defeat(seat)
	return Accepted
}

func (w *World) bequeath(seat, heir Seat) {
	who := w.anyOf(script.None)
	for e := range w.selected(&who) {
		if e.Owner == seat {
			w.handOver(e, heir)
		}
	}
	addCredits(&w.players[heir].Credits, w.players[seat].Credits)
	w.players[seat].Credits = 0
}
