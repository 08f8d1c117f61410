package bot_test

import (
	"slices"
	"testing"

	"ironstep/fog"
	"ironstep/game/bot"
	"ironstep/game/internal/lab/tournament"
	"ironstep/net/catalog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	second rules.Tick = rules.TicksPerSecond
	minute            = 60 * second
)

// fixture sets up a position on open ground. Seat 0 starts at (12,32), with ore
// to its west; the other starts are at (84,32) and (48,8).
type fixture struct {
	t testing.TB
	sim.Setup
	*tournament.Arena
	orders []sim.Order // all that the bots have given
}

func newFixture(t testing.TB, faction string) *fixture {
	s := &fixture{t: t}
	s.Rules, s.Sandbox = catalog.Standard(), true
	s.Map = &rules.Map{
		Size: fixed.Cell{X: 96, Y: 64}, Terrain: make([]rules.Terrain, 96*64),
		Starts: []fixed.Cell{{X: 12, Y: 32}, {X: 84, Y: 32}, {X: 48, Y: 8}},
	}
	s.paint(rules.Ore, 1, 27, 5, 10)
	id, _ := s.Rules.Faction(faction)
	s.Seats = []sim.SeatSetup{{Faction: id, Team: 1}, {Team: 2, Start: 1}}
	return s
}

func (s *fixture) paint(t rules.Terrain, x, y, width, height int32) {
	for c := range (fixed.Rect{Min: fixed.Cell{X: x, Y: y}, Max: fixed.Cell{X: x + width, Y: y + height}}).Cells {
		s.Map.Terrain[s.Map.Index(c)] = t
	}
}

// put places entities in a column from (x,y) southward, and returns the first one's id.
func (s *fixture) put(owner sim.Seat, x, y int32, kinds ...string) sim.ID {
	first := sim.ID(len(s.Spawns) + 1)
	for _, id := range kinds {
		k := s.Rules.Kind(id)
		s.Spawns = append(s.Spawns, sim.Spawn{Kind: k.Index, Owner: owner, At: fixed.Cell{X: x, Y: y}})
		y += max(2*k.Size.Y, 1)
	}
	return first
}

func many(n int, kind string) []string { return slices.Repeat([]string{kind}, n) }

// begin starts the match, with a bot in seat 0. The other seats do nothing.
func (s *fixture) begin(level bot.Level) *fixture {
	s.Arena = arena(s.t, s.Setup, bot.New(level, 0, 1))
	return s
}

func arena(t testing.TB, setup sim.Setup, bots ...tournament.Player) *tournament.Arena {
	t.Helper()
	a, err := tournament.NewArena(setup, bots...)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// inject takes one step with orders that are not a bot's.
func (s *fixture) inject(orders ...sim.Order) {
	s.World.Step(orders)
	s.Memories.Update(s.World)
}

// expect plays until done holds, and fails the test if that takes longer than limit.
func (s *fixture) expect(what string, limit rules.Tick, done func() bool) {
	s.t.Helper()
	for end := s.World.Tick() + limit; !done(); {
		if s.World.Tick() >= end {
			s.t.Fatalf("not by tick %d: %s", end, what)
		}
		s.orders = append(s.orders, s.Step()...)
	}
}

func (s *fixture) play(ticks rules.Tick) {
	for range ticks {
		s.orders = append(s.orders, s.Step()...)
	}
}

// all returns a seat's entities of a kind.
func (s *fixture) all(owner sim.Seat, kind string) (list []sim.Entity) {
	k := s.Rules.Kind(kind).Index
	for _, e := range s.World.Entities() {
		if e.Owner == owner && e.Kind == k {
			list = append(list, e)
		}
	}
	return list
}

func (s *fixture) owns(owner sim.Seat, kind string) func() bool {
	return func() bool { return len(s.all(owner, kind)) > 0 }
}

func (s *fixture) gone(id sim.ID) func() bool {
	return func() bool { return s.World.Entity(id) == nil }
}

func (s *fixture) happens(event sim.EventType) func() bool {
	return func() bool {
		return slices.ContainsFunc(s.World.Events(), func(e sim.Event) bool { return e.Type == event })
	}
}

func (s *fixture) view(as fog.Viewpoint) *fog.View {
	var v fog.View
	s.Memories.Look(s.World, as, &v)
	return &v
}

// skirmish returns an ordinary match on a named map, each seat for itself.
func skirmish(t testing.TB, r *rules.Rules, mapName string, seats int, seed uint64) sim.Setup {
	t.Helper()
	m, err := catalog.Match{Rules: r, Players: seats, Seed: seed}.Map(mapName)
	if err != nil {
		t.Fatal(err)
	}
	setup := sim.Setup{Rules: r, Map: m, Seed: seed}
	for i := range int32(seats) {
		setup.Seats = append(setup.Seats, sim.SeatSetup{
			Faction: rules.FactionID(int(i) % len(r.Factions)), Team: sim.Team(i + 1), Start: i, Credits: r.Start.Credits,
		})
	}
	return setup
}

func finish(a *tournament.Arena, limit rules.Tick) sim.Outcome {
	for a.World.Tick() < limit && !a.World.Outcome().Over {
		a.Step()
	}
	return a.World.Outcome()
}
