package document

import (
	"cmp"
	"slices"

	"ironstep/sim/fixed"
)

// This file keeps the starts numbered from 0 with no gap, and each unit with its start.

func isStart(player int) func(Thing) bool {
	return func(t Thing) bool { return t.Sort == Start && t.Player == player }
}

// freeNumber returns that of the start that stood at a cell before, unless one has it now. Otherwise it returns a new one.
func freeNumber(now, before []Thing, at fixed.Cell) (number int) {
	for _, t := range ofSort(before, Start) {
		if t.At == at && !slices.ContainsFunc(now, isStart(t.Player)) {
			return t.Player
		}
	}
	for _, t := range ofSort(slices.Concat(now, before), Start) {
		number = max(number, t.Player+1)
	}
	return number
}

// nearestStart returns the Player of one, of which there must be some.
func nearestStart(things []Thing, c fixed.Cell) int {
	return slices.MinFunc(ofSort(things, Start), func(a, b Thing) int { return cmp.Compare(a.At.DistSq(c), b.At.DistSq(c)) }).Player
}

func sorted(things []Thing) []Thing {
	slices.SortStableFunc(things, func(a, b Thing) int {
		if a.Sort == Start && b.Sort == Start {
			return a.Player - b.Player
		}
		return int(a.Sort) - int(b.Sort)
	})
	return things
}

// renumbered closes the gaps between the starts' numbers. The units of a start that has gone since before
// pass to the nearest, or go with the last.
func renumbered(things, before []Thing) (out []Thing) {
	starts := ofSort(things, Start)
	for _, t := range things {
		number := slices.IndexFunc(starts, isStart(t.Player))
		switch orphan := number < 0 && slices.ContainsFunc(before, isStart(t.Player)); {
		case t.Sort == Neutral:
		case orphan && len(starts) == 0:
			continue
		case orphan:
			t.Player = slices.IndexFunc(starts, isStart(nearestStart(starts, t.At)))
		case number >= 0:
			t.Player = number
		}
		out = append(out, t)
	}
	return out
}
