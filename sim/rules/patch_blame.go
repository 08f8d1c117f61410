package rules

import (
	"slices"
	"strings"

	"ironstep/sim/internal/tomlfile"
)

// blame moves a problem of the patched rules to the line of the patch that has caused it.
func (p *patcher) blame(problem Problem, at tomlfile.Origin) Problem {
	if at.Key != nil && at.Key.Line > 0 {
		problem.Line = at.Key.Line
		return problem
	}
	// The fault shows in something inherited. Its cause is looked for from the likeliest to the least.
	place, complaint, _ := strings.Cut(problem.Cause, ": ")
	named, related := idsIn(complaint), idsIn(place)
	if at.Table != nil {
		related = idsIn(at.Table.Inline())
	}
	for _, likely := range [...]func(edit) bool{
		func(e edit) bool { return e.removed && slices.Contains(named, e.id) },
		func(e edit) bool { return at.Table != nil && e.line == at.Table.Line },
		func(e edit) bool { return slices.Contains(named, e.id) },
		func(e edit) bool { return slices.Contains(related, e.id) },
		func(e edit) bool { return e.removed },
	} {
		if i := slices.IndexFunc(p.edits, likely); i >= 0 {
			problem.Line = p.edits[i].line
			return problem
		}
	}
	if problem.Line = p.file.Line("extends"); at.Table != nil && at.Table.Line > 0 {
		problem.Line = at.Table.Line
	} else if at.Table != nil && len(p.edits) > 0 {
		problem.Line = p.edits[0].line
	}
	return problem
}

func idsIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !strings.ContainsRune(idLetters, r) })
}
