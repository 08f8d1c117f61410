package page

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
)

// PickFile lets the player choose a file with an extension, and passes it to use.
func (s *Shell) PickFile(heading, extension string, use func(platform.File)) {
	s.useFile, s.Dialog = use, nil
	if platform.Browser {
		s.file = platform.PickFile()
		return
	}
	b := &fileBrowser{Shell: s, heading: heading, extension: extension}
	if s.folder == "" {
		s.folder, _ = os.Getwd() // failing that, open reports the fault
	}
	b.open(s.folder)
	s.Dialog = b.update
}

// fileBrowser is the desktop's file dialog.
type fileBrowser struct {
	*Shell
	heading, extension string
	typed              string
	entries            []fs.DirEntry
	err                error
}

func (b *fileBrowser) open(folder string) {
	b.folder, b.typed = folder, folder
	b.entries, b.err = os.ReadDir(folder)
	b.entries = slices.DeleteFunc(b.entries, func(e fs.DirEntry) bool {
		wanted := !e.Type().IsRegular() || strings.EqualFold(filepath.Ext(e.Name()), b.extension)
		return !wanted || strings.HasPrefix(e.Name(), ".")
	})
}

// choose opens a folder, or reads a file and reports that the dialog is done.
func (b *fileBrowser) choose(path string) bool {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		b.open(filepath.Clean(path))
		return false
	}
	b.file = platform.Start(func() platform.File { return platform.ReadFile(os.DirFS(filepath.Dir(path)), filepath.Base(path)) })
	return true
}

func (b *fileBrowser) update() (closed bool) {
	env, u := b.Env, b.Env.UI
	return u.Dialog("files", b.heading, 600, 520, func(r ui.Rect) {
		row := r.CutTop(u.RowHeight())
		if u.Button("files.up", row.CutLeft(row.H), ui.Button{Icon: ui.IconBack, Tip: env.T("files.up")}) {
			b.open(filepath.Dir(b.folder))
		}
		row.CutLeft(6)
		if u.Field("files.path", row, &b.typed, ui.Field{Limit: 4096}).Submitted {
			closed = b.choose(strings.Trim(b.typed, `"' `))
		}
		r.CutTop(ui.Gap)
		u.Sunken(r)
		switch {
		case b.err != nil:
			b.Placeholder(r, ui.IconWarning, b.err.Error())
		case len(b.entries) == 0:
			b.Placeholder(r, ui.IconFile, env.T("files.none", b.extension))
		default:
			closed = b.list(r.Inset(4)) || closed
		}
	}) || closed
}

func (b *fileBrowser) list(view ui.Rect) (chosen bool) {
	const rowHeight = 34
	u := b.Env.UI
	u.Scroll("files.list", view, rowHeight*float64(len(b.entries)), func(r ui.Rect) {
		for _, e := range b.entries {
			row := r.CutTop(rowHeight)
			if row.Intersect(view).Empty() {
				continue
			}
			response, icon := u.Hit("files.entry."+e.Name(), row), ui.IconFolder
			if e.Type().IsRegular() {
				icon = ui.IconFile
			}
			u.Fill(row, ui.White.Alpha(0.09*response.Glow))
			u.Icon(icon, row.CutLeft(rowHeight).Inset(8), ui.Dim)
			u.Text(row, e.Name(), ui.Style{})
			if response.Clicked {
				chosen = b.choose(filepath.Join(b.folder, e.Name()))
			}
		}
	})
	return chosen
}

// Picking reports that a file is being chosen or read.
func (s *Shell) Picking() bool { return s.file != nil }
