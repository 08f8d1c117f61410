//go:build !js

package routes

import (
	"fmt"
	"net/http"
	"time"

	"ironstep/assets"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/cups"
	"ironstep/server/internal/mappic"
	"ironstep/server/internal/pages"
	"ironstep/sim/rules"
)

func (s *Routes) handleCups(mux *http.ServeMux) {
	for route, handler := range map[string]http.HandlerFunc{
		"GET /api/cups":       api(s.cupList),
		"GET /api/cups/{id}":  api(s.cup),
		"POST /api/cups":      s.orderCup,
		"GET /cups":           s.html(pages.NoPage, s.cupsPage),
		"GET /c/{id}":         s.html(pages.NoCup, s.cupPage),
		"GET /c/{id}/{$}":     s.html(pages.NoCup, s.cupPage),
		"GET /c/{id}/map.png": s.html(pages.NoCup, s.cupPicture),
		"GET /c/{id}/{door}":  s.html(pages.NoCup, s.cupPage),
	} {
		mux.Handle(route, s.counted(s.held(handler)))
	}
}

func (s *Routes) cupList(r *http.Request) (ws.CupList, error) { return s.Cups.Listed(r.Context()) }

func (s *Routes) cup(r *http.Request) (ws.Cup, error) {
	return s.Cups.Cup(r.Context(), r.PathValue("id"))
}

func (s *Routes) orderCup(w http.ResponseWriter, r *http.Request) {
	var order cups.Order
	request, err := signedRequest(r)
	if err == nil {
		order, err = cups.ParseOrder(request)
	}
	switch {
	case err != nil:
		respond(w, ws.Cup{}, err)
	case order.Changes() && !s.Addresses.Organise(s.Proxies.Client(r), time.Now()):
		respond(w, ws.Cup{}, fmt.Errorf("%w have been changed from this address just now", cups.ErrLimit))
	case order.Verb == ws.CupsMine:
		list, err := s.Cups.Mine(r.Context(), s.hosts(r), order)
		respond(w, list, err)
	default:
		cup, err := s.Cups.Obey(r.Context(), s.hosts(r), order)
		respond(w, cup, err)
	}
}

func (s *Routes) cupsPage(page pages.Page) error {
	list, err := s.cupList(page.Request)
	if err == nil {
		page.Cups(list)
	}
	return err
}

// cupPage answers a link that goes on past the id with the game itself, which unfurls as the page does.
func (s *Routes) cupPage(page pages.Page) error {
	cup, err := s.cup(page.Request)
	switch {
	case err != nil:
	case s.Site != nil && page.Request.PathValue("door") != "":
		s.Site.ServePageWith(page.Writer, page.Request, page.CupTags(cup))
	default:
		page.Cup(cup)
	}
	return err
}

// cupPicture answers with a cup's first map, unless that is a random one.
func (s *Routes) cupPicture(page pages.Page) error {
	cup, err := s.cup(page.Request)
	if err != nil {
		return err
	}
	m, err := rules.ParseMap(assets.Map(cup.Maps[0]))
	if err != nil {
		return fmt.Errorf("a picture is %w", community.ErrNotFound)
	}
	return sendPicture(page.Writer, mappic.Terrain(m), nil)
}
