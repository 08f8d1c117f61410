package sim_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"ironstep/assets"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
	"ironstep/sim/scenario"
)

var stockRules = sync.OnceValue(func() *rules.Rules {
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		panic(err)
	}
	return r
})

// arena builds a sandbox world from code, for cases that are generated.
type arena struct {
	testing.TB
	*sim.World
	setup sim.Setup
}

func newArena(t testing.TB, width, height int32) *arena {
	m := &rules.Map{Size: cellAt(width, height), Terrain: make([]rules.Terrain, width*height)}
	return &arena{TB: t, setup: sim.Setup{Rules: stockRules(), Map: m, Sandbox: true, Seats: []sim.SeatSetup{{Team: 1}, {Team: 2, Faction: 1}}}}
}

func cellAt(x, y int32) fixed.Cell { return fixed.Cell{X: x, Y: y} }

func pointAt(x, y int32) fixed.Vec { return cellAt(x, y).Centre() }

func area(x, y, width, height int32) fixed.Rect {
	return fixed.Rect{Min: cellAt(x, y), Max: cellAt(x+width, y+height)}
}

func (a *arena) paint(r fixed.Rect, t rules.Terrain) {
	for c := range r.Cells {
		if m := a.setup.Map; m.Bounds().Has(c) {
			m.Terrain[m.Index(c)] = t
		}
	}
}

// raise puts an area on high ground.
func (a *arena) raise(r fixed.Rect) {
	m := a.setup.Map
	if m.Levels == nil {
		m.Levels = make([]rules.Level, len(m.Terrain))
	}
	for c := range r.Cells {
		if m.Bounds().Has(c) {
			m.Levels[m.Index(c)] = rules.High
		}
	}
}

// span lays a bridge that can fall, with the water under it and the land at its ends.
func (a *arena) span(r fixed.Rect, eastWest bool) {
	span := rules.Span{Cells: r, EastWest: eastWest}
	a.paint(r, rules.Water)
	for _, end := range span.Ends() {
		a.paint(end, rules.Ground)
	}
	a.setup.Map.Bridges = append(a.setup.Map.Bridges, span)
}

func (a *arena) add(owner sim.Seat, kind string, c fixed.Cell) sim.ID {
	a.setup.Spawns = append(a.setup.Spawns, sim.Spawn{Kind: stockRules().Kind(kind).Index, Owner: owner, At: c})
	return sim.ID(len(a.setup.Spawns))
}

// fill puts a unit on each open cell of r, taking the kinds in turn.
func (a *arena) fill(owner sim.Seat, r fixed.Rect, kinds ...string) (ids []sim.ID) {
	for c := range r.Cells {
		if kind := kinds[len(ids)%len(kinds)]; a.setup.Map.Carries(stockRules().Kind(kind).Locomotor, c) {
			ids = append(ids, a.add(owner, kind, c))
		}
	}
	return ids
}

func (a *arena) start() {
	a.Helper()
	w, err := sim.New(a.setup)
	if err != nil {
		a.Fatal(err)
	}
	a.World = w
}

// step takes one step, which must refuse nothing and leave no unit on blocked ground.
func (a *arena) step(orders ...sim.Order) {
	a.Helper()
	var before []sim.Entity
	if a.Map().Levels != nil {
		before = slices.Clone(a.Entities())
	}
	a.Step(orders)
	for _, was := range before {
		if e := a.Entity(was.ID); e != nil && e.Altitude == 0 && !stepsBetween(a.Map(), was.Pos.Cell(), e.Pos.Cell()) {
			a.Fatalf("tick %d: unit %d went over a ledge, from %v to %v", a.Tick(), e.ID, was.Pos.Cell(), e.Pos.Cell())
		}
	}
	for _, e := range a.Events() {
		if e.Type == sim.Refused {
			a.Fatalf("tick %d: %v was refused: %v", a.Tick(), e.Verb, e.Reason)
		}
	}
	if problem := misplaced(a.World); problem != "" {
		a.Fatalf("tick %d: %s", a.Tick(), problem)
	}
}

