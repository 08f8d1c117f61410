package counters

import (
	"reflect"
	"slices"
	"testing"

	"ironstep/sim/rules"
)

// The tests of this file and of roles_test.go hold the standard rules' numbers to the game's design.

func builds(f rules.FactionID, k *rules.Kind) bool {
	return k.Faction == rules.AnyFaction || k.Faction == f
}

func groundFighters(r *rules.Rules) []*rules.Kind {
	return slices.DeleteFunc(Fighters(r), func(k *rules.Kind) bool { return k.Locomotor != rules.Land })
}

func TestEachGroundFighterLosesToTwoOfEachFaction(t *testing.T) {
	t.Parallel()
	// slight is the least margin by which a counter must still win on other terms.
	const slight = 0.1
	r := standard(t)
	kinds := groundFighters(r)
	open := play(t, r, kinds, Open())
	var others []Matrix
	for _, terms := range []Terms{
		{Budget: 12_000, Ranks: 1, Spacing: 1, Seed: 2},
		{Budget: 12_000, Spacing: 2, Seed: 3},
		{Budget: 6000, Ranks: 3, Spacing: 1, Seed: 4},
		{Budget: 24_000, Spacing: 1, Seed: 5},
	} {
		others = append(others, play(t, r, kinds, terms))
	}
	for i, k := range kinds {
		for f, faction := range r.Factions {
			var answers []string
			for j, answer := range kinds {
				fails := func(m Matrix) bool { return m[j][i] < slight }
				if builds(rules.FactionID(f), answer) && open[j][i] >= Clear && !slices.ContainsFunc(others, fails) {
					answers = append(answers, answer.ID)
				}
			}
			if len(answers) < 2 {
				t.Errorf("against %s, %s has only %v", k.ID, faction.ID, answers)
			}
		}
	}
}

func TestTheTopTierIsWorthItsTech(t *testing.T) {
	t.Parallel()
	r := standard(t)
	vehicles := slices.DeleteFunc(groundFighters(r), func(k *rules.Kind) bool { return k.Class != rules.Vehicle })
	for _, k := range groundFighters(r) {
		if k.Tier < r.TopTier() {
			continue
		}
		wins := 0
		for _, rival := range vehicles {
			if play(t, r, []*rules.Kind{k, rival}, Open())[0][1] >= Clear {
				wins++
			}
		}
		if 2*wins <= len(vehicles) {
			t.Errorf("%s beats only %d of %d kinds of vehicle", k.ID, wins, len(vehicles))
		}
	}
}

func TestEachFactionHasAnAnswerToEverything(t *testing.T) {
	t.Parallel()
	r := standard(t)
	kinds := Fighters(r)
	m := play(t, r, kinds, Open())
	for i, k := range kinds {
		summary := Summarise(k, kinds, m[i])
		for f, faction := range r.Factions {
			if !slices.ContainsFunc(summary.LosesTo, func(loss Result) bool { return builds(rules.FactionID(f), loss.Rival) }) {
				t.Errorf("%s has no answer to %s", faction.ID, k.ID)
			}
		}
	}

	// The unit book's way to a summary, a little at a time, gives the same.
	for _, id := range []string{"crawler", "gunship", "submarine"} {
		k := r.Kind(id)
		survey := NewSurvey(r, k)
		for !survey.Done() {
			if err := survey.Advance(100); err != nil {
				t.Fatal(err)
			}
		}
		if got, want := survey.Summary(), Summarise(k, kinds, m[slices.Index(kinds, k)]); !reflect.DeepEqual(got, want) {
			t.Errorf("the survey of %s gives %v, and the table %v", id, got, want)
		}
	}
}
