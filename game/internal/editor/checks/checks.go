// Package checks keeps a document's errors, warnings and fairness up to date, a little in each frame.
// It shows nothing. It imports document, missionedit and lab/fairness.
package checks

import (
	"iter"
	"slices"

	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/editor/missionedit"
	"ironstep/game/internal/lab/fairness"
	"ironstep/sim/rules"
)

// Result is what the checks found in one revision of a document.
type Result struct {
	Errors   rules.Problems // which keep the map from being played
	Warnings rules.Problems
	Starts   []fairness.Start // none in a mission
}

// Checker follows one document. The zero value is ready, and Stop frees it.
type Checker struct {
	// Result is the last that is complete.
	Result

	revision int // that is being checked, or has been
	next     func() (struct{}, bool)
	stop     func()
}

// Fresh reports whether the Result is that of d as it is.
func (c *Checker) Fresh(d *document.Document) bool {
	return c.revision == d.Revision() && c.next == nil
}

// Work takes steps, each about one pass over the map, until the Result is Fresh or enough says so. It takes at least one.
func (c *Checker) Work(d *document.Document, enough func() bool) {
	if c.revision != d.Revision() {
		c.Stop()
		c.revision = d.Revision()
		c.next, c.stop = iter.Pull(func(yield func(struct{}) bool) { c.check(d, func() bool { return yield(struct{}{}) }) })
	}
	for c.next != nil {
		if _, more := c.next(); !more {
			c.next, c.stop = nil, nil
		} else if enough() {
			return
		}
	}
}

// check gives up, and reads d no more, once pause has returned false.
func (c *Checker) check(d *document.Document, pause func() bool) {
	if d.Mission() != nil {
		c.Result = OfMission(d)
		return
	}
	m := d.Draft()
	errors := m.Lint(d.Rules)
	if !pause() {
		return
	}
	warnings := m.Warnings()
	if report, done := fairness.MeasureInSteps(&m.Map, d.Rules, pause); done {
		c.Result = Result{errors, append(warnings, report.Warnings...), report.Starts}
	}
}

// Stop gives up the work in progress.
func (c *Checker) Stop() {
	if c.stop != nil {
		c.stop()
		c.next, c.stop, c.revision = nil, nil, 0
	}
}

// skirmishFaults are the codes of those that do not matter in a mission, whose starts bring no forces.
var skirmishFaults = []string{"few_starts", "no_ships", "cut_off", "start_site", "start_room", "no_owner"}

// OfMission checks a document that has one, at once. missionedit.Locate finds the form that a problem is about.
func OfMission(d *document.Document) (r Result) {
	var m *rules.Map
	if !d.AddOn() {
		m = &d.Draft().Map
		r.Errors = slices.DeleteFunc(d.Draft().Lint(d.Rules), func(p rules.Problem) bool { return slices.Contains(skirmishFaults, p.Code) })
		r.Warnings = d.Draft().Warnings()
	}
	for _, ofMap := range [...]rules.Problems{r.Errors, r.Warnings} {
		for i := range ofMap {
			ofMap[i].Line = 0
		}
	}
	problems, warnings := missionedit.Check(d.Mission(), m, d.Rules)
	told := len(r.Errors) > 0
	problems = slices.DeleteFunc(problems, func(p rules.Problem) bool {
		n, _ := missionedit.Locate(d.Mission(), p)
		return n.Form == nil && told // the map's own checks say that better
	})
	return Result{Errors: append(r.Errors, problems...), Warnings: append(warnings, r.Warnings...)}
}
