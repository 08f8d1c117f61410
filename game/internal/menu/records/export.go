package records

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/record"
	"ironstep/sim/rules"
)

// Export gives the player a record as a file: a download, or on the desktop a file in the data folder.
func (a *Actions) Export(data []byte) {
	storage := a.env.Storage
	a.Library.Do(func() func() {
		var name string
		rec, err := record.Open(data)
		if err == nil {
			name = fileName(rec)
			err = platform.Export(storage, name, data)
		}
		return func() {
			if !a.failed("record.cannot_export", err) {
				a.env.UI.Notify(a.env.T("record.exported", filepath.Join(a.env.Folder, name)), ui.Good)
			}
		}
	})
}

// fileName names a record by its map, its start and its length, as in four-fords-2031-05-17-204512-12m30s.ironstep.
func fileName(rec *record.Record) string {
	const mostRunes = 40
	words := strings.FieldsFunc(strings.ToLower(rec.Setup.Map.Name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	words = append(words, time.Unix(rec.Started, 0).Format("2006-01-02-150405"))
	name := []rune(strings.Join(words, "-"))
	length := time.Duration(rec.Last/rules.TicksPerSecond) * time.Second
	return fmt.Sprintf("%s-%s%s", string(name[max(0, len(name)-mostRunes):]), length, library.Extension)
}

// Explain says in the player's language why a record cannot be opened, saved or played on.
func Explain(env *screen.Env, err error) string {
	switch {
	case errors.Is(err, record.ErrNotRecord):
		return env.T("record.foreign")
	case errors.Is(err, record.ErrNewer):
		return env.T("record.newer")
	case errors.Is(err, record.ErrDamaged):
		return env.T("record.damaged", err)
	case errors.Is(err, session.ErrUnannounced):
		return env.T("record.unannounced")
	case errors.Is(err, session.ErrFinished):
		return env.T("record.finished")
	}
	return err.Error()
}
