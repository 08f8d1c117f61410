package sim_test

import (
	"fmt"
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// frailHeadquarters lets one shot end a player's last building, and starts nobody with a gun.
func frailHeadquarters(r *rules.Rules) {
	r.Kind("hq").HP, r.Start.Units = 1, []rules.KindID{r.Kind("harvester").Index}
}

// raid returns a tank that stands by another player's start, and shells it.
func raid(by, on sim.Seat) []entry {
	start := demoStarts[on]
	tag := fmt.Sprint("raid on ", on)
	return []entry{put(tag, by, "heavy_tank", start.X, start.Y-4), tell(0, tag, "force_fire", toCell(start.X, start.Y))}
}

func (s *tale) owns(seat sim.Seat) bool {
	return slices.ContainsFunc(s.World.Entities(), func(e sim.Entity) bool { return e.Owner == seat })
}

func TestPlayersStartWithTheirForces(t *testing.T) {
	demo{
		ticks: 1, match: true,
		disable: func(r *rules.Rules) { r.Start.Units = nil },
		shows: func(s *tale) bool {
			for seat, start := range demoStarts {
				for _, kind := range []string{"hq", "harvester", "light_tank"} {
					if !slices.ContainsFunc(s.made(kind), func(e sim.Entity) bool { return e.Owner == sim.Seat(seat) && standsBy(e, start.X, start.Y, 5) }) {
						return false
					}
				}
			}
			return len(s.World.Entities()) == 3*len(demoStarts)
		},
	}.prove(t)
}

func TestLosingTheLastBuildingDefeats(t *testing.T) {
	for name, lifeline := range map[string]string{"another building": "power_plant", "a base truck": "base_truck"} {
		t.Run("unless there is "+name, func(t *testing.T) {
			demo{
				ticks: 100, match: true, tune: frailHeadquarters,
				cast:    append(raid(us, them), put("wall", them, "wall", 30, 1)),
				instead: []entry{put("lifeline", them, lifeline, 30, 20)},
				shows: func(s *tale) bool {
					return s.World.Players()[them].Defeated() && !s.owns(them) && s.World.Outcome() == sim.Outcome{Over: true, Winner: 1}
				},
			}.prove(t)
		})
	}
}

func TestATeamStandsWhileOneOfItDoes(t *testing.T) {
	demo{
		ticks: 100, match: true, tune: frailHeadquarters, cast: raid(them, us),
		instead: raid(them, ally),
		shows:   func(s *tale) bool { return s.World.Players()[us].Defeated() && !s.World.Outcome().Over },
	}.prove(t)
}

func TestAllFallingAtOnceIsADraw(t *testing.T) {
	sellsOut := func(tick rules.Tick, seat sim.Seat) []entry {
		tag := fmt.Sprint("plant of ", seat)
		return []entry{put(tag, seat, "power_plant", 20+4*int32(seat), 0), tell(tick, tag, "sell")}
	}
	demo{
		ticks: 110, match: true, tune: frailHeadquarters,
		cast: slices.Concat(raid(us, them), raid(them, us), raid(them, ally), sellsOut(100, us), sellsOut(100, ally)),
		key:  sellsOut(100, them), instead: sellsOut(101, them),
		shows: func(s *tale) bool { return s.World.Outcome() == sim.Outcome{Over: true} },
	}.prove(t)
}

func TestOrderSurrender(t *testing.T) {
	demo{
		ticks: 5, match: true,
		cast:  []entry{put("tank", them, "light_tank", 30, 1)},
		key:   []entry{tell(2, "tank", "surrender")},
		shows: func(s *tale) bool { return !s.owns(them) && s.World.Outcome() == sim.Outcome{Over: true, Winner: 1} },
	}.prove(t)
}
