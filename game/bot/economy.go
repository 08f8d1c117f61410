package bot

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// economy keeps harvesters at work, and finds them new fields.
type economy struct {
	stock rules.Credits // ore left in the fields that the bot's docks serve
	mines int32         // those of the fields that are not spent
	next  *field        // the best field with no dock yet, or nil
	gap   fixed.Num     // from the base to next
}

const (
	spentField = 2500 // credits' worth of ore, below which a field is not worth a dock
	// creepRange is how far a chain of power plants may stretch to a field. Beyond it, a truck goes.
	creepRange = 26 * fixed.One
)

// review takes stock of the fields.
func (ec *economy) review(s *situation) {
	ec.stock, ec.mines, ec.next = 0, 0, nil
	var least int32
	for i := range s.land.fields {
		f := &s.land.fields[i]
		switch {
		case f.docks > 0:
			ec.stock += f.ore
			if f.ore >= spentField {
				ec.mines++
			}
		case f.ore >= 2*spentField && !f.claimed && s.land.reachable(f.pos):
			// A field on the enemy's side of the map is a last resort.
			if f.pos.Dist(s.home) > f.pos.Dist(s.land.enemy)*5/4 && s.foundEnemy() && s.armyWorth < 2*s.intel.strongestEnemy().Cost {
				continue
			}
			// Near is good, and so are rich and far from the enemy.
			cost := 4*s.land.walk.To(f.Heart) - f.pos.Dist(s.land.enemy).Floor() - int32(min(f.ore, 40_000)/2000)
			if ec.next == nil || cost < least {
				ec.next, least = f, cost
			}
		}
	}
	if ec.next != nil {
		ec.gap = fixed.Int(2 * rules.MaxMapSide)
		if e := nearest(s.base, ec.next.pos, anything); e != nil {
			ec.gap = e.Pos.Dist(ec.next.pos)
		}
	}
}

// inReach reports whether a dock can go up beside the next field.
func (ec *economy) inReach(s *situation) bool {
	return ec.next != nil && ec.gap <= dockRange+fixed.Int(s.v.Rules.Economy.BuildReach)-fixed.One
}

// creepable reports whether the next field is a few buildings away, over open ground.
func (ec *economy) creepable(s *situation) bool {
	return ec.next != nil && !ec.inReach(s) && ec.gap <= creepRange &&
		fixed.Int(min(s.land.walk.To(ec.next.Heart), 1000)) <= ec.next.pos.Dist(s.home)*4/3
}

// expansion returns what to build next toward a dock at the next field, or nil.
func (ec *economy) expansion(s *situation) *rules.Kind {
	switch {
	case ec.next == nil || s.kit.Dock == nil || s.queued(s.kit.Dock) > 0 || s.count(s.kit.Truck) > 0:
		return nil
	case ec.inReach(s):
		// Docks that find no site beside their field must not pile up.
		if s.count(s.kit.Dock) > 2+2*ec.served(s) {
			return nil
		}
		return s.kit.Dock
	case ec.creepable(s) && s.kit.Plant != nil && s.sparePower() < 3*s.kit.Plant.Power:
		return s.kit.Plant
	}
	return s.kit.Truck
}

// served returns how many fields have one of the bot's docks.
func (ec *economy) served(s *situation) (n int32) {
	for i := range s.land.fields {
		n += min(s.land.fields[i].docks, 1)
	}
	return n
}

// runningDry reports whether the served fields hold less than about two minutes' digging.
func (ec *economy) runningDry(s *situation) bool {
	return ec.stock < spentField*rules.Credits(len(s.squads[harvesting]))
}

// fleet returns how many harvesters the bot has use for.
func (ec *economy) fleet(s *situation) int32 {
	return min(s.skill.harvesters, 4+int32(ec.stock/spentField))
}

// dockSite returns where a new dock is best put.
func (ec *economy) dockSite(s *situation) fixed.Vec {
	if ec.inReach(s) {
		return ec.next.pos
	}
	if f := s.richestMine(); f != nil {
		return f.pos
	}
	if ec.next != nil {
		return ec.next.pos
	}
	return s.home
}

// richestMine returns the served field with the most ore for each dock, or nil.
func (s *situation) richestMine() (best *field) {
	for i := range s.land.fields {
		f := &s.land.fields[i]
		if f.docks > 0 && (best == nil || f.ore/rules.Credits(f.docks) > best.ore/rules.Credits(best.docks)) {
			best = f
		}
	}
	return best
}

