package render

import (
	"image"
	"slices"
	"testing"

	"ironstep/fog"
	"ironstep/render/internal/pixels"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// altered returns a shooter of a copy of the present view, which change has altered.
func (s *set) altered(f Frame, change func(*fog.View)) func() *image.RGBA {
	view := s.view
	view.Entities, f.View = slices.Clone(view.Entities), &view
	change(&view)
	return s.shooter(f)
}

func TestAbilityPairs(t *testing.T) {
	s := newSet(t, openGround(32), "temperate")
	s.spawn(meridian, "rifleman", 13, 16)
	s.spawn(meridian, "beam_tank", 15, 16)
	s.spawn(meridian, "crawler", 17, 16)
	s.play(40)
	f := s.frame(shotWidth, shotHeight, 16.5, 16, 36)
	there := fixed.Cell{X: 19, Y: 15}.Centre()
	soldier, tank, crawler, place := around(f, 13.5, 16.5, 0, 0.5), around(f, 15.5, 16.5, 0, 0.6), around(f, 17.5, 16.5, 0, 0.6), around(f, 19.5, 15.5, 0.3, 0.5)
	for name, tc := range map[string]struct {
		change func(*fog.View)
		acts   image.Rectangle
	}{
		"dug in":    {func(v *fog.View) { v.Entities[0].Active = true }, soldier},
		"braced":    {func(v *fog.View) { v.Entities[1].Active = true }, tank},
		"overdrive": {func(v *fog.View) { v.Entities[2].Active = true }, crawler},
		"disabled":  {func(v *fog.View) { v.Entities[1].Disabled = true }, around(f, 15.5, 17.1, 0, 0.1)},
		"upgraded":  {func(v *fog.View) { v.Entities[1].Upgrades = v.Entities[1].Kind.Upgrades }, tank},
		"smoke":     {func(v *fog.View) { v.Clouds = []sim.Cloud{{Pos: there, Radius: fixed.One, From: 1, Until: 200}} }, place},
	} {
		s.subtest(t, name, func(t *testing.T) { pair(t, s.altered(f, tc.change), s.shooter(f), tc.acts, edge()) })
	}
	for _, kind := range []string{"eraser", "arc_tank"} {
		used := sim.Event{Type: sim.AbilityUsed, Entity: 1, Kind: s.kind(kind).Index, At: s.view.Entities[0].Pos, To: there}
		s.subtest(t, kind, func(t *testing.T) { pair(t, s.aged(f, 3, used), s.aged(f, 3), place, edge()) })
	}
	s.subtest(t, "research", func(t *testing.T) {
		upgrade := s.setup.Rules.Upgrade("long_lenses").Index
		s.view.Entities[1].Upgrades = upgrade.Set()
		pair(t, s.aged(f, 8, sim.Event{Type: sim.Researched, Amount: int32(upgrade)}), s.aged(f, 8), tank, around(f, 13.5, 16.5, 0, 0.3))
	})
}

// The warning must show just the ground that will be struck, to a player who has not explored it too.
func TestAStrikeWarnsWhereItWillFall(t *testing.T) {
	s := newSet(t, openGround(64), "snow")
	s.seat = meridian
	s.spawn(meridian, "rifleman", 1, 1)
	s.play(100)
	s.renderer.SetOptions(Options{Quality: High, Still: true, NoShake: true, NoFlashes: true})
	f := s.frame(shotWidth, shotHeight, 32, 32, 16)
	f.Camera.Pitch, f.Camera.Yaw = 0, 0
	from, to := fixed.Cell{X: 32, Y: 32}.Corner(), fixed.Cell{X: 38, Y: 32}.Corner()
	at := func(kind string, to fixed.Vec, landsAt rules.Tick) func() *image.RGBA {
		return s.altered(f, func(v *fog.View) {
			v.Strikes = []sim.Strike{{Seat: foundry, Kind: s.kind(kind).Index, From: from, To: to, WarnedAt: 50, LandsAt: landsAt, EndsAt: landsAt + 120}}
		})
	}
	for kind, to := range map[string]fixed.Vec{"siege_missile": from, "sun_lance": to} {
		s.subtest(t, kind, func(t *testing.T) {
			x, radius := float64(to.X/fixed.One), float64(s.kind(kind).Super.Radius)/float64(fixed.One)
			pair(t, at(kind, to, 200), s.shooter(f), around(f, x, 32+radius-0.3, 0, 0.2), around(f, x, 32+radius+0.6, 0, 0.2))
			if n := pixels.Differ(at(kind, to, 400)(), at(kind, to, 140)(), around(f, 32, 32, 0, radius), 8); n < 100 {
				t.Errorf("only %d pixels tell how soon it lands", n)
			}
		})
	}
	pair(t, at("sun_lance", to, 40), at("sun_lance", to, 200), around(f, 35, 32, 0, 0.5), edge())
	blast := sim.Event{Type: sim.StrikeLanded, Kind: s.kind("siege_missile").Index, At: from, To: from}
	pair(t, s.aged(f, 30, blast), s.aged(f, 30), around(f, 32, 32, 0, 1), edge())
}

func TestAMissileIsSeenToLeaveOnlyASiloThatIsInSight(t *testing.T) {
	s := newSet(t, openGround(48), "temperate")
	armSuperweapon(s, foundry, "siege_missile")
	s.playUntil(sim.Charged)
	s.play(26, strike(s, foundry, "siege_missile", fixed.Cell{}, fixed.Cell{X: 40, Y: 40}))
	f := s.frame(shotWidth, shotHeight, 17.5, 17, 20)
	with := func(remembered bool, strikes []sim.Strike) func() *image.RGBA {
		return s.altered(f, func(v *fog.View) { v.Entities[0].Remembered, v.Strikes = remembered, strikes })
	}
	pair(t, with(false, s.view.Strikes), with(false, nil), around(f, 17.5, 20.5, 5, 0.5), edge())
	if n := pixels.Differ(with(true, s.view.Strikes)(), with(true, nil)(), f.Camera.Viewport, 0); n > 0 {
		t.Errorf("a silo under fog shows %d pixels of its launch", n)
	}
}
