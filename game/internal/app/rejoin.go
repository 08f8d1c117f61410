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

// rejoinNote remembers a match that the player has a seat in, until they have seen it end.
type rejoinNote struct {
	Version int    `json:"version"`
	Link    string `json:"link"`  // of its room; empty if there is none
	Since   int64  `json:"since"` // when the player was last in it, in Unix seconds
	seatInMatch
}

// seatInMatch is a player's place in a server's match. The first release stored none.
type seatInMatch struct {
	Match uint64 `json:"match,string,omitempty"`
	Seat  int    `json:"seat,omitempty"`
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

// leadsTo reports whether the note is of a room, by either of its links.
func (n *rejoinNote) leadsTo(room ws.Link) bool {
	link, ok := n.link()
	return ok && link.Server == room.Server && link.Code == room.Code
}

// keep notes that the player is playing in a room, and once a minute that they still are.
func (n *rejoinNote) keep(storage platform.Storage, room ws.Link, seat seatInMatch) {
	if !n.leadsTo(room) || n.seatInMatch != seat || n.age() >= time.Minute {
		n.write(storage, rejoinNote{rejoinVersion, room.String(), time.Now().Unix(), seat})
	}
}

// forget drops the note of a room. Another window may have replaced it with its own.
func (n *rejoinNote) forget(storage platform.Storage, room ws.Link) {
	if !n.leadsTo(room) {
		return
	}
	if *n = readRejoinNote(storage); n.leadsTo(room) {
		n.write(storage, rejoinNote{Version: rejoinVersion})
	}
}

func (n *rejoinNote) write(storage platform.Storage, note rejoinNote) {
	*n = note
	if data, err := json.Marshal(n); err == nil {
		_ = storage.Write(rejoinKey, data) // the room's link still leads back
	}
}

func (n *rejoinNote) age() time.Duration { return time.Since(time.Unix(n.Since, 0)) }
