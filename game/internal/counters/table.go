package counters

import (
	"context"

	"ironstep/sim/rules"
)

// Matrix has a Duel's margin for each pair of some kinds: the row's kind is the first, and the column's the second.
type Matrix [][]float64

// Table is every pair of some kinds, measured three ways.
type Table struct {
	Kinds   []string      `json:"kinds"`
	Budget  rules.Credits `json:"budget"`
	Margins Matrix        `json:"margins"` // on open ground
	Choke   Matrix        `json:"choke"`
	Kiting  Matrix        `json:"kiting"`
}

// Measure plays every pair of the given Fighters on open ground, in a choke and with kiting.
// It calls progress after each duel, and stops soon after ctx does.
func Measure(ctx context.Context, r *rules.Rules, kinds []*rules.Kind, budget rules.Credits, progress func(done, total int)) (*Table, error) {
	open := Open()
	open.Budget = budget
	choke, kiting := open, open
	choke.Choke, kiting.Kiting = true, true

	t := &Table{Kinds: []string{}, Budget: budget}
	for _, k := range kinds {
		t.Kinds = append(t.Kinds, k.ID)
	}
	ways := [...]struct {
		terms  Terms
		matrix *Matrix
	}{{open, &t.Margins}, {choke, &t.Choke}, {kiting, &t.Kiting}}
	done, total := 0, len(ways)*len(kinds)*(len(kinds)-1)/2
	for _, way := range ways {
		var err error
		if *way.matrix, err = Play(ctx, r, kinds, way.terms, func() { done++; progress(done, total) }); err != nil {
			return nil, err
		}
	}
	t.kiteOnlyForGain(kinds)
	return t, nil
}

// kiteOnlyForGain lets the side with the longer range stand and fight, where that serves it better.
func (t *Table) kiteOnlyForGain(kinds []*rules.Kind) {
	for i, a := range kinds {
		for j, b := range kinds {
			if outranges(a, b) && t.Margins[i][j] > t.Kiting[i][j] {
				t.Kiting[i][j], t.Kiting[j][i] = t.Margins[i][j], t.Margins[j][i]
			}
		}
	}
}

// Play plays every pair of the given Fighters on the same terms, and calls played after each.
func Play(ctx context.Context, r *rules.Rules, kinds []*rules.Kind, t Terms, played func()) (Matrix, error) {
	m := make(Matrix, len(kinds))
	for i, a := range kinds {
		m[i] = make([]float64, len(kinds))
		for j, b := range kinds[:i] {
			d, err := NewDuel(r, a, b, t)
			if err != nil {
				return nil, err
			}
			for !d.Over() {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				d.Advance()
			}
			m[i][j], m[j][i] = d.Margin(), 0-d.Margin() // a plain minus would give -0
			played()
		}
	}
	return m, nil
}
