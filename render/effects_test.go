package render

import (
	"image"
	"slices"
	"strings"
	"testing"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/pixels"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// edge is a strip of every shot that no effect in these tests reaches.
func edge() image.Rectangle { return image.Rect(0, shotHeight-4, 40, shotHeight) }

// duel sets a unit at (14, 16) on a target at (18, 16) that does not shoot back.
func duel(t *testing.T, r *Renderer, attacker, target string) (*set, sim.Order) {
	s := newSetOn(t, r, openGround(32), "temperate")
	attack := command(meridian, sim.Attack, 18, 16, s.spawn(meridian, attacker, 14, 16))
	attack.Target = s.spawn(foundry, target, 18, 16)
	return s, attack
}

// aged returns a shooter of the present world, frozen, so many ticks after the events.
func (s *set) aged(f Frame, ticks rules.Tick, events ...sim.Event) func() *image.RGBA {
	return func() *image.RGBA {
		view := s.view
		view.Events, view.Shots, f.View = events, nil, &view
		s.renderer.Reset()
		s.renderer.Observe(&view)
		view.Tick += ticks
		return s.shoot(f)
	}
}

func TestEventEffectPairs(t *testing.T) {
	r := newRenderer(t)
	for _, tc := range []struct {
		name, attacker, target string
		event                  sim.EventType
		ticks                  rules.Tick
		along                  float64 // where to look, from the attacker (0) to the target (1)
	}{
		{"muzzle flash", "heavy_tank", "base_truck", sim.Fired, 0, 0.22},
		{"tracer", "rifleman", "engineer", sim.Fired, 1, 0.55},
		{"beam", "beam_tank", "base_truck", sim.Fired, 2, 0.5},
		{"lightning", "arc_tank", "base_truck", sim.Fired, 2, 0.5},
		{"claws", "crawler", "base_truck", sim.Fired, 1, 1},
		{"erase ray", "eraser", "base_truck", sim.Fired, 0, 0.5},
		{"shell hit", "light_tank", "base_truck", sim.Impact, 2, 1},
		{"explosion", "heavy_tank", "base_truck", sim.Died, 5, 1},
		{"wreck", "heavy_tank", "base_truck", sim.Died, 300, 1},
		{"scorch mark", "heavy_tank", "base_truck", sim.Died, 700, 1},
		{"fallen soldier", "rifleman", "engineer", sim.Died, 40, 1},
		{"erased", "eraser", "base_truck", sim.Erased, 5, 1},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s, attack := duel(t, r, tc.attacker, tc.target)
			event := s.playUntil(tc.event, attack)
			f := s.frame(shotWidth, shotHeight, 16.5, 16.5, 32)
			at := paint.At(s.view.Entities[0].Pos).Mix(paint.Spot{X: 18.5, Y: 16.5}, tc.along)
			pair(t, s.aged(f, tc.ticks, event), s.aged(f, tc.ticks), around(f, at.X, at.Y, 0.3, 0.55), edge())
		})
	}
}

// weapon returns the first weapon with a delivery.
func (s *set) weapon(d rules.Delivery) rules.WeaponID {
	return rules.WeaponID(slices.IndexFunc(s.setup.Rules.Weapons, func(w rules.Weapon) bool { return w.Delivery == d }))
}

func TestQuietEventPairs(t *testing.T) {
	s := newSet(t, strings.Repeat(strings.Repeat(".", 18)+strings.Repeat("~", 14)+"\n", 32), "temperate")
	tank, plant := s.spawn(meridian, "light_tank", 16, 16), s.spawn(meridian, "power_plant", 14, 13)
	s.play(1)
	f := s.frame(shotWidth, shotHeight, 17, 15.5, 32)
	about := func(what sim.EventType, id sim.ID) sim.Event {
		e := s.view.Entity(id)
		return sim.Event{Type: what, Entity: id, Kind: e.Kind.Index, At: e.Pos}
	}
	splash := sim.Event{Type: sim.Impact, Weapon: s.weapon(rules.Lob), At: fixed.Cell{X: 20, Y: 16}.Centre()}
	for name, tc := range map[string]struct {
		event sim.Event
		acts  image.Rectangle
	}{
		"splash":             {splash, around(f, 20.5, 16.5, 0.6, 0.5)},
		"placement dust":     {about(sim.Placed, plant), around(f, 15, 15.35, 0.2, 0.3)},
		"promotion sparkles": {about(sim.Promoted, tank), around(f, 16.5, 16.5, 0.9, 0.4)},
	} {
		s.subtest(t, name, func(t *testing.T) { pair(t, s.aged(f, 10, tc.event), s.aged(f, 10), tc.acts, edge()) })
	}
	// On land the same shell would still be smoking, over a scorch mark.
	if n := pixels.Differ(s.aged(f, 30, splash)(), s.aged(f, 30)(), f.Camera.Viewport, 0); n > 0 {
		t.Errorf("a splash leaves %d pixels behind", n)
	}
}

