package daily

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

var may17 = On(time.Date(2031, 5, 17, 0, 0, 0, 0, time.UTC))

func describe(c Challenge) string {
	return fmt.Sprint(c.Day, " ", c.Map, " ", c.Opponent.ID(), " ", c.Faction, " ", c.Twists[0].ID, " ", c.Twists[1].ID)
}

func TestADateIsOneChallengeEverywhere(t *testing.T) {
	const want = "2031-05-17 random skipper foundry heroes clear_skies"
	for _, moment := range []string{"2031-05-17T00:00:00Z", "2031-05-18T07:59:59+08:00", "2031-05-16T17:00:00-07:00"} {
		at, _ := time.Parse(time.RFC3339, moment)
		if got := describe(For(On(at))); got != want {
			t.Errorf("at %s the challenge is %q, want %q", moment, got, want)
		}
	}
}

func TestAYearBringsEveryTwistAndMapAndNoDayTwice(t *testing.T) {
	days, count := map[string]Day{}, map[string]int{}
	for day := may17; day < may17+365; day++ {
		c := For(day)
		key := describe(c)[len("2031-05-17"):]
		if day-days[key] < 14 {
			t.Errorf("%v repeats %v", day, days[key])
		}
		days[key] = day
		count[c.Map]++
		count[c.Twists[0].ID]++
		count[c.Twists[1].ID]++
	}
	for id, n := range count {
		if n < 25 || n > 70 {
			t.Errorf("%s comes up on %d days", id, n)
		}
	}
	if len(count) != len(twists())+11 {
		t.Errorf("a year has only %v", count)
	}
}

// A challenge that could not be planned would break its page for a day.
func TestEveryPairOfTwistsGivesSoundRules(t *testing.T) {
	all := twists()
	for i, a := range all {
		for _, b := range all[i+1:] {
			changes := patch{Rules: standard()}
			if a.bends == b.bends {
				continue
			}
			a.apply(&changes, new(wire.Options))
			b.apply(&changes, new(wire.Options))
			if _, err := catalog.ParseRules(changes.text()); err != nil {
				t.Errorf("%s and %s: %v", a.ID, b.ID, err)
			}
		}
	}
}

var standard = sync.OnceValue(catalog.Standard)

func game(t *testing.T, c Challenge) session.Game {
	t.Helper()
	g, err := c.Game("Ann")
	if err != nil {
		t.Fatalf("%s: %v", describe(c), err)
	}
	return g
}

func TestEveryDayStartsAndIsKnownFromItsRecord(t *testing.T) {
	for day := may17; day < may17+22; day++ {
		g := game(t, For(day))
		if _, err := sim.New(g.Setup); err != nil {
			t.Fatalf("%s: %v", describe(For(day)), err)
		}
		if day > may17+5 {
			continue
		}
		header, err := record.DecodeHeader((&record.Header{Kind: g.Kind, Setup: g.Setup, Players: g.Players}).Encode())
		if got, ok := In(&header); err != nil || !ok || got != day {
			t.Errorf("the record of %v is that of %v, %v: %v", day, got, ok, err)
		}
		header.Kind = record.KindPractice
		if _, ok := In(&header); ok {
			t.Error("a match that was taken over counts")
		}
	}
}

// twisted returns a duel with one twist, and one that changes only the fog.
func twisted(t *testing.T, id string) session.Game {
	c := For(may17)
	c.Map = "crossing"
	for _, twist := range twists() {
		switch twist.ID {
		case id:
			c.Twists[0] = twist
		case "clear_skies":
			c.Twists[1] = twist
		}
	}
	return game(t, c)
}

