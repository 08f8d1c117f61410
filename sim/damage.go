package sim

import (
	"slices"

	"ironstep/sim/rules"
)

// fadeTicks is how long an entity must be free of the ray for an erasing to wear off.
const fadeTicks = second

// calmTicks is how long an entity must go unhit to be out of combat.
const calmTicks = 5 * second

// harm returns the hit points that the given percentage of a shot is worth against victim.
func (w *World) harm(victim *Entity, s *Shot, weapon *rules.Weapon, percent int32) int32 {
	k := w.kind(victim)
	if weapon.Versus[k.Armour] == 0 || weapon.OnlyAfloat && k.Locomotor != rules.Sea || victim.fallen.on() || w.shielded(victim) || w.allied(s.Owner, victim.Owner) {
		return 0
	}
	amount := int64(weapon.Damage) * int64(weapon.Versus[k.Armour]) * int64(s.power) * int64(percent) / (100 * 100)
	amount *= int64(max(100-victim.Rank*w.rules.Veterans.ArmourPercent, 1)) * int64(100-k.ArmourPercent)
	amount /= 100 * 100 * int64(100-w.handicap(victim.Owner))
	return int32(min(max(amount, 1), int64(k.HP)))
}

func (w *World) handicap(seat Seat) int32 {
	if seat == Neutral {
		return 0
	}
	return w.players[seat].Handicap
}

// damage hurts victim with the given percentage of a shot.
func (w *World) damage(victim *Entity, s *Shot, weapon *rules.Weapon, percent int32) {
	k, loss := w.kind(victim), w.harm(victim, s, weapon, percent)
	if loss == 0 {
		return
	}
	// However often it is hit, it raises the alarm once in each scan period.
	fresh := victim.HitAt == 0 || victim.HitAt/scanPeriod != w.Tick()/scanPeriod
	victim.HitAt = w.Tick()
	if k.Cloak.RevealTicks > 0 {
		w.reveal(victim)
	}
	hit := about(Hit, victim)
	hit.Weapon = weapon.Index
	end := Died
	if weapon.Delivery == rules.Erase {
		victim.faded, victim.fadedAt = victim.faded+loss, w.Tick()
		end = Erased
	} else {
		hit.Amount = min(loss, victim.HP)
	}
	w.emitFire(hit)
	if attacker := w.Entity(s.shooter); attacker != nil && fresh {
		w.raiseAlarm(victim, attacker)
		w.noteAmbush(victim, attacker)
	}
	if hit.Amount == victim.HP || victim.faded >= k.HP {
		w.kill(victim, end, s.Owner, s.shooter)
		return
	}
	victim.HP -= hit.Amount
	if k.House && weapon.Clears > 0 {
		w.clearHouse(victim, s, weapon, percent)
	}
}

// kill removes victim, and credits the killer, unless that is Neutral.
func (w *World) kill(victim *Entity, how EventType, by Seat, killer ID) {
	if w.kind(victim).Bridge {
		w.fell(victim, by, killer)
		return
	}
	w.remove(victim, how)
	if w.kind(victim).Cargo.Slots > 0 {
		w.wreck(victim, how, by, killer)
	}
	if victim.Owner == Neutral {
		return
	}
	value := w.kind(victim).Cost
	loser := &w.players[victim.Owner].Stats
	loser.Losses++
	w.tally(victim.Owner, victim.Kind).Lost++
	addCredits(&loser.Lost, value)
	if !w.hostile(by, victim.Owner) {
		return // it was on a bridge that its own side felled, had no way out of a carrier, or a mission has destroyed it
	}
	winner := &w.players[by].Stats
	winner.Kills++
	w.tally(by, victim.Kind).Killed++
	addCredits(&winner.Destroyed, value)
	if e := w.Entity(killer); e != nil && !w.kind(e).Cargo.Fires {
		w.gainExperience(e, value)
	}
}

// remove takes e out of play with an event that says how. It stays in the table until bury.
func (w *World) remove(e *Entity, how EventType) {
	e.HP = 0
	w.emit(about(how, e))
}

// recover lets claims lapse, erasing and abilities wear off, and entities heal.
func (w *World) recover() {
	for i := range w.entities {
		e := &w.entities[i]
		e.claims = claims{}
		if e.faded > 0 && w.Tick()-e.fadedAt > fadeTicks {
			e.faded = 0
		}
		if e.active.on() || e.disabledFor > 0 {
			w.wearOff(e)
		}
		if e.HP > 0 && w.Tick()%second == 0 {
			w.heal(e)
		}
	}
}

// heal gives e a second's worth of what its rank and its modifiers mend.
func (w *World) heal(e *Entity) {
	k := w.kind(e)
	if e.Rank == topRank {
		e.HP += w.rules.Veterans.HealPerSecond
	}
	if e.HitAt == 0 || w.Tick()-e.HitAt > calmTicks {
		e.HP += k.HealPerSecond
	}
	e.HP = min(e.HP, k.HP)
}

// bury drops the dead from the tables, with spent tasks and jobs, and counts what is left.
func (w *World) bury() {
	w.dropSpentTasks()
	w.jobs = slices.DeleteFunc(w.jobs, func(j Job) bool { return j.Count == 0 })
	w.unblockFallen()
	living := 0
	for i := range w.entities {
		if w.entities[i].HP <= 0 {
			continue
		}
		if living != i {
			w.entities[living], w.index.ids[living] = w.entities[i], w.entities[i].ID
		}
		living++
	}
	w.entities, w.index.ids = w.entities[:living], w.index.ids[:living]
	w.dropPassengers()
	w.countHoldings()
}
