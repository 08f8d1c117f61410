package missionedit

import (
	"errors"

	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// firstLine is the number of the first form. A problem that is about none is on a line before it.
const firstLine = 2

// Check is Document.Check on a map. In place of a line, each problem has a number that Locate understands.
func Check(d *mission.Document, m *rules.Map, r *rules.Rules) (problems, warnings rules.Problems) {
	d = clone(d)
	d.Map = m
	line := firstLine
	for n := range Nodes(d) {
		n.Line = line
		for i := range n.Values {
			n.Values[i].Line = line + 1 + i
		}
		line += 1 + len(n.Values)
	}
	warnings, err := d.Check(r)
	errors.As(err, &problems)
	return problems, warnings
}

// Locate returns the form that a problem of Check is about, whose Form is nil if there is none, and the key or "".
func Locate(d *mission.Document, p rules.Problem) (n Node, key string) {
	line := firstLine
	for n := range Nodes(d) {
		if i := p.Line - line - 1; i == -1 {
			return n, ""
		} else if i >= 0 && i < len(n.Values) {
			return n, n.Values[i].Key
		}
		line += 1 + len(n.Values)
	}
	return Node{}, ""
}
