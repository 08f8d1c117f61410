package page

import (
	"strings"

	"ironstep/game/internal/kit/platform"
)

// Reach reports whether this client can follow a link to its server. If not, it goes to that server's page.
func (s *Shell) Reach(server *string, link string) bool {
	_, host, _ := strings.Cut(*server, "://")
	switch _, own, _ := strings.Cut(s.Env.Server, "://"); {
	case !platform.Browser:
	case strings.EqualFold(host, own):
		*server = s.Env.Server // a link may have been typed without its https
	default:
		platform.Visit(link) // the page's policy keeps its requests to its own server
		return false
	}
	return true
}
