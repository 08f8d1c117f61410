package ws

import (
	"fmt"
	"net/url"
	"strings"

	"ironstep/net/wire"
)

// Link leads to a room.
type Link struct {
	Server string // the base URL
	Code   string
	Watch  bool
}

// ParseLink reads what a person pasted or typed: a link to play or watch, with or without its scheme,
// or a bare code, which is taken to be a room of server.
func ParseLink(typed, server string) (Link, error) {
	typed = strings.TrimSpace(typed)
	if !strings.Contains(typed, "/") {
		code, err := wire.ParseRoomCode(typed)
		return Link{Server: server, Code: code}, err
	}
	full := typed
	if !strings.Contains(typed, "://") {
		full = "http://" + typed
	}
	u, err := url.Parse(full)
	if err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https") {
		role, code, _ := strings.Cut(strings.ToLower(strings.Trim(u.Path, "/")), "/")
		if role == "r" || role == "w" {
			code, err := wire.ParseRoomCode(code)
			return Link{Server: u.Scheme + "://" + u.Host, Code: code, Watch: role == "w"}, err
		}
	}
	return Link{}, fmt.Errorf("%.80q is not a room's link, which looks like http://host/r/CODE", typed)
}

// String returns the link to share.
func (l Link) String() string {
	if l.Watch {
		return route(l.Server, "w", l.Code)
	}
	return route(l.Server, "r", l.Code)
}

func route(server string, parts ...string) string {
	return strings.TrimRight(server, "/") + "/" + strings.Join(parts, "/")
}
