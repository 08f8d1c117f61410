package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// lender lets a mod use the materials and pieces of other files, and notes which it does.
type lender struct {
	from scope
	lent map[*declaration]bool
}

// rank says how well a declaration serves a look: its own best, then a shared one, then another look's.
func (d *declaration) rank(look string) int { return slices.Index([]string{"", look}, d.look) }

// best returns the latest of the declarations of a name that serve a look best, or nil.
func best[D interface{ declared() *declaration }](all []D, name, look string) (found D) {
	rank := -1
	for _, candidate := range all {
		if d := candidate.declared(); d.name == name && d.rank(look) >= rank {
			found, rank = candidate, d.rank(look)
		}
	}
	return found
}

func (d *declaration) declared() *declaration { return d }

func (l *lender) material(name, look string) *Material {
	m := best(l.from.materials, name, look)
	if m == nil {
		return nil
	}
	l.lent[m.declared()] = true
	return m.Material
}

func (l *lender) piece(name, look string) *definition {
	d := best(l.from.definitions, name, look)
	if d != nil {
		l.lend(d)
	}
	return d
}

func (l *lender) lend(d *definition) {
	if l.lent[d.declared()] {
		return
	}
	l.lent[d.declared()] = true
	if piece, err := d.read(); err == nil { // whoever uses it meets the fault
		for _, inner := range piece.uses {
			l.lend(inner)
		}
	}
}

// text returns a file of all that has been lent. As that keeps its order, each name means what it did.
func (l *lender) text() string {
	var b strings.Builder
	var all []*declaration
	for _, m := range l.from.materials {
		all = append(all, m.declared())
	}
	for _, d := range l.from.definitions {
		all = append(all, d.declared())
	}
	fmt.Fprintf(&b, "version %d\n", formatVersion)
	look := ""
	for _, d := range all {
		if !l.lent[d] {
			continue
		}
		if d.look != look {
			look = d.look
			fmt.Fprintf(&b, "look %s\n", cmp.Or(look, everyLook))
		}
		b.WriteString(strings.TrimSpace(d.text) + "\n")
	}
	return b.String()
}
