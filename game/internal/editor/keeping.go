package editor

import (
	"encoding/json"
	"time"

	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen/handout"
	"ironstep/net/catalog"
)

// keeping is how far the open map has been saved. A map is first kept when it is first changed.
type keeping struct {
	file     *mine.Document
	revision int    // that was last looked at
	text     string // that was last opened or handed to the file
	kept     bool
	writing  int // saves that are under way
	failed   bool
	retryAt  time.Duration
	noted    note
}

// save hands the map to its file, if it has changed. A closing tab gives no time for that later.
func (s *Screen) save() {
	const retryAfter = 5 * time.Second
	retry := s.failed && s.writing == 0 && s.now >= s.retryAt
	if s.revision == s.doc.Revision() && !retry {
		return
	}
	if s.revision != s.doc.Revision() {
		s.revision, s.editedAt = s.doc.Revision(), s.now
	}
	if text := s.doc.Text(); text != s.text || retry {
		s.text, s.retryAt = text, s.now+retryAfter
		s.write()
	}
}

func (s *Screen) write() {
	w := s.work
	w.kept = true
	w.writing++
	s.remember()
	w.file.Save(w.text, func(err error) {
		if w.writing--; err != nil && !w.failed {
			text := w.text
			s.u.Offer(s.env.T("editor.not_saved_why", handout.Explain(s.env, err)), s.env.T("editor.command.export"), func() {
				if w == s.work {
					text = w.text
				}
				handout.Export(s.env, text)
			})
		}
		if w.failed = err != nil; w == s.work {
			s.remember() // its key changes if another window has changed the file
		}
	})
}

// saveCopy goes on in a new file, and leaves the old one as it is.
func (s *Screen) saveCopy() {
	s.save()
	s.file = s.env.Files.Open(mine.Item{})
	s.edit(func() { s.doc.SetName(s.env.T("editor.copy_of", s.doc.Name())) })
	s.text = s.doc.Text()
	s.write()
	s.u.Notify(s.env.T("editor.copied"), ui.Good)
}

// saveState returns the key of the text that says how the map is kept, or "" if it is not.
func (k *keeping) saveState() string {
	switch {
	case k.failed:
		return "editor.not_saved"
	case k.writing > 0:
		return "editor.saving"
	case k.kept:
		return "editor.saved"
	}
	return ""
}

const (
	noteKey     = "editor.json"
	noteVersion = 1
)

// note says which map a window was editing, and how. A window has its own, and a new one takes the last written.
type note struct {
	Version  int      `json:"version"`
	File     string   `json:"file"` // its key among the player's files
	Symmetry string   `json:"symmetry"`
	View     rig.Pose `json:"view,omitzero"`
}

func (s *Screen) storages() []platform.Storage {
	if s.config.Tab == nil {
		return []platform.Storage{s.env.Storage}
	}
	return []platform.Storage{s.config.Tab, s.env.Storage}
}

func (s *Screen) remember() {
	n := note{Version: noteVersion, File: s.file.Key(), Symmetry: s.doc.Symmetry().String()}
	if s.framed {
		n.View = s.rig.Pose()
	}
	data, err := json.Marshal(n)
	if !s.kept || n == s.noted || err != nil {
		return
	}
	s.noted = n
	for _, storage := range s.storages() {
		_ = storage.Write(noteKey, data) // without it the map is still among the player's files
	}
}

// Resume opens the map that was last edited, or else asks what to start from.
func (s *Screen) Resume() { s.resuming = true }

func (s *Screen) resume() {
	s.resuming = false
	for _, storage := range s.storages() {
		var n note
		if data, err := storage.Read(noteKey); err != nil || json.Unmarshal(data, &n) != nil || n.Version != noteVersion {
			continue
		}
		if item, ok := s.env.Files.Find(n.File); ok {
			s.open(item)
			s.restore(n)
			return
		}
	}
	s.askToOpen(catalog.MapFile)
}

func (s *Screen) restore(n note) {
	for symmetry := range document.Symmetries {
		if symmetry.String() == n.Symmetry {
			s.doc.SetSymmetry(symmetry)
		}
	}
	s.restoreView(n.View)
	s.remember()
}

func (s *Screen) restoreView(view rig.Pose) {
	if s.framed = view.Zoom > 0; s.framed {
		s.rig.MinZoom = leastZoom
		s.rig.SetPose(view)
	}
}
