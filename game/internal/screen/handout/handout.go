// Package handout gives a player's map, mod or mission to others: as a file, or as a link to a copy on the
// server. Any screen can use it. It may import screen, profile and kit.
package handout

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"
	"unicode"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen"
	"ironstep/net/catalog"
)

// The icons of what can be done with a file.
const (
	IconImport ui.Icon = "l 12 15 12 4; l 7 9 12 4 17 9; l 4 15 4 20 20 20 20 15"
	IconExport ui.Icon = "l 12 3 12 14; l 7 9 12 14 17 9; l 4 15 4 20 20 20 20 15"
	IconDelete ui.Icon = "l 4 6 20 6; l 9 6 9 3 15 3 15 6; l 6 6 7 21 17 21 18 6; l 10 10 10 17; l 14 10 14 17"
	IconShare  ui.Icon = "p 16 3 21 3 21 8 16 8; p 3 9.5 8 9.5 8 14.5 3 14.5; p 16 16 21 16 21 21 16 21; l 8 11 16 6.5; l 8 13 16 17.5"
)

// Extension ends the name of every map, mod and mission.
const Extension = ".toml"

// Export gives the player a text as a file: a download, or on the desktop a file in the data folder.
func Export(env *screen.Env, text string) {
	file, _ := catalog.Identify([]byte(text)) // one of no kind still gets a name
	name := fileName(file)
	if err := platform.Export(env.Storage, name, []byte(text)); err != nil {
		env.UI.Notify(env.T("mine.not_exported", err), ui.Bad)
		return
	}
	env.UI.Notify(env.T("record.exported", filepath.Join(env.Folder, name)), ui.Good)
}

// fileName returns a name such as two-banks.map.toml.
func fileName(file catalog.File) string {
	words := strings.FieldsFunc(strings.ToLower(file.Name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(words, "-"), "untitled") + "." + cmp.Or(string(file.Kind), "draft") + Extension
}

// Explain says in the player's language why a file cannot be read or kept.
func Explain(env *screen.Env, err error) string {
	switch {
	case errors.Is(err, catalog.ErrUnknownKind):
		return env.T("mine.unknown_kind")
	case errors.Is(err, mine.ErrFull):
		return env.T("mine.full", mine.MaxFiles, mine.MaxBytes>>20)
	}
	return err.Error()
}
