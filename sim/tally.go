package sim

import (
	"cmp"
	"slices"

	"ironstep/sim/rules"
)

// The tallies and build orders are only for the result screen: no rule reads them. They are state so
// that any keyframe has them, and with it every late joiner, save and replay.

const (
	// MaxBuildSteps is how much of each player's build order is kept.
	MaxBuildSteps = 80
	// batchTicks is for how long more of a unit or a wall join the step of the first.
	batchTicks = 60 * second
)

// Tally counts what one player has done with one kind, and to it.
type Tally struct {
	Seat   Seat         `core:"1"`
	Kind   rules.KindID `core:"2"`
	Built  int32        `core:"3"`
	Lost   int32        `core:"4"`
	Killed int32        `core:"5"` // of its enemies'
}

// BuildStep is a line of a player's build order: a building, an upgrade, or a batch of units or walls.
type BuildStep struct {
	Seat    Seat            `core:"1"`
	Tick    rules.Tick      `core:"2"` // when the first was finished, or put down
	Kind    rules.KindID    `core:"3"` // NoKind for an upgrade
	Upgrade rules.UpgradeID `core:"4"`
	Count   int32           `core:"5"`
}

// Tallies returns a player's tallies, by rising kind. They add up to its Stats, unless
// the match began in a release that kept none. They last until the next Step.
func (w *World) Tallies(seat Seat) []Tally {
	return ofSeat(w.tallies, seat, func(t Tally) Seat { return t.Seat })
}

// BuildOrder returns the first steps that a player has taken, in order. They last until the next Step.
func (w *World) BuildOrder(seat Seat) []BuildStep {
	return ofSeat(w.buildSteps, seat, func(s BuildStep) Seat { return s.Seat })
}

// ofSeat returns a seat's part of rows that are sorted by seat.
func ofSeat[T any](rows []T, seat Seat, seatOf func(T) Seat) []T {
	return rows[firstOfSeat(rows, seat, seatOf):firstOfSeat(rows, seat+1, seatOf)]
}

func firstOfSeat[T any](rows []T, seat Seat, seatOf func(T) Seat) int {
	i, _ := slices.BinarySearchFunc(rows, seat, func(row T, seat Seat) int { return cmp.Compare(seatOf(row), seat) })
	return i
}

func compareTallies(a, b Tally) int {
	return cmp.Or(cmp.Compare(a.Seat, b.Seat), cmp.Compare(a.Kind, b.Kind))
}

// tally returns a seat's tally of a kind, which it starts if need be. The pointer lasts until the next call.
func (w *World) tally(seat Seat, kind rules.KindID) *Tally {
	blank := Tally{Seat: seat, Kind: kind}
	i, found := slices.BinarySearchFunc(w.tallies, blank, compareTallies)
	if !found {
		w.tallies = slices.Insert(w.tallies, i, blank)
	}
	return &w.tallies[i]
}

// noteBuilt counts something that a player has finished.
func (w *World) noteBuilt(seat Seat, k *rules.Kind) {
	w.players[seat].Stats.Built++
	w.tally(seat, k.Index).Built++
	if k.Class != rules.Building || k.IsWall() {
		steps := w.BuildOrder(seat)
		for i := len(steps) - 1; i >= 0 && w.Tick()-steps[i].Tick < batchTicks; i-- {
			if steps[i].Kind == k.Index {
				steps[i].Count++
				return
			}
		}
	}
	w.addBuildStep(BuildStep{Seat: seat, Kind: k.Index})
}

func (w *World) addBuildStep(step BuildStep) {
	if len(w.BuildOrder(step.Seat)) < MaxBuildSteps {
		step.Tick, step.Count = w.Tick(), 1
		end := firstOfSeat(w.buildSteps, step.Seat+1, func(s BuildStep) Seat { return s.Seat })
		w.buildSteps = slices.Insert(w.buildSteps, end, step)
	}
}

func (w *World) validTally(i int, t *Tally) bool {
	return w.isSeat(t.Seat) && w.isKind(t.Kind) && min(t.Built, t.Lost, t.Killed) >= 0 && max(t.Built, t.Lost, t.Killed) <= maxCounter &&
		(i == 0 || compareTallies(w.tallies[i-1], *t) < 0)
}

func (w *World) validBuildStep(i int, s *BuildStep) bool {
	return w.isSeat(s.Seat) && (w.isKind(s.Kind) || s.Kind == rules.NoKind && w.isUpgrade(s.Upgrade)) &&
		s.Tick >= 0 && s.Tick <= w.Tick() && s.Count > 0 && s.Count <= maxCounter &&
		(i == 0 || w.buildSteps[i-1].Seat <= s.Seat) && (i < MaxBuildSteps || w.buildSteps[i-MaxBuildSteps].Seat < s.Seat)
}
