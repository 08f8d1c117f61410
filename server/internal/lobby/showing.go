package lobby

import (
	"ironstep/net/catalog"
	"ironstep/net/wire"
)

// shownFiles holds the ids of a lobby's files, which are too slow to work out for every View.
type shownFiles struct {
	of  Files
	ids wire.RoomFiles
}

func (l *Lobby) fileIDs() wire.RoomFiles {
	if files := l.Files(); files != l.shown.of {
		l.shown = shownFiles{files, wire.RoomFiles{Map: idOf(files.Map), Rules: idOf(files.Rules), Mod: idOf(files.Mod), Mission: idOf(files.Mission)}}
	}
	return l.shown.ids
}

func idOf(text string) (id catalog.FileID) {
	if text != "" {
		id = catalog.IDOf(text)
	}
	return id
}

// File returns the text of one of the files that the View names, or "".
func (l *Lobby) File(id catalog.FileID) string {
	switch ids := l.fileIDs(); id {
	case ids.Map:
		return l.shown.of.Map
	case ids.Rules:
		return l.shown.of.Rules
	case ids.Mod:
		return l.shown.of.Mod
	case ids.Mission:
		return l.shown.of.Mission
	}
	return ""
}

// RestoreMod gives the own rules of a restored lobby the text that they were made from.
func (l *Lobby) RestoreMod(text string) {
	if l.game.ownRules != "" {
		withMod := *l.game.rules
		withMod.Original = text
		l.game.rules = &withMod
	}
}
