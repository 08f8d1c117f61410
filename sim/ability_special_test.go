package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// ambush returns a ghost tank of ours that holds its fire, within the range of an enemy tank.
func ambush() []entry {
	return []entry{put("ghost", us, "ghost_tank", 10, 10), put("tank", them, "light_tank", 14, 10), holdsFire("ghost")}
}

func TestCloakHides(t *testing.T) {
	demo{
		ticks: 100, cast: ambush(), tune: sturdy("ghost_tank"),
		disable: func(r *rules.Rules) { r.Kind("ghost_tank").Cloak = rules.Cloak{} },
		shows: func(s *tale) bool {
			ghost := s.Living("ghost")[0]
			return !s.hit("ghost") && !s.World.Sees(them, ghost) && s.World.Sees(ally, ghost)
		},
	}.prove(t)
}

func TestCloakDropsOnFiring(t *testing.T) {
	demo{
		ticks: 150, cast: ambush(),
		key: []entry{tell(50, "ghost", "attack", atTag("tank"))},
		shows: func(s *tale) bool {
			return s.hit("ghost") && s.first(sim.Fired, "ghost").tick <= s.first(sim.Fired, "tank").tick
		},
	}.prove(t)
}

func TestCloakDropsBesideAnEnemy(t *testing.T) {
	demo{
		ticks: 100, cast: append(ambush(), put("scout", them, "engineer", 10, 11)),
		disable: func(r *rules.Rules) { r.Kind("ghost_tank").Cloak.Detect = 0 },
		shows:   func(s *tale) bool { return s.hit("ghost") },
	}.prove(t)
}

func TestCloakComesBack(t *testing.T) {
	reveal := demoRules(t).Kind("ghost_tank").Cloak.RevealTicks
	demo{
		ticks:   60 + reveal,
		cast:    []entry{put("ghost", us, "ghost_tank", 10, 10), put("plant", them, "power_plant", 14, 10, "hp = 1")},
		disable: func(r *rules.Rules) { r.Kind("ghost_tank").Cloak.RevealTicks += 100 },
		shows:   func(s *tale) bool { return !s.alive("plant") && s.World.Status(s.Living("ghost")[0]).Cloaked },
	}.prove(t)
}

// channel returns how long an eraser takes over a kind.
func channel(r *rules.Rules, kind string) rules.Tick {
	each := blow(r, "eraser", kind)
	return rules.Tick((r.Kind(kind).HP+each-1)/each-1) * weaponOf(r, "eraser").Reload
}

func TestErasingRemovesABuildingOrVehicleUnhurt(t *testing.T) {
	r := demoRules(t)
	for _, kind := range []string{"power_plant", "base_truck"} {
		demo{
			ticks:   channel(r, kind) + 60,
			cast:    []entry{put("eraser", us, "eraser", 10, 10), put("victim", them, kind, 14, 10)},
			disable: func(r *rules.Rules) { weaponOf(r, "eraser").Delivery = rules.Beam },
			shows: func(s *tale) bool {
				erased := s.first(sim.Erased, "victim").tick
				return erased-s.first(sim.Fired, "eraser").tick == channel(r, kind) && channel(r, kind) >= 2*rules.TicksPerSecond &&
					s.at(erased-1, "victim").HP == r.Kind(kind).HP && !s.alive("victim")
			},
		}.prove(t)
	}
}

func TestErasingWearsOffWhenInterrupted(t *testing.T) {
	whole := channel(demoRules(t), "base_truck")
	demo{
		ticks: whole + 150,
		cast:  []entry{put("eraser", us, "eraser", 10, 10), put("truck", them, "base_truck", 14, 10)},
		key:   []entry{tell(whole/2, "eraser", "stance", inStance("hold_fire"))},
		shows: func(s *tale) bool {
			return s.hit("truck") && s.alive("truck") && s.World.Status(s.Living("truck")[0]).Faded == 0
		},
	}.prove(t)
}

// sortie returns a jet that is told to bomb a sturdy building.
func sortie() []entry {
	return []entry{
		put("jet", us, "strike_jet", 6, 10), put("plant", them, "power_plant", 24, 10), put("scout", us, "engineer", 28, 11),
		tell(0, "jet", "attack", atTag("plant")),
	}
}

