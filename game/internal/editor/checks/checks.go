// Package checks keeps a document's errors, warnings and fairness up to date, a little in each frame.
// It shows nothing. It imports document and lab/fairness.
package checks

import (
	"iter"

	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/lab/fairness"
	"ironstep/sim/rules"
)

// Result is what the checks found in one revision of a document.
type Result struct {
	Errors   rules.Problems // which keep the map from being played
	Warnings rules.Problems
	Starts   []fairness.Start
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
