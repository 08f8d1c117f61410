package sim_test

import (
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// river runs from north to south, 12 cells wide, with a bridge that can fall in rows 10 and 11.
func river(more ...patch) []patch {
	return append([]patch{{'~', 18, 0, 29, 23}, {'+', 18, 10, 29, 11}}, more...)
}

func weakBridge(r *rules.Rules) { r.Kind("bridge").HP = 50 }

// sapper is a boat of ours that fells the bridge soon after the given tick.
func sapper(tick rules.Tick) entry {
	return put("sapper", us, "monitor", 24, 7) + holdsFire("sapper") + tell(tick, "sapper", "attack", atTag("bridge1"))
}

func fallen(s *tale) bool { return s.World.Status(s.Living("bridge1")[0]).Fallen }

func TestABridgeFallsWhenAttackedOrForceFired(t *testing.T) {
	for _, kind := range []string{"light_tank", "artillery", "crawler", "eraser", "strike_jet"} {
		orders := []entry{tell(0, "ours", "attack", atTag("bridge1"))}
		if sim.Can(stockRules().Kind(kind), sim.ForceFire) {
			orders = append(orders, tell(0, "ours", "force_fire", toCell(27, 10)))
		}
		for _, order := range orders {
			demo{
				ticks: 400, land: river(), tune: weakBridge,
				cast: []entry{put("ours", us, kind, 20, 10)}, key: []entry{order},
				shows: func(s *tale) bool {
					return fallen(s) && s.count(sim.BridgeFell, "") == 1 && s.alive("ours") && s.end("ours").Task.Verb == sim.NoVerb
				},
			}.prove(t)
		}
	}
}

func TestNoStrayFireHarmsABridge(t *testing.T) {
	demo{
		ticks: 400, land: river(), tune: func(r *rules.Rules) { weakBridge(r); r.Kind("siege_missile").Super.ChargeTicks = 20 },
		cast: []entry{
			put("guns", us, "artillery", 15, 10, gridOf(1, 2)), passive("foe", them, "base_truck", 24, 11), tell(0, "guns", "stance", inStance("aggressive")),
			powered(us), put("silo", us, "siege_missile", 2, 2), tell(30, "silo", "superweapon", ofKind("siege_missile"), toCell(24, 11)),
		},
		shows: func(s *tale) bool {
			return s.hit("foe") && s.count(sim.StrikeLanded, "") == 1 && s.end("bridge1").HP == 50
		},
	}.holds(t)
}

func TestAFallingBridgeTakesItsTrafficAndSparesWhatFloatsOrFlies(t *testing.T) {
	demo{
		ticks: 60, land: river(), tune: func(r *rules.Rules) { weakBridge(r); r.Kind("crawler").Locomotor = rules.Amphibious },
		cast: []entry{
			passive("foe", them, "base_truck", 28, 10), put("friend", us, "engineer", 18, 11), put("ashore", us, "engineer", 17, 11),
			passive("spared", them, "gunboat", 26, 10), passive("spared", them, "airship", 27, 10), passive("spared", them, "crawler", 21, 10),
		},
		key: []entry{sapper(0)},
		shows: func(s *tale) bool {
			ours, theirs := s.World.Players()[us].Stats, s.World.Players()[them].Stats
			return !s.alive("foe") && !s.alive("friend") && s.alive("ashore") && len(s.Living("spared")) == 3 &&
				ours.Kills == 1 && ours.Losses == 1 && theirs.Losses == 1
		},
	}.prove(t)
}

func TestRoutesFollowABridgeThatFallsAndIsRebuilt(t *testing.T) {
	ford := patch{'.', 18, 23, 29, 23}
	cross := put("tank", us, "heavy_tank", 2, 10) + tell(0, "tank", "move", toCell(34, 10))
	demo{
		ticks: 600, land: river(ford), tune: weakBridge, cast: []entry{cross}, key: []entry{sapper(10)},
		shows: func(s *tale) bool { return standsBy(s.end("tank"), 34, 10, 1) && s.visits(0, "tank", 24, 23) != never },
	}.prove(t)
	demo{
		ticks: 500, land: river(ford), tune: weakBridge, cast: []entry{cross, sapper(0), put("engineer", us, "engineer", 16, 10)},
		key:   []entry{tell(50, "engineer", "capture", atTag("bridge1"))},
		shows: func(s *tale) bool { return standsBy(s.end("tank"), 34, 10, 1) && s.walked("tank") < fixed.Int(40) },
	}.prove(t)
}

func TestOneEngineerRebuildsABridgeFromEitherEnd(t *testing.T) {
	for _, x := range []int32{10, 37} {
		demo{
			ticks: 250, land: river(), tune: weakBridge,
			cast: []entry{sapper(0), put("engineers", them, "engineer", x, 6, gridOf(1, 2))},
			key:  []entry{tell(50, "engineers", "capture", atTag("bridge1"))},
			shows: func(s *tale) bool {
				return !fallen(s) && s.end("bridge1").HP == 50 && s.end("bridge1").Owner == sim.Neutral &&
					s.first(sim.BridgeRebuilt, "").Seat == them && len(s.Living("engineers")) == 1
			},
		}.prove(t)
	}
}

func TestOrdersThatMakeNoSenseOfABridgeInSightAreRefused(t *testing.T) {
	demo{
		ticks: 80, land: river(), tune: weakBridge,
		cast: []entry{
			sapper(5), put("engineer", us, "engineer", 16, 10),
			tell(0, "engineer", "capture", atTag("bridge1")), tell(60, "sapper", "attack", atTag("bridge1")),
		},
		drops: []sim.Refusal{sim.BadTarget, sim.BadTarget},
		shows: func(s *tale) bool { return fallen(s) && s.alive("engineer") },
	}.holds(t)
}

func TestUnderRulesWithNoBridgeKindABridgeStandsForEver(t *testing.T) {
	demo{
		ticks: 400, land: river(), tune: func(r *rules.Rules) { weakBridge(r); r.Kind("bridge").Bridge = false },
		cast: []entry{
			put("boat", us, "monitor", 24, 7), tell(0, "boat", "force_fire", toCell(24, 10)),
			put("tank", us, "light_tank", 2, 10), tell(0, "tank", "move", toCell(34, 10)),
		},
		disable: func(r *rules.Rules) { r.Kind("bridge").Bridge = true },
		shows:   func(s *tale) bool { return standsBy(s.end("tank"), 34, 10, 1) },
	}.prove(t)
}

func TestAHarvesterTellsOfAFallenBridgeOnlyOnceThatIsSeen(t *testing.T) {
	demo{
		ticks: 80, land: river(patch{'o', 40, 10, 40, 10}), tune: weakBridge,
		cast: []entry{
			put("sapper", them, "monitor", 24, 7), tell(0, "sapper", "attack", atTag("bridge1")),
			put("truck", us, "harvester", 2, 10), tell(0, "truck", "stop"), tell(60, "truck", "harvest", toCell(40, 10)),
		},
		instead: []entry{put("eye", us, "radar", 8, 14)},
		shows:   func(s *tale) bool { return fallen(s) && s.count(sim.Refused, "") == 0 },
	}.prove(t)
}
