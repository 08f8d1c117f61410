package counters

import (
	"cmp"
	"math"
	"slices"

	"ironstep/sim/rules"
)

const (
	// Clear is the least margin of a win that is no matter of luck or formation.
	Clear = 0.2
	// maxListed is how many kinds a Summary names on each side.
	maxListed = 8
)

// Result is how a kind did against a rival.
type Result struct {
	Rival  *rules.Kind
	Margin float64
}

// Summary is what a player is told of a kind: its clearest wins and losses on open ground, the clearest first.
// Rivals in a fight that only one side can fire in come last, since those are easy to guess.
type Summary struct{ Beats, LosesTo []Result }

// Summarise sums up the row of k in a Matrix of the given kinds.
func Summarise(k *rules.Kind, kinds []*rules.Kind, margins []float64) Summary {
	var results []Result
	for i, rival := range kinds {
		if meet(k, rival) && math.Abs(margins[i]) >= Clear {
			results = append(results, Result{rival, margins[i]})
		}
	}
	slices.SortStableFunc(results, func(a, b Result) int {
		aMargin, aVersus := interest(k, a)
		bMargin, bVersus := interest(k, b)
		return cmp.Or(cmp.Compare(bMargin, aMargin), cmp.Compare(bVersus, aVersus))
	})
	var s Summary
	for _, r := range results {
		list := &s.Beats
		if r.Margin < 0 {
			list = &s.LosesTo
		}
		if len(*list) < maxListed {
			*list = append(*list, r)
		}
	}
	return s
}

// interest ranks a result of k: by its margin, or if only one side can fire, by how well that one's weapon suits the other.
func interest(k *rules.Kind, r Result) (margin float64, versus int32) {
	switch ours, theirs := k.WeaponFor(r.Rival), r.Rival.WeaponFor(k); {
	case ours != nil && theirs == nil:
		return 0, ours.Versus[r.Rival.Armour]
	case ours == nil && theirs != nil:
		return 0, theirs.Versus[k.Armour]
	}
	return math.Abs(r.Margin), 0
}

// meet reports whether two kinds fight elsewhere than at a shore, which either side can simply leave.
func meet(a, b *rules.Kind) bool {
	onlyAtShore := a.IsShip() && b.Locomotor == rules.Land || b.IsShip() && a.Locomotor == rules.Land
	return !onlyAtShore
}

// Survey works out one kind's Summary a little at a time, for a screen that must not stall.
type Survey struct {
	rules   *rules.Rules
	kind    *rules.Kind
	rivals  []*rules.Kind
	margins []float64 // against the rivals so far
	duel    *Duel     // against the next, or nil
}

// NewSurvey starts on a kind. If that is none of the Fighters, there is nothing to do.
func NewSurvey(r *rules.Rules, k *rules.Kind) *Survey {
	s := &Survey{rules: r, kind: k}
	if fighters := Fighters(r); slices.Contains(fighters, k) {
		s.rivals = slices.DeleteFunc(fighters, func(rival *rules.Kind) bool { return !meet(k, rival) })
	}
	return s
}

// Done reports whether every duel has been played.
func (s *Survey) Done() bool { return len(s.margins) == len(s.rivals) }

// Advance plays on for about so much work, in the measure of Duel.Advance.
func (s *Survey) Advance(work int) (err error) {
	for work > 0 && !s.Done() {
		switch {
		case s.duel == nil:
			if s.duel, err = NewDuel(s.rules, s.kind, s.rivals[len(s.margins)], Open()); err != nil {
				return err
			}
		case s.duel.Over():
			s.margins, s.duel = append(s.margins, s.duel.Margin()), nil
		default:
			work -= s.duel.Advance()
		}
	}
	return nil
}

// Summary sums up the duels that have been played.
func (s *Survey) Summary() Summary { return Summarise(s.kind, s.rivals[:len(s.margins)], s.margins) }
