package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// storming is the odds at which the reserve goes in among the enemy's towers.
const storming = 2 * arsenal.Even

// encroacher returns the enemy tower that stands nearest to home, if it is on the bot's side of the map and by its base; or nil.
func (s *situation) encroacher() *fog.Entity {
	if !s.skill.adapts {
		return nil
	}
	tower := nearest(s.targets, s.home, func(e *fog.Entity) bool { return isArmed(e) && !isFlak(e.Kind) })
	if tower == nil || !tower.Pos.Within(s.home, 5*skirmish/2) || countNear(s.base, tower.Pos, 5*skirmish/3, anything) == 0 || !s.land.reachable(tower.Pos) {
		return nil
	}
	return tower
}

// dislodge storms the towers that have crept up to the base, if the reserve can. Otherwise it shells them with whatever outranges them.
func dislodge(s *situation) {
	tower := s.encroacher()
	reserve := slices.DeleteFunc(slices.Clone(s.squads[inReserve]), func(u *unit) bool { return u.spokenFor })
	if tower == nil || len(reserve) == 0 {
		return
	}
	if s.force(reserve).Against(s.dangerNear(tower.Pos, skirmish*2/3)) >= storming && worth(reserve) >= 2*leastRaid {
		s.send(attackMove(tower.Pos), reserve...)
		return
	}
	stepBack(s, reserve)
	s.send(attack(tower), s.outranging(reserve, tower)...)
}

// stepBack takes units out of the reach of the enemy's towers, of which a new one may rise at any time.
func stepBack(s *situation, units []*unit) {
	var exposed []*unit
	var to fixed.Vec
	for _, u := range units {
		if !s.maySweep() {
			break
		}
		tower := nearest(s.targets, u.Pos, func(e *fog.Entity) bool {
			w := e.Kind.WeaponFor(u.Kind)
			return w != nil && e.Pos.Within(u.Pos, w.Range+3*fixed.Half)
		})
		if tower == nil || exposed != nil && !u.Pos.Within(exposed[0].Pos, skirmish/3) {
			continue
		}
		if exposed = append(exposed, u); len(exposed) == 1 {
			to = nearestOn(&s.land.walk, s.onMap(tower.Pos.Add(u.Pos.Sub(tower.Pos).Resized(skirmish-fixed.One))))
		}
	}
	s.insist(move(to), 2*second, exposed...)
}

// answerTowers buys long guns, and what unlocks them, against an enemy that puts its money into towers.
func (p *production) answerTowers(s *situation) {
	const fortress, mostGuns = 4800, 6 // credits' worth of towers, and units
	k := s.kit.SiegeGun
	if k == nil || !s.skill.counters || s.land.overseas() || s.armyFull() {
		return
	}
	towers := s.towersNear(s.home, wholeMap).Cost
	if s.encroacher() != nil {
		towers *= 3
	}
	if towers >= max(fortress, s.intel.strongestEnemy().Cost) && s.count(k) < min(int32(towers/(2*max(k.Cost, 1))), mostGuns) &&
		s.count(s.kit.Producers[k.Queue]) > 0 && rules.Credits(s.count(k))*k.Cost <= s.armyWorth*2/3 {
		p.wish(s, k)
	}
}