// stepsBetween reports whether some way between two cells that touch crosses no ledge.
func stepsBetween(m *rules.Map, from, to fixed.Cell) bool {
	by := func(c fixed.Cell) bool { return m.CanStep(from, c) && m.CanStep(c, to) }
	return by(cellAt(from.X, to.Y)) || by(cellAt(to.X, from.Y))
}

func (a *arena) run(ticks rules.Tick) {
	a.Helper()
	for range ticks {
		a.step()
	}
}

// settle steps until every unit is idle, and fails if that takes until after the given tick.
func (a *arena) settle(deadline rules.Tick) {
	a.Helper()
	for {
		a.step()
		busy := a.firstBusy()
		if busy == nil {
			return
		}
		if a.Tick() >= deadline {
			a.Fatalf("tick %d: still busy: %+v\n%s", a.Tick(), *busy, sketch(a.World))
		}
	}
}

func (a *arena) firstBusy() *sim.Entity {
	for i := range a.Entities() {
		if e := &a.Entities()[i]; !a.Idle(e) {
			return e
		}
	}
	return nil
}

func (a *arena) wantNear(ids []sim.ID, p fixed.Vec, cells int32) {
	a.Helper()
	for _, id := range ids {
		if e := a.Entity(id); !e.Pos.Within(p, fixed.Int(cells)) {
			a.Fatalf("tick %d: unit %d is at %v, not within %d of %v\n%s", a.Tick(), id, e.Pos.Cell(), cells, p.Cell(), sketch(a.World))
		}
	}
}

func moveOrder(ids []sim.ID, to fixed.Vec) sim.Order {
	return sim.Order{Verb: sim.Move, Units: ids, To: to}
}

// misplaced describes a unit that is off the map, or on blocked ground.
func misplaced(w *sim.World) string {
	var sites, ruins []fixed.Rect
	for i := range w.Entities() {
		switch e := &w.Entities()[i]; {
		case w.Status(e).Fallen:
			ruins = append(ruins, w.Map().Footprint(w.KindOf(e), e.Pos))
		case w.KindOf(e).Class == rules.Building && !w.KindOf(e).Bridge:
			sites = append(sites, w.KindOf(e).Footprint(e.Pos))
		}
	}
	for i := range w.Entities() {
		e := &w.Entities()[i]
		c, k := e.Pos.Cell(), w.KindOf(e)
		covers := func(r fixed.Rect) bool { return r.Has(c) }
		bad := !w.Map().Bounds().Has(c)
		if k.Class == rules.Infantry || k.Class == rules.Vehicle {
			bad = !w.Map().Carries(k.Locomotor, c) || slices.ContainsFunc(sites, covers) || k.Locomotor == rules.Land && slices.ContainsFunc(ruins, covers)
		}
		if bad {
			return fmt.Sprintf("unit %d stands on blocked ground at %v", e.ID, c)
		}
	}
	return ""
}

// sketch draws a world for a failure message: B is a building, a digit an idle unit's owner, and @ a busy unit.
func sketch(w *sim.World) string {
	m := w.Map()
	cells := make([]byte, len(m.Terrain))
	for i, t := range m.Terrain {
		if cells[i] = ".==o*~#T/"[t]; t == rules.Ground && m.Levels != nil && m.Levels[i] == rules.High {
			cells[i] = '^'
		}
	}
	for i := range w.Entities() {
		e := &w.Entities()[i]
		k, mark := &w.Rules().Kinds[e.Kind], byte('@')
		if k.Class == rules.Building {
			mark = 'B'
		} else if w.Idle(e) {
			mark = '0' + byte(e.Owner)
		}
		for c := range m.Footprint(k, e.Pos).Cells {
			cells[m.Index(c)] = mark
		}
	}
	var out strings.Builder
	for y := range m.Size.Y {
		out.Write(cells[y*m.Size.X : (y+1)*m.Size.X])
		out.WriteByte('\n')
	}
	return out.String()
}

func startFile(t testing.TB, name string) *scenario.Run {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".toml")
	if err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Parse(text, stockRules())
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Start(0)
	if err != nil {
		t.Fatal(err)
	}
	return run
}
