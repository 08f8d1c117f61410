package sim

import (
	"slices"

	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

// do carries out any action but a wait.
func (w *World) do(a *script.Action) {
	switch a.Deed {
	case script.Say:
		w.say(a.Indexes, w.eval(a.Amount))
	case script.Camera:
		if at, ok := w.locate(a.Places[0]); ok {
			w.emit(Event{Type: CameraCued, Kind: rules.NoKind, At: at})
		}
	case script.Checkpoint:
		w.plot[0].checkpoint = w.Tick()
		w.announce(Checkpointed, 0)
	case script.Reinforce:
		w.reinforce(&w.script().Forces[a.Index], a.Places)
	case script.Command:
		w.instruct(w.gather(&a.Who), a.Index)
	case script.Give:
		w.transfer(a)
	case script.Destroy, script.Remove, script.Health, script.Charge:
		w.alter(a)
	case script.AddTag, script.DropTag:
		w.retag(a)
	case script.Advance:
		for _, i := range a.Indexes {
			w.advanceObjective(int(i), a.State)
		}
	case script.SetCounter:
		w.numbers[a.Index].value = w.eval(a.Amount)
	case script.AddCounter:
		w.numbers[a.Index].value = script.Plus.Apply(w.numbers[a.Index].value, w.eval(a.Amount))
	case script.StartTimer:
		w.timers[a.Index].endsAt = max(w.after(a.Amount), 1)
	case script.StopTimer:
		w.timers[a.Index].endsAt = 0
	case script.Win, script.Lose:
		w.decide(a)
	default:
		for seat := range w.seatsOf(a.Party).each {
			w.doFor(seat, a)
		}
	}
}

// doFor carries out an action that is about seats, for one of them.
func (w *World) doFor(seat Seat, a *script.Action) {
	p, part := &w.players[seat], &w.parts[seat]
	switch a.Deed {
	case script.Reveal, script.Conceal:
		w.showArea(p.Team, a)
	case script.Lock:
		part.locks.Add(a.Locks)
	case script.Unlock:
		part.locks.Drop(a.Locks)
	case script.Grant:
		p.Upgrades |= a.Locks.Upgrades
		w.spend(directing, len(w.fitted))
		w.fitKinds()
	case script.Pay:
		p.Credits = rules.Credits(max(script.Plus.Apply(int32(p.Credits), w.eval(a.Amount)), 0))
	case script.Wake, script.Sleep:
		part.asleep = flagOf(a.Deed == script.Sleep)
	case script.Offer:
		w.offer(seat, a.Index)
	}
}

func (w *World) say(texts []int32, n int32) {
	for _, text := range texts {
		line := Line{Serial: 1, Tick: w.Tick(), Text: text, N: n}
		if len(w.lines) > 0 {
			line.Serial += w.lines[len(w.lines)-1].Serial
		}
		w.spend(directing, actionWork)
		w.lines = appendLatest(w.lines, line, maxLines)
		w.announce(Said, text)
	}
}

// appendLatest appends a row, for which the first gives way if there are as many as the most.
func appendLatest[T any](rows []T, row T, most int) []T {
	if len(rows) == most {
		rows = slices.Delete(rows, 0, 1)
	}
	return append(rows, row)
}

// showArea begins or ends a team's sight of an area.
func (w *World) showArea(team Team, a *script.Action) {
	shown := Reveal{Team: team, Cells: w.clip(a.Who.Cells)}
	w.reveals = slices.DeleteFunc(w.reveals, func(r Reveal) bool { return r.Team == team && r.Cells == shown.Cells })
	if a.Amount != nil {
		shown.until = max(w.after(a.Amount), 1)
	}
	if a.Deed == script.Reveal {
		w.reveals = appendLatest(w.reveals, shown, maxReveals)
	}
}

// gather returns the ids that who selects. They last until the next call.
func (w *World) gather(who *script.Who) []ID {
	w.ids = w.ids[:0]
	for e := range w.selected(who) {
		w.ids = append(w.ids, e.ID)
	}
	return w.ids
}

func (w *World) retag(a *script.Action) {
	var tag script.Set
	tag.Add(a.Index)
	ids := w.gather(&a.Who)
	w.enlist(ids)
	for _, id := range ids {
		if actor := w.actor(id); a.Deed == script.AddTag {
			w.addTags(actor, tag)
		} else {
			actor.tags.Drop(tag)
			w.tags[a.Index].total--
		}
	}
}

// transfer gives entities to another owner. Passengers go with their carrier; one that passes by itself gets out.
func (w *World) transfer(a *script.Action) {
	to, ok := w.ownerIn(a.Party)
	given := Event{Type: Reinforced, Seat: to, Kind: rules.NoKind}
	for e, inside := range w.selected(&a.Who) {
		if !ok || e.Owner == to || w.kind(e).Bridge {
			continue
		}
		w.spend(directing, actionWork)
		if w.handOver(e, to); !inside {
			for p := range w.aboard(e) {
				w.handOver(&p.Entity, to)
			}
		}
		given.Amount, given.At = given.Amount+1, e.Pos
	}
	if given.Amount > 0 && to != Neutral {
		w.emit(given)
	}
	w.rest()
}

// alter destroys, removes, hurts, heals or charges entities.
func (w *World) alter(a *script.Action) {
	percent := int64(min(max(w.eval(a.Amount), 0), 100))
	for e := range w.selected(&a.Who) {
		switch k := w.kind(e); {
		case a.Deed == script.Charge:
			e.charge = rules.Tick(int64(k.Super.ChargeTicks) * percent / 100)
		case a.Deed == script.Health:
			if e.fallen.on() {
				w.raiseBridge(e, Neutral)
			}
			e.HP = hitPoints(k, percent)
		case e.fallen.on():
		case a.Deed == script.Destroy || k.Bridge:
			w.kill(e, Died, Neutral, 0)
			w.rest()
		default:
			w.vanish(e)
			w.rest()
		}
	}
}

// hitPoints returns a share of a kind's, and at least one.
func hitPoints(k *rules.Kind, percent int64) int32 { return max(int32(int64(k.HP)*percent/100), 1) }

// vanish takes e out of play with its passengers, and with no event. None of them counts as dead.
func (w *World) vanish(e *Entity) {
	for p := range w.aboard(e) {
		w.retire(&p.Entity)
		p.HP = 0
	}
	w.retire(e)
	e.HP = 0
}
