package render

import (
	_ "embed"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
	"ironstep/fog"
	"ironstep/render/camera"
	"ironstep/render/rendertest"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func TestMain(m *testing.M) { rendertest.Main(m) }

//go:embed testdata/diorama.txt
var diorama string

// highlands is a map with plateaus, ramps of several shapes, and a coast.
//
//go:embed testdata/highlands.toml
var highlands string

func newHighlands(t testing.TB, theme string) *set {
	t.Helper()
	return newSetOf(t, fmt.Appendf(nil, "%stheme = '%s'", highlands, theme))
}

func openGround(side int) string { return strings.Repeat(strings.Repeat(".", side)+"\n", side) }

// strait is a channel from y=9 to 19, under a stone bridge at x=15 and 16, and one that can fall at x=19 to 21.
func strait() string {
	bank := strings.Repeat(strings.Repeat(".", 44)+"\n", 9)
	return bank + strings.Repeat(strings.Repeat("~", 15)+"==~~+++"+strings.Repeat("~", 22)+"\n", 11) + bank
}

// The camera's limits of pitch and zoom.
const steepest, furthest = math.Pi / 3, 10

// The seats of a set.
const (
	meridian sim.Seat = iota
	foundry
)

// set is a real match in a sandbox, and a renderer that watches it.
type set struct {
	t        testing.TB
	setup    sim.Setup
	world    *sim.World
	memories *fog.Memories
	view     fog.View
	seat     fog.Viewpoint
	renderer *Renderer
}

func newSet(t testing.TB, terrain, theme string) *set {
	t.Helper()
	return newSetOn(t, newRenderer(t), terrain, theme)
}

func newRenderer(t testing.TB) *Renderer {
	r := New()
	t.Cleanup(r.Dispose)
	return r
}

// newSetOn takes over a renderer, which saves compiling its shaders again.
func newSetOn(t testing.TB, renderer *Renderer, terrain, theme string) *set {
	t.Helper()
	return stageSet(t, renderer, fmt.Appendf(nil, "format = 1\n[map]\nname = 'set'\ntheme = '%s'\nterrain = '''\n%s'''\n", theme, terrain))
}

func newSetOf(t testing.TB, mapFile []byte) *set {
	t.Helper()
	return stageSet(t, newRenderer(t), mapFile)
}

func stageSet(t testing.TB, renderer *Renderer, mapFile []byte) *set {
	t.Helper()
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	m, err := rules.ParseMap(mapFile)
	if err != nil {
		t.Fatal(err)
	}
	s := &set{t: t, seat: fog.Everything, renderer: renderer}
	s.setup = sim.Setup{Rules: r, Map: m, Seed: 1, Sandbox: true, Seats: []sim.SeatSetup{{Faction: 0, Team: 1}, {Faction: 1, Team: 2}}}
	s.renderer.SetOptions(Options{Quality: High, Still: true, NoShake: true})
	return s
}

func (s *set) kind(id string) *rules.Kind { return s.setup.Rules.Kind(id) }

// spawn adds an entity before the first step, and returns its id.
func (s *set) spawn(owner sim.Seat, kind string, x, y int32) sim.ID {
	s.setup.Spawns = append(s.setup.Spawns, sim.Spawn{Kind: s.kind(kind).Index, Owner: owner, At: fixed.Cell{X: x, Y: y}})
	return sim.ID(len(s.setup.Spawns))
}

// wound leaves a spawned entity a percentage of its hit points.
func (s *set) wound(id sim.ID, percent int32) {
	spawn := &s.setup.Spawns[id-1]
	spawn.HP = max(s.setup.Rules.Kinds[spawn.Kind].HP*percent/100, 1)
}

// army spawns a unit on each cell of a block, taking the kinds in turn.
func (s *set) army(owner sim.Seat, x, y, columns, rows int32, kinds ...string) (ids []sim.ID) {
	for c := range (fixed.Rect{Min: fixed.Cell{X: x, Y: y}, Max: fixed.Cell{X: x + columns, Y: y + rows}}).Cells {
		ids = append(ids, s.spawn(owner, kinds[len(ids)%len(kinds)], c.X, c.Y))
	}
	return ids
}

func command(seat sim.Seat, verb sim.Verb, x, y int32, units ...sim.ID) sim.Order {
	return sim.Order{Seat: seat, Verb: verb, Units: units, To: fixed.Cell{X: x, Y: y}.Centre()}
}

// play steps the world so many ticks, with orders in the first.
func (s *set) play(ticks int, orders ...sim.Order) {
	s.t.Helper()
	if s.world == nil {
		var err error
		if s.world, err = sim.New(s.setup); err != nil {
			s.t.Fatal(err)
		}
		s.memories = fog.New(s.world)
	}
	for range ticks {
		s.world.Step(orders)
		orders = nil
		s.memories.Update(s.world)
		s.memories.Look(s.world, s.seat, &s.view)
		s.renderer.Observe(&s.view)
	}
}

// playUntil plays until the tick with an event of a type.
func (s *set) playUntil(want sim.EventType, orders ...sim.Order) sim.Event {
	s.t.Helper()
	for range 5000 {
		s.play(1, orders...)
		orders = nil
		for _, event := range s.view.Events {
			if event.Type == want {
				return event
			}
		}
	}
	s.t.Fatalf("event %d never came", want)
	return sim.Event{}
}

// frame returns the present moment through the 3D view's camera.
func (s *set) frame(width, height int, x, y, zoom float64) Frame {
	c := camera.Tilted(image.Rect(0, 0, width, height), camera.Vec{X: x, Y: y})
	c.Zoom = zoom
	return Frame{View: &s.view, Camera: c, Fraction: 0.5, Seconds: 3}
}

func (s *set) shoot(f Frame) *image.RGBA {
	s.t.Helper()
	size := f.Camera.Viewport.Max
	return rendertest.Capture(s.t, size.X, size.Y, func(dst *ebiten.Image) { s.renderer.Draw(dst, f) })
}

// everything returns the present tick with no fog.
func (s *set) everything() *fog.View {
	view := new(fog.View)
	s.memories.Look(s.world, fog.Everything, view)
	return view
}

// armSuperweapon gives a seat a superweapon in the west of a set, with power for it, and shortens its charge.
func armSuperweapon(s *set, seat sim.Seat, kind string) {
	s.kind(kind).Super.ChargeTicks = rules.TicksPerSecond
	s.setup.Rules.Derive()
	s.spawn(seat, kind, 16, 19)
	for i := range int32(4) {
		s.spawn(seat, "power_plant", 2+3*i, 2)
	}
}

func strike(s *set, seat sim.Seat, kind string, from, to fixed.Cell) sim.Order {
	return sim.Order{Seat: seat, Verb: sim.Superweapon, Kind: s.kind(kind).Index, From: from.Centre(), To: to.Centre()}
}

func holdFire(seat sim.Seat, units ...sim.ID) sim.Order {
	return sim.Order{Seat: seat, Verb: sim.SetStance, Units: units, Stance: sim.HoldFire}
}

// bridge returns the first bridge that can fall, in the present view.
func (s *set) bridge() *fog.Entity {
	return &s.view.Entities[slices.IndexFunc(s.view.Entities, func(e fog.Entity) bool { return e.Span != nil })]
}
