package app

import (
	"encoding/json"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/net/ws"
)

const (
	seatKey     = "unfinished.json"
	seatVersion = 1
	// seatLife is how long the title offers to rejoin a match.
	seatLife = 3 * time.Hour
)

// seatNote remembers the room of a match that the player has a seat in. The
// seat's secret token is the session's to keep.
type seatNote struct {
	Version int    `json:"version"`
	Link    string `json:"link"`  // empty if there is none
	Since   int64  `json:"since"` // when the player was last in it, in Unix seconds
}

// readSeatNote takes storage that is missing or damaged for empty.
func readSeatNote(storage platform.Storage) (note seatNote) {
	data, err := storage.Read(seatKey)
	if err != nil || json.Unmarshal(data, &note) != nil || note.Version != seatVersion {
		return seatNote{}
	}
	return note
}

// link returns the room to rejoin, if there is one.
func (n *seatNote) link() (ws.Link, bool) {
	link, err := ws.ParseLink(n.Link, "")
	return link, err == nil && n.age() < seatLife
}

// keep notes whether the player is playing in a room, and once a minute that they still are.
func (n *seatNote) keep(storage platform.Storage, room ws.Link, playing bool) {
	link := room.String()
	if playing == (n.Link == link) && (!playing || n.age() < time.Minute) {
		return
	}
	if *n = (seatNote{Version: seatVersion}); playing {
		n.Link, n.Since = link, time.Now().Unix()
	}
	if data, err := json.Marshal(n); err == nil {
		_ = storage.Write(seatKey, data) // the room's link still leads back
	}
}

func (n *seatNote) age() time.Duration { return time.Since(time.Unix(n.Since, 0)) }
