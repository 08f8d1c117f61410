package bot_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/game/bot"
	"ironstep/net/catalog"
	"ironstep/sim"
	"ironstep/sim/rules"
)

func TestParseLevel(t *testing.T) {
	for want := range bot.Levels {
		if got, err := bot.ParseLevel(" " + strings.ToUpper(want.String())); got != want || err != nil {
			t.Errorf("%v: got %v, %v", want, got, err)
		}
	}
	if _, err := bot.ParseLevel("godlike"); err == nil || !strings.Contains(err.Error(), "brutal") {
		t.Errorf("error = %v, want one that lists the levels", err)
	}
}

func TestNoTwoSeatsThinkAtOneTick(t *testing.T) {
	for tick := range minute {
		due := map[sim.Seat]bool{}
		for seat := range sim.Seat(sim.MaxSeats) {
			for level := range bot.Levels {
				if bot.New(level, seat, 0).Due(tick) {
					due[seat] = true
				}
			}
		}
		if len(due) != 1 {
			t.Fatalf("due at tick %d: %v", tick, due)
		}
	}
}

func TestWorldsThatDifferOnlyUnderFogDrawTheSameOrders(t *testing.T) {
	build := func(differently bool) *fixture {
		s := settled(t, "meridian", 8000)
		s.put(0, 18, 30, many(3, "light_tank")...)
		// The island is out of sight of the shore, and both worlds use up the same ids.
		s.paint(rules.Water, 56, 0, 40, 22)
		s.paint(rules.Ground, 82, 0, 14, 6)
		if s.Seats[1].Credits = 100; differently {
			s.Seats[1].Credits = 90_000
			s.put(1, 90, 0, "airship", "airship", "factory")
		} else {
			s.put(1, 85, 0, "rifleman", "harvester", "gun_turret")
		}
		return s.begin(bot.Brutal)
	}
	a, b := build(false), build(true)
	a.play(3 * minute)
	b.play(3 * minute)
	if a.World.Hash() == b.World.Hash() || len(a.orders) < 30 {
		t.Fatalf("the test is idle: %d orders, hashes %x and %x", len(a.orders), a.World.Hash(), b.World.Hash())
	}
	if !reflect.DeepEqual(a.orders, b.orders) {
		t.Error("the orders differ")
	}
}

func TestTheSeedPicksTheOpeningAndNothingElseDoes(t *testing.T) {
	r := catalog.Standard()
	buildOrder := func(seed uint64) (built string, hash uint64) {
		a := arena(t, skirmish(t, r, "", 2, 1), bot.New(bot.Hard, 0, seed))
		for range 4 * minute {
			for _, o := range a.Step() {
				if o.Verb == sim.Place {
					built += r.Kinds[o.Kind].ID + " "
				}
			}
		}
		return built, a.World.Hash()
	}
	seen := map[string]bool{}
	for seed := range uint64(10) {
		built, _ := buildOrder(seed)
		seen[built] = true
	}
	if len(seen) < 4 {
		t.Errorf("ten seeds gave only these build orders: %v", seen)
	}
	_, first := buildOrder(3)
	if _, again := buildOrder(3); again != first {
		t.Errorf("one seed gave the hashes %x and %x", first, again)
	}
}

func TestStaysWithinItsActionsAMinuteAndIsSeldomRefused(t *testing.T) {
	limits := []int{300, 30}
	a := arena(t, skirmish(t, catalog.Standard(), "", 2, 1), bot.New(bot.Brutal, 0, 1), bot.New(bot.Easy, 1, 1))
	var times [2][]rules.Tick
	refused := 0
	for a.World.Tick() < 15*minute && !a.World.Outcome().Over {
		for _, o := range a.Step() {
			times[o.Seat] = append(times[o.Seat], a.World.Tick())
		}
		for _, e := range a.World.Events() {
			if e.Type == sim.Refused {
				refused++
			}
		}
	}
	for seat, list := range times {
		for i := limits[seat]; i < len(list); i++ {
			if list[i]-list[i-limits[seat]] < minute {
				t.Fatalf("seat %d gave more than %d orders in the minute before tick %d", seat, limits[seat], list[i])
			}
		}
	}
	if all := len(times[0]) + len(times[1]); refused*50 > all {
		t.Errorf("%d of %d orders were refused", refused, all)
	}
	if winner := a.World.Outcome().Winner; winner != 1 {
		t.Errorf("winner = team %d, want brutal", winner)
	}
}

func TestEasyLeavesAnIdlePlayerAloneForSixMinutesAndThenWins(t *testing.T) {
	r := catalog.Standard()
	for seed, name := range []string{"crossing", "random", "random", "four-fords"} {
		setup := skirmish(t, r, name, 2, uint64(seed))
		a := arena(t, setup, nil, bot.New(bot.Easy, 1, uint64(seed)))
		finish(a, 6*minute)
		if lost := a.World.Players()[0].Stats.Lost; lost > 0 {
			t.Errorf("%s, seed %d: the idle player lost %d credits' worth in six minutes", name, seed, lost)
		}
		if outcome := finish(a, 20*minute); outcome.Winner != 2 {
			t.Errorf("%s, seed %d: after %d ticks, outcome = %+v", name, seed, a.World.Tick(), outcome)
		}
	}
}

func TestTakesOverASavedMatch(t *testing.T) {
	setup := skirmish(t, catalog.Standard(), "", 2, 5)
	a := arena(t, setup, bot.New(bot.Easy, 0, 5), bot.New(bot.Easy, 1, 5))
	finish(a, 4*minute)
	a.Bots[0] = bot.New(bot.Brutal, 0, 6)
	if outcome := finish(a, 25*minute); outcome.Winner != 1 {
		t.Errorf("after %d ticks, outcome = %+v", a.World.Tick(), outcome)
	}
}

func TestPlaysAModInWhichNoIDIsFamiliar(t *testing.T) {
	text := string(assets.Rules())
	for i, k := range catalog.Standard().Kinds {
		text = regexp.MustCompile(`(kind\.|")`+k.ID+`("[,\]]|\]|"\n)`).ReplaceAllStringFunc(text, func(s string) string {
			return strings.Replace(s, k.ID, fmt.Sprint("thing_", i), 1)
		})
	}
	mod, err := rules.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if slices.ContainsFunc(mod.Kinds, func(k rules.Kind) bool { return !strings.HasPrefix(k.ID, "thing_") }) {
		t.Fatal("a kind kept its id")
	}
	a := arena(t, skirmish(t, mod, "random", 2, 1), nil, bot.New(bot.Hard, 1, 1))
	if outcome := finish(a, 12*minute); outcome.Winner != 2 {
		t.Errorf("outcome = %+v", outcome)
	}
}

// A mod may leave out anything, so the bot must do without each kind in turn.
func TestPlaysOnWithoutAnyOneKind(t *testing.T) {
	for i, k := range catalog.Standard().Kinds {
		if k.Queue == rules.NoQueue || len(k.Weapons) > 0 && k.Class != rules.Building {
			continue
		}
		mod := catalog.Standard()
		mod.Kinds[i].Queue = rules.NoQueue
		setup := skirmish(t, mod, "", 2, 1)
		setup.Seats[0].Credits = 20_000
		a := arena(t, setup, bot.New(bot.Hard, 0, uint64(i)))
		finish(a, 3*minute)
		if built := a.World.Players()[0].Stats.Built; built < 3 && k.Power <= 0 {
			t.Errorf("with no %s it built %d things", k.ID, built)
		}
	}
}
