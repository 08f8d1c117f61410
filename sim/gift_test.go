package sim_test

import (
	"testing"

	"ironstep/sim"
	"ironstep/sim/rules"
)

func TestCreditsGoOnlyToAnAllyAndOnlyAsManyAsThereAre(t *testing.T) {
	give := func(to, sum string) entry { return tell(1, "man", "give_credits", "ally = "+to, "credits = "+sum) }
	demo{
		ticks: 3, credits: 1000,
		cast:  []entry{put("man", us, "engineer", 10, 10)},
		key:   []entry{give("1", "5"), give("0", "5"), give("2", "300"), give("2", "5000"), give("2", "1")},
		drops: []sim.Refusal{sim.BadTarget, sim.BadTarget, sim.NotReady},
		shows: func(s *tale) bool {
			players, gift := s.World.Players(), s.first(sim.Gifted, "")
			return players[us].Credits == 0 && players[ally].Credits == 2000 && players[ally].Stats.Score() == 0 &&
				gift.Seat == ally && gift.Giver == us && gift.Amount == 300
		},
	}.prove(t)
}

func TestUnitsGoToAnAllyWithinItsLimits(t *testing.T) {
	demo{
		ticks: 400, land: []patch{{'*', 20, 10, 22, 12}},
		tune: func(r *rules.Rules) { r.Kind("light_tank").Limit, r.Kind("harvester").Capacity = 2, 50 },
		cast: []entry{
			put("gifts", us, "harvester", 21, 11), put("gifts", us, "light_tank", 5, 5, gridOf(3, 1)), put("gifts", us, "power_plant", 1, 1),
			put("dock", ally, "refinery", 25, 10),
		},
		key:   []entry{tell(1, "gifts", "give_units", "ally = 1"), tell(1, "gifts", "give_units", "ally = 2")},
		drops: []sim.Refusal{sim.BadTarget},
		shows: func(s *tale) bool {
			gifts := s.Living("gifts")
			return s.first(sim.Gifted, "").Amount == 3 && gifts[2].Owner == ally && gifts[3].Owner == us && gifts[4].Owner == us && s.count(sim.Delivered, "dock") > 0
		},
	}.prove(t)
}
