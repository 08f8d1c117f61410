package sound

import (
	"slices"
	"testing"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// distinct checks that each view, heard from over the map's corner, makes a sound, and no two the same.
func distinct(t *testing.T, views map[string]*fog.View) {
	t.Helper()
	heard := map[string][]frame{}
	for name, v := range views {
		p := withoutMusic()
		p.Hear(v, lookAt(0, 0))
		frames := record(p, 1.5)
		if peak := measure(frames).peak; !(peak > 0.02) {
			t.Errorf("%s peaks at %.4f", name, peak)
		}
		for other, known := range heard {
			if slices.Equal(known, frames) {
				t.Errorf("%s sounds just like %s", name, other)
			}
		}
		heard[name] = frames
	}
}

func TestAbilitiesAndStrikesHaveSoundsOfTheirOwn(t *testing.T) {
	r := standardRules(t)
	event := func(what sim.EventType, kind string) *fog.View {
		return &fog.View{Rules: r, Events: []sim.Event{{Type: what, Kind: r.Kind(kind).Index}}}
	}
	strike := func(kind string, tick rules.Tick) *fog.View {
		return &fog.View{Rules: r, Tick: tick, Strikes: []sim.Strike{{Kind: r.Kind(kind).Index, LandsAt: 100, EndsAt: 200}}}
	}
	distinct(t, map[string]*fog.View{
		"digging in": event(sim.AbilityUsed, "rifleman"), "overdrive": event(sim.AbilityUsed, "crawler"),
		"blink": event(sim.AbilityUsed, "eraser"), "smoke": event(sim.AbilityUsed, "juggernaut"),
		"pulse": event(sim.AbilityUsed, "arc_tank"), "disabled": event(sim.Disabled, "light_tank"),
		"research":        event(sim.Researched, "tech_lab"),
		"lance's warning": event(sim.StrikeWarned, "sun_lance"), "lance": event(sim.StrikeLanded, "sun_lance"), "burning": strike("sun_lance", 150),
		"launch": event(sim.StrikeWarned, "siege_missile"), "blast": event(sim.StrikeLanded, "siege_missile"), "falling": strike("siege_missile", 70),
	})
}

func TestTheSeaHasSoundsOfItsOwn(t *testing.T) {
	r, water := standardRules(t), fixed.Cell{X: 1}.Centre()
	events := func(events ...sim.Event) *fog.View { return &fog.View{Rules: r, Map: shore(), Events: events} }
	about := func(what sim.EventType, kind string) sim.Event {
		return sim.Event{Type: what, Kind: r.Kind(kind).Index, At: water}
	}
	impact := func(kind string) sim.Event {
		return sim.Event{Type: sim.Impact, Weapon: r.Kind(kind).Weapons[0].Index, At: water}
	}
	distinct(t, map[string]*fog.View{
		"sinking": events(about(sim.Died, "gunboat")), "a tank's end": events(about(sim.Died, "light_tank")),
		"a bridge's fall": events(about(sim.BridgeFell, "bridge")), "its rebuilding": events(about(sim.BridgeRebuilt, "bridge")),
		"a miss": events(impact("monitor")), "a hit": events(impact("monitor"), about(sim.Hit, "gunboat")), "a torpedo": events(impact("submarine")),
	})
}

func TestPassengersAndRepairsHaveSoundsOfTheirOwn(t *testing.T) {
	r := standardRules(t)
	event := func(what sim.EventType) *fog.View { return &fog.View{Rules: r, Events: []sim.Event{{Type: what}}} }
	distinct(t, map[string]*fog.View{
		"boarding": event(sim.Entered), "getting out": event(sim.Exited), "clearing": event(sim.Cleared),
		"repairs": {Rules: r, Tick: mendTicks, Entities: []fog.Entity{{Kind: r.Kind("light_tank"), Repairing: true}}},
	})
}

func TestAStrikeIsHeardAcrossTheMap(t *testing.T) {
	r := standardRules(t)
	for _, kind := range []string{"sun_lance", "siege_missile"} {
		warning := sim.Event{Type: sim.StrikeWarned, Kind: r.Kind(kind).Index, At: fixed.Cell{X: 200, Y: 200}.Centre()}
		if l := hearOne(r, warning, lookAt(0, 0)); !(l.peak > 0.02) {
			t.Errorf("the warning of %s peaks at %.4f", kind, l.peak)
		}
	}
}
