package bot

import (
	"math"
	"slices"

	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// How long a bot goes by a sighting.
const (
	trustPlace = 12 * second // it takes the unit to be where it was
	trustLife  = 3 * minute  // it takes the unit to exist
)

// sighting is an enemy unit as it was last seen.
type sighting struct {
	id    sim.ID
	kind  *rules.Kind // with its upgrades
	owner sim.Seat
	hp    int32
	pos   fixed.Vec
	came  fixed.Vec // where it came into sight
	at    rules.Tick
}

// intel remembers enemy units. The View itself remembers buildings.
type intel struct {
	sightings, previous []sighting // by rising ID
	notedAt             rules.Tick

	armies [sim.MaxSeats]arsenal.Force // each enemy's fighters, but for ships
	unseen arsenal.Force               // a guess at the fighters that it has not seen
	books  books
	air    rules.Credits // the worth of the enemies' aircraft
	navy   rules.Credits // and of their ships
	// interceptors is the part of air that hunts other aircraft, and can soon be anywhere.
	interceptors rules.Credits
}

// note merges what is in sight into the sightings.
func (in *intel) note(s *situation) {
	in.sightings, in.previous = in.previous[:0], in.sightings
	old := in.previous
	carryBelow := func(id sim.ID) {
		for ; len(old) > 0 && old[0].id < id; old = old[1:] {
			if in.likelyAlive(s, &old[0]) {
				in.sightings = append(in.sightings, old[0])
			}
		}
	}
	for _, e := range s.foes {
		carryBelow(e.ID)
		seen := sighting{id: e.ID, kind: e.Kind.With(e.Upgrades), owner: e.Owner, hp: e.HP, pos: e.Pos, came: e.Pos, at: s.v.Tick}
		if len(old) > 0 && old[0].id == e.ID {
			if s.v.Tick-old[0].at < trustPlace {
				seen.came = old[0].came
			}
			old = old[1:]
		}
		in.sightings = append(in.sightings, seen)
	}
	carryBelow(math.MaxInt32)
	in.notedAt = s.v.Tick

	in.armies, in.air, in.navy, in.interceptors = [sim.MaxSeats]arsenal.Force{}, 0, 0, 0
	for _, seen := range in.sightings {
		switch {
		case !arsenal.IsFighter(seen.kind):
		case seen.kind.IsShip():
			in.navy += seen.kind.Cost
		default:
			s.kit.Add(&in.armies[seen.owner], seen.kind, seen.hp)
			if seen.kind.Armour == rules.AirArmour {
				in.air += seen.kind.Cost
			}
			if arsenal.IsInterceptor(seen.kind) {
				in.interceptors += seen.kind.Cost
			}
		}
	}
	in.unseen = s.kit.Mix(in.books.balance(s))
}

// likelyAlive guesses at a unit that is out of sight. A bot does not look at
// every tick, so it misses deaths: a wounded unit that has just vanished from
// within reach of the team's guns is taken for dead.
func (in *intel) likelyAlive(s *situation, seen *sighting) bool {
	if s.v.Tick-seen.at > trustLife || s.v.Players[seen.owner].Defeated {
		return false
	}
	if seen.at != in.notedAt {
		return true
	}
	stride := seen.kind.Speed*fixed.Num(min(s.v.Tick-seen.at, 2*second)) + fixed.One
	for _, d := range [...]fixed.Vec{{X: stride}, {X: -stride}, {Y: stride}, {Y: -stride}} {
		if !s.sees(s.onMap(seen.pos.Add(d))) {
			return seen.hp*3 > seen.kind.HP
		}
	}
	return seen.kind.Cloak.RevealTicks > 0 && seen.hp*2 > seen.kind.HP
}

// towersNear sums up the enemy's towers and garrisons within r of p.
func (s *situation) towersNear(p fixed.Vec, r fixed.Num) (f arsenal.Force) {
	for _, e := range s.targets {
		if (isArmed(e) && !e.Unpowered || e.Kind.Cargo.Fires) && e.Pos.Within(p, r) {
			s.addTo(&f, e)
		}
	}
	return f
}

// dangerNear sums up the enemy's towers, and the fighters lately seen, within r of p.
func (s *situation) dangerNear(p fixed.Vec, r fixed.Num) arsenal.Force {
	return s.towersNear(p, r).Plus(s.fightersNear(p, r, trustPlace))
}

// fightersNear sums up the enemy's fighters that were seen within r of p, at most so long ago.
func (s *situation) fightersNear(p fixed.Vec, r fixed.Num, age rules.Tick) (f arsenal.Force) {
	for i := range s.intel.sightings {
		if seen := &s.intel.sightings[i]; s.v.Tick-seen.at <= age && seen.pos.Within(p, r) && arsenal.IsFighter(seen.kind) {
			s.kit.Add(&f, seen.kind, seen.hp)
		}
	}
	return f
}

// nearer reports whether a fighter has lately been seen well out of the enemy's base, toward home.
func (in *intel) nearer(home, enemy fixed.Vec, now rules.Tick) bool {
	return slices.ContainsFunc(in.sightings, func(seen sighting) bool {
		return now-seen.at < minute/2 && arsenal.IsFighter(seen.kind) && seen.pos.Dist(home) < 3*seen.pos.Dist(enemy)
	})
}

// strongestEnemy returns the dearest army that the bot knows of.
func (in *intel) strongestEnemy() (best arsenal.Force) {
	for _, f := range in.armies {
		if f.Cost > best.Cost {
			best = f
		}
	}
	return best
}

// nearestFighter returns the enemy fighter that was last seen nearest to p, or nil.
func (in *intel) nearestFighter(p fixed.Vec) (best *sighting) {
	for i := range in.sightings {
		seen := &in.sightings[i]
		if in.notedAt-seen.at <= trustPlace && arsenal.IsFighter(seen.kind) && (best == nil || seen.pos.DistSq(p) < best.pos.DistSq(p)) {
			best = seen
		}
	}
	return best
}
