package render

import (
	"image"
	"testing"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

func enter(seat sim.Seat, carrier sim.ID, units ...sim.ID) sim.Order {
	return sim.Order{Seat: seat, Verb: sim.Enter, Target: carrier, Units: units}
}

func TestGarrisonAndRepairPairs(t *testing.T) {
	s := newSet(t, openGround(32), "temperate")
	house := s.spawn(sim.Neutral, "house", 12, 14)
	s.spawn(meridian, "bunker", 15, 14)
	s.spawn(meridian, "repair_depot", 18, 13)
	s.spawn(meridian, "light_tank", 19, 16)
	s.play(1)
	f := s.frame(shotWidth, shotHeight, 16.5, 15, 30)
	roof, soldier := around(f, 13, 15, 1, 0.6), []fog.Passenger{{Kind: s.kind("rifleman")}}
	for name, tc := range map[string]struct {
		change func(*fog.View)
		acts   image.Rectangle
	}{
		"a held house":    {func(v *fog.View) { v.Entities[0].Owner = foundry }, roof},
		"a manned bunker": {func(v *fog.View) { v.Entities[1].Passengers = soldier }, around(f, 16, 15, 1, 0.5)},
		"repairs":         {func(v *fog.View) { v.Entities[3].Repairing = true }, around(f, 19.5, 16, 0.6, 0.7)},
	} {
		s.subtest(t, name, func(t *testing.T) { pair(t, s.altered(f, tc.change), s.shooter(f), tc.acts, edge()) })
	}
	about := sim.Event{Entity: house, Kind: s.kind("house").Index, At: s.view.Entity(house).Pos, To: fixed.Cell{X: 13, Y: 18}.Centre()}
	cleared, exited, shot := about, about, about
	cleared.Type, exited.Type = sim.Cleared, sim.Exited
	pair(t, s.aged(f, 6, cleared), s.aged(f, 6), around(f, 13.4, 16, 0.4, 0.4), edge())
	pair(t, s.aged(f, 6, exited), s.aged(f, 6), around(f, 13.5, 18.5, 0.1, 0.5), edge())
	// A shot leaves from its window, not from the roof.
	shot.Type, shot.Weapon, shot.At = sim.Fired, s.kind("rifleman").Weapons[0].Index, fixed.Cell{X: 13, Y: 16}.Corner()
	pair(t, s.aged(f, 0, shot), s.aged(f, 0), around(f, 13, 16, 0.35, 0.2), around(f, 13, 15, 1.1, 0.2))
}

// In both worlds soldiers walk to an enemy carrier and a bunker, under fog. In one they get in. Then a scout looks.
func TestPassengersDoNotShowToAnEnemy(t *testing.T) {
	r := newRenderer(t)
	film := func(laden bool, seat sim.Seat) *image.RGBA {
		s := newSetOn(t, r, strait(), "temperate")
		s.seat = seat
		craft, bunker := s.spawn(foundry, "landing_craft", 34, 9), s.spawn(foundry, "bunker", 36, 6)
		soldiers, scout := s.army(foundry, 34, 7, 2, 1, "engineer"), s.spawn(meridian, "engineer", 18, 6)
		orders := []sim.Order{command(foundry, sim.Move, 43, 0, soldiers...)}
		if laden {
			orders = []sim.Order{enter(foundry, craft, soldiers[0]), enter(foundry, bunker, soldiers[1])}
		}
		s.play(200, orders...)
		s.play(300, command(meridian, sim.Move, 33, 7, scout))
		// The craft may have moved to take them in, which is not what is tested.
		pose := fog.Pose{Pos: fixed.Cell{X: 34, Y: 9}.Centre()}
		s.view.Entity(craft).Pose, s.view.Entity(craft).Prev = pose, pose
		return s.shoot(s.frame(shotWidth, shotHeight, 35.5, 8, 44))
	}
	givesNothingAway(t, []*image.RGBA{film(false, meridian)}, []*image.RGBA{film(true, meridian)})
	f := (&set{}).frame(shotWidth, shotHeight, 35.5, 8, 44)
	pair(t, func() *image.RGBA { return film(true, foundry) }, func() *image.RGBA { return film(false, foundry) }, around(f, 34.3, 9.5, 0.3, 0.3), edge())
}
