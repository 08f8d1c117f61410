package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// blow returns the damage of one plain hit by the shooter's weapon.
func blow(r *rules.Rules, shooter, target string) int32 {
	armour := r.Kind(target).Armour
	weapon := r.Kind(shooter).WeaponAgainst(armour)
	return weapon.Damage * weapon.Versus[armour] / 100
}

func weaponOf(r *rules.Rules, kind string) *rules.Weapon { return r.Kind(kind).Weapons[0] }

// Every armed kind meets every armour that it can harm, and its control is the same weapon with that percentage at 0.
func TestWeaponsDoTheirPercentageByArmour(t *testing.T) {
	r := demoRules(t)
	targets := [rules.Armours]string{"engineer", "flak_truck", "base_truck", "barracks", "airship"}
	for _, k := range r.Kinds {
		for armour, target := range targets {
			if k.WeaponAgainst(rules.Armour(armour)) == nil {
				continue
			}
			t.Run(k.ID+" against "+target, func(t *testing.T) {
				cast := []entry{powered(us), put("shooter", us, k.ID, 10, 10), put("target", them, target, 14, 10), tell(0, "shooter", "attack", atTag("target"))}
				if len(r.Kind(target).Weapons) > 0 {
					cast = append(cast, holdsFire("target"))
				}
				var land []patch
				if k.IsShip() {
					land = []patch{{'~', 2, 6, 12, 14}}
				}
				demo{
					ticks: 130, land: land, cast: cast,
					tune: func(r *rules.Rules) {
						sturdy(target)(r)
						r.Kind(target).Armour = rules.Armour(armour)
						for _, w := range r.Kind(k.ID).Weapons {
							w.CritPercent, w.Scatter = 0, 0
						}
					},
					disable: func(r *rules.Rules) { r.Kind(k.ID).WeaponAgainst(rules.Armour(armour)).Versus[armour] = 0 },
					shows: func(s *tale) bool {
						if k.Weapons[0].Delivery == rules.Erase {
							return s.hit("target") && s.end("target").HP == s.at(0, "target").HP
						}
						hit := s.first(sim.Hit, "target")
						return s.hit("target") && hit.Amount == max(blow(s.World.Rules(), k.ID, target), 1) &&
							s.at(hit.tick, "target").HP == s.at(0, "target").HP-hit.Amount
					},
				}.prove(t)
			})
		}
	}
}

func TestOnlyAntiAirHitsAircraft(t *testing.T) {
	for _, kind := range []string{"rocketeer", "flak_truck", "flak_tower", "juggernaut"} {
		cast := []entry{powered(us), put("ship", them, "airship", 13, 10), holdsFire("ship")}
		demo{
			ticks: 100, cast: cast,
			key:     []entry{put("ours", us, kind, 10, 10)},
			instead: []entry{put("ours", us, "heavy_tank", 10, 10)},
			shows:   func(s *tale) bool { return s.hit("ship") },
		}.prove(t)
	}
}

// facing returns a shooter of ours, and a sturdy unarmed enemy some cells east of it.
func facing(kind string, cells int32) []entry {
	return []entry{put("ours", us, kind, 10, 10), put("truck", them, "base_truck", 10+cells, 10)}
}

func TestShellsAndRocketsTravel(t *testing.T) {
	for _, kind := range []string{"light_tank", "rocketeer"} {
		flight := rules.Tick(fixed.Int(4) / weaponOf(demoRules(t), kind).Speed)
		demo{
			ticks: 80, cast: facing(kind, 4),
			disable: func(r *rules.Rules) { weaponOf(r, kind).Delivery = rules.Bullet },
			shows: func(s *tale) bool {
				took := s.first(sim.Hit, "truck").tick - s.first(sim.Fired, "ours").tick
				return took > 0 && roughly(took, flight)
			},
		}.prove(t)
	}
}

func TestBeamsAreLongAndInstant(t *testing.T) {
	for _, kind := range []string{"beam_tank", "beam_tower"} {
		demo{
			ticks: 80, cast: append(facing(kind, 7), powered(us)),
			disable: func(r *rules.Rules) { weaponOf(r, kind).Delivery, weaponOf(r, kind).Speed = rules.Shell, fixed.One },
			shows: func(s *tale) bool {
				return s.hit("truck") && s.first(sim.Hit, "truck").tick == s.first(sim.Fired, "ours").tick && s.strays("ours") == 0
			},
		}.prove(t)
	}
}

func TestWeaponsReload(t *testing.T) {
	reload := weaponOf(demoRules(t), "light_tank").Reload
	demo{
		ticks: 4 * reload, cast: facing("light_tank", 3),
		disable: func(r *rules.Rules) { weaponOf(r, "light_tank").Reload-- },
		shows: func(s *tale) bool {
			shots := s.all(sim.Fired, "ours")
			return len(shots) >= 2 && shots[1].tick-shots[0].tick == reload
		},
	}.prove(t)
}

