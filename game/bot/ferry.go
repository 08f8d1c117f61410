package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/game/bot/internal/survey"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// landingParty is the worth of the units that a bot gathers for one landing.
	landingParty = 6000
	// boardingTicks is how long carriers wait for their last passenger.
	boardingTicks = 45 * second
	// beachDistance is how many cells' walk from the enemy a landing is best made.
	beachDistance = 24
	// fewestRiders is how many units are worth a drive to the front.
	fewestRiders = 3
)

// ferry carries the reserve to the enemy: by sea or air where no way on land leads there, and else by road to the strike.
type ferry struct {
	leavesAt rules.Tick // the carriers wait until then for those that are boarding
	goal     fixed.Vec  // where they unload; zero until they leave
	via      fixed.Vec  // what they fly by first, if it is not zero
	boardsAt rules.Tick // the next drop waits until then
	inland   survey.Walk
}

func (f *ferry) run(s *situation, a *army, ec *economy) {
	if s.v.Tick >= f.leavesAt {
		s.assign(inReserve, s.squads[boarding]...)
	}
	if len(s.squads[boarding]) > 0 {
		return
	}
	var laden, empty []*unit
	for _, u := range s.squads[ferrying] {
		if len(u.Passengers) > 0 {
			laden = append(laden, u)
		} else {
			empty = append(empty, u)
		}
	}
	switch {
	case len(laden) > 0 && s.dropping():
		f.drop(s, laden)
	case len(laden) > 0:
		f.deliver(s, a, laden)
	default:
		f.goal = fixed.Vec{}
		f.board(s, a, ec, empty)
	}
	for _, u := range empty {
		s.send(move(s.berth(u)), u)
	}
}

// berth returns where a carrier waits.
func (s *situation) berth(u *unit) fixed.Vec {
	if u.Kind.IsShip() {
		return s.sea.harbour(u.Pos)
	}
	return s.land.rally
}

// board fills the carriers that are at home from the reserve, once there is somewhere to take it.
func (f *ferry) board(s *situation, a *army, ec *economy, carriers []*unit) {
	crossing := s.land.overseas() || s.dropping()
	carriers = slices.DeleteFunc(slices.Clone(carriers), func(u *unit) bool { return crossing == (u.Kind.Locomotor == rules.Land) })
	riders := slices.Concat(s.squads[inReserve], s.squads[relieving])
	enough := min(landingParty, s.opening.wave)
	if s.land.overseas() && ec.exhausted(s) {
		riders, enough = append(riders, s.squads[guarding]...), enough*2/3
	}
	away := func(u *unit) bool { return !u.Pos.Within(s.berth(u), skirmish) }
	switch {
	case len(carriers) == 0 || a.threat.ours || s.v.Tick < s.skill.truce || slices.ContainsFunc(carriers, away):
		return
	case s.dropping():
		riders = slices.DeleteFunc(riders, func(u *unit) bool { return !arsenal.HitsHard(u.Kind, rules.HeavyArmour) })
		if s.v.Tick < f.boardsAt || worth(riders) < leastDrop || len(carriers) < 2 {
			return
		}
		if _, ok := dropZone(s, s.kit.Mix(leastDrop)); !ok {
			return
		}
	case crossing && worth(riders) < enough:
		return
	case !crossing && (len(s.squads[striking]) == 0 || a.strike.core.Within(s.land.rally, 2*skirmish)):
		return
	}
	// The dearest go first.
	slices.SortStableFunc(riders, func(a, b *unit) int { return int(b.Kind.Cost - a.Kind.Cost) })
	for _, carrier := range carriers {
		if !s.maySweep() {
			return
		}
		party := seat(carrier.Entity, riders, func(u *unit) bool { return crossing || u.Pos.Within(carrier.Pos, skirmish) })
		if len(party) > 0 && (crossing || len(party) >= fewestRiders) && s.embark(carrier.Entity, party) {
			carrier.errand, carrier.spokenFor, f.leavesAt = errand{}, true, s.v.Tick+boardingTicks
		}
	}
}

// seat returns those of units that pass the test, as far as carrier has room for them.
func seat(carrier *fog.Entity, units []*unit, test func(*unit) bool) (party []*unit) {
	room := carrier.Room()
	for _, u := range units {
		if !u.spokenFor && carrier.Kind.Carries(u.Kind) && u.Kind.Bulk <= room && test(u) {
			party, room = append(party, u), room-u.Kind.Bulk
		}
	}
	return party
}

