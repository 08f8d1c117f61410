package bot

import (
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// leastDrop is the worth of the reserve from which a bot of the Drops style loads its lifters.
	leastDrop = 3600
	dropPause = 30 * second
)

// dropping reports whether the bot flies troops to an enemy that they could walk to.
func (s *situation) dropping() bool {
	return s.opening.drops && !s.land.cutOff && s.kit.Carriers[rules.Air] != nil
}

// dropZone returns the ground behind the enemy's least guarded dock or power plant, if a party would have the better of it there.
func dropZone(s *situation, party arsenal.Force) (zone fixed.Vec, found bool) {
	const behind = 4 * fixed.One
	var least rules.Credits
	for _, e := range s.targets {
		if !isDock(e) && e.Kind.Power <= 0 || !s.maySweep() {
			continue
		}
		p := nearestOn(&s.land.walk, s.onMap(e.Pos.Add(e.Pos.Sub(s.home).Resized(behind))))
		guard := s.towersNear(p, skirmish*2/3).Plus(s.fightersNear(p, skirmish, minute))
		// Flak counts double, and harvesters are worth some risk.
		cost := guard.Cost + 2*s.flakNear(p) - 300*rules.Credits(countNear(s.targets, p, skirmish*2/3, isDock))
		if (!found || cost < least) && s.land.reachable(p) && party.Against(guard) >= arsenal.Even*3/4 {
			zone, least, found = p, cost, true
		}
	}
	return zone, found
}

// dogleg returns a point well to one side of the line from home to a zone, by which lifters keep clear of the road.
func dogleg(s *situation, zone fixed.Vec) fixed.Vec {
	ahead := zone.Sub(s.home)
	far, side := s.home.Add(ahead.Mul(fixed.Ratio(4, 5))), ahead.Right().Resized(2*skirmish)
	left, right := s.onMap(far.Sub(side)), s.onMap(far.Add(side))
	crowd := func(p fixed.Vec) int32 {
		return countNear(s.targets, p, 3*skirmish/2, anything) + int32(s.flakNear(p)/100)
	}
	if crowd(left) < crowd(right) || crowd(left) == crowd(right) && left.DistSq(s.land.enemy) > right.DistSq(s.land.enemy) {
		return left
	}
	return right
}

// drop flies laden lifters round the enemy's flank and unloads them behind its base. One that comes under fire unloads at once.
func (f *ferry) drop(s *situation, laden []*unit) {
	f.boardsAt = s.v.Tick + dropPause
	if f.goal == (fixed.Vec{}) {
		f.goal, f.via = s.land.rally, fixed.Vec{}
		if zone, ok := dropZone(s, s.kit.Mix(leastDrop)); ok {
			f.goal, f.via = zone, dogleg(s, zone)
		}
	}
	for _, u := range laden {
		if u.HP*2 < u.Kind.HP && s.v.Tick-u.HitAt < second && !u.Pos.Within(f.goal, skirmish/2) {
			f.goal, f.via = nearestOn(&s.land.walk, u.Pos), fixed.Vec{}
		}
	}
	if f.via != (fixed.Vec{}) && !laden[0].Pos.Within(f.via, skirmish/2) {
		s.send(move(f.via), laden...)
		return
	}
	f.via = fixed.Vec{}
	s.send(errand{verb: sim.Unload, to: f.goal}, laden...)
}

// takeInDropped makes the pincer of those that lifters have set down far from home.
func (a *army) takeInDropped(s *situation) {
	var dropped []*unit
	for _, u := range s.squads[inReserve] {
		if u.errand.verb == 0 && u.Pos.DistSq(s.land.enemy) < u.Pos.DistSq(s.home) && countNear(s.base, u.Pos, skirmish, anything) == 0 {
			dropped = append(dropped, u)
		}
	}
	if len(dropped) > 0 {
		a.pincer.begin(s, dropped)
		a.pincer.committed = true
	}
}
