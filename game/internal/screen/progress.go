package screen

import (
	"errors"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile"
)

// Achieve changes the progress and stores it. change sees all that other windows have achieved.
func (e *Env) Achieve(change func(*profile.Progress)) {
	_ = e.reloadProgress() // Save meets the same fault
	change(&e.Progress)
	if err := e.Progress.Save(e.Storage); errors.Is(err, profile.ErrNewerProgress) {
		e.UI.Notify(e.T("progress.newer"), ui.Bad)
	} else if err != nil {
		e.storageFailed()
	}
}

func (e *Env) reloadProgress() error {
	stored, err := profile.LoadProgress(e.Storage)
	e.Progress.Merge(stored)
	e.Progress.CarryOver(e.Settings.LevelsBeaten)
	return err
}

// openProgress reads the stored progress for the first time.
func (e *Env) openProgress() {
	e.Progress = profile.NewProgress()
	if errors.Is(e.reloadProgress(), profile.ErrNotProgress) {
		e.UI.Notify(e.T("progress.damaged"), ui.Bad)
		e.Achieve(func(*profile.Progress) {}) // which sets it aside
	}
}

// Import keeps the best of the player's progress and that of a file, and says so.
func (e *Env) Import(imported profile.Progress) {
	e.Achieve(func(p *profile.Progress) { p.Merge(imported) })
	e.UI.Notify(e.T("progress.imported"), ui.Good)
}
