package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// underTheRay returns a building of ours that an enemy eraser holds from tick 50 to tick 150.
func underTheRay(kind string, more ...entry) []entry {
	return append([]entry{
		put("building", us, kind, 10, 9, withHP(500)), put("eraser", them, "eraser", 16, 10), holdsFire("eraser"), powered(us),
		tell(48, "eraser", "attack", atTag("building")), tell(130, "eraser", "stop"),
	}, more...)
}

// weakRay keeps an eraser from finishing, and shortens the superweapon's charge.
func weakRay(r *rules.Rules) {
	weaponOf(r, "eraser").Damage = 1
	r.Kind("warp_gate").Super.ChargeTicks = 100
	r.Kind("strike_jet").RearmTicks = 80
	r.Kind("harvester").Capacity = 100
}

func TestABuildingUnderTheRayDoesNothingAndLosesNothing(t *testing.T) {
	event := func(what sim.EventType) func(*tale) rules.Tick {
		return func(s *tale) rules.Tick { return s.first(what, "").tick }
	}
	when := func(so func(moment) bool) func(*tale) rules.Tick {
		return func(s *tale) rules.Tick { return 60 + rules.Tick(slices.IndexFunc(s.moments[60:], so)) }
	}
	for kind, c := range map[string]struct {
		cast []entry
		done func(*tale) rules.Tick // between ticks 60 and 150 with no ray
	}{
		"factory":   {[]entry{tell(0, "building", "produce", ofKind("light_tank"))}, event(sim.Trained)},
		"hq":        {[]entry{tell(0, "building", "produce", ofKind("power_plant"))}, event(sim.Ready)},
		"warp_gate": {nil, event(sim.Charged)},
		"refinery":  {[]entry{put("truck", us, "harvester", 7, 10)}, event(sim.Delivered)},
		"barracks":  {[]entry{tell(0, "building", "repair")}, when(func(m moment) bool { return m.entities[0].HP >= 600 })},
		"airfield": {
			[]entry{put("jet", us, "strike_jet", 8, 10), tell(0, "jet", "force_fire", toCell(8, 11)), tell(0, "jet", "stop", queued)},
			when(func(m moment) bool { return m.entities[len(m.entities)-1].Load > 0 }),
		},
	} {
		t.Run(kind, func(t *testing.T) {
			demo{
				ticks: 300, tune: weakRay, land: []patch{{'o', 7, 10, 7, 10}}, cast: underTheRay(kind, c.cast...),
				disable: func(r *rules.Rules) { weaponOf(r, "eraser").Delivery = rules.Beam; weaponOf(r, "eraser").Reload = 1000 },
				shows:   func(s *tale) bool { return c.done(s) > 150 && c.done(s) <= s.Ticks },
			}.prove(t)
		})
	}
}

func TestAPlantOrRadarUnderTheRayStops(t *testing.T) {
	for kind, works := range map[string]func(*sim.Holdings) bool{
		"radar":       (*sim.Holdings).Radar,
		"power_plant": func(h *sim.Holdings) bool { return h.PowerMade == 500 },
	} {
		for ticks, want := range map[rules.Tick]bool{100: false, 160: true} {
			demo{ticks: ticks, tune: weakRay, cast: underTheRay(kind), shows: func(s *tale) bool { return works(s.World.Holdings(us)) == want }}.holds(t)
		}
	}
}

func TestOtherFireDoesNotKeepAnErasingUp(t *testing.T) {
	demo{
		ticks: 160, tune: weakRay, cast: underTheRay("factory", put("rifleman", them, "rifleman", 8, 10)),
		shows: func(s *tale) bool {
			return s.end("building").HitAt > 140 && s.World.Status(s.Living("building")[0]).Faded == 0
		},
	}.holds(t)
}

func TestWhatHasBeenErasedOfABuildingDoesNotSell(t *testing.T) {
	r := demoRules(t)
	whole := sim.SaleValue(r, r.Kind("factory"), r.Kind("factory").HP)
	demo{
		ticks: channel(r, "factory"),
		cast: []entry{
			put("factory", us, "factory", 10, 9), put("eraser", them, "eraser", 16, 10), tell(channel(r, "factory")*3/4, "factory", "sell"),
		},
		shows: func(s *tale) bool { return s.gained() > whole/6 && s.gained() < whole/3 },
	}.holds(t)
}

func TestRepairingBeforeSellingNeverPays(t *testing.T) {
	for _, kind := range []string{"tech_lab", "wall", "arc_tower"} {
		r := demoRules(t)
		demo{
			ticks: 760,
			cast:  []entry{put("wreck", us, kind, 10, 9, withHP(10)), tell(0, "wreck", "repair"), tell(750, "wreck", "sell")},
			shows: func(s *tale) bool { return !s.alive("wreck") && s.gained() <= sim.SaleValue(r, r.Kind(kind), 10) },
		}.holds(t)
	}
}
