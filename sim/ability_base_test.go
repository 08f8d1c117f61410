package sim_test

import (
	"testing"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// workshop returns a powered factory of ours that starts on a light tank, and more entries.
func workshop(more ...entry) []entry {
	return append([]entry{powered(us), put("factory", us, "factory", 5, 5), tell(0, "factory", "produce", ofKind("light_tank"))}, more...)
}

// Every kind in a queue is built once, by a player with all the buildings that it could need.
func TestOrderProduceBuildsTheWholeRoster(t *testing.T) {
	r := demoRules(t)
	for _, k := range r.Kinds {
		if k.Queue == rules.NoQueue {
			continue
		}
		t.Run(k.ID, func(t *testing.T) {
			const ticks = 20
			owner := sim.Seat(max(k.Faction, 0))
			cast := []entry{powered(owner)}
			for i, id := range []string{"hq", "barracks", "factory", "airfield", "refinery", "radar", "tech_lab"} {
				cast = append(cast, put(id, owner, id, 2+6*int32(i), 2))
			}
			cast = append(cast, put("shipyard", owner, "shipyard", 20, 8))
			maker := [rules.AllQueues]string{"hq", "hq", "barracks", "factory", "airfield", "shipyard"}[k.MadeIn()]
			site := toCell(3, 7)
			if k.Locomotor == rules.Sea {
				site = toCell(12, 8)
			}
			key := []entry{tell(0, maker, "produce", ofKind(k.ID))}
			if k.Class == rules.Building {
				key = append(key, tell(ticks+2, maker, "place", ofKind(k.ID), site))
			}
			demo{
				ticks: ticks + 5, land: []patch{{'~', 10, 7, 30, 14}}, cast: cast, key: key,
				tune: func(r *rules.Rules) { r.Kind(k.ID).BuildTicks = ticks },
				shows: func(s *tale) bool {
					return len(s.made(k.ID)) == 1 && s.World.Players()[owner].Credits == demoCredits-k.Cost
				},
			}.prove(t)
		})
	}
}

func TestProductionIsPaidForAsItProgresses(t *testing.T) {
	tank := demoRules(t).Kind("light_tank")
	demo{
		ticks: tank.BuildTicks + 10, cast: workshop(),
		disable: func(r *rules.Rules) { r.Kind("light_tank").BuildTicks = 1 },
		shows: func(s *tale) bool {
			half := demoCredits - s.moments[tank.BuildTicks/2].credits
			return half > tank.Cost*45/100 && half < tank.Cost*55/100 && roughly(s.first(sim.Trained, "").tick, tank.BuildTicks) && s.gained() == -tank.Cost
		},
	}.prove(t)
}

func TestProductionWaitsForCredits(t *testing.T) {
	tank := demoRules(t).Kind("light_tank")
	demo{
		ticks: 2*tank.BuildTicks + 20, credits: tank.Cost - 1,
		cast: workshop(put("spare", us, "barracks", 12, 5)),
		key:  []entry{tell(2*tank.BuildTicks, "spare", "sell")},
		shows: func(s *tale) bool {
			return s.moments[2*tank.BuildTicks].credits == 0 && s.count(sim.NoFunds, "") == 1 &&
				s.first(sim.Trained, "").tick > 2*tank.BuildTicks && len(s.made("light_tank")) == 1
		},
	}.prove(t)
}

func TestEachCategoryHasItsOwnQueue(t *testing.T) {
	tank := demoRules(t).Kind("light_tank")
	demo{
		ticks: tank.BuildTicks + 10, cast: workshop(put("barracks", us, "barracks", 12, 5)),
		tune: func(r *rules.Rules) {
			r.Kind("rifleman").BuildTicks, r.Kind("flak_truck").BuildTicks = tank.BuildTicks, tank.BuildTicks
		},
		key:     []entry{tell(0, "barracks", "produce", ofKind("rifleman"))},
		instead: []entry{tell(0, "factory", "produce", ofKind("flak_truck"))},
		shows:   func(s *tale) bool { return s.count(sim.Trained, "") == 2 },
	}.prove(t)
}

func TestOrdersPauseAndResume(t *testing.T) {
	tank := demoRules(t).Kind("light_tank")
	pause, resume := tell(20, "factory", "pause", ofKind("light_tank")), tell(80, "factory", "resume", ofKind("light_tank"))
	for _, instead := range [][]entry{{pause}, {resume}} {
		demo{
			ticks: tank.BuildTicks + 80, cast: workshop(), key: []entry{pause, resume}, instead: instead,
			shows: func(s *tale) bool {
				return s.moments[20].credits == s.moments[80].credits && roughly(s.first(sim.Trained, "").tick, tank.BuildTicks+60)
			},
		}.prove(t)
	}
}

func TestOrderCancelRefundsInFull(t *testing.T) {
	tank := demoRules(t).Kind("light_tank")
	demo{
		ticks: tank.BuildTicks + 10, cast: workshop(),
		key: []entry{tell(tank.BuildTicks/2, "factory", "cancel", ofKind("light_tank"))},
		shows: func(s *tale) bool {
			return s.moments[10].credits < demoCredits && s.gained() == 0 && s.count(sim.Trained, "") == 0
		},
	}.prove(t)
}

func TestOrderRepeat(t *testing.T) {
	each := demoRules(t).Kind("light_tank").BuildTicks
	on, off := tell(0, "factory", "repeat", ofKind("light_tank")), tell(each*3/2, "factory", "repeat", ofKind("light_tank"), "count = 0")
	for _, instead := range [][]entry{{on}, {off}} {
		demo{
			ticks: 3*each + 20, cast: workshop(), key: []entry{on, off}, instead: instead,
			shows: func(s *tale) bool { return len(s.made("light_tank")) == 2 },
		}.prove(t)
	}
}

func TestOrderRally(t *testing.T) {
	for maker, kind := range map[string]string{"barracks": "rifleman", "factory": "light_tank", "airfield": "strike_jet"} {
		demo{
			ticks: 250,
			tune:  func(r *rules.Rules) { r.Kind(kind).BuildTicks = 10 },
			cast:  []entry{powered(us), put("maker", us, maker, 5, 5), tell(0, "maker", "produce", ofKind(kind))},
			key:   []entry{tell(0, "maker", "rally", toCell(14, 12))},
			shows: func(s *tale) bool { return standsBy(s.made(kind)[0], 14, 12, 1) },
		}.prove(t)
	}
}

func TestMoreFactoriesBuildFaster(t *testing.T) {
	r := demoRules(t)
	alone := r.Kind("light_tank").BuildTicks
	demo{
		ticks: alone + 10, cast: workshop(),
		key: []entry{put("second", us, "factory", 12, 5)},
		shows: func(s *tale) bool {
			return roughly(s.first(sim.Trained, "").tick, alone*100/rules.Tick(100+r.Economy.ExtraProducerPercent))
		},
	}.prove(t)
}

func TestLowPowerSlowsProduction(t *testing.T) {
	r := demoRules(t)
	slowly := r.Kind("light_tank").BuildTicks * 100 / rules.Tick(r.Economy.LowPowerPercent)
	demo{
		ticks: slowly + 20, cast: workshop(),
		key: []entry{tell(0, "plants", "sell")},
		shows: func(s *tale) bool {
			return roughly(s.first(sim.Trained, "").tick, slowly) && s.count(sim.LowPower, "") == 1
		},
	}.prove(t)
}

func TestLowPowerStopsRadarTowersAndSuperweapons(t *testing.T) {
	fires := func(s *tale) bool { return s.count(sim.Fired, "ours") > 0 }
	charges := func(s *tale) bool { return s.World.Players()[us].Charge > 0 }
	for kind, works := range map[string]func(*tale) bool{
		"radar":      func(s *tale) bool { return s.World.Holdings(us).Radar() },
		"flak_tower": fires, "beam_tower": fires, "arc_tower": fires, "warp_gate": charges, "shield_dome": charges,
	} {
		t.Run(kind, func(t *testing.T) {
			demo{
				ticks:   60,
				cast:    []entry{put("ours", us, kind, 10, 10), put("truck", them, "base_truck", 15, 10), put("ship", them, "airship", 15, 12), holdsFire("ship")},
				instead: []entry{powered(us)},
				shows:   func(s *tale) bool { return !works(s) },
			}.prove(t)
		})
	}
}

func TestTiersNeedTheirBuildings(t *testing.T) {
	for kind, unlock := range map[string]string{"artillery": "radar", "beam_tank": "tech_lab"} {
		demo{
			ticks:   10,
			cast:    []entry{powered(us), put("factory", us, "factory", 5, 5), tell(0, "factory", "produce", ofKind(kind))},
			instead: []entry{put("unlock", us, unlock, 12, 5)},
			drops:   []sim.Refusal{sim.NeedsTech},
			shows:   func(s *tale) bool { return s.gained() == 0 },
		}.prove(t)
	}
}

func TestFactionsKeepTheirOwnUnits(t *testing.T) {
	demo{
		ticks:   10,
		cast:    []entry{powered(us), put("factory", us, "factory", 5, 5), tell(0, "factory", "produce", ofKind("crawler"))},
		drops:   []sim.Refusal{sim.WrongFaction},
		disable: func(r *rules.Rules) { r.Kind("crawler").Faction, r.Kind("crawler").Needs = rules.AnyFaction, nil },
		shows:   func(s *tale) bool { return s.gained() == 0 },
	}.prove(t)
}

// site returns a demo in which our headquarters has a kind ready by tick 15.
func site(kind string, more ...entry) demo {
	return demo{
		ticks: 30,
		tune:  func(r *rules.Rules) { r.Kind(kind).BuildTicks = 10 },
		cast:  append([]entry{powered(us), put("hq", us, "hq", 20, 5), tell(0, "hq", "produce", ofKind(kind))}, more...),
	}
}

func TestOrderPlaceNeedsAClearSiteNearTheBase(t *testing.T) {
	reach := demoRules(t).Economy.BuildReach
	for _, c := range []struct {
		tick rules.Tick
		x, y int32
		why  sim.Refusal
	}{
		{5, 24, 5, sim.NotReady}, {20, 23 + reach + 1, 5, sim.TooFar},
		{20, 22, 5, sim.Obstructed}, {20, 17, 5, sim.Obstructed}, {20, 20, 9, sim.Obstructed}, {20, 20, 2, sim.Obstructed},
	} {
		d := site("power_plant", put("foe", them, "engineer", 20, 2))
		d.land = []patch{{'o', 17, 5, 17, 5}, {'~', 21, 10, 21, 10}}
		d.key, d.drops = []entry{tell(c.tick, "hq", "place", ofKind("power_plant"), toCell(c.x, c.y))}, []sim.Refusal{c.why}
		d.instead = []entry{tell(20, "hq", "place", ofKind("power_plant"), toCell(23+reach, 5))}
		d.shows = func(s *tale) bool { return len(s.made("power_plant")) == 0 && len(s.World.Jobs()) == 1 }
		d.prove(t)
	}
}

func TestAPlacedBuildingWorksOnceItHasRisen(t *testing.T) {
	rise := demoRules(t).Economy.RiseTicks
	d := site("gun_turret", put("truck", them, "base_truck", 28, 5), tell(20, "hq", "place", ofKind("gun_turret"), toCell(25, 5)))
	d.ticks, d.disable = 80+rise, func(r *rules.Rules) { r.Economy.RiseTicks = 0 }
	d.shows = func(s *tale) bool { return s.hit("truck") && s.first(sim.Fired, "").tick > 20+rise }
	d.prove(t)
}

func TestABuiltRefineryComesWithAHarvester(t *testing.T) {
	d := site("refinery", tell(20, "hq", "place", ofKind("refinery"), toCell(25, 5)))
	d.disable = func(r *rules.Rules) { r.Kind("refinery").Gift = rules.NoKind }
	d.shows = func(s *tale) bool { return len(s.made("harvester")) == 1 }
	d.prove(t)
}

func TestWallsJoinUpAtTheirPrice(t *testing.T) {
	wall := demoRules(t).Kind("wall")
	d := site("wall", put("post", us, "wall", 19+wall.WallSpan, 10), tell(20, "hq", "place", ofKind("wall"), toCell(19, 10)))
	d.disable = func(r *rules.Rules) { r.Kind("wall").WallSpan-- }
	d.shows = func(s *tale) bool {
		return len(s.made("wall")) == int(wall.WallSpan) && s.gained() == -wall.Cost*rules.Credits(wall.WallSpan)
	}
	d.prove(t)
}

func TestOrderSellPaysByHealth(t *testing.T) {
	r := demoRules(t)
	whole := r.Kind("factory").Cost * rules.Credits(r.Economy.SellPercent) / 100
	demo{
		ticks: 5,
		tune:  func(r *rules.Rules) { r.Kind("factory").HP = 1000 },
		cast:  []entry{put("factories", us, "factory", 5, 5), put("factories", us, "factory", 10, 5, "hp = 500")},
		key:   []entry{tell(0, "factories", "sell")},
		shows: func(s *tale) bool { return !s.alive("factories") && s.gained() == whole+whole/2 },
	}.prove(t)
}

func TestOrderRepairMendsAtAPrice(t *testing.T) {
	r := demoRules(t)
	plant := r.Kind("power_plant")
	seconds := plant.HP/r.Economy.RepairPerSecond + 1
	price := plant.Cost * rules.Credits(r.Economy.RepairPercent) / 100
	repair := tell(0, "plant", "repair")
	for _, instead := range [][]entry{nil, {repair, tell(50, "plant", "repair")}} { // a second order stops the work
		demo{
			ticks: rules.Tick(seconds+1) * rules.TicksPerSecond,
			cast:  []entry{put("plant", us, "power_plant", 5, 5, "hp = 1")},
			key:   []entry{repair}, instead: instead,
			shows: func(s *tale) bool {
				return s.at(40, "plant").HP == 1+2*r.Economy.RepairPerSecond && s.end("plant").HP == plant.HP &&
					-s.gained() >= price-1 && -s.gained() <= price+rules.Credits(seconds)
			},
		}.prove(t)
	}
}