func TestJetsStrikeOnceAndGoBackToRearm(t *testing.T) {
	jet := demoRules(t).Kind("strike_jet")
	demo{
		ticks: 350 + jet.RearmTicks, tune: sturdy("power_plant"), cast: append(sortie(), powered(us)),
		key: []entry{put("field", us, "airfield", 3, 9)},
		shows: func(s *tale) bool {
			shots := s.all(sim.Fired, "jet")
			if len(shots) <= int(jet.Ammo) {
				return false
			}
			empty, again := shots[jet.Ammo-1].tick, shots[jet.Ammo].tick
			landed := func(m moment) bool { return m.entities[0].Altitude == 0 && standsBy(m.entities[0], 4, 10, 2) }
			return again-empty > jet.RearmTicks && slices.ContainsFunc(s.moments[empty:again], landed)
		},
	}.prove(t)
}

func TestJetsWithNoAirfieldStayEmpty(t *testing.T) {
	ammo := demoRules(t).Kind("strike_jet").Ammo
	demo{
		ticks: 400, tune: sturdy("power_plant"), cast: sortie(),
		disable: func(r *rules.Rules) { r.Kind("strike_jet").Ammo = 0 },
		shows:   func(s *tale) bool { return s.count(sim.Fired, "jet") == int(ammo) },
	}.prove(t)
}

func TestAirshipsBombFromOverhead(t *testing.T) {
	demo{
		ticks: 400, tune: sturdy("power_plant"),
		cast: []entry{put("ship", us, "airship", 8, 10), put("plant", them, "power_plant", 15, 10), holdsFire("ship")},
		key:  []entry{tell(0, "ship", "attack", atTag("plant"))},
		shows: func(s *tale) bool {
			return s.count(sim.Hit, "plant") > 2 && s.end("ship").Pos.Within(s.end("plant").Pos, fixed.Int(3)) && s.end("ship").Altitude > 0
		},
	}.prove(t)
}

func TestOrderCaptureTakesABuildingAndSpendsTheEngineer(t *testing.T) {
	for _, disable := range []func(*rules.Rules){
		func(r *rules.Rules) { r.Kind("engineer").Captures = false },
		func(r *rules.Rules) { r.Kind("barracks").Capturable = false },
	} {
		demo{
			ticks: 200 + demoRules(t).Kind("rifleman").BuildTicks,
			cast: []entry{
				powered(us), put("engineer", us, "engineer", 10, 10), put("barracks", them, "barracks", 14, 10),
				tell(0, "engineer", "capture", atTag("barracks")), tell(150, "barracks", "produce", ofKind("rifleman")),
			},
			disable: disable,
			shows: func(s *tale) bool {
				made := s.made("rifleman")
				return s.end("barracks").Owner == us && !s.alive("engineer") && len(made) == 1 && made[0].Owner == us
			},
		}.prove(t)
	}
}

func TestDerricksPayWhoeverCapturesThem(t *testing.T) {
	income := demoRules(t).Kind("oil_derrick").Income
	demo{
		ticks: 300,
		cast:  []entry{put("engineer", us, "engineer", 10, 10), put("derrick", sim.Neutral, "oil_derrick", 14, 10), put("tank", them, "light_tank", 20, 10), holdsFire("tank")},
		key:   []entry{tell(0, "engineer", "capture", atTag("derrick"))},
		shows: func(s *tale) bool {
			return income > 0 && s.moments[300].credits-s.moments[200].credits == 5*income && s.World.Players()[them].Credits == demoCredits
		},
	}.prove(t)
}

func TestOrderDeploy(t *testing.T) {
	demo{
		ticks:   100,
		cast:    []entry{put("truck", us, "base_truck", 10, 10), tell(0, "truck", "deploy"), tell(90, "truck", "produce", ofKind("power_plant"))},
		disable: func(r *rules.Rules) { r.Kind("base_truck").DeploysTo = rules.NoKind },
		shows: func(s *tale) bool {
			return !s.alive("truck") && len(s.made("hq")) == 1 && standsBy(s.made("hq")[0], 10, 10, 1) && s.gained() < 0
		},
	}.prove(t)
}

func TestOrderDeployNeedsRoom(t *testing.T) {
	demo{
		ticks: 20,
		cast:  []entry{put("truck", us, "base_truck", 10, 10), tell(0, "truck", "deploy")},
		key:   []entry{put("wall", us, "wall", 11, 11)},
		drops: []sim.Refusal{sim.Obstructed},
		shows: func(s *tale) bool { return s.alive("truck") && len(s.made("hq")) == 0 },
	}.prove(t)
}