func TestSplashHurtsNearbyEnemiesLessAndFriendsNever(t *testing.T) {
	demo{
		ticks: 150,
		tune:  func(r *rules.Rules) { sturdy("engineer")(r); weaponOf(r, "artillery").Scatter = 0 },
		cast: []entry{
			put("gun", us, "artillery", 5, 10), put("mark", them, "engineer", 12, 10), put("beside", them, "engineer", 12, 11),
			put("away", them, "engineer", 12, 16), put("friend", ally, "engineer", 12, 9), tell(0, "gun", "attack", atTag("mark")),
		},
		disable: func(r *rules.Rules) { weaponOf(r, "artillery").Splash = fixed.One / 4 },
		shows: func(s *tale) bool {
			return s.hit("beside") && s.first(sim.Hit, "beside").Amount < s.first(sim.Hit, "mark").Amount && !s.hit("away") && !s.hit("friend")
		},
	}.prove(t)
}

func TestArtilleryScatters(t *testing.T) {
	gun := weaponOf(demoRules(t), "artillery")
	demo{
		ticks:   8 * gun.Reload,
		cast:    []entry{put("gun", us, "artillery", 5, 10), tell(0, "gun", "force_fire", toCell(13, 10))},
		disable: func(r *rules.Rules) { weaponOf(r, "artillery").Scatter = 0 },
		shows: func(s *tale) bool {
			impacts, aim := s.all(sim.Impact, ""), fixed.Cell{X: 13, Y: 10}.Centre()
			return len(impacts) > 4 && len(slices.CompactFunc(slices.Clone(impacts), func(a, b dated) bool { return a.At == b.At })) == len(impacts) &&
				!slices.ContainsFunc(impacts, func(e dated) bool { return !e.At.Within(aim, gun.Scatter) })
		},
	}.prove(t)
}

func TestArtilleryBacksOffToItsMinimumRange(t *testing.T) {
	least := weaponOf(demoRules(t), "artillery").MinRange
	demo{
		ticks: 250, cast: append(facing("artillery", 2), tell(0, "ours", "attack", atTag("truck"))),
		disable: func(r *rules.Rules) { weaponOf(r, "artillery").MinRange = 0 },
		shows: func(s *tale) bool {
			return s.hit("truck") && s.first(sim.Fired, "ours").At.Dist(s.at(0, "truck").Pos) >= least
		},
	}.prove(t)
}

func TestBulletsSometimesHitCritically(t *testing.T) {
	r := demoRules(t)
	plain := blow(r, "rifleman", "engineer")
	demo{
		ticks: 400, tune: sturdy("engineer"),
		cast:    []entry{put("squad", us, "rifleman", 10, 8, gridOf(1, 5)), put("foe", them, "engineer", 13, 10)},
		disable: func(r *rules.Rules) { weaponOf(r, "rifleman").CritPercent = 0 },
		shows: func(s *tale) bool {
			hits := s.all(sim.Hit, "foe")
			critical := len(slices.DeleteFunc(slices.Clone(hits), func(e dated) bool { return e.Amount < 2*plain }))
			return critical > 0 && critical < len(hits)/2
		},
	}.prove(t)
}

func TestLightningChainsAndWeakens(t *testing.T) {
	for _, kind := range []string{"arc_tank", "arc_tower"} {
		arc := weaponOf(demoRules(t), kind)
		demo{
			ticks: 60, tune: sturdy("engineer"),
			cast: []entry{
				powered(us), put("ours", us, kind, 10, 10), put("row", them, "engineer", 14, 10, gridOf(arc.Jumps+3, 1)),
				put("friend", us, "engineer", 14, 11), tell(0, "ours", "attack", atTag("row")),
			},
			disable: func(r *rules.Rules) { weaponOf(r, kind).Jumps = 0 },
			shows: func(s *tale) bool {
				bolt := slices.DeleteFunc(s.all(sim.Hit, ""), func(e dated) bool { return e.tick != s.first(sim.Fired, "ours").tick })
				for i := 1; i < len(bolt); i++ {
					if bolt[i].Entity != bolt[i-1].Entity+1 || bolt[i].Amount >= bolt[i-1].Amount {
						return false
					}
				}
				return len(bolt) == 1+int(arc.Jumps) && !s.hit("friend")
			},
		}.prove(t)
	}
}

