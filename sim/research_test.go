package sim_test

import (
	"fmt"
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// quickResearch makes every upgrade take one second.
func quickResearch(r *rules.Rules) {
	for i := range r.Upgrades {
		r.Upgrades[i].Ticks = rules.TicksPerSecond
	}
}

// orderOf is tell for an order that names a player, and no units.
func orderOf(tick rules.Tick, owner sim.Seat, do, about string) entry {
	return entry(fmt.Sprintf("[[order]]\ntick = %d\nplayer = %d\ndo = %q\n%s\n", tick, owner, do, about))
}

// campus gives a player, tagged "campus0" and so on, every building that research needs.
func campus(owner sim.Seat) (e entry) {
	for i, kind := range []string{"barracks", "radar", "tech_lab", "factory"} {
		e += put(fmt.Sprint("campus", owner), owner, kind, 37*int32(owner)+2*int32(i), 0)
	}
	return e + powered(owner)
}

func researches(tick rules.Tick, owner sim.Seat, id string) entry {
	return orderOf(tick, owner, "research", ofUpgrade(id))
}

func (s *tale) has(owner sim.Seat, id string) bool {
	return s.World.Players()[owner].Upgrades.Has(s.World.Rules().Upgrade(id).Index)
}

// Each upgrade is held to what its note tells the player.
func TestEveryUpgradeDoesWhatItSays(t *testing.T) {
	const start = 30 // by when it has been researched
	race := func(owner sim.Seat, kind string, by rules.Tick) demo {
		return demo{
			ticks: start + by, cast: []entry{put("racer", owner, kind, 10, 12), tell(start, "racer", "move", toCell(30, 12))},
			shows: func(s *tale) bool { return s.visits(0, "racer", 30, 12) != never },
		}
	}
	duel := func(shooter sim.Seat, kind, victim string, gap int32, shows func(*tale) bool, more ...entry) demo {
		return demo{
			ticks: start + 200, tune: sturdy(victim), shows: shows,
			cast: append(more, passive("gun", shooter, kind, 15, 12), passive("victim", 1-shooter, victim, 15+gap, 12),
				tell(start, "gun", "stance", inStance("defensive"))),
		}
	}
	firstHit := func(most int32) func(*tale) bool {
		return func(s *tale) bool { return s.hit("victim") && s.first(sim.Hit, "victim").Amount <= most }
	}
	hits := func(tag string) func(*tale) bool { return func(s *tale) bool { return s.hit(tag) } }
	demos := map[string]demo{
		"light_alloys": race(us, "light_tank", 118),
		"turbines":     race(them, "heavy_tank", 170),
		"deflectors":   duel(them, "heavy_tank", "light_tank", 4, firstHit(73)),
		"slab_armour":  duel(us, "light_tank", "heavy_tank", 4, firstHit(32)),
		"flak_vests":   duel(us, "light_tank", "rifleman", 4, firstHit(12)),
		"long_lenses":  duel(us, "beam_tank", "base_truck", 9, hits("victim")),
		"rangefinders": duel(us, "rocketeer", "base_truck", 6, hits("victim")),
		"split_beams":  duel(us, "beam_tank", "base_truck", 7, hits("behind"), passive("behind", them, "base_truck", 24, 12)),
		"shrapnel": duel(them, "heavy_tank", "rifleman", 4, func(s *tale) bool { return s.count(sim.Hit, "victim") > s.count(sim.Impact, "") },
			passive("victim", us, "rifleman", 19, 12)),
		"autoloaders": duel(them, "heavy_tank", "base_truck", 4, func(s *tale) bool { return s.count(sim.Fired, "gun") >= 7 }),
		"nanite_repair": {
			ticks: start + 100, cast: []entry{put("tank", us, "light_tank", 15, 12, withHP(100))},
			shows: func(s *tale) bool { return s.end("tank").HP >= 140 },
		},
		"ore_drills": {
			ticks: start + 120, land: []patch{{'*', 20, 10, 22, 12}},
			cast:  []entry{put("refinery", them, "refinery", 30, 18), put("digger", them, "harvester", 21, 11)},
			shows: func(s *tale) bool { return s.end("digger").Load == 700 },
		},
	}
	for _, u := range stockRules().Upgrades {
		t.Run(u.ID, func(t *testing.T) {
			d, known := demos[u.ID]
			if !known {
				t.Fatal("it has no demo")
			}
			owner, tune := sim.Seat(u.Faction), d.tune
			d.tune = func(r *rules.Rules) {
				if quickResearch(r); tune != nil {
					tune(r)
				}
			}
			d.cast, d.key = append(d.cast, campus(owner)), []entry{researches(0, owner, u.ID)}
			d.prove(t)
		})
	}
}

func TestResearchTakesItsTimeAndItsCostOneAtATime(t *testing.T) {
	first, second := stockRules().Upgrade("rangefinders"), stockRules().Upgrade("deflectors")
	demo{
		ticks: first.Ticks + second.Ticks + 5,
		cast:  []entry{campus(us), tell(0, "campus0", "research", ofUpgrade(first.ID))},
		key:   []entry{researches(0, us, second.ID)},
		shows: func(s *tale) bool {
			done := s.all(sim.Researched, "")
			return len(done) == 2 && roughly(done[0].tick, first.Ticks) && roughly(done[1].tick, first.Ticks+second.Ticks) &&
				done[1].Amount == int32(second.Index) && s.gained() == -first.Cost-second.Cost && !s.has(ally, first.ID)
		},
	}.prove(t)
}

func TestResearchIsRefusedWithItsReason(t *testing.T) {
	demo{
		ticks: 60, tune: quickResearch,
		cast: []entry{powered(us), put("factory", us, "factory", 1, 1), put("barracks", us, "barracks", 5, 1)},
		key: []entry{
			researches(0, us, "turbines"), researches(0, us, "long_lenses"), researches(0, us, "rangefinders"),
			researches(1, us, "deflectors"), researches(1, us, "deflectors"), researches(1, us, "light_alloys"),
			researches(40, us, "deflectors"), researches(40, us, "light_alloys"), tell(40, "factory", "cancel_research", ofUpgrade("deflectors")),
		},
		drops: []sim.Refusal{sim.WrongFaction, sim.NoProducer, sim.NeedsTech, sim.AtLimit, sim.Excluded, sim.AtLimit, sim.Excluded, sim.NotReady},
		shows: func(s *tale) bool { return s.has(us, "deflectors") && s.count(sim.Researched, "") == 1 },
	}.prove(t)
}

func TestUnfinishedResearchIsRefundedInFull(t *testing.T) {
	for name, end := range map[string]struct {
		key   []entry
		drops []sim.Refusal
	}{
		"cancelled": {key: []entry{tell(50, "factory", "cancel_research", ofUpgrade("deflectors"))}},
		"destroyed": {[]entry{put("gun", them, "heavy_tank", 8, 2)}, []sim.Refusal{sim.NoProducer}},
		"captured":  {[]entry{put("thief", them, "engineer", 6, 2), tell(0, "thief", "capture", atTag("factory"))}, []sim.Refusal{sim.NoProducer}},
	} {
		t.Run(name, func(t *testing.T) {
			demo{
				ticks: 100, key: end.key, drops: end.drops,
				cast: []entry{powered(us), put("factory", us, "factory", 1, 1, withHP(10)), researches(0, us, "deflectors")},
				shows: func(s *tale) bool {
					return s.moments[5].credits < demoCredits && s.gained() == 0 && len(s.World.Projects()) == 0 && s.World.Players()[us].Stats.Spent == 0
				},
			}.prove(t)
		})
	}
}

func TestAnUpgradeOutlastsItsBuildingAndGoesWithTheOwner(t *testing.T) {
	demo{
		ticks: 60, tune: quickResearch,
		cast: []entry{
			campus(us), put("kept", us, "light_tank", 10, 12), put("given", us, "light_tank", 12, 12), put("received", ally, "light_tank", 14, 12),
			tell(40, "campus0", "sell"), tell(50, "given", "give_units", "ally = 2"), tell(50, "received", "give_units", "ally = 0"),
		},
		key: []entry{researches(0, us, "deflectors")},
		shows: func(s *tale) bool {
			wears := func(tag string) bool { return s.World.KindOf(s.Living(tag)[0]).ArmourPercent > 0 }
			return wears("kept") && wears("received") && !wears("given")
		},
	}.prove(t)
}

func TestMoreDamageReachesTheTargetOfATravellingShot(t *testing.T) {
	demo{
		ticks: 90, tune: func(r *rules.Rules) { quickResearch(r); r.Upgrade("deflectors").DamagePercent = 50 },
		cast: []entry{campus(us), put("gun", us, "light_tank", 15, 12), passive("victim", them, "base_truck", 19, 12)},
		key:  []entry{researches(0, us, "deflectors")},
		shows: func(s *tale) bool {
			return slices.ContainsFunc(s.all(sim.Hit, "victim"), func(e dated) bool { return e.Amount == 60 })
		},
	}.prove(t)
}
