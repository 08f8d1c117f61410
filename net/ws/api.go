package ws

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"ironstep/net/record"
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
	return RoomRecord(context.Background(), server, code)
}

// RoomRecord is Record, until ctx is done.
func RoomRecord(ctx context.Context, server, code string) ([]byte, error) {
	return fetch(ctx, route(server, "api", "rooms", code, "record"))
}

// MatchRecord fetches the record of a finished match by its ID. It blocks until ctx is done, at the longest.
func MatchRecord(ctx context.Context, server string, match uint64) ([]byte, error) {
	return fetch(ctx, route(server, "api", "matches", record.FormatID(match), "record"))
}

// Fetch gets a URL, and blocks.
func Fetch(url string) ([]byte, error) { return fetch(context.Background(), url) }

// ErrNotFound is matched by the error for something that a server does not have.
var ErrNotFound = errors.New("status 404")

// StatusError is an answer other than 200.
type StatusError struct {
	URL    string
	Status int
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("%s answered with status %d", e.URL, e.Status)
}

// Is lets errors.Is find ErrNotFound.
func (e *StatusError) Is(target error) bool { return target == ErrNotFound && e.Status == 404 }

func statusError(url string, status int) error {
	if status == 200 {
		return nil
	}
	return &StatusError{url, status}
}

func tooLarge(url string) error {
	return fmt.Errorf("%s sent more than %d MB", url, maxFetchBytes>>20)
}
