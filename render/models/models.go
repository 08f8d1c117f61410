// Package models checks the models that a set of rules brings. It draws nothing and links no graphics, so a
// server and the lab can use it. It imports sim/rules, and of render only the model format.
package models

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"ironstep/render/internal/model"
	"ironstep/sim/rules"
)

// maxProblems is how many are reported, and maxCause the characters in each.
const maxProblems, maxCause = 50, 200

// Resolve checks the models of rules that have just been parsed, and adds to the rules all that those take
// from the game's own files. Its error is a rules.Problems.
func Resolve(r *rules.Rules) error {
	if r.Models.Text == "" {
		return nil
	}
	mod, faults := model.ReadMod(r.Models.Text)
	if mod != nil {
		return r.Borrow(mod.Borrowed)
	}
	var problems rules.Problems
	for _, fault := range faults[:min(len(faults), maxProblems)] {
		problems = append(problems, problem(r, fault.Line, fault.Cause.Error()))
	}
	return inOrder(problems)
}

// problem is about a line of the models' text.
func problem(r *rules.Rules, line int, cause string) rules.Problem {
	cause = strings.Map(func(c rune) rune {
		if !unicode.IsGraphic(c) {
			return '?'
		}
		return c
	}, cause)
	// An escape in the TOML string can make more lines of it than the file has.
	line = min(r.Models.Line+line-1, 1+strings.Count(r.Written(), "\n"))
	return rules.Problem{Line: line, Cause: fmt.Sprintf("models: %.*s", maxCause, cause)}
}

func inOrder(problems rules.Problems) rules.Problems {
	slices.SortStableFunc(problems, func(a, b rules.Problem) int { return a.Line - b.Line })
	return problems
}

// Warnings lists the kinds of resolved rules that name no model there is, and the models that no kind names.
func Warnings(r *rules.Rules) (warnings rules.Problems) {
	library := model.With(r.Models.Text, r.Models.Borrowed)
	for i := range r.Kinds {
		if k := &r.Kinds[i]; !library.Knows(k.Model) {
			cause := fmt.Sprintf("kind.%s: no model is called %q, so one that suits the kind stands in", k.ID, k.Model)
			warnings = append(warnings, rules.Problem{Line: max(r.Models.LineOf(k), 1), Cause: cause})
		}
	}
	if mod := model.OpenMod(r.Models.Text, r.Models.Borrowed); mod != nil {
		for i, m := range mod.Models {
			if !slices.ContainsFunc(r.Kinds, func(k rules.Kind) bool { return k.Model == m.Name }) {
				warnings = append(warnings, problem(r, mod.Lines[i], fmt.Sprintf("no kind has model = %q, so that model never shows", m.Name)))
			}
		}
	}
	return inOrder(warnings)
}
