package profile

import (
	"encoding/json"
	"slices"

	"ironstep/game/internal/kit/platform"
	"ironstep/net/wire"
)

const (
	mutesKey     = "mutes.json"
	mutesVersion = 1
	// keptMutes is how many players stay muted. Past it the earliest is heard again.
	keptMutes = 500
)

type mutesFile struct {
	Version int             `json:"version"`
	Players []wire.PlayerID `json:"players"` // the latest last
}

// Muted returns the players whose chat is hidden, in any room. Storage that is missing or damaged has none.
func Muted(storage platform.Storage) []wire.PlayerID {
	var file mutesFile
	data, err := storage.Read(mutesKey)
	if err != nil || json.Unmarshal(data, &file) != nil || file.Version != mutesVersion {
		return nil
	}
	return file.Players
}

// SetMuted stores whether a player is among the Muted.
func SetMuted(storage platform.Storage, player wire.PlayerID, muted bool) error {
	players := slices.DeleteFunc(Muted(storage), func(other wire.PlayerID) bool { return other == player })
	if muted {
		players = append(players[max(0, len(players)+1-keptMutes):], player)
	}
	data, err := json.Marshal(mutesFile{mutesVersion, players})
	if err != nil {
		return err
	}
	return storage.Write(mutesKey, data)
}
