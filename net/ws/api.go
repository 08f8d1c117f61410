package ws

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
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
	list, err := get[RoomList](server, "rooms")
	return list.Rooms, err
}

// Addresses is the body of /api/addresses: the base URLs at which others can reach a server.
type Addresses struct {
	Public string `json:"public_url,omitempty"` // as its operator has set it
	LAN    string `json:"lan_url,omitempty"`    // told only to a client on its own machine
}

// FetchAddresses asks a server where others can reach it. It blocks.
func FetchAddresses(server string) (Addresses, error) { return get[Addresses](server, "addresses") }

// Share returns a link as others should get it, and reports whether another machine can open that.
func (a Addresses) Share(link Link) (shared Link, reachable bool) {
	if a.Public != "" {
		link.Server = a.Public
	} else if a.LAN != "" && isLocal(link.Server) {
		link.Server = a.LAN
	}
	return link, !isLocal(link.Server)
}

// isLocal reports whether a URL leads to the machine of whoever opens it.
func isLocal(server string) bool {
	u, err := url.Parse(server)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname()) // a name gives the zero address, which is neither kind
	return ip.IsLoopback() || ip.IsUnspecified() || strings.HasSuffix("."+strings.ToLower(u.Hostname()), ".localhost")
}

func get[Body any](server, name string) (Body, error) {
	data, err := Fetch(route(server, "api", name))
	return decode[Body](server, data, err)
}

// decode reads a server's answer, unless there has been a failure to get one.
func decode[Body any](server string, data []byte, failure error) (body Body, err error) {
	if failure != nil {
		return body, failure
	}
	if err := json.Unmarshal(data, &body); err != nil {
		return *new(Body), fmt.Errorf("%s is not an Ironstep server: %w", server, err)
	}
	return body, nil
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

func fetch(ctx context.Context, url string) ([]byte, error) { return request(ctx, url, nil) }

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
