package sim

import (
	"slices"

	"ironstep/sim/rules"
)

// fadeTicks is how long an entity must be free of the ray for an erasing to wear off.
const fadeTicks = second

// harm returns the hit points that the given percentage of a shot is worth against victim.
func (w *World) harm(victim *Entity, s *Shot, weapon *rules.Weapon, percent int32) int32 {
	k := w.kind(victim)
	if weapon.Versus[k.Armour] == 0 || w.shielded(victim) || w.allied(s.Owner, victim.Owner) {
		return 0
	}
	amount := int64(weapon.Damage) * int64(weapon.Versus[k.Armour]) * int64(s.power) * int64(percent) / (100 * 100)
	amount = amount * int64(max(100-victim.Rank*w.rules.Veterans.ArmourPercent, 1)) / (100 * 100)
	return int32(min(max(amount, 1), int64(k.HP)))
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
	w.reveal(victim)
	hit := about(Hit, victim)
	hit.Weapon = weapon.Index
	end := Died
	if weapon.Delivery == rules.Erase {
		victim.faded, victim.fadedAt = victim.faded+loss, w.Tick()
		end = Erased
	} else {
		hit.Amount = min(loss, victim.HP)
	}
	w.emit(hit)
	if attacker := w.Entity(s.shooter); attacker != nil && fresh {
		w.raiseAlarm(victim, attacker)
	}
	if hit.Amount == victim.HP || victim.faded >= k.HP {
		w.kill(victim, end, s.Owner, s.shooter)
		return
	}
	victim.HP -= hit.Amount
}

// kill removes victim, and credits the killer.
func (w *World) kill(victim *Entity, how EventType, by Seat, killer ID) {
	w.remove(victim, how)
	if victim.Owner == Neutral {
		return
	}
	value := w.kind(victim).Cost
	loser, winner := &w.players[victim.Owner].Stats, &w.players[by].Stats
	loser.Losses++
	winner.Kills++
	addCredits(&loser.Lost, value)
	addCredits(&winner.Destroyed, value)
	if e := w.Entity(killer); e != nil {
		w.gainExperience(e, value)
	}
}

// remove takes e out of play with an event that says how. It stays in the table until bury.
func (w *World) remove(e *Entity, how EventType) {
	e.HP = 0
	w.emit(about(how, e))
}

// recover lets claims lapse, erasing wear off, and the best veterans heal.
func (w *World) recover() {
	for i := range w.entities {
		e := &w.entities[i]
		e.claims = claims{}
		if e.faded > 0 && w.Tick()-e.fadedAt > fadeTicks {
			e.faded = 0
		}
		if e.Rank == topRank && e.HP > 0 && w.Tick()%second == 0 {
			e.HP = min(e.HP+w.rules.Veterans.HealPerSecond, w.kind(e).HP)
		}
	}
}

// bury drops the dead from the tables, with spent tasks and jobs, and counts what is left.
func (w *World) bury() {
	w.dropSpentTasks()
	w.jobs = slices.DeleteFunc(w.jobs, func(j Job) bool { return j.Count == 0 })
	living := 0
	for i := range w.entities {
		if e := &w.entities[i]; e.HP <= 0 && isBuilding(w.kind(e)) {
			w.unblock(w.footprint(e))
		}
	}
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
	w.countHoldings()
}
