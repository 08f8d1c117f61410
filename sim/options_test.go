package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ironstep/sim"
	"ironstep/sim/rules"
)

func with(o sim.Options) func(*sim.Setup) { return func(s *sim.Setup) { s.Options = o } }

func TestOptionsRuleOutTiersAndSuperweapons(t *testing.T) {
	produce := func(kind string) entry { return orderOf(0, us, "produce", ofKind(kind)) }
	for name, c := range map[string]struct {
		options            sim.Options
		forbidden, allowed entry
	}{
		"a building":    {sim.Options{MaxTier: 2}, produce("tech_lab"), produce("airfield")},
		"by its needs":  {sim.Options{MaxTier: 1}, produce("artillery"), produce("heavy_tank")},
		"by its maker":  {sim.Options{MaxTier: 1}, produce("strike_jet"), produce("rifleman")},
		"an upgrade":    {sim.Options{MaxTier: 2}, researches(0, us, "long_lenses"), researches(0, us, "rangefinders")},
		"a superweapon": {sim.Options{NoSuperweapons: true}, produce("sun_lance"), produce("beam_tank")},
	} {
		t.Run(name, func(t *testing.T) {
			demo{
				ticks: 2, option: with(c.options), drops: []sim.Refusal{sim.Forbidden},
				cast:  []entry{campus(us), put("hq", us, "hq", 1, 5), put("field", us, "airfield", 5, 5), c.forbidden, c.allowed},
				shows: func(s *tale) bool { return len(s.World.Jobs())+len(s.World.Projects()) == 1 },
			}.prove(t)
		})
	}
}

func TestWithNoFogAGunFiresAtWhatNobodyIsNear(t *testing.T) {
	demo{
		ticks: 100, option: with(sim.Options{Fog: sim.NoFog}), tune: func(r *rules.Rules) { r.Kind("artillery").Sight = 3 },
		cast: []entry{
			put("gun", us, "artillery", 10, 10), tell(0, "gun", "hold"), passive("truck", them, "base_truck", 19, 10), passive("ghost", them, "ghost_tank", 10, 16),
		},
		shows: func(s *tale) bool { return s.hit("truck") && !s.World.Sees(us, s.Living("ghost")[0]) },
	}.prove(t)
}

func TestStartingForces(t *testing.T) {
	start := stockRules().Start
	for forces, units := range map[sim.Forces]int{
		sim.NoForces: 0, sim.SquadForces: len(start.Units) + len(start.Squad), sim.ArmyForces: len(start.Units) + 3*len(start.Squad),
	} {
		t.Run(forces.String(), func(t *testing.T) {
			demo{
				ticks: 1, match: true, option: with(sim.Options{Forces: forces}),
				shows: func(s *tale) bool {
					ours := slices.DeleteFunc(slices.Clone(s.World.Entities()), func(e sim.Entity) bool { return e.Owner != us || !standsBy(e, 5, 5, 11) })
					return len(ours) == 1+units && len(s.World.Entities()) == 3*len(ours)
				},
			}.prove(t)
		})
	}
}

func TestAShortGameEndsWithTheLastProducer(t *testing.T) {
	demo{
		ticks: 300, match: true, option: with(sim.Options{ShortGame: true, Forces: sim.NoForces}), tune: func(r *rules.Rules) { r.Kind("hq").HP = 50 },
		cast: []entry{put("plant", them, "power_plant", 24, 0), put("gun", us, "artillery", 33, 12)},
		shows: func(s *tale) bool {
			return s.World.Outcome() == sim.Outcome{Over: true, Winner: 1} && !s.hit("plant")
		},
	}.prove(t)
}

func TestATimeLimitIsDecidedByScore(t *testing.T) {
	for winner, cast := range [][]entry{
		nil,
		{put("derrick", ally, "oil_derrick", 24, 0)},
		{put("derrick", us, "oil_derrick", 24, 0), put("gun", them, "light_tank", 24, 20), put("man", us, "engineer", 27, 20, withHP(1))},
	} {
		t.Run(fmt.Sprint(winner), func(t *testing.T) {
			d := demo{ticks: 60, match: true, option: with(sim.Options{TimeLimit: 60}), cast: cast}
			d.shows = func(s *tale) bool { return s.World.Outcome() == sim.Outcome{Over: true, Winner: sim.Team(winner)} }
			d.prove(t)
			d.ticks--
			d.shows = func(s *tale) bool { return !s.World.Outcome().Over }
			d.holds(t)
		})
	}
}

func TestAHandicapMakesOnlyItsSeatFrail(t *testing.T) {
	demo{
		ticks: 60, option: func(s *sim.Setup) { s.Seats[us].Handicap = 50 },
		cast: []entry{put("ours", us, "light_tank", 10, 10), put("theirs", them, "light_tank", 14, 10)},
		shows: func(s *tale) bool {
			return s.first(sim.Hit, "ours").Amount == 80 && s.first(sim.Hit, "theirs").Amount == 40
		},
	}.prove(t)
}

func TestOptionsOutOfRangeAreRefusedByName(t *testing.T) {
	for want, change := range map[string]func(*sim.Setup){
		"fog":        with(sim.Options{Fog: sim.Fogs}),
		"forces":     with(sim.Options{Forces: -1}),
		"tier":       with(sim.Options{MaxTier: rules.MaxTier + 1}),
		"time limit": with(sim.Options{TimeLimit: -1}),
		"handicap":   func(s *sim.Setup) { s.Seats[0].Handicap = 100 },
	} {
		setup := newArena(t, 16, 16).setup
		change(&setup)
		if _, err := sim.New(setup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a bad %s gives %v", want, err)
		}
	}
}
