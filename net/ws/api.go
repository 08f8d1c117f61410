package ws

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

const (
	fetchTimeout  = time.Minute
	maxFetchBytes = 256 << 20
)

// RoomList is the body of /api/rooms.
type RoomList struct {
	Rooms []Listing `json:"rooms"`
}

// Listing describes a public room.
type Listing struct {
	Code       string `json:"code"`
	State      string `json:"state"`   // lobby, playing or finished
	Players    int    `json:"players"` // bots included
	Spectators int    `json:"spectators"`
	Tick       int    `json:"tick"` // as far as a spectator may see
	Open       int    `json:"open"` // seats that a newcomer could take now
	Owner      string `json:"owner"`
	Map        string `json:"map"`
}

// Rooms fetches a server's public rooms. It blocks, so a client calls it from a goroutine.
func Rooms(server string) ([]Listing, error) {
	body, err := Fetch(route(server, "api", "rooms"))
	if err != nil {
		return nil, err
	}
	var list RoomList
	if err := json.Unmarshal(body, &list); err != nil {
		return nil, fmt.Errorf("%s is not an Ironstep server: %w", server, err)
	}
	return list.Rooms, nil
}

// Record fetches the record of a room's last finished match. It blocks.
func Record(server, code string) ([]byte, error) {
	return Fetch(route(server, "api", "rooms", code, "record"))
}

// ErrNotFound is wrapped by the error for something that a server does not have.
var ErrNotFound = errors.New("status 404")

func statusError(url string, status int) error {
	const ok, notFound = 200, 404
	switch status {
	case ok:
		return nil
	case notFound:
		return fmt.Errorf("%s answered with %w", url, ErrNotFound)
	}
	return fmt.Errorf("%s answered with status %d", url, status)
}

func tooLarge(url string) error {
	return fmt.Errorf("%s sent more than %d MB", url, maxFetchBytes>>20)
}
