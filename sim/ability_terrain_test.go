package sim_test

import (
	"testing"

	"ironstep/sim/rules"
)

func TestRoadsAreFaster(t *testing.T) {
	demo{
		ticks: 400,
		land:  []patch{{'=', 0, 3, 47, 5}},
		cast: []entry{
			put("road", us, "light_tank", 2, 4), put("field", us, "light_tank", 2, 12),
			tell(0, "road", "move", toCell(40, 4)), tell(0, "field", "move", toCell(40, 12)),
		},
		disable: func(r *rules.Rules) { r.Economy.RoadSpeedPercent = 100 },
		shows:   func(s *tale) bool { return s.visits(0, "road", 40, 4)+8 < s.visits(0, "field", 40, 12) },
	}.prove(t)
}

func TestOnlyAircraftCrossWaterCliffsAndForest(t *testing.T) {
	for _, mark := range []byte("~#T") {
		demo{
			ticks:   300,
			land:    []patch{{mark, 10, 0, 12, 23}},
			cast:    []entry{tell(0, "unit", "move", toCell(16, 10))},
			key:     []entry{put("unit", us, "airship", 7, 10)},
			instead: []entry{put("unit", us, "light_tank", 7, 10)},
			shows:   func(s *tale) bool { return standsBy(s.end("unit"), 16, 10, 1) },
		}.prove(t)
	}
}

func TestBridgesCarryTanksAndWallsStopThem(t *testing.T) {
	demo{
		ticks:   400,
		land:    []patch{{'~', 10, 0, 12, 23}, {'=', 10, 15, 12, 15}},
		cast:    []entry{put("tank", us, "light_tank", 7, 10), tell(0, "tank", "move", toCell(16, 10))},
		instead: []entry{put("wall", us, "wall", 13, 15)},
		shows:   func(s *tale) bool { return standsBy(s.end("tank"), 16, 10, 1) },
	}.prove(t)
}
