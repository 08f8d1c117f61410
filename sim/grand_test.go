package sim_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ironstep/assets"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mapgen"
	"ironstep/sim/muster"
	"ironstep/sim/rules"
)

func grandSetup(m *rules.Map, units int32) sim.Setup {
	s := sim.Setup{Rules: stockRules(), Map: m, Options: sim.Options{GrandBattle: units}}
	for i := range int32(len(m.Starts)) {
		s.Seats = append(s.Seats, sim.SeatSetup{Team: sim.Team(i + 1), Start: i})
	}
	return s
}

func TestTheLargestGrandBattleFitsEveryPlainAndIsFair(t *testing.T) {
	for seed := range uint64(6) {
		m, err := mapgen.Plain(2+2*int(seed%2), seed)
		if err != nil {
			t.Fatal(err)
		}
		w, err := sim.New(grandSetup(m, sim.MaxGrandBattle))
		if err != nil || len(w.Entities()) != sim.MaxGrandBattle {
			t.Fatalf("seed %d: %v", seed, err)
		}
		first := map[fixed.Vec]rules.KindID{}
		for _, e := range w.Entities() {
			if turned := m.Size.Corner().Sub(e.Pos); e.Owner == 0 {
				first[turned] = e.Kind
			} else if kind, ok := first[e.Pos]; e.Owner == 1 && (!ok || kind != e.Kind) {
				t.Fatalf("seed %d: the unit at %v has no like in the other army", seed, e.Pos.Cell())
			}
		}
	}
}

func TestAnyWishGivesAnArmyWithinTheLimitsOnAnyMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, err := rules.ParseMap(assets.Map(rapid.SampledFrom([]string{"crossing", "two-sisters", "market-town", "high-table"}).Draw(t, "map")))
		if err != nil {
			t.Fatal(err)
		}
		s := grandSetup(m, rapid.Int32Range(1, sim.MaxGrandBattle).Draw(t, "units"))
		s.Options.MaxTier, s.Seats[0].Faction = rapid.Int32Range(0, 3).Draw(t, "tier"), rules.FactionID(rapid.IntRange(0, 1).Draw(t, "faction"))
		for i := range s.Seats[0].Army {
			s.Seats[0].Army[i] = rapid.Int8().Draw(t, "companies")
		}
		w, err := sim.New(s)
		if err != nil {
			t.Fatal(err)
		}
		var units, cost int
		cells := map[fixed.Cell]bool{}
		for _, e := range w.Entities() {
			if k := w.KindOf(&e); e.Owner == 0 {
				units, cost = units+1, cost+int(k.Cost)
				if cells[e.Pos.Cell()] || !s.Options.Allows(k) || k.Faction == 1-s.Seats[0].Faction {
					t.Fatalf("a %s stands at %v", k.ID, e.Pos.Cell())
				}
				cells[e.Pos.Cell()] = true
			}
		}
		size, roster := s.Field().Company(), muster.NewRoster(s.Rules, s.Seats[0].Faction, s.Options.Allows)
		if units == 0 || units > size*muster.Companies || cost > size*int(roster.Budget) {
			t.Errorf("%d units for %d credits, in companies of %d", units, cost, size)
		}
	})
}

func TestAnArmyBreaksBeforeItsLastUnitFalls(t *testing.T) {
	m, err := rules.ParseMap(assets.Map("crossing"))
	if err != nil {
		t.Fatal(err)
	}
	s := grandSetup(m, 400)
	s.Seats[0].Army[0] = muster.Companies // riflemen alone
	w, err := sim.New(s)
	if err != nil {
		t.Fatal(err)
	}
	left := 0
	for !w.Outcome().Over && w.Tick() < 6000 {
		orders := []sim.Order{{Seat: 0, Verb: sim.AttackMove, To: m.Bounds().Centre()}, {Seat: 1, Verb: sim.AttackMove}}
		for _, e := range w.Entities() {
			if e.Owner != sim.Neutral {
				orders[e.Owner].Units = append(orders[e.Owner].Units, e.ID)
			}
		}
		left, orders[1].To = len(orders[0].Units), w.Entity(orders[0].Units[0]).Pos
		if w.Tick()%100 != 0 {
			orders = nil
		}
		w.Step(orders)
	}
	if w.Outcome().Winner != 2 || left < 200*sim.RoutPercent/100 {
		t.Errorf("at tick %d: %+v, with %d riflemen left", w.Tick(), w.Outcome(), left)
	}
}

func TestAGrandBattleWithNothingToFieldSaysSo(t *testing.T) {
	m, err := mapgen.Plain(2, 1)
	if err != nil {
		t.Fatal(err)
	}
	s := grandSetup(m, 2000)
	if s.Rules, err = rules.Parse(assets.Rules()); err != nil {
		t.Fatal(err)
	}
	for i := range s.Rules.Kinds {
		s.Rules.Kinds[i].Limit = 1
	}
	if _, err := sim.New(s); err == nil || !strings.Contains(err.Error(), "armed ground units") {
		t.Errorf("got %v", err)
	}
}
