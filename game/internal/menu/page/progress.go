package page

import (
	"errors"
	"path/filepath"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile"
)

const progressFileName = "ironstep-progress.json"

// ProgressButton takes room from the right of a page's header for the way to export and import the player's progress.
func (s *Shell) ProgressButton(header *ui.Rect) {
	if s.HeaderButton(header, "progress.open", ui.IconCopy, s.Env.T("progress.title")) {
		s.Dialog = s.progressDialog
	}
}

// HeaderButton takes room from the right of a page's header for a button, which on a phone is only its icon.
func (s *Shell) HeaderButton(header *ui.Rect, id string, icon ui.Icon, label string) bool {
	u, button, width := s.Env.UI, ui.Button{Icon: icon, Tip: label}, header.H
	if !u.Compact() {
		button = ui.Button{Icon: icon, Label: label}
		width = u.ButtonWidth(button)
	}
	r := header.CutRight(width).Centered(width, u.RowHeight())
	header.CutRight(6)
	return u.Button(id, r, button)
}

func (s *Shell) progressDialog() (closed bool) {
	env, u := s.Env, s.Env.UI
	w, text := min(440, u.Safe.W-2*ui.Gap), env.T("progress.about")
	return u.Dialog("progress", env.T("progress.title"), w, ui.DialogChrome+u.ParagraphHeight(w-32, text, ui.Style{})+16+u.RowHeight(), func(r ui.Rect) {
		buttons := r.CutBottom(u.RowHeight())
		u.Paragraph(r, text, ui.Style{})
		if u.Button("progress.export", buttons.Column(0, 2, ui.Gap), ui.Button{Icon: ui.IconFile, Label: env.T("progress.export")}) {
			s.exportProgress()
		}
		if closed = u.Button("progress.import", buttons.Column(1, 2, ui.Gap), ui.Button{Icon: ui.IconFolder, Label: env.T("progress.import")}); closed {
			s.PickFile(env.T("progress.import"), filepath.Ext(progressFileName), s.importProgress)
		}
	}) || closed
}

func (s *Shell) exportProgress() {
	env := s.Env
	if err := platform.Export(env.Storage, progressFileName, env.Progress.File()); err != nil {
		s.Tell(env.T("progress.cannot_export"), err.Error())
		return
	}
	env.UI.Notify(env.T("record.exported", filepath.Join(env.Folder, progressFileName)), ui.Good)
}

func (s *Shell) importProgress(file platform.File) {
	env := s.Env
	switch imported, err := profile.ParseProgress(file.Data); {
	case errors.Is(err, profile.ErrNewerProgress):
		s.Tell(env.T("files.failed"), env.T("progress.newer"))
	case err != nil:
		s.Tell(env.T("files.failed"), env.T("progress.foreign", file.Name))
	default:
		env.Import(imported)
	}
}
