package bot

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// towerCover is how near to a place a tower must stand to count as its guard.
	towerCover = 8 * fixed.One
	// mostAtHurt is the most towers that one raided place gets.
	mostAtHurt = 3
	// worthATower is how many harvesters a bot has before it guards its mines.
	worthATower = 3
)

// fortify builds towers against those that creep up, where the bot has been hurt, and one by each mine that works.
func (p *production) fortify(s *situation) {
	if tower := s.encroacher(); tower != nil && s.coverAt(tower.Pos.Toward(s.home, skirmish/2)).Cost < min(s.towersNear(tower.Pos, skirmish).Cost, mostTowers*tower.Kind.Cost) {
		p.wishIfUnlocked(s, chooseTower(s, false))
	} else if h := s.openHurt(); h != nil {
		p.wishIfUnlocked(s, chooseTower(s, h.air))
	} else if s.skill.adapts && s.openMine() != nil && s.count(s.kit.Harvester) >= worthATower {
		p.wishIfUnlocked(s, chooseTower(s, false))
	}
}

// openHurt returns a raided place whose towers would not stop the same raid, or nil.
func (s *situation) openHurt() *hurt {
	for i := range s.hurts {
		h := &s.hurts[i]
		if h.worthGuarding(s) && s.towersAt(h.pos, h.air) < mostAtHurt && !h.stoppedBy(s, s.coverAt(h.pos)) &&
			countNear(s.base, h.pos, towerCover, anything) > 0 {
			return h
		}
	}
	return nil
}

// openMine returns a field that the bot works and no tower guards, or nil.
func (s *situation) openMine() *field {
	for i := range s.land.fields {
		f := &s.land.fields[i]
		if f.docks > 0 && f.ore >= 4*spentField && s.maySweep() && s.towersAt(f.pos, false) == 0 && s.count(s.kit.Towers...) < 3*s.count(s.kit.Dock) {
			return f
		}
	}
	return nil
}

// towersAt returns how many of the bot's towers guard p against aircraft, or against the ground.
func (s *situation) towersAt(p fixed.Vec, air bool) int32 {
	return countNear(s.base, p, towerCover, func(e *fog.Entity) bool { return isArmed(e) && isFlak(e.Kind) == air })
}

func isFlak(k *rules.Kind) bool { return k.WeaponAgainst(rules.HeavyArmour) == nil }

// towerSite returns where a tower like k is needed most: in the way of creeping towers, at an attack under way, a raided place, an unguarded
// mine, or else whichever of the rally point and the docks has the fewest.
func towerSite(s *situation, a *army, k *rules.Kind) fixed.Vec {
	air := isFlak(k)
	if tower := s.encroacher(); tower != nil && !air {
		return tower.Pos.Add(s.home.Sub(tower.Pos).Resized(s.kit.Reach(tower.Kind) + 3*fixed.One))
	}
	if t := &a.threat; s.skill.adapts && t.ours && (t.armour == rules.AirArmour) == air && t.force.Cost > k.Cost {
		if e := nearest(s.base, t.pos, anything); e != nil {
			return e.Pos.Toward(s.home, 2*fixed.One)
		}
	}
	if h := s.openHurt(); h != nil && h.air == air {
		return h.pos.Toward(h.from, skirmish/6)
	}
	if f := s.openMine(); f != nil && !air && s.skill.adapts {
		return f.pos.Toward(s.home, 2*fixed.One)
	}
	best, lead := s.land.rally, 5*fixed.One
	if air {
		best, lead = s.home, fixed.One
	}
	fewest := s.towersAt(best, air)
	for _, e := range s.base {
		if (isDock(e) || air && e.Kind.Power > 0 && e.Pos.Within(s.home, skirmish)) && s.maySweep() {
			p := e.Pos.Toward(s.land.enemy, lead)
			if n := s.towersAt(p, air); n < fewest {
				best, fewest = p, n
			}
		}
	}
	return best
}

// chooseTower returns the best unlocked tower against aircraft, or against the
// ground. If none is unlocked it returns the cheapest, and nil if there is none.
func chooseTower(s *situation, air bool) (choice *rules.Kind) {
	armour := rules.HeavyArmour
	if air {
		armour = rules.AirArmour
	}
	for _, k := range s.kit.Towers {
		// Dearer towers outrange cheaper ones, but need the cheap ones to screen them.
		if k.WeaponAgainst(armour) != nil && (choice == nil || s.v.CanProduce(k) == sim.Accepted && s.count(k) < s.count(choice)) {
			choice = k
		}
	}
	return choice
}
