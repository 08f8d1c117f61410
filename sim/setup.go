package sim

import (
	"errors"
	"fmt"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/muster"
	"ironstep/sim/rules"
)

// Setup describes the start of a match.
type Setup struct {
	Rules *rules.Rules
	Map   *rules.Map
	Seats []SeatSetup
	Seed  uint64
	// Sandbox leaves out the starting forces and the victory check.
	Sandbox bool
	// Spawns are placed first, and get the ids from 1 in their order.
	Spawns  []Spawn
	Options Options `json:",omitzero"`
	// Mission is nil in an ordinary match. It must be compiled for the Rules, and unless it is an add-on, the
	// Setup must be its MissionSetup.
	Mission *mission.Mission `json:"-"`
}

// MissionSetup returns the start of a mission that is no add-on.
func MissionSetup(m *mission.Mission, seed uint64) Setup {
	s := Setup{Rules: m.Rules, Map: m.Map, Seed: seed, Mission: m, Options: Options{Fog: Fog(slices.Index(fogNames[:], m.Fog))}}
	for _, seat := range m.Seats {
		s.Seats = append(s.Seats, SeatSetup{Faction: seat.Faction, Team: Team(seat.Team), Credits: seat.Credits, Handicap: seat.Handicap})
	}
	return s
}

// Scripted reports whether the match is a mission, and not an ordinary one that triggers may add to.
func (s *Setup) Scripted() bool { return s.Mission != nil && !s.Mission.AddOn() }

// hasBases reports whether each player begins with a base at one of the map's starts.
func (s *Setup) hasBases() bool { return !s.Sandbox && !s.Scripted() }

// SeatSetup describes one player.
type SeatSetup struct {
	Faction rules.FactionID
	Team    Team
	Start   int32 // an index into Map.Starts; unused in a Sandbox
	Credits rules.Credits
	// Handicap is the percentage, up to MaxHandicap, by which the hit points of all that it owns count for less.
	Handicap int32 `json:",omitzero"`
	// Army is what it brings to a grand battle. What exceeds the limits is left out.
	Army muster.Army `json:",omitzero"`
}

// Spawn is an entity that exists from the start.
type Spawn struct {
	Kind  rules.KindID
	Owner Seat
	At    fixed.Cell // a unit's cell, or a building's top-left cell
	HP    int32      // 0 for full health
}

// New returns the world at tick 0.
func New(s Setup) (*World, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	w := newWorld(s.Rules, s.Map)
	w.counters = append(w.counters, counters{random: fixed.NewRand(s.Seed), sandbox: flagOf(s.Sandbox), options: s.Options.stored()})
	w.sowOre()
	for i, seat := range s.Seats {
		p := Player{Faction: seat.Faction, Team: seat.Team, Credits: seat.Credits, Handicap: seat.Handicap}
		if s.hasBases() {
			p.Start = s.Map.Starts[seat.Start]
		} else if s.Scripted() {
			p.Start = s.Mission.Seats[i].Start
		}
		w.players = append(w.players, p)
	}
	w.fitKinds()
	if w.mission = s.Mission; w.mission != nil {
		w.beginMission()
	}
	if err := w.populate(s); err != nil {
		return nil, err
	}
	w.countHoldings()
	w.index.rebuild(w)
	return w, nil
}

func (s *Setup) check() error {
	if len(s.Seats) < 1 || len(s.Seats) > MaxSeats {
		return fmt.Errorf("a match has 1 to %d players, not %d", MaxSeats, len(s.Seats))
	}
	if err := s.Options.Check(); err != nil {
		return err
	}
	if m := s.Mission; m != nil && (m.Rules != s.Rules || s.Scripted() && (m.Map != s.Map || len(m.Seats) != len(s.Seats))) {
		return errors.New("the rules, the map or the seats are not the mission's")
	}
	opposed := false
	for i, seat := range s.Seats {
		if err := seat.check(s.Rules); err != nil {
			return fmt.Errorf("player %d: %w", i, err)
		}
		opposed = opposed || seat.Team != s.Seats[0].Team
		switch {
		case !s.hasBases():
		case seat.Start < 0 || int(seat.Start) >= len(s.Map.Starts):
			return fmt.Errorf("player %d: the map has %d start positions, and no number %d", i, len(s.Map.Starts), seat.Start+1)
		case slices.ContainsFunc(s.Seats[:i], func(other SeatSetup) bool { return other.Start == seat.Start }):
			return fmt.Errorf("player %d: start position %d is taken", i, seat.Start+1)
		}
	}
	if !opposed && !s.Sandbox {
		return errors.New("a match needs at least two teams")
	}
	return nil
}

func (s SeatSetup) check(r *rules.Rules) error {
	switch {
	case s.Faction < 0 || int(s.Faction) >= len(r.Factions):
		return fmt.Errorf("the rules have no faction %d", s.Faction)
	case s.Team < 1 || s.Team > MaxSeats:
		return fmt.Errorf("team %d is not from 1 to %d", s.Team, MaxSeats)
	case s.Credits < 0 || s.Credits > MaxCredits:
		return fmt.Errorf("%d credits is not from 0 to %d", s.Credits, MaxCredits)
	case s.Handicap < 0 || s.Handicap > MaxHandicap:
		return fmt.Errorf("a handicap of %d is not from 0 to %d", s.Handicap, MaxHandicap)
	}
	return nil
}

