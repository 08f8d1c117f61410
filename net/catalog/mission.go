package catalog

import (
	"errors"
	"fmt"

	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// ParseMission reads a mission file, and checks it under its own rules. Its error is a rules.Problems.
func ParseMission(data []byte) (*mission.Document, error) {
	doc, err := mission.Parse(data)
	if err != nil {
		return nil, err
	}
	r, err := MissionRules(doc)
	if err == nil {
		_, err = doc.Check(r)
	}
	if err != nil {
		return nil, err
	}
	return doc, nil
}

// MissionRules returns the rules that a mission brings, or else the standard ones. Its error is a rules.Problems.
func MissionRules(doc *mission.Document) (*rules.Rules, error) {
	if doc.Rules() == "" {
		return Standard(), nil
	}
	r, err := ParseRules([]byte(doc.Rules()))
	if problems, ok := errors.AsType[rules.Problems](err); ok {
		for i, p := range problems {
			problems[i] = rules.Problem{Line: max(doc.Head.Value("rules").Line, 1), Cause: fmt.Sprintf("mission.rules, line %d: %s", p.Line, p.Cause)}
		}
	}
	return r, err
}

// Compile makes a mission ready to be played on some terms, by its own rules.
func Compile(doc *mission.Document, terms mission.Terms) (*mission.Mission, error) {
	r, err := MissionRules(doc)
	if err != nil {
		return nil, err
	}
	return doc.Compile(r, terms)
}