func TestShotPairs(t *testing.T) {
	s := newSet(t, openGround(32), "temperate")
	s.play(1)
	f := s.frame(shotWidth, shotHeight, 16.5, 15.5, 32)
	f.Fraction = 1
	for name, tc := range map[string]struct {
		delivery rules.Delivery
		height   float64 // half way through a flight of four cells
	}{
		"shell": {rules.Shell, 0.35}, "rocket": {rules.Rocket, 0.7}, "lobbed shell": {rules.Lob, 1.5},
		"bomb": {rules.Bomb, 0.75 * (paint.Cells(sim.CruiseAltitude) + 0.15)},
	} {
		s.subtest(t, name, func(t *testing.T) {
			flying, view, at := f, s.view, fixed.Cell{X: 16, Y: 16}.Centre()
			flying.View, view.Shots = &view, []fog.Shot{{
				Weapon: &view.Rules.Weapons[s.weapon(tc.delivery)], Pos: at, Prev: fixed.Vec{X: at.X - fixed.Half, Y: at.Y},
				Flown: fixed.Int(2), Left: fixed.Int(2), FromAir: tc.delivery == rules.Bomb,
			}}
			pair(t, s.shooter(flying), s.shooter(f), around(f, 16.5, 16.5, tc.height, 0.13), around(f, 18, 16.5, tc.height, 0.5))
		})
	}
}

func TestSuperweaponPairs(t *testing.T) {
	s := newSet(t, openGround(48), "temperate")
	s.play(1)
	f := s.frame(shotWidth, shotHeight, 24, 22, 12)
	for event, kind := range map[sim.EventType]string{sim.WarpOut: "warp_gate", sim.WarpIn: "warp_gate", sim.Shielded: "shield_dome"} {
		fired := sim.Event{Type: event, Kind: s.kind(kind).Index, At: fixed.Cell{X: 24, Y: 24}.Corner()}
		pair(t, s.aged(f, 20, fired), s.aged(f, 20), around(f, 24, 24, 2, 1), edge())
	}
}

func TestStateEffectPairs(t *testing.T) {
	s := newSet(t, openGround(32), "temperate")
	s.spawn(meridian, "harvester", 14, 16)
	s.spawn(foundry, "power_plant", 18, 16)
	s.play(1)
	f := s.frame(shotWidth, shotHeight, 16.5, 15.5, 32)
	unit, building, aboveBuilding := around(f, 14.5, 16.5, 0.3, 1), around(f, 19, 17, 0.5, 1), around(f, 19.3, 16.5, 2.6, 0.7)
	harvester := &s.view.Entities[0]
	harvester.Facing, harvester.Prev.Facing = 0, 0
	aheadOfUnit := around(f, 15.2, 16.5, 0.4, 0.4)
	for _, tc := range []struct {
		name   string
		change func(unit, building *fog.Entity)
		acts   image.Rectangle
	}{
		{"cloak", func(u, _ *fog.Entity) { u.Cloaked = true }, unit},
		{"erasing", func(u, _ *fog.Entity) { u.Faded = fixed.Half }, unit},
		{"shield", func(u, _ *fog.Entity) { u.Shielded = true }, unit},
		{"smoking unit", func(u, _ *fog.Entity) { u.HP = 1 }, unit},
		{"burning building", func(_, b *fog.Entity) { b.HP = 1 }, building},
		{"repairs", func(_, b *fog.Entity) { b.Repairing = true }, building},
		{"chimney smoke", func(_, b *fog.Entity) { b.Unpowered = true }, aboveBuilding},
		// Unloading raises the dust of digging, but leaves the harvester's drum still.
		{"digging dust", func(u, _ *fog.Entity) { u.Unloading = true }, aheadOfUnit},
	} {
		s.subtest(t, tc.name, func(t *testing.T) {
			changed, view := f, s.view
			view.Entities, changed.View = slices.Clone(view.Entities), &view
			tc.change(&view.Entities[0], &view.Entities[1])
			pair(t, s.shooter(changed), s.shooter(f), tc.acts, edge())
		})
	}
}

