package figure

import (
	"math"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
	"ironstep/fog"
	"ironstep/render/internal/model"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// fixture is a view of two players, one of each faction, at tick 100.
type fixture struct {
	painter *Painter
	*Cast
	fog.View
}

func newFixture(t testing.TB) *fixture {
	t.Helper()
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	p := newPainter(t)
	return &fixture{p, NewCast(p, r, "snow"), fog.View{Rules: r, Tick: 100, Players: []fog.Player{{Faction: 0}, {Faction: 1}}}}
}

func (s *fixture) entity(id string) fog.Entity {
	return fog.Entity{ID: 1, Kind: s.Rules.Kind(id), Built: fixed.One}
}

func (s *fixture) figure(e fog.Entity, between float32) Figure {
	f := Figure{X: 100, Y: 130, Team: [3]float32{0.1, 0.3, 1}}
	s.Begin(&s.View, between)
	s.Figure(&f, &e)
	return f
}

func TestEveryKindHasAModelOfItsOwnThatFits(t *testing.T) {
	s := newFixture(t)
	for i := range s.Rules.Kinds {
		k := &s.Rules.Kinds[i]
		for id, faction := range s.Rules.Factions {
			if k.Faction != rules.AnyFaction && int(k.Faction) != id {
				continue
			}
			var f Figure
			s.Still(&f, k, rules.FactionID(id), fixed.Cell{})
			m := f.Model
			if m.Name != k.ID || m.Look != faction.ID && k.Queue != rules.NoQueue {
				t.Errorf("%s of %s is drawn as %s %s", k.ID, faction.ID, m.Name, m.Look)
			}
			if (f.Scale < 0.9 || f.Scale > 1) && !k.Bridge { // a bridge takes its size from the map
				t.Errorf("%s of %s has scale %v and radius %v", k.ID, faction.ID, f.Scale, m.Radius)
			}
			if len(k.Weapons) > 0 && !slices.ContainsFunc(m.Parts, func(p *model.Part) bool { return len(p.Muzzles) > 0 }) {
				t.Errorf("%s of %s is armed, but has no muzzle", k.ID, faction.ID)
			}
		}
	}
}

func TestAModsUnknownModelSuitsItsKind(t *testing.T) {
	s := newFixture(t)
	for _, id := range []string{
		"rifleman", "rocketeer", "engineer", "harvester", "base_truck", "artillery", "flak_truck", "heavy_tank", "strike_jet",
		"hq", "power_plant", "refinery", "barracks", "factory", "airfield", "radar", "tech_lab", "oil_derrick", "wall",
		"gun_turret", "flak_tower", "troop_carrier", "lifter", "landing_craft", "interceptor", "gunboat", "submarine", "monitor", "cruiser",
		"bridge", "shipyard", "house", "bunker", "repair_depot", "sun_lance", "siege_missile",
	} {
		k := *s.Rules.Kind(id)
		k.Model = "unheard_of"
		if got := ModelFor(s.painter.library, &k, "meridian").Name; got != id {
			t.Errorf("a kind like %s is drawn as %s", id, got)
		}
	}
	lab := s.Rules.Kind("tech_lab")
	lab.Model, lab.Size, s.Rules.Factions[1].ID = "radar", fixed.Cell{X: 4, Y: 4}, "pirates"
	var f Figure
	if NewCast(s.painter, s.Rules, "snow").Still(&f, lab, 1, fixed.Cell{}); f.Model.Name != "radar" || f.Model.Look != "foundry" || f.Scale != 2 {
		t.Errorf("a 4×4 radar of a new faction is %s %s at scale %v", f.Model.Name, f.Model.Look, f.Scale)
	}
}

func TestHeadingsAndHeightLieBetweenTicks(t *testing.T) {
	s := newFixture(t)
	tank := s.entity("light_tank")
	tank.Prev.Facing, tank.Facing, tank.Aim = fixed.Degrees(350), fixed.Degrees(30), fixed.Degrees(40)
	f := s.figure(tank, 0.5)
	if heading, aim := wrap(f.Heading)*180/math.Pi, f.Aim*180/math.Pi; heading < 9.9 || heading > 10.1 || aim < 19.9 || aim > 20.1 {
		t.Errorf("half way, it heads %v° and aims %v°", heading, aim)
	}
	jet := s.entity("strike_jet")
	jet.Prev.Altitude, jet.Altitude = fixed.One, 2*fixed.One
	if lift := s.figure(jet, 0.5).Lift; lift < 1.45 || lift > 1.55 {
		t.Errorf("half way, it is %v high", lift)
	}
}

func TestAircraftRollIntoATurnGradually(t *testing.T) {
	s := newFixture(t)
	jet := s.entity("strike_jet")
	jet.Altitude = sim.CruiseAltitude
	s.figure(jet, 0)
	jet.Facing = jet.Kind.Turn
	first := s.figure(jet, 1).Pose.Amount[model.Bank]
	s.Tick += 10
	if later := s.figure(jet, 1).Pose.Amount[model.Bank]; first <= 0 || first > 0.5 || later != 1 {
		t.Errorf("it banks %v, then %v", first, later)
	}
}

func TestMuzzleFollowsTheTurret(t *testing.T) {
	s := newFixture(t)
	tank := s.entity("heavy_tank")
	tank.Aim = fixed.QuarterTurn
	f := s.figure(tank, 1)
	leftX, y, z := f.Muzzle(0)
	if rightX, _, _ := f.Muzzle(1); y < 0.5 || z < 0.2 || leftX == rightX || max(leftX, -leftX) > 0.2 {
		t.Errorf("aiming south, the muzzles are at x %v and %v, y %v, z %v", leftX, rightX, y, z)
	}
}

func TestEveryUpgradeShowsOnEveryKindThatWearsIt(t *testing.T) {
	s := newFixture(t)
	for _, u := range s.Rules.Upgrades {
		for _, kind := range u.Kinds {
			e := s.entity(s.Rules.Kinds[kind].ID)
			e.Owner = sim.Seat(max(u.Faction, 0))
			plain := s.figure(e, 1)
			e.Upgrades = u.Index.Set()
			upgraded := s.figure(e, 1)
			if !slices.ContainsFunc(plain.Model.Parts, func(p *model.Part) bool { return p.Frame(&plain.Pose) != p.Frame(&upgraded.Pose) }) {
				t.Errorf("%s does not show on %s", u.ID, e.Kind.ID)
			}
		}
	}
}

func TestASuperweaponShowsItsCharge(t *testing.T) {
	s := newFixture(t)
	silo := s.entity("siege_missile")
	silo.Owner = 1
	frames := map[int]bool{}
	for _, left := range []rules.Tick{silo.Kind.Super.ChargeTicks, silo.Kind.Super.ChargeTicks / 2, 1, 0} {
		s.Players[1].Supers = []fog.Super{{Kind: s.Rules.Kind("shield_dome")}, {Kind: silo.Kind, Left: left}}
		f := s.figure(silo, 1)
		frames[f.Model.Parts[0].Frame(&f.Pose)] = true
	}
	if len(frames) != 4 {
		t.Errorf("empty, half charged, nearly ready and ready give %d looks", len(frames))
	}
}

func TestARampGoesDownForPassengersAndComesUpAgain(t *testing.T) {
	s := newFixture(t)
	craft := s.entity("landing_craft")
	after := func(ticks rules.Tick, events ...sim.Event) float32 {
		s.Tick, s.Events = s.Tick+ticks, events
		return s.figure(craft, 1).Pose.Amount[model.Open]
	}
	got := []float32{after(0), after(1, sim.Event{Type: sim.Entered, Entity: 2}), after(1, sim.Event{Type: sim.Entered, Entity: 1}), after(8), after(40)}
	if got[0] != 0 || got[1] != 0 || got[2] <= 0 || got[2] >= 1 || got[3] != 1 || got[4] != 0 {
		t.Errorf("its ramp is open by %v", got)
	}
}

// like returns an entity of a kind that is as the one with that id, but for its model and its radius.
func (s *fixture) like(id, modelName string, radius fixed.Num) fog.Entity {
	e := s.entity(id)
	e.Kind.Model, e.Kind.Radius = modelName, radius
	return e
}

func TestEveryTurretOfAShipFires(t *testing.T) {
	s := newFixture(t)
	f := s.figure(s.like("heavy_tank", "cruiser", fixed.One), 1)
	aft, _, _ := f.Muzzle(0)
	if fore, _, _ := f.Muzzle(1); fore-aft < 1 {
		t.Errorf("it fires from %v and %v along its hull", aft, fore)
	}
}

func TestTheNearerPartsOfAShipAreDrawnLater(t *testing.T) {
	s := newFixture(t)
	for _, degrees := range []int32{60, 120, 240, 300} {
		ship := s.like("heavy_tank", "cruiser", fixed.One)
		ship.Facing, ship.Aim = fixed.Degrees(degrees), fixed.Degrees(degrees)
		f := s.figure(ship, 1)
		s.painter.Begin(Lens{Zoom: 20}, Unlimited)
		quads, _ := s.painter.Append(nil, nil, &f)
		if first, last := quads[4].DstY, quads[len(quads)-4].DstY; first >= last {
			t.Errorf("heading %d°, the first turret is drawn at y=%v and the last at %v", degrees, first, last)
		}
	}
}

func TestAHouseSuitsItsThemeAndKeepsItsLook(t *testing.T) {
	s := newFixture(t)
	house := s.like("oil_derrick", "house", 0).Kind
	for _, theme := range []string{"temperate", "desert", "snow"} {
		cast, looks := NewCast(s.painter, s.Rules, theme), map[*model.Model]bool{}
		for x := range int32(20) {
			var empty, held Figure
			cast.Still(&empty, house, rules.AnyFaction, fixed.Cell{X: 3 * x, Y: 9})
			cast.Still(&held, house, 1, fixed.Cell{X: 3 * x, Y: 9})
			if looks[empty.Model] = true; empty.Model.Look != theme || held.Model != empty.Model {
				t.Fatalf("in %s a house looks %s, and when held, the same: %v", theme, empty.Model.Look, held.Model == empty.Model)
			}
		}
		if len(looks) < 3 {
			t.Errorf("a street in %s has %d looks", theme, len(looks))
		}
	}
}

// crowd returns a function that lays out a frame of that many fighting tanks.
func crowd(t testing.TB, units int) (frame func() (quads int)) {
	s := newFixture(t)
	for i := range units {
		e := s.entity([...]string{"light_tank", "heavy_tank"}[i%2])
		e.ID, e.Facing, e.Aim, e.FiredAt = sim.ID(i), fixed.Degrees(int32(i%40*9)), fixed.Degrees(int32(i%24*15)), rules.Tick(100-i%3*10)
		s.Entities = append(s.Entities, e)
	}
	var bodies, shadows []ebiten.Vertex
	var f Figure
	frame = func() int {
		s.painter.Begin(Lens{Pitch: 0.8, Yaw: 0.3, Zoom: 14}, FrameBudget)
		s.Begin(&s.View, 0.5)
		bodies, shadows = bodies[:0], shadows[:0]
		for i := range s.Entities {
			s.Figure(&f, &s.Entities[i])
			bodies, shadows = s.painter.Append(bodies, shadows, &f)
		}
		return len(bodies) / 4
	}
	for frame(); s.painter.Lacking() > 0; {
		frame()
	}
	return frame
}

func TestASteadyFrameDoesNotAllocate(t *testing.T) {
	frame := crowd(t, 2000)
	if allocations := testing.AllocsPerRun(20, func() { frame() }); allocations > 0 || frame() != 2*2000 {
		t.Errorf("%v allocations for %d quads", allocations, frame())
	}
}

func TestSlowFramesBakeMore(t *testing.T) {
	p := newPainter(t)
	first, quick, slow := p.Pace(100, 64), p.Pace(100, 64+1.0/64), p.Pace(100, 64+1.0/64+1.0/8)
	if first != 800 || quick != 100 || slow != 375 {
		t.Errorf("budgets of %d at first, %d at 64 frames a second, and %d at 8", first, quick, slow)
	}
}

func BenchmarkFrameOf2000Tanks(b *testing.B) {
	frame := crowd(b, 2000)
	for b.Loop() {
		frame()
	}
}
