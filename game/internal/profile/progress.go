package profile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"ironstep/game/internal/kit/platform"
	"ironstep/sim/rules"
)

const (
	progressKey        = "progress.json"
	damagedProgressKey = "progress-damaged.json"
	progressFormat     = "ironstep-progress"
	progressVersion    = 1
	// MaxProgress is the most bytes of a progress file: decades of daily challenges.
	MaxProgress = 2 << 20
)

// Why a text is not progress that this build can use.
var (
	ErrNotProgress   = errors.New("that is not an Ironstep progress file")
	ErrNewerProgress = errors.New("the progress is from a later version of Ironstep")
)

// Progress is what the player has achieved. It only ever grows, so any two can be merged. Its maps are never nil.
type Progress struct {
	Missions  map[string]Awards `json:"missions"`  // by id
	Opponents map[string]Tally  `json:"opponents"` // of the ladder, by id
	Dailies   map[string]Tally  `json:"dailies"`   // by UTC date, as 2031-05-17
	Best      map[string]int    `json:"best"`      // the highest score of each mode that has one
}

// Metal is the hardest difficulty at which a medal has been earned.
type Metal uint8

// The metals, as they are stored.
const (
	NoMedal Metal = 0
	Bronze  Metal = 1
	Silver  Metal = 2
	Gold    Metal = 3
)

// Awards is the best that the player has done in a mission, in any number of attempts.
type Awards struct {
	Victory   Metal            `json:"victory"`
	Medals    map[string]Metal `json:"medals"` // the mission's own, by id
	BestTicks rules.Tick       `json:"best_ticks"`
}

// Metals returns those of the medals that have been earned, with that for the victory first.
func (a Awards) Metals() []Metal {
	metals := []Metal{a.Victory}
	for _, id := range slices.Sorted(maps.Keys(a.Medals)) {
		metals = append(metals, a.Medals[id])
	}
	return slices.DeleteFunc(metals, func(m Metal) bool { return m == NoMedal })
}

// With returns the better of two in each respect, and shares nothing with either.
func (a Awards) With(b Awards) Awards {
	better := func(x, y Metal) Metal { return min(max(x, y), Gold) }
	best := Awards{better(a.Victory, b.Victory), map[string]Metal{}, quicker(a.BestTicks, b.BestTicks)}
	mergeInto(best.Medals, a.Medals, better)
	mergeInto(best.Medals, b.Medals, better)
	return best
}

// Tally is the player's record against one opponent.
type Tally struct {
	Wins      int        `json:"wins"`
	Losses    int        `json:"losses"`
	BestTicks rules.Tick `json:"best_ticks"` // of the quickest win; 0 if there is none
}

// With takes the higher of each count, and not the sum, so that a file can be imported twice.
func (t Tally) With(u Tally) Tally {
	return Tally{max(t.Wins, u.Wins), max(t.Losses, u.Losses), quicker(t.BestTicks, u.BestTicks)}
}

// quicker returns the shorter of two times, of which 0 is none.
func quicker(a, b rules.Tick) rules.Tick {
	if a <= 0 || b <= 0 {
		return max(a, b, 0)
	}
	return min(a, b)
}

// NewProgress returns a newcomer's progress.
func NewProgress() Progress {
	return Progress{map[string]Awards{}, map[string]Tally{}, map[string]Tally{}, map[string]int{}}
}

// Merge adds to p whatever is better in other.
func (p *Progress) Merge(other Progress) {
	mergeInto(p.Missions, other.Missions, Awards.With)
	mergeInto(p.Opponents, other.Opponents, Tally.With)
	mergeInto(p.Dailies, other.Dailies, Tally.With)
	mergeInto(p.Best, other.Best, func(a, b int) int { return max(a, b) })
}

func mergeInto[V Awards | Tally | Metal | int](mine, other map[string]V, better func(V, V) V) {
	for key, value := range other {
		mine[key] = better(mine[key], value)
	}
}

// progressFile is both what is stored and what is exported.
type progressFile struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Progress
}

// ParseProgress reads what Progress.File has written, in this build or an earlier one. With an error it
// returns a newcomer's progress.
func ParseProgress(data []byte) (Progress, error) {
	if len(data) > MaxProgress {
		return NewProgress(), fmt.Errorf("%w: it is larger than %d MB", ErrNotProgress, MaxProgress>>20)
	}
	var file progressFile
	p, err := NewProgress(), json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &file)
	switch {
	case file.Format == progressFormat && file.Version > progressVersion:
		return p, ErrNewerProgress
	case err != nil:
		return p, fmt.Errorf("%w: %w", ErrNotProgress, err)
	case file.Format != progressFormat || file.Version != progressVersion:
		return p, ErrNotProgress
	}
	p.Merge(file.Progress)
	return p, nil
}

// File returns the progress as a versioned text.
func (p *Progress) File() []byte {
	data, _ := json.MarshalIndent(progressFile{progressFormat, progressVersion, *p}, "", "\t") // which cannot fail on numbers
	return data
}

// LoadProgress returns the stored progress. With an error it returns a newcomer's.
func LoadProgress(storage platform.Storage) (Progress, error) {
	data, err := storage.Read(progressKey)
	if errors.Is(err, fs.ErrNotExist) {
		return NewProgress(), nil
	} else if err != nil {
		return NewProgress(), err
	}
	return ParseProgress(data)
}

// Save stores p. What was stored and is damaged is first kept under another key; a later version's stays.
func (p *Progress) Save(storage platform.Storage) error {
	if stored, err := storage.Read(progressKey); err == nil {
		if _, err = ParseProgress(stored); errors.Is(err, ErrNotProgress) {
			err = storage.Write(damagedProgressKey, stored)
		}
		if err != nil {
			return err
		}
	}
	data := p.File()
	if len(data) > MaxProgress {
		return fmt.Errorf("the progress is larger than %d MB", MaxProgress>>20)
	}
	return storage.Write(progressKey, data)
}
