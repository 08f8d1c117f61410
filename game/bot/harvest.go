package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// work steers the harvesters and trucks that need it.
func (ec *economy) work(s *situation) {
	for _, u := range s.squads[harvesting] {
		if s.maySweep() {
			ec.harvest(s, u)
		}
	}
	if s.skill.balances {
		ec.balance(s)
	}
	for _, u := range s.squads[settling] {
		if s.maySweep() {
			ec.settle(s, u)
		}
	}
}

// shelterTicks is how long a harvester keeps to an order before it is sent back to work.
const shelterTicks = 2 * second

// evacuate pulls harvesters away from raiders whom nothing nearby would stop, toward the guns that would.
func (ec *economy) evacuate(s *situation) {
	const alarm = 8 * fixed.One
	if !s.skill.mends || len(s.foes) == 0 {
		return
	}
	for _, u := range s.squads[harvesting] {
		if u.spokenFor || !s.maySweep() {
			continue
		}
		raider := nearest(s.foes, u.Pos, func(e *fog.Entity) bool {
			return e.Pos.Within(u.Pos, alarm) && arsenal.HitsHard(e.Kind, u.Kind.Armour) && e.Kind.Ammo == 0
		})
		if raider == nil {
			continue
		}
		raiders := s.dangerNear(raider.Pos, skirmish*2/3)
		if raiders.Cost < u.Kind.Cost || s.friendsNear(u.Pos, skirmish*2/3).Against(raiders) >= arsenal.Even {
			continue
		}
		if to, ok := s.refuge(u, raider); ok {
			crew := slices.DeleteFunc(slices.Clone(s.squads[harvesting]), func(o *unit) bool { return !o.Pos.Within(raider.Pos, alarm+2*fixed.One) })
			s.send(move(to), crew...)
		}
	}
}

// refuge returns the tower or the body of troops that a harvester does best to run to. With none, it runs
// home only from what it can outrun: otherwise its last loads are worth more.
func (s *situation) refuge(u *unit, raider *fog.Entity) (best fixed.Vec, found bool) {
	const cover = skirmish / 2
	most := int64(0)
	weigh := func(p fixed.Vec) {
		guns := int64(s.friendsNear(p, cover).Cost)
		if merit := guns * 100 / int64(p.Dist(u.Pos).Floor()+cover.Floor()); merit > most {
			best, most, found = p, merit, true
		}
	}
	if tower := nearest(s.base, u.Pos, func(e *fog.Entity) bool { return e.Kind.WeaponFor(raider.Kind) != nil }); tower != nil {
		weigh(tower.Pos.Add(tower.Pos.Sub(raider.Pos).Resized(2 * fixed.One)))
	}
	if reserve := s.squads[inReserve]; len(reserve) > 0 {
		weigh(core(reserve, cover))
	}
	if !found && raider.Kind.Speed <= u.Kind.Speed {
		return s.home, true
	}
	if found && u.errand.verb == sim.Move && u.errand.to.Within(best, cover) {
		best = u.errand.to // near enough not to spend an action on
	}
	return best, found
}

func (ec *economy) harvest(s *situation, u *unit) {
	pause := shelterTicks
	if u.errand.verb != sim.Move {
		pause = 3 * shelterTicks
	}
	// One that has run out of ore may wander off to the enemy's.
	working := len(u.Tasks) > 0 && u.Tasks[0].Verb == sim.Harvest && (u.Load > 0 || !s.trespasses(u.Tasks[0].To))
	if working && !u.Idle || u.spokenFor || s.v.Tick-u.orderedAt < pause {
		return
	}
	if f := s.safeOre(u.Pos); f != nil {
		s.resend(errand{verb: sim.Harvest, to: f.pos}, u)
	}
}

// trespasses reports whether p is nearer to the enemy's buildings than to the bot's.
func (s *situation) trespasses(p fixed.Vec) bool {
	return countNear(s.targets, p, enemyRange, isDock) > 0 && countNear(s.base, p, enemyRange, isDock) == 0
}

// safeOre returns the nearest field that is worth the trip and not under the enemy's guns, or nil. While
// one with a dock has ore, waiting for that is better than a long haul from one that has none.
func (s *situation) safeOre(from fixed.Vec) (best *field) {
	docked := slices.ContainsFunc(s.land.fields, func(f field) bool { return f.docks > 0 && f.ore >= spentField })
	for i := range s.land.fields {
		f := &s.land.fields[i]
		if f.ore >= spentField/2 && (f.docks > 0 || !f.claimed && !docked) && s.land.reachable(f.pos) &&
			(best == nil || f.pos.DistSq(from) < best.pos.DistSq(from)) && s.maySweep() && s.safe(f.pos) {
			best = f
		}
	}
	return best
}

// safe reports whether the team's guns are a match for any enemy that is near p now.
func (s *situation) safe(p fixed.Vec) bool {
	const near = skirmish * 3 / 4
	return s.friendsNear(p, skirmish).Against(s.towersNear(p, near).Plus(s.fightersNear(p, near, shelterTicks))) >= arsenal.Even
}

// balance moves one empty harvester from the most crowded of the bot's fields to the least.
func (ec *economy) balance(s *situation) {
	if s.v.Tick-ec.balancedAt < 4*second {
		return
	}
	ec.balancedAt = s.v.Tick
	var mover *unit
	var to *field
	var poorest, richest rules.Credits // ore for each harvester
	for i := range s.land.fields {
		f := &s.land.fields[i]
		if f.docks == 0 || !s.maySweep() {
			continue
		}
		var crew rules.Credits
		var empty *unit
		for _, u := range s.squads[harvesting] {
			if len(u.Tasks) > 0 && u.Tasks[0].Verb == sim.Harvest && u.Tasks[0].To.Within(f.pos, dockRange) {
				if crew++; u.Load == 0 {
					empty = u
				}
			}
		}
		if empty != nil && (mover == nil || f.ore/crew < poorest) {
			mover, poorest = empty, f.ore/crew
		}
		if share := f.ore / (crew + 1); share > richest && s.dangerNear(f.pos, skirmish).Cost == 0 {
			to, richest = f, share
		}
	}
	// The drive costs a load or so, which a small gain would not repay.
	if mover != nil && to != nil && richest > 2*poorest {
		s.resend(errand{verb: sim.Harvest, to: to.pos}, mover)
	}
}
