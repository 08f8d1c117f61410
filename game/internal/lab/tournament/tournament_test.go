package tournament

import (
	"reflect"
	"strings"
	"testing"

	"ironstep/net/catalog"
	"ironstep/sim"
)

func plan(t *testing.T, pairings string, matches int) *Plan {
	t.Helper()
	list, err := ParsePairings(pairings)
	if err != nil {
		t.Fatal(err)
	}
	return &Plan{Rules: catalog.Standard(), Pairings: list, Maps: []string{"crossing", "random"}, Matches: matches, Seed: 1, MaxTicks: 36_000}
}

func TestWilsonInterval(t *testing.T) {
	var r Rate
	for i := range 100 {
		r.add(i < 75)
	}
	if r.Percent != 75 || r.Low != 65.7 || r.High != 82.5 {
		t.Errorf("75 of 100 = %+v", r)
	}
}

func TestEachRoundSwapsStartsAndFactions(t *testing.T) {
	p := plan(t, "hard/easy", 8)
	type side struct {
		mapName string
		seat    sim.SeatSetup
	}
	seen := map[side]bool{}
	for n := range p.Matches {
		f, err := p.fixture(n)
		if err != nil {
			t.Fatal(err)
		}
		seen[side{f.mapName, f.setup.Seats[f.first]}] = true
	}
	if len(seen) != p.Matches {
		t.Errorf("the first player had only these sides: %v", seen)
	}
}

func TestReportIsTheSameOnAnyNumberOfWorkers(t *testing.T) {
	p := plan(t, "Brutal / easy", 2)
	one, err := p.Run(t.Context(), 1, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	if three, _ := p.Run(t.Context(), 3, func(int, int) {}); !reflect.DeepEqual(one, three) {
		t.Errorf("one worker:\n%v\nthree:\n%v", one, three)
	}
	if s := one.Pairings[0]; s.Wins.Won != 2 || s.Starts[0].Won != 1 || s.Factions[0].Won != 1 || s.Minutes.Median == 0 || s.Trade < 60 {
		t.Errorf("brutal should win from both starts:\n%v", one)
	}
	if u := one.Usage[p.Rules.Kind("refinery").Index]; u.Matches != 2 || u.Count < 4 {
		t.Errorf("usage = %+v", u)
	}
}

func TestAMatchAtTheLimitIsNobodysWin(t *testing.T) {
	p := plan(t, "balance", 2)
	p.MaxTicks, p.Maps = 10, []string{"random", "crossing", "random"}
	r, err := p.Run(t.Context(), 1, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	if s := r.Pairings[0]; s.Unfinished != 2 || s.Wins.Won+s.Losses+s.Starts[0].Of != 0 || len(s.Maps) != 2 {
		t.Errorf("standing = %+v", s)
	}
}

func TestBadPlansNameTheirFault(t *testing.T) {
	for list, want := range map[string]string{"hard": "no pairing", "hard/wizard": "wizard", "ladder,": "no pairing"} {
		if _, err := ParsePairings(list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error = %v, want %q", list, err, want)
		}
	}
	for want, spoil := range map[string]func(*Plan){
		"not 0":    func(p *Plan) { p.Matches = 0 },
		"one tick": func(p *Plan) { p.MaxTicks = 0 },
		"atlantis": func(p *Plan) { p.Maps = append(p.Maps, "atlantis") },
	} {
		p := plan(t, "ladder,tricks", 100)
		spoil(p)
		if _, err := p.Run(t.Context(), 1, func(int, int) { t.Error("a match was played") }); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}
