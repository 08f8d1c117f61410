package document

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// The oldest steps are forgotten beyond either limit.
const (
	MaxSteps = 2000
	// maxCells is the changed cells over all steps: 32 times the largest map.
	maxCells = 32 * rules.MaxMapSide * rules.MaxMapSide
)

// Step names one step of a history. No step is 0.
type Step int

type history struct {
	open         step
	done, undone []step
	lastStep     Step
}

type step struct {
	id            Step
	before, after layers
	cells         []change // in the order in which they were made
}

type change struct {
	draft         *rules.Draft
	x, y          uint8
	before, after rules.Tile
}

func (c change) cell() fixed.Cell { return fixed.Cell{X: int32(c.x), Y: int32(c.y)} }

func (s *step) weight() int {
	if s.before.draft != s.after.draft {
		return len(s.cells) + len(s.before.draft.Terrain)
	}
	return len(s.cells)
}

// set is the only way that an edit changes a cell. A file has no way to say that a start is not on ground.
func (d *Document) set(c fixed.Cell, t rules.Tile) {
	if slices.Contains(d.draft.Starts, c) {
		t = rules.Tile{Level: t.Level}
	}
	if was := d.draft.Tile(c); was != t && !d.addOn {
		d.open.cells = append(d.open.cells, change{d.draft, uint8(c.X), uint8(c.Y), was, t})
		d.paintCell(d.draft, c, t)
	}
}

// Commit makes the open edits one step, and returns that. It returns 0 if they have changed nothing.
func (d *Document) Commit() Step {
	s := d.open
	d.open = step{before: d.layers}
	if len(s.cells) == 0 && s.before.equal(d.layers) {
		return 0
	}
	d.lastStep++
	s.id, s.after = d.lastStep, d.layers
	d.done, d.undone = append(d.done, s), nil
	kept, cells := 0, 0
	for _, s := range slices.Backward(d.done) {
		if cells += s.weight(); kept == MaxSteps || kept > 0 && cells > maxCells {
			break
		}
		kept++
	}
	d.done = slices.Delete(d.done, 0, len(d.done)-kept)
	return s.id
}

// Cancel takes the open edits back.
func (d *Document) Cancel() {
	if len(d.open.cells) > 0 || !d.open.before.equal(d.layers) {
		d.revert(d.open)
	}
}

func (d *Document) revert(s step) {
	for _, c := range slices.Backward(s.cells) {
		d.paintCell(c.draft, c.cell(), c.before)
	}
	d.setLayers(s.before)
	d.open = step{before: d.layers}
}

// CanUndo reports whether there is a step to undo.
func (d *Document) CanUndo() bool { return len(d.done) > 0 }

// CanRedo reports whether there is a step to redo.
func (d *Document) CanRedo() bool { return len(d.undone) > 0 }

// Undo cancels the open edits, and takes back the last step, if there is one.
func (d *Document) Undo() {
	if d.Cancel(); d.CanUndo() {
		d.undone = append(d.undone, pop(&d.done))
		d.revert(d.undone[len(d.undone)-1])
	}
}

// Redo cancels the open edits, and makes the step that was last undone again, if there is one.
func (d *Document) Redo() {
	if d.Cancel(); !d.CanRedo() {
		return
	}
	s := pop(&d.undone)
	for _, c := range s.cells {
		d.paintCell(c.draft, c.cell(), c.after)
	}
	d.setLayers(s.after)
	d.done, d.open = append(d.done, s), step{before: d.layers}
}

// Retract undoes a step and forgets it, if it is the last. So a step can be replaced, as when a word grows by a letter.
func (d *Document) Retract(id Step) {
	if d.Cancel(); d.CanUndo() && d.done[len(d.done)-1].id == id {
		d.revert(pop(&d.done))
	}
}

func pop(steps *[]step) step {
	last := (*steps)[len(*steps)-1]
	*steps = slices.Delete(*steps, len(*steps)-1, len(*steps))
	return last
}