func (w *World) populate(s Setup) error {
	spawns := slices.Clone(s.Spawns)
	for _, n := range s.Map.Neutrals {
		k := s.Rules.Kind(n.Kind)
		if k == nil || k.Class != rules.Building {
			return fmt.Errorf("the map has a neutral %q, which is no building in these rules", n.Kind)
		}
		spawns = append(spawns, Spawn{Kind: k.Index, Owner: Neutral, At: n.At})
	}
	grand := s.hasBases() && s.Options.GrandBattle > 0
	if s.hasBases() && !grand {
		hq := &s.Rules.Kinds[s.Rules.Start.Building]
		for seat, p := range w.players {
			spawns = append(spawns, Spawn{Kind: hq.Index, Owner: Seat(seat), At: hq.Footprint(p.Start.Centre()).Min})
		}
		units, err := s.mapUnits()
		if err != nil {
			return err
		}
		spawns = append(spawns, units...)
	}
	for _, spawn := range spawns {
		if err := w.addSpawn(spawn); err != nil {
			return err
		}
	}
	if w.mission != nil {
		if err := w.placeFirstBuildings(); err != nil {
			return err
		}
	}
	if len(w.entities)+len(s.Map.Bridges) > MaxEntities {
		return fmt.Errorf("a world holds at most %d entities", MaxEntities)
	}
	w.addBridges()
	for i := range w.entities {
		if e := &w.entities[i]; e.HP > 0 && onGround(w.kind(e)) && !w.under(e).Open(e.Pos.Cell()) {
			return fmt.Errorf("the %s at %s stands under a building", w.kind(e).ID, cellText(e.Pos.Cell()))
		}
	}
	if grand {
		if err := w.addArmies(&s); err != nil {
			return err
		}
	} else if s.hasBases() {
		w.addStartingUnits(s.Options.Forces)
	}
	if w.mission != nil {
		w.placeFirstUnits()
	}
	return nil
}

// mapUnits returns the units that the map gives to the starts that are taken.
func (s *Setup) mapUnits() (spawns []Spawn, err error) {
	for _, u := range s.Map.Units {
		k := s.Rules.Kind(u.Kind)
		if k == nil || k.Class == rules.Building {
			return nil, fmt.Errorf("the map has a %q, which is no unit in these rules", u.Kind)
		}
		if seat := slices.IndexFunc(s.Seats, func(seat SeatSetup) bool { return int(seat.Start) == u.Start }); seat >= 0 {
			spawns = append(spawns, Spawn{Kind: k.Index, Owner: Seat(seat), At: u.At})
		}
	}
	return spawns, nil
}

func (w *World) addSpawn(s Spawn) error {
	switch {
	case !w.isKind(s.Kind):
		return fmt.Errorf("the rules have no kind %d", s.Kind)
	case s.Owner != Neutral && !w.isSeat(s.Owner):
		return fmt.Errorf("there is no player %d", s.Owner)
	case w.rules.Kinds[s.Kind].Bridge:
		return errors.New("only the map can place a bridge")
	case len(w.entities) >= MaxEntities:
		return fmt.Errorf("a world holds at most %d entities", MaxEntities)
	case !w.terrain.Bounds().Has(s.At):
		return fmt.Errorf("the %s at %s lies outside the map", w.rules.Kinds[s.Kind].ID, cellText(s.At))
	}
	k := &w.rules.Kinds[s.Kind]
	pos := s.At.Centre()
	if k.Class == rules.Building {
		pos = k.FootprintAt(s.At).Centre()
	}
	if err := w.occupy(k, pos); err != nil {
		return err
	}
	e := w.spawn(k, s.Owner, pos)
	if s.HP > 0 {
		e.HP = min(s.HP, k.HP)
	}
	return nil
}

// bears reports whether the terrain of c could hold a building of kind k, if not one that a player puts down.
func (w *World) bears(k *rules.Kind, c fixed.Cell) bool {
	if k.Locomotor == rules.Sea {
		return w.terrain.OpenWater(c)
	}
	return w.terrain.At(c).Passable()
}

// occupy checks that an entity has open ground under it, and blocks a building's cells.
func (w *World) occupy(k *rules.Kind, pos fixed.Vec) error {
	site := k.Footprint(pos)
	for c := range site.Cells {
		if k.Class != rules.Aircraft && !w.surfaceOf(k).Open(c) || isBuilding(k) && !w.bears(k, c) {
			return fmt.Errorf("the %s at %s stands on blocked ground", k.ID, cellText(site.Min))
		}
	}
	if k.Class == rules.Building {
		w.grids.setCells(k, site, false)
	}
	return nil
}

func cellText(c fixed.Cell) string { return fmt.Sprintf("[%d, %d]", c.X, c.Y) }
