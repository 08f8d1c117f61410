package session

import (
	"crypto/ed25519"

	"ironstep/net/catalog"
	"ironstep/net/wire"
)

// Entry says which room to enter, and how.
type Entry struct {
	Server string // the base URL
	Code   string // empty, with wire.IntentCreate, for a random one
	Intent wire.Intent
	Public bool // with wire.IntentCreate: list the room
	Name   string
	// Record, with wire.IntentCreate, is a Match's Save for the new room to go on from.
	Record []byte
	// File, with wire.IntentCreate, is a map, a mod or a mission for the new room, unless its Text is empty.
	File catalog.File

	// Key is who the player is, and brings their place back in any window. If it is nil they are someone new.
	Key       ed25519.PrivateKey
	Elsewhere Elsewhere
	// Returning means that the player is known to have a place in the room, for which a server is worth waiting for.
	Returning bool
	// TabStorage tells this tab from others across a reload. Storage is read for the tokens of the first
	// release. Either may be nil.
	Storage, TabStorage Storage
	// SaveReport, if set, is given the file that each desync leaves, for `ironstep-lab diff`. It may be
	// called from any goroutine, and must not call this package.
	SaveReport func(name string, data []byte)
}

// Elsewhere is what to do if the player is in the room in another window.
type Elsewhere uint8

// The choices.
const (
	Ask           Elsewhere = iota // the Room closes with wire.RefusedElsewhere
	MoveHere                       // the other window is closed out
	AnotherPlayer                  // this window is a further member, with a seat of its own
)

// UploadKind returns as what a room or a plan takes a file.
func UploadKind(kind catalog.Kind) wire.FileKind {
	switch kind {
	case catalog.ModFile:
		return wire.FileRules
	case catalog.MissionFile:
		return wire.FileMission
	default:
		return wire.FileMap
	}
}