// embark sends a party into a carrier, and reports whether there was an action left for it.
func (s *situation) embark(carrier *fog.Entity, party []*unit) bool {
	s.resend(errand{verb: sim.Enter, target: carrier.ID, to: carrier.Pos}, party...)
	if party[0].orderedAt != s.v.Tick {
		return false
	}
	s.assign(boarding, party...)
	return true
}

// deliver takes the laden carriers to their goal. Aircraft keep pace with the ships, so that all land together.
func (f *ferry) deliver(s *situation, a *army, laden []*unit) {
	balked := slices.ContainsFunc(laden, func(u *unit) bool { return u.Idle && u.errand.verb == sim.Unload && s.v.Tick-u.orderedAt >= nagTicks })
	switch {
	case !s.land.overseas() && len(s.squads[striking]) == 0:
		f.goal = s.land.rally
	case !s.land.overseas() && !f.goal.Within(a.strike.core, skirmish):
		f.goal = a.strike.core.Toward(s.home, skirmish/4)
	case s.land.overseas() && (f.goal == fixed.Vec{} || balked):
		f.goal = f.beach(s)
	}
	if i := slices.IndexFunc(laden, func(u *unit) bool { return u.Kind.IsShip() }); i >= 0 && !laden[i].Pos.Within(f.goal, skirmish) {
		for _, u := range laden {
			if u.Kind.Class == rules.Aircraft {
				s.send(move(laden[i].Pos), u)
			}
		}
	}
	s.send(errand{verb: sim.Unload, to: f.goal}, laden...)
}

// beach returns a low shore from which the enemy is a short walk away, and clear of known guns if there is such a one.
// With no shore it returns a point on the enemy's ground, for aircraft.
func (f *ferry) beach(s *situation) fixed.Vec {
	const lottery = 12 // cells that chance may add, so that landings differ
	f.inland.Measure(s.land.chart, s.land.enemy.Cell())
	best, least := s.land.enemy, int32(survey.Unreachable)
	weigh := func(c fixed.Cell) {
		walk := f.inland.To(c)
		if walk == survey.Unreachable || s.v.Map.Level(c) != rules.Low || !s.maySweep() {
			return
		}
		cost := max(walk-beachDistance, beachDistance-walk) + c.Centre().Dist(s.home).Floor()/3 +
			int32(s.dangerNear(c.Centre(), skirmish).Cost/100) + s.rand.Below(lottery)
		if cost < least {
			best, least = c.Centre(), cost
		}
	}
	for _, at := range s.sea.stations {
		for _, side := range [...]fixed.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			weigh(at.Cell().Add(side))
		}
	}
	for cells := int32(beachDistance); cells > 0 && least == survey.Unreachable; cells-- {
		weigh(s.land.enemy.Toward(s.home, fixed.Int(cells)).Cell())
	}
	return best
}

// buyCarriers keeps enough carriers for the reserve: craft and a lifter to cross the sea, lifters alone where
// there is no shipyard, and on land one carrier once there are many that it could take.
func (p *production) buyCarriers(s *situation) {
	const mostCraft, mostLifters, troops = 3, 4, 12
	var bulk, riders int32
	for _, u := range s.squads[inReserve] {
		bulk += u.Kind.Bulk
	}
	upTo := func(k *rules.Kind, most int32) {
		if k != nil && s.count(k) < min(most, (bulk+k.Cargo.Slots-1)/k.Cargo.Slots) {
			p.wishIfUnlocked(s, k)
		}
	}
	switch carriers := &s.kit.Carriers; {
	case s.dropping():
		if s.armyWorth >= leastDrop {
			upTo(carriers[rules.Air], min(2+int32(s.armyWorth/landingParty/2), mostLifters))
		}
	case !s.land.overseas():
		for i := range s.units {
			if k := carriers[rules.Land]; k != nil && k.Carries(s.units[i].Kind) {
				riders++
			}
		}
		if s.skill.reinforces && riders >= troops && len(s.squads[striking]) > 0 && s.armyWorth > landingParty {
			upTo(carriers[rules.Land], 1)
		}
	case len(s.sea.stations) > 0 && carriers[rules.Sea] != nil:
		if upTo(carriers[rules.Sea], mostCraft); s.count(carriers[rules.Sea]) > 1 {
			upTo(carriers[rules.Air], 1)
		}
	default:
		upTo(carriers[rules.Air], mostLifters)
	}
}