func TestTurretsTurnAndFireOnTheMove(t *testing.T) {
	demo{
		ticks: 200, tune: sturdy("base_truck"),
		cast:    []entry{put("tank", us, "light_tank", 2, 10), put("truck", them, "base_truck", 12, 13), tell(0, "tank", "move", toCell(40, 10))},
		disable: func(r *rules.Rules) { r.Kind("light_tank").TurretTurn = 0 },
		shows: func(s *tale) bool {
			return slices.ContainsFunc(s.all(sim.Fired, "tank"), func(shot dated) bool {
				e := s.at(shot.tick, "tank")
				return e.Aim.Apart(e.Facing) > fixed.Degrees(30) && e.Pos != s.at(shot.tick-1, "tank").Pos
			})
		},
	}.prove(t)
}

func TestTanksCrushEnemyInfantryOnly(t *testing.T) {
	for _, disable := range []func(*rules.Rules){
		func(r *rules.Rules) { r.Kind("heavy_tank").Crushes = false },
		func(r *rules.Rules) { r.Kind("rifleman").Crushable = false },
	} {
		demo{
			ticks: 250,
			cast: []entry{
				put("tank", us, "heavy_tank", 5, 10), put("foe", them, "rifleman", 9, 10), put("friend", ally, "engineer", 16, 10),
				holdsFire("tank"), holdsFire("foe"), tell(0, "tank", "move", toCell(20, 10)),
			},
			disable: disable,
			shows:   func(s *tale) bool { return s.count(sim.Crushed, "foe") == 1 && !s.alive("foe") && s.alive("friend") },
		}.prove(t)
	}
}

func TestCrawlersRunDownVehiclesAndBite(t *testing.T) {
	demo{
		ticks: 200, tune: sturdy("light_tank"),
		cast: []entry{
			put("crawler", us, "crawler", 3, 10), put("tank", them, "light_tank", 8, 10), holdsFire("tank"),
			tell(0, "tank", "move", toCell(46, 10)), tell(0, "crawler", "attack", atTag("tank")),
		},
		disable: func(r *rules.Rules) { r.Kind("crawler").Speed = r.Kind("light_tank").Speed * 3 / 4 },
		shows: func(s *tale) bool {
			bite := s.first(sim.Fired, "crawler")
			return s.count(sim.Hit, "tank") > 3 && bite.At.Within(bite.To, fixed.Int(2))
		},
	}.prove(t)
}

// A light tank earns its ranks on helpless trucks, and then trades blows with a sturdy enemy.
func TestVeterancy(t *testing.T) {
	r := demoRules(t)
	v, tank := r.Veterans, r.Kind("light_tank")
	bounty := tank.Cost * rules.Credits(v.RankPercent[0]) / 100
	kills := (int32(tank.Cost)*v.RankPercent[1]/100 + int32(bounty) - 1) / int32(bounty)
	given, taken := blow(r, "light_tank", "heavy_tank"), blow(r, "heavy_tank", "light_tank")
	last := func(s *tale, tag string) int32 {
		return slices.Concat([]dated{{}}, s.all(sim.Hit, tag))[s.count(sim.Hit, tag)].Amount
	}
	near := func(got, want int32) bool { return got >= want-1 && got <= want+1 }
	for name, c := range map[string]struct {
		disable func(*rules.Veterans)
		shows   func(*tale) bool
	}{
		"two ranks": {func(v *rules.Veterans) { v.RankPercent[1] = 10_000 }, func(s *tale) bool {
			return s.first(sim.Promoted, "tank").tick == s.first(sim.Died, "prey").tick && s.count(sim.Promoted, "tank") == 2 && s.end("tank").Rank == 2
		}},
		"more damage": {func(v *rules.Veterans) { v.DamagePercent = 0 }, func(s *tale) bool {
			return near(last(s, "foe"), given*(100+2*v.DamagePercent)/100)
		}},
		"more armour": {func(v *rules.Veterans) { v.ArmourPercent = 0 }, func(s *tale) bool {
			return near(last(s, "tank"), taken*(100-2*v.ArmourPercent)/100)
		}},
		"healing": {func(v *rules.Veterans) { v.HealPerSecond = 0 }, func(s *tale) bool {
			return s.at(300, "tank").HP-s.at(280, "tank").HP == v.HealPerSecond
		}},
	} {
		t.Run(name, func(t *testing.T) {
			demo{
				ticks: 550,
				tune:  func(r *rules.Rules) { sturdy("light_tank", "heavy_tank")(r); r.Kind("engineer").Cost = bounty },
				cast: []entry{
					put("tank", us, "light_tank", 10, 10, "hp = 5000"), put("prey", them, "engineer", 13, 9, "hp = 1", gridOf(1, kills+1)),
					put("foe", them, "heavy_tank", 24, 10), tell(300, "foe", "attack", atTag("tank")),
				},
				disable: func(r *rules.Rules) { c.disable(&r.Veterans) },
				shows:   c.shows,
			}.prove(t)
		})
	}
}
