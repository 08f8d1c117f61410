package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// leastFleet is the worth from which a fleet leaves its harbour.
	leastFleet = 2400
	// refit is how long a beaten fleet stays in its harbour, where the shipyard mends it.
	refit = 45 * second
	// A fleet takes up to these percentages of the army's worth.
	coastShare, overseasShare = 20, 40
)

// fleet leads the ships, which fight what is afloat and shell what stands near the shore.
type fleet struct {
	sailsAt rules.Tick // it stays in its harbour until then
	out     bool
	patrol  fixed.Vec // where it goes while it has nothing to shell
}

func (f *fleet) sail(s *situation) {
	ships := s.squads[sailing]
	if len(ships) == 0 {
		f.out = false
		return
	}
	at := core(ships, skirmish)
	harbour := s.sea.harbour(at)
	away := !at.Within(harbour, 3*skirmish/2)
	// Torpedoes do not count in a Force, so ships go by what things cost.
	if away && s.dangerNear(at, skirmish).Cost*rules.Credits(s.skill.retreatAt) > 100*worth(ships) {
		f.out, f.sailsAt = false, s.v.Tick+refit
	}
	f.out = f.out || s.v.Tick >= max(f.sailsAt, s.skill.truce) && worth(ships) >= leastFleet
	foe := nearest(s.foes, at, func(e *fog.Entity) bool { return e.Kind.IsShip() && e.Pos.Within(at, 3*skirmish/2) })
	switch {
	case away && !f.out:
		s.send(move(harbour), ships...)
	case foe != nil:
		s.send(attackMove(foe.Pos), ships...)
	case f.out:
		f.bombard(s, ships, at)
	default:
		s.send(attackMove(harbour), ships...)
	}
}

// bombard turns the ships that can reach it on the nearest building that any can, while the others stand by.
// With no such building they patrol the enemy's coast.
func (f *fleet) bombard(s *situation, ships []*unit, at fixed.Vec) {
	reaches := func(u *unit, e *fog.Entity, station fixed.Vec) bool {
		w := u.Kind.WeaponFor(e.Kind)
		return w != nil && station.Within(e.Pos, w.Range)
	}
	longest := ships[0]
	for _, u := range ships {
		if arsenal.ShoreRange(u.Kind) > arsenal.ShoreRange(longest.Kind) {
			longest = u
		}
	}
	target := nearest(s.targets, at, func(e *fog.Entity) bool { return s.maySweep() && reaches(longest, e, s.sea.station(e.Pos)) })
	if target == nil {
		if f.patrol == (fixed.Vec{}) || at.Within(f.patrol, spread(ships)) {
			f.patrol = s.sea.station(s.onMap(s.land.enemy.Add(s.rand.InDisc(2 * skirmish))))
		}
		s.send(attackMove(f.patrol), ships...)
		return
	}
	station := s.sea.station(target.Pos)
	var guns []*unit
	for _, u := range ships {
		if reaches(u, target, station) && u.Pos.Within(station, 3*skirmish/2) {
			guns = append(guns, u)
		}
	}
	s.send(attack(target), guns...)
	s.send(attackMove(station), ships...)
}

// launchShips queues a ship while the fleet is below its share of the army, or if a mission gives the bot nothing else to build.
func (p *production) launchShips(s *situation) {
	share := rules.Credits(coastShare)
	if s.land.overseas() {
		share = overseasShare
	}
	if len(s.shipyards) > 0 && !p.busy[hulls] && !s.armyFull() && (s.partnering() && !slices.ContainsFunc(s.base, isProducer) ||
		s.sea.matters(s) && worth(s.squads[sailing]) < max(s.armyWorth*share/100, s.intel.navy, leastFleet)) {
		p.wishIfUnlocked(s, chooseShip(s))
	}
}

// chooseShip returns the ship that shells from furthest once that has an escort, or else
// draws an escort. It draws one that cannot hit the shore only if the enemy has put to sea.
func chooseShip(s *situation) (choice *rules.Kind) {
	if k := s.kit.Bombard; k != nil && s.v.CanProduce(k) == sim.Accepted {
		guns := rules.Credits(s.me.Holdings.Owned[k.Index]) * k.Cost
		if worth(s.squads[sailing])-guns >= max(guns/2, s.intel.navy, 1) || len(s.kit.Ships) == 1 {
			return k
		}
	}
	var seen int32
	for _, k := range s.kit.Ships {
		if k != s.kit.Bombard && s.v.CanProduce(k) == sim.Accepted && (arsenal.ShoreRange(k) > 0 || s.intel.navy > 0) {
			if seen++; s.rand.Below(seen) == 0 {
				choice = k
			}
		}
	}
	return choice
}