func TestContrailPair(t *testing.T) {
	s := newSet(t, openGround(32), "temperate")
	s.spawn(meridian, "strike_jet", 16, 16)
	s.play(1)
	f, jet := s.frame(shotWidth, shotHeight, 16.5, 15, 32), &s.view.Entities[0]
	f.Fraction, jet.Facing, jet.Altitude = 1, 0, sim.CruiseAltitude
	flying := func(speed fixed.Num) func() *image.RGBA {
		return func() *image.RGBA {
			jet.Prev = jet.Pose
			jet.Prev.Pos.X -= speed
			return s.shoot(f)
		}
	}
	height := paint.Cells(sim.CruiseAltitude)
	pair(t, flying(jet.Kind.Speed), flying(jet.Kind.Speed/4), around(f, 15.3, 16.5, height, 0.5), around(f, 17.5, 16.5, height, 0.5))
}

func TestAnAircraftDiesInTheSkyOnlyIfItWasThere(t *testing.T) {
	s := newSet(t, openGround(32), "temperate")
	s.spawn(meridian, "strike_jet", 16, 16)
	s.play(1)
	f, jet := s.frame(shotWidth, shotHeight, 16.5, 15, 48), s.view.Entities[0]
	s.renderer.SetOptions(Options{Quality: High, Still: true, NoShake: true, NoFlashes: true})
	dies := func(altitude fixed.Num, events ...sim.Event) *image.RGBA {
		jet.Altitude = altitude
		s.renderer.Reset()
		s.view.Entities, s.view.Events = []fog.Entity{jet}, nil
		s.renderer.Observe(&s.view)
		s.view.Entities, s.view.Events = nil, events
		s.renderer.Observe(&s.view)
		return s.shoot(f)
	}
	died, nothing := sim.Event{Type: sim.Died, Entity: jet.ID, Kind: jet.Kind.Index, At: jet.Pos}, dies(0)
	sky := around(f, 16.5, 16.5, paint.Cells(sim.CruiseAltitude)+0.3, 0.2)
	flying, landed := pixels.Differ(dies(sim.CruiseAltitude, died), nothing, sky, 8), pixels.Differ(dies(0, died), nothing, sky, 8)
	if flying < 50 || landed > 0 {
		t.Errorf("%d pixels of sky change when it dies in flight, and %d when it dies on the ground", flying, landed)
	}
}

func TestTrailPairs(t *testing.T) {
	r := newRenderer(t)
	// replay plays a set from its start, and shoots it with the effects so far or with none.
	replay := func(play func() (*set, Frame), forget bool) func() *image.RGBA {
		return func() *image.RGBA {
			s, f := play()
			if forget {
				s.renderer.Reset()
			}
			return s.shoot(f)
		}
	}
	t.Run("tracks and dust", func(t *testing.T) {
		drive := func() (*set, Frame) {
			s := newSetOn(t, r, openGround(32), "temperate")
			s.play(45, command(meridian, sim.Move, 28, 16, s.spawn(meridian, "light_tank", 12, 16)))
			return s, s.frame(shotWidth, shotHeight, 16.5, 16.5, 32)
		}
		_, f := drive()
		pair(t, replay(drive, false), replay(drive, true), around(f, 13.5, 16.5, 0, 0.4), edge())
		// Tracks darken the ground, but the dust just behind the tank is paler than it.
		s, f := drive()
		dusty, clean, behind := s.shoot(f), replay(drive, true)(), around(f, paint.At(s.view.Entities[0].Pos).X-1.3, 16.5, 0.2, 0.6)
		paler := 0
		for c := range behind.Dx() * behind.Dy() {
			if pixel := image.Rect(0, 0, 1, 1).Add(behind.Min).Add(image.Pt(c%behind.Dx(), c/behind.Dx())); brightness(dusty, pixel) > brightness(clean, pixel)+6 {
				paler++
			}
		}
		if paler < 20 {
			t.Errorf("the tank raises %d pixels of dust", paler)
		}
	})
	t.Run("rocket trail", func(t *testing.T) {
		fire := func() (*set, Frame) {
			s, attack := duel(t, r, "rocketeer", "base_truck")
			s.playUntil(sim.Fired, attack)
			s.play(5)
			return s, s.frame(shotWidth, shotHeight, 16.5, 16.5, 32)
		}
		_, f := fire()
		pair(t, replay(fire, false), replay(fire, true), around(f, 16, 16.5, 0.6, 0.4), edge())
	})
}