func TestEachTwistDoesWhatItSays(t *testing.T) {
	standard := standard()
	percent := func(r *rules.Rules, kind string, figure func(*rules.Kind) int) int {
		return (figure(r.Kind(kind))*100 + 50) / figure(standard.Kind(kind))
	}
	cost, hp := func(k *rules.Kind) int { return int(k.Cost) }, func(k *rules.Kind) int { return int(k.HP) }
	after := func(s sim.Setup, seconds rules.Tick, orders func(*sim.World) []sim.Order) *sim.World {
		w, err := sim.New(s)
		if err != nil {
			t.Fatal(err)
		}
		for w.Step(orders(w)); w.Tick() < seconds*rules.TicksPerSecond && !w.Outcome().Over; {
			w.Step(nil)
		}
		return w
	}
	idle := func(*sim.World) []sim.Order { return nil }
	owned := func(w *sim.World, seat sim.Seat, kind string) (ids []sim.ID) {
		for _, e := range w.Entities() {
			if e.Owner == seat && e.Kind == standard.Kind(kind).Index {
				ids = append(ids, e.ID)
			}
		}
		return ids
	}
	checks := map[string]func(s sim.Setup) bool{
		"gold_rush": func(s sim.Setup) bool {
			return percent(s.Rules, "harvester", func(k *rules.Kind) int { return int(k.Capacity) }) == 200
		},
		"wages": func(s sim.Setup) bool {
			w := after(s, 61, func(w *sim.World) []sim.Order {
				return []sim.Order{{Seat: 1, Verb: sim.Stop, Units: owned(w, 1, "harvester")}}
			})
			return w.Players()[1].Credits == standard.Start.Credits+2000
		},
		"rush_order": func(s sim.Setup) bool {
			return percent(s.Rules, "factory", func(k *rules.Kind) int { return int(k.BuildTicks) }) == 33
		},
		"conscription": func(s sim.Setup) bool {
			return percent(s.Rules, "rocketeer", cost) == 50 && percent(s.Rules, "crawler", cost) == 100
		},
		"air_show":  func(s sim.Setup) bool { return percent(s.Rules, "airfield", cost) == 50 },
		"doomsday":  func(s sim.Setup) bool { return percent(s.Rules, "sun_lance", cost) <= 33 },
		"old_guard": func(s sim.Setup) bool { return !s.Options.Allows(s.Rules.Kind("radar")) },
		"glass": func(s sim.Setup) bool {
			return percent(s.Rules, "gunship", hp) == 50 && percent(s.Rules, "harvester", hp) == 100
		},
		"forced_march": func(s sim.Setup) bool {
			got := percent(s.Rules, "light_tank", func(k *rules.Kind) int { return int(k.Speed) })
			return got >= 149 && got <= 150
		},
		"heroes":        func(s sim.Setup) bool { return s.Rules.Veterans.DamagePercent == 40 },
		"clear_skies":   func(s sim.Setup) bool { return s.Options.Fog == sim.NoFog },
		"standing_army": func(s sim.Setup) bool { return len(owned(after(s, 0, idle), 1, "light_tank")) > 5 },
		"convoys": func(s sim.Setup) bool {
			w := after(s, 92, idle)
			return len(owned(w, 0, "rocketeer")) == 2 && len(owned(w, 1, "rocketeer")) == 2
		},
		"hill": func(s sim.Setup) bool { return len(s.Mission.Counters) == 2 && len(s.Mission.Objectives[0].Areas) == 3 },
		"regicide": func(s sim.Setup) bool {
			s.Spawns = []sim.Spawn{{Kind: standard.Kind("power_plant").Index, At: s.Map.Starts[0].Add(standard.Kind("hq").Size)}}
			w := after(s, 10, func(w *sim.World) []sim.Order { return []sim.Order{{Verb: sim.Sell, Units: owned(w, 0, "hq")}} })
			return w.Outcome().Winner == 2
		},
	}
	for _, twist := range twists() {
		if check := checks[twist.ID]; check == nil || !check(twisted(t, twist.ID).Setup) {
			t.Errorf("%s does not do this: %s", twist.ID, twist.Describe(i18n.Load(i18n.English)))
		}
	}
}

func TestStreaks(t *testing.T) {
	for days, want := range map[string][2]int{ // the last is today: won, lost, or not played
		"": {0, 0}, "w": {1, 1}, "ww.": {2, 2}, "wwl": {2, 2}, "ww..": {0, 2}, "wwwlww": {2, 3}, "w.w": {1, 1},
	} {
		p := profile.NewProgress()
		for i, mark := range days {
			day := may17 - Day(len(days)-1-i)
			if mark != '.' {
				day.Record(&p, false, 100)
			}
			if mark == 'w' {
				day.Record(&p, true, 9000)
			}
		}
		if got := [2]int{Streak(p, may17), Longest(p)}; got != want {
			t.Errorf("after %q the streak and the longest are %v, want %v", days, got, want)
		}
	}
}
