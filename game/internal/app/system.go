package app

import (
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/profile/library"
)

// System is where a client keeps things: a browser's tab and profile, or a desktop's data folder.
type System struct {
	Storage platform.Storage
	Tab     platform.Storage // this tab's alone, or nil
	Shelf   library.Shelf    // for records
	Files   library.Shelf    // for maps and mods
	Folder  string           // the data folder's path, or "" in a browser
	// These change the address bar, as platform's do.
	SetAddress     func(link string)
	SetParameter   func(name, value string)
	DropParameters func(names ...string)
}

// OpenSystem returns the real one. dataDir is the desktop's folder, or "" for the user's.
func OpenSystem(dataDir string) System {
	storage, tab := platform.Open(dataDir)
	folder := platform.Folder(dataDir)
	return System{
		Storage: storage, Tab: tab, Shelf: library.OpenShelf(folder), Files: library.OpenFileShelf(folder), Folder: folder,
		SetAddress: platform.SetAddress, SetParameter: platform.SetParameter, DropParameters: platform.DropParameters,
	}
}