// quickCharge has both superweapons ready at tick 40.
func quickCharge(r *rules.Rules) {
	r.Kind("warp_gate").Super.ChargeTicks, r.Kind("shield_dome").Super.ChargeTicks = 40, 40
}

func TestWarpTeleportsOwnUnitsOntoLand(t *testing.T) {
	demo{
		ticks: 45, tune: quickCharge,
		land: []patch{{'~', 20, 0, 24, 23}, {'~', 39, 0, 47, 15}},
		cast: []entry{
			powered(us), put("gate", us, "warp_gate", 1, 1), put("tanks", us, "light_tank", 9, 9, gridOf(3, 3)),
			put("outside", us, "light_tank", 10, 19), put("friend", ally, "engineer", 8, 10), put("foe", them, "base_truck", 12, 10),
		},
		key: []entry{tell(41, "gate", "superweapon", "from = [10, 10]", toCell(38, 10))},
		shows: func(s *tale) bool {
			astray := func(e *sim.Entity) bool {
				return !standsBy(*e, 38, 10, 4) || !s.World.Map().At(e.Pos.Cell()).Passable()
			}
			return len(s.Living("tanks")) == 9 && !slices.ContainsFunc(s.Living("tanks"), astray) &&
				max(s.strays("outside"), s.strays("friend"), s.strays("foe")) < fixed.Int(5)
		},
	}.prove(t)
}

func TestShieldMakesOwnUnitsInvulnerableForAWhile(t *testing.T) {
	lasts := demoRules(t).Kind("shield_dome").Super.Ticks
	demo{
		ticks: 140 + lasts,
		tune:  func(r *rules.Rules) { quickCharge(r); sturdy("base_truck", "light_tank", "heavy_tank")(r) },
		cast: []entry{
			powered(them), put("dome", them, "shield_dome", 40, 1), put("theirs", them, "heavy_tank", 13, 10), put("ours", us, "light_tank", 11, 10),
		},
		key: []entry{tell(41, "dome", "superweapon", toCell(12, 10))},
		shows: func(s *tale) bool {
			unhurt := func(tag string, from, to rules.Tick) bool { return s.at(from, tag).HP == s.at(to, tag).HP }
			return unhurt("theirs", 41, 41+lasts) && !unhurt("theirs", 41+lasts, s.Ticks) && !unhurt("ours", 41, 41+lasts)
		},
	}.prove(t)
}

func TestSuperweaponsChargeBeforeEachUse(t *testing.T) {
	fire := func(tick rules.Tick, from string, x int32) entry {
		return tell(tick, "gate", "superweapon", from, toCell(x, 10))
	}
	demo{
		ticks: 100, tune: quickCharge,
		cast: []entry{
			powered(us), put("gate", us, "warp_gate", 1, 1), put("tank", us, "light_tank", 10, 10),
			fire(39, "from = [10, 10]", 20), fire(40, "from = [10, 10]", 30), fire(41, "from = [30, 10]", 20), fire(81, "from = [30, 10]", 40),
		},
		drops:   []sim.Refusal{sim.NotReady, sim.NotReady},
		disable: func(r *rules.Rules) { r.Kind("warp_gate").Super.ChargeTicks = 20 },
		shows: func(s *tale) bool {
			return s.first(sim.Charged, "").tick == 40 && s.visits(0, "tank", 20, 10) == never && standsBy(s.end("tank"), 40, 10, 1)
		},
	}.prove(t)
}

func TestOneSuperweaponAPlayerUnlessTheRulesAllowMore(t *testing.T) {
	for _, owned := range []string{"warp_gate", "shield_dome"} {
		demo{
			ticks: 10,
			cast:  []entry{powered(us), put("hq", us, "hq", 1, 1), put("lab", us, "tech_lab", 5, 1), tell(0, "hq", "produce", ofKind("warp_gate"))},
			tune:  func(r *rules.Rules) { r.Economy.Superweapons = 1 },
			key:   []entry{put("first", us, owned, 9, 1)},
			drops: []sim.Refusal{sim.AtLimit},
			shows: func(s *tale) bool { return s.gained() == 0 },
		}.prove(t)
	}
}
