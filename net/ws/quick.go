package ws

import (
	"fmt"
	"net/url"
	"strings"

	"ironstep/net/wire"
)

// QueueCode, in the place of a room's code, dials quick match. No room can have it.
const QueueCode = "_queue"

// Crowd is the body of /api/queue.
type Crowd struct {
	Online  int               `json:"online"`  // open sockets: in rooms, and in the queue
	Waiting map[wire.Mode]int `json:"waiting"` // for a quick match
}

// FetchCrowd asks a server how many are there. It blocks.
func FetchCrowd(server string) (Crowd, error) { return get[Crowd](server, "queue") }

// PartyLink leads a friend into a player's party for a quick match.
type PartyLink struct {
	Server string // the base URL
	Mode   wire.Mode
	Code   string
}

// String returns the link to share.
func (l PartyLink) String() string { return route(l.Server, "?party="+string(l.Mode)+"-"+l.Code) }

// ParsePartyLink reads a party's link, with or without its scheme. If that is wrong only in its party, the
// Server is set beside the error.
func ParsePartyLink(typed string) (link PartyLink, err error) {
	typed = strings.TrimSpace(typed)
	_, query, _ := strings.Cut(typed, "?")
	values, _ := url.ParseQuery(query) // the other parameters do not matter
	if values.Has("party") {
		link.Server, _, _ = splitLink(typed)
	}
	mode, code, _ := strings.Cut(strings.ToLower(values.Get("party")), "-")
	link.Mode = wire.Mode(mode)
	if link.Code, err = wire.ParseRoomCode(code); err != nil || link.Server == "" || link.Mode != wire.Mode2v2 && link.Mode != wire.ModeCoop {
		err = fmt.Errorf("%.80q is not a party's link, which looks like http://host/?party=2v2-CODE", typed)
	}
	return link, err
}
