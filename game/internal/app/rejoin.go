package app

import (
	"encoding/json"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/net/ws"
)

const (
	rejoinKey     = "unfinished.json"
	rejoinVersion = 1
	// rejoinLife is how long the title offers to rejoin a match.
	rejoinLife = 3 * time.Hour
)

// rejoinNote remembers the room of a match that the player has a seat in. The
// seat's secret token is the session's to keep.
type rejoinNote struct {
	Version int    `json:"version"`
	Link    string `json:"link"`  // empty if there is none
	Since   int64  `json:"since"` // when the player was last in it, in Unix seconds
}

// readRejoinNote takes storage that is missing or damaged for empty.
func readRejoinNote(storage platform.Storage) (note rejoinNote) {
	data, err := storage.Read(rejoinKey)
	if err != nil || json.Unmarshal(data, &note) != nil || note.Version != rejoinVersion {
		return rejoinNote{}
	}
	return note
}

// link returns the room to rejoin, if there is one.
func (n *rejoinNote) link() (ws.Link, bool) {
	link, err := ws.ParseLink(n.Link, "")
	return link, err == nil && n.age() < rejoinLife
}

// keep notes whether the player is playing in a room, and once a minute that they still are.
func (n *rejoinNote) keep(storage platform.Storage, room ws.Link, playing bool) {
	link := room.String()
	if playing == (n.Link == link) && (!playing || n.age() < time.Minute) {
		return
	}
	if *n = (rejoinNote{Version: rejoinVersion}); playing {
		n.Link, n.Since = link, time.Now().Unix()
	}
	if data, err := json.Marshal(n); err == nil {
		_ = storage.Write(rejoinKey, data) // the room's link still leads back
	}
}

func (n *rejoinNote) age() time.Duration { return time.Since(time.Unix(n.Since, 0)) }
