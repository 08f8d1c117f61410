package bot

import (
	"slices"

	"ironstep/fog"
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
	kind  *rules.Kind
	owner sim.Seat
	hp    int32
	pos   fixed.Vec
	at    rules.Tick
}

// intel remembers enemy units. The View itself remembers buildings.
type intel struct {
	sightings, previous []sighting // by rising ID
	notedAt             rules.Tick

	armies   [sim.MaxSeats]arsenal.Force // each enemy's fighters, but for ships
	unseen   arsenal.Force               // a guess at what an enemy has built since its base was last in sight
	peekedAt rules.Tick
	air      rules.Credits // the worth of the enemies' aircraft
	navy     rules.Credits // and of their ships
}

// note merges what is in sight into the sightings.
func (in *intel) note(s *situation) {
	in.sightings, in.previous = in.previous[:0], in.sightings
	old := in.previous
	carryUpTo := func(id sim.ID) {
		for ; len(old) > 0 && old[0].id <= id; old = old[1:] {
			if old[0].id != id && in.likelyAlive(s, &old[0]) {
				in.sightings = append(in.sightings, old[0])
			}
		}
	}
	for _, e := range s.foes {
		carryUpTo(e.ID)
		in.sightings = append(in.sightings, sighting{e.ID, e.Kind, e.Owner, e.HP, e.Pos, s.v.Tick})
	}
	carryUpTo(^sim.ID(0))
	in.notedAt = s.v.Tick

	in.guess(s)
	in.armies, in.air, in.navy = [sim.MaxSeats]arsenal.Force{}, 0, 0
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
		}
	}
}

// guess supposes that the enemy earns as the bot does, and spends half of that on its army.
func (in *intel) guess(s *situation) {
	if countNear(s.targets, s.land.enemy, 2*skirmish, func(e *fog.Entity) bool { return !e.Remembered && e.Kind.Makes[wheels] }) > 0 {
		in.peekedAt = s.v.Tick
	}
	blind := min(s.v.Tick-max(in.peekedAt, minute/2), minute)
	income := int64(s.me.Stats.Earned) / int64(s.v.Tick/second+1)
	in.unseen = s.kit.Mix(rules.Credits(int64(max(blind, 0)/second) * min(income, 200) / 2))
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

// towersNear sums up the enemy's towers within r of p.
func (s *situation) towersNear(p fixed.Vec, r fixed.Num) (f arsenal.Force) {
	for _, e := range s.targets {
		if isArmed(e) && !e.Unpowered && e.Pos.Within(p, r) {
			s.kit.Add(&f, e.Kind, e.HP)
		}
	}
	return f
}

// dangerNear sums up the enemy's towers, and the fighters lately seen, within r of p.
func (s *situation) dangerNear(p fixed.Vec, r fixed.Num) arsenal.Force {
	f := s.towersNear(p, r)
	for i := range s.intel.sightings {
		if seen := &s.intel.sightings[i]; s.v.Tick-seen.at <= trustPlace && seen.pos.Within(p, r) && arsenal.IsFighter(seen.kind) {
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
