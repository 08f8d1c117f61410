package ws

import (
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
)

// Link leads to a room.
type Link struct {
	Server string // the base URL
	Code   string
	Watch  bool
	// Seconds is the moment that a watch link shows first, on the match's clock.
	Seconds int
}

// ParseLink reads what a person pasted or typed: a link to play or watch, with or without its scheme,
// or a bare code, which is taken to be a room of server.
func ParseLink(typed, server string) (Link, error) {
	typed = strings.TrimSpace(typed)
	if !strings.Contains(typed, "/") {
		code, err := wire.ParseRoomCode(typed)
		return Link{Server: server, Code: code}, err
	}
	if server, role, code := splitLink(typed); role == "r" || role == "w" {
		code, err := wire.ParseRoomCode(code)
		if role == "w" {
			return Link{Server: server, Code: code, Watch: true, Seconds: moment(typed)}, err
		}
		return Link{Server: server, Code: code}, err
	}
	return Link{}, fmt.Errorf("%.80q is not a room's link, which looks like http://host/r/CODE", typed)
}

// splitLink returns a link's base URL, and in lower case the first part of its path and the rest. All are
// empty for what is no link.
func splitLink(typed string) (server, role, rest string) {
	if !strings.Contains(typed, "://") {
		typed = "http://" + typed
	}
	u, err := url.Parse(typed)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", "", ""
	}
	role, rest, _ = strings.Cut(strings.ToLower(strings.Trim(u.Path, "/")), "/")
	return u.Scheme + "://" + u.Host, role, rest
}

// String returns the link to share.
func (l Link) String() string {
	if l.Watch {
		return atMoment(route(l.Server, "w", l.Code), l.Seconds)
	}
	return route(l.Server, "r", l.Code)
}

// MatchLink leads to a finished match, for as long as its server keeps the record.
type MatchLink struct {
	Server string // the base URL
	ID     uint64
	// Seconds is the moment to show first, on the match's clock.
	Seconds int
}

// ParseMatchLink reads a match's link, with or without its scheme.
func ParseMatchLink(typed string) (MatchLink, error) {
	server, role, rest := splitLink(strings.TrimSpace(typed))
	if role != "m" {
		return MatchLink{}, fmt.Errorf("%.80q is not a match's link, which looks like http://host/m/ID", typed)
	}
	id, err := record.ParseID(rest)
	return MatchLink{Server: server, ID: id, Seconds: moment(strings.TrimSpace(typed))}, err
}

// moment returns a link's t in whole seconds. It takes 90, 90.5, 90s and 1m30s, and anything else for the start.
func moment(link string) int {
	const longest = 1000 * time.Hour // which still fits a Tick
	link, _, _ = strings.Cut(link, "#")
	_, query, _ := strings.Cut(link, "?")
	values, _ := url.ParseQuery(query)                                          // it returns what it can read
	at, _ := time.ParseDuration(strings.TrimSuffix(values.Get("t"), "s") + "s") // zero with an error
	return int(min(max(at, 0), longest) / time.Second)
}

// String returns the link to share. With no Seconds it leads to the match's page, and otherwise straight into the replay.
func (l MatchLink) String() string {
	return atMoment(route(l.Server, "m", record.FormatID(l.ID)), l.Seconds)
}

func atMoment(link string, seconds int) string {
	if seconds > 0 {
		link += "?t=" + strconv.Itoa(seconds)
	}
	return link
}

// Record fetches the match's record. It blocks.
func (l MatchLink) Record() ([]byte, error) {
	return MatchRecord(context.Background(), l.Server, l.ID)
}

func (l Link) socketURL() string { return route(l.Server, "ws", l.Code) + "?" + ExtensionsQuery }

func route(server string, parts ...string) string {
	return strings.TrimRight(server, "/") + "/" + strings.Join(parts, "/")
}
