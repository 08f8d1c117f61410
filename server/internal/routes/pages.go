//go:build !js

package routes

import (
	"cmp"
	"net/http"

	"ironstep/server/internal/mappic"
	"ironstep/server/internal/pages"
)

func (s *Routes) handlePages(mux *http.ServeMux) {
	for path, handler := range map[string]http.HandlerFunc{
		"/m/{id}":         s.html(pages.NoMatch, s.matchPage),
		"/m/{id}/{$}":     s.html(pages.NoMatch, s.matchPage),
		"/m/{id}/map.png": s.html(pages.NoMatch, s.mapPicture),
		"/matches":        s.html(pages.NoPage, s.matchesPage),
		"/p/{who}":        s.html(pages.NoPlayer, s.playerPage),
		"/ladder":         s.html(pages.NoPage, s.ladderPage),
	} {
		mux.Handle("GET "+path, s.counted(s.held(handler)))
	}
}

// html has a function write a page, or else writes one that says why it could not.
func (s *Routes) html(missing pages.Trouble, write func(pages.Page) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		page := pages.Page{Writer: w, Request: r, Base: cmp.Or(s.PublicURL, s.Proxies.BaseURL(r))}
		switch status := statusOf(write(page)); status {
		case http.StatusOK:
		case http.StatusNotFound:
			page.Trouble(status, missing)
		case http.StatusServiceUnavailable:
			page.Trouble(status, pages.NoDatabase)
		default:
			page.Trouble(status, pages.NoPage)
		}
	}
}

// matchPage answers a link to a moment with the game itself, which unfurls as the page does.
func (s *Routes) matchPage(page pages.Page) error {
	m, err := s.match(page.Request)
	switch {
	case err != nil:
	case m.Replay && s.Site != nil && page.Request.URL.Query().Has("t"):
		s.Site.ServePageWith(page.Writer, page.Request, page.MatchTags(m))
	default:
		page.Match(m)
	}
	return err
}

func (s *Routes) mapPicture(page pages.Page) error {
	id, err := s.matchID(page.Request)
	if err != nil {
		return err
	}
	result, err := s.Community.Result(page.Request.Context(), id)
	if err != nil {
		return err
	}
	var starts []mappic.Start
	for _, seat := range result.Seats {
		starts = append(starts, mappic.Start{At: seat.Start, Colour: seat.Colour})
	}
	return sendPicture(page.Writer, result.Terrain, starts)
}

func sendPicture(w http.ResponseWriter, terrain []byte, starts []mappic.Start) error {
	picture, err := mappic.Picture(terrain, starts)
	if err == nil {
		w.Header().Set("Content-Type", "image/png")
		w.Header().Set("Cache-Control", "max-age=86400")
		_, _ = w.Write(picture) // a client that leaves early is not a fault
	}
	return err
}

func (s *Routes) matchesPage(page pages.Page) error {
	list, err := s.matches(page.Request)
	if err == nil {
		page.Matches(list)
	}
	return err
}

func (s *Routes) playerPage(page pages.Page) error {
	player, err := s.player(page.Request)
	if err != nil {
		return err
	}
	history, err := s.Community.Matches(page.Request.Context(), player.ID, page.Request.FormValue("before"))
	if err == nil {
		page.Player(player, history)
	}
	return err
}

func (s *Routes) ladderPage(page pages.Page) error {
	queue, number, err := ladderQuery(page.Request)
	if err != nil {
		return err
	}
	ladder, err := s.Community.Ladder(page.Request.Context(), queue, number)
	if err == nil {
		page.Ladder(queue, number, ladder)
	}
	return err
}