func TestShakeAndFlashesCanBeTurnedOff(t *testing.T) {
	s, attack := duel(t, newRenderer(t), "heavy_tank", "power_plant")
	s.wound(attack.Target, 1)
	died := s.playUntil(sim.Died, attack)
	f := s.frame(shotWidth, shotHeight, 16.5, 16.5, 32)
	with := func(o Options, events ...sim.Event) *image.RGBA {
		o.Quality, o.Still = High, true
		s.renderer.SetOptions(o)
		return s.aged(f, 1, events...)()
	}
	tank, beside := around(f, 14.5, 16.5, 0, 0.5), around(f, 19, 20.3, 0, 0.3)
	calm, quiet := with(Options{NoShake: true, NoFlashes: true}), with(Options{NoShake: true, NoFlashes: true}, died)
	if n := pixels.Differ(calm, quiet, tank, 0) + pixels.Differ(calm, quiet, beside, 0); n > 0 {
		t.Errorf("with both off, a blast changes %d pixels far from it", n)
	}
	if n := pixels.Differ(quiet, with(Options{NoFlashes: true}, died), tank, 30); n < 50 {
		t.Errorf("shaking moves only %d pixels", n)
	}
	if lit, unlit := brightness(with(Options{NoShake: true}, died), beside), brightness(quiet, beside); lit < unlit+2 {
		t.Errorf("the ground by a blast is %.0f bright, and %.0f with no flashes", lit, unlit)
	}
}

// Prediction moves a unit's drawn pose away from where its events happen.
func TestEffectsStayOnTheDrawnUnit(t *testing.T) {
	s, attack := duel(t, newRenderer(t), "heavy_tank", "base_truck")
	fired := s.playUntil(sim.Fired, attack)
	tank := &s.view.Entities[0]
	tank.Pos.Y -= fixed.Int(3)
	tank.Prev = tank.Pose
	f := s.frame(shotWidth, shotHeight, 16.5, 15, 32)
	pair(t, s.aged(f, 0, fired), s.aged(f, 0), around(f, 15.3, 13.5, 0.3, 0.5), around(f, 15.3, 16.5, 0, 0.5))
}

func TestSeekingBackLeavesNoEffects(t *testing.T) {
	s, attack := duel(t, newRenderer(t), "heavy_tank", "base_truck")
	s.play(1)
	f := s.frame(shotWidth, shotHeight, 16.5, 16.5, 32)
	start := s.everything()
	s.playUntil(sim.Died, attack)
	s.play(10)
	blast := s.shoot(f)
	s.renderer.Observe(start)
	sought := s.shoot(f)
	s.renderer.Reset()
	if n := pixels.Differ(sought, s.shoot(f), sought.Rect, 0); n > 0 || pixels.Differ(sought, blast, sought.Rect, 8) == 0 {
		t.Errorf("%d pixels of the blast are left", n)
	}
}

func TestEffectsAreBounded(t *testing.T) {
	s := newSet(t, openGround(32), "temperate")
	s.play(1)
	f, view := s.frame(1280, 720, 16, 16, 48), s.view
	f.View = &view
	for i := range int32(20000) {
		at := fixed.Cell{X: 10 + i%12, Y: 10 + i/12%12}.Centre()
		weapon := rules.WeaponID(int(i) % len(view.Rules.Weapons))
		view.Events = append(view.Events, sim.Event{Type: sim.Fired, Weapon: weapon, At: at, To: fixed.Cell{X: 16, Y: 16}.Centre()})
		view.Events = append(view.Events, sim.Event{Type: sim.Died, Kind: s.kind("factory").Index, At: at})
	}
	s.renderer.Observe(&view)
	view.Tick++
	for _, q := range []Quality{Low, Medium, High} {
		s.renderer.Arrange(f)
		s.renderer.compose(&f, q.level())
		if got, budget := s.renderer.canvas.Shapes(), q.level().shapes; got < budget/4 || got > 3*budget {
			t.Errorf("quality %d draws %d shapes on a budget of %d", q, got, budget)
		}
	}
}