// work steers the harvesters and trucks that need it.
func (ec *economy) work(s *situation) {
	for _, u := range s.squads[harvesting] {
		ec.harvest(s, u)
	}
	for _, u := range s.squads[settling] {
		ec.settle(s, u)
	}
}

func (ec *economy) harvest(s *situation, u *unit) {
	const underFire, calm = 2 * second, 12 * second
	if s.skill.mends && u.HitAt > 0 && s.v.Tick-u.HitAt < underFire && !u.Pos.Within(s.land.rally, 8*fixed.One) &&
		s.friendsNear(u.Pos, skirmish).Cost < s.dangerNear(u.Pos, skirmish).Cost {
		s.send(move(s.land.rally), u)
		return
	}
	// One that has run out of ore may wander off to the enemy's.
	working := len(u.Tasks) > 0 && u.Tasks[0].Verb == sim.Harvest && (u.Load > 0 || !s.trespasses(u.Tasks[0].To))
	fled := u.errand.verb == sim.Move && !u.Idle && s.v.Tick-u.HitAt < calm
	if working && !u.Idle || fled || s.v.Tick-u.orderedAt < calm/2 {
		return
	}
	if f := s.safeOre(u.Pos); f != nil {
		u.errand = errand{}
		s.send(errand{verb: sim.Harvest, to: f.pos}, u)
	}
}

// trespasses reports whether p is nearer to the enemy's buildings than to the bot's.
func (s *situation) trespasses(p fixed.Vec) bool {
	return countNear(s.targets, p, enemyRange, isDock) > 0 && countNear(s.base, p, enemyRange, isDock) == 0
}

// safeOre returns the nearest field that is worth the trip and not under the enemy's guns, or nil.
func (s *situation) safeOre(from fixed.Vec) (best *field) {
	for i := range s.land.fields {
		f := &s.land.fields[i]
		if f.ore >= spentField/2 && (f.docks > 0 || !f.claimed) && s.land.reachable(f.pos) &&
			(best == nil || f.pos.DistSq(from) < best.pos.DistSq(from)) && s.dangerNear(f.pos, skirmish).Cost == 0 {
			best = f
		}
	}
	return best
}

// settle drives a truck to the next field and deploys it. With no other
// building that builds, or under fire, it deploys where it is.
func (ec *economy) settle(s *situation, u *unit) {
	goal := u.Pos
	if s.me.Holdings.Producers[rules.StructureQueue] > 0 && ec.next != nil && u.HP*2 > u.Kind.HP {
		goal = ec.next.pos.Toward(s.home, dockRange-2*fixed.One)
	}
	site, ok := openGround(s.v, &s.v.Rules.Kinds[u.Kind.DeploysTo], goal)
	switch {
	case !ok:
		s.send(move(s.land.rally), u)
	case u.Pos.Cell() == site.Cell() || u.Idle && u.Pos.Within(site, 4*fixed.One) && u.errand.verb == sim.Move && fits(s.v, u):
		s.send(errand{verb: sim.Deploy, to: u.Pos}, u)
	case u.Idle || !u.errand.to.Within(site, skirmish):
		if s.v.Tick-u.orderedAt >= second {
			u.errand = errand{}
			s.send(move(site), u)
		}
	}
}

// fits reports whether a truck can deploy where it stands.
func fits(v *fog.View, u *unit) bool {
	k := &v.Rules.Kinds[u.Kind.DeploysTo]
	return v.Clear(siteRound(k, u.Pos.Cell()))
}

// siteRound returns the footprint of a building of kind k with c in its middle.
func siteRound(k *rules.Kind, c fixed.Cell) fixed.Rect {
	return k.FootprintAt(c.Add(fixed.Cell{X: -k.Size.X / 2, Y: -k.Size.Y / 2}))
}

// openGround returns the middle of a site for k near p, with a free cell all round it.
func openGround(v *fog.View, k *rules.Kind, p fixed.Vec) (fixed.Vec, bool) {
	const search = 7
	for ring := range int32(search) {
		square := fixed.Rect{Min: p.Cell(), Max: p.Cell().Add(fixed.Cell{X: 1, Y: 1})}.Grow(ring)
		for c := range square.Cells {
			if !square.Grow(-1).Has(c) && v.Clear(siteRound(k, c).Grow(1)) {
				return c.Centre(), true
			}
		}
	}
	return p, false
}
