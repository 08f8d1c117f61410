//go:build !js

// Package routes is the server's HTTP face. It may import net, web and the server's other packages.
package routes

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/cluster"
	"ironstep/server/internal/community"
	"ironstep/server/internal/cups"
	"ironstep/server/internal/database"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/metrics"
	"ironstep/server/internal/quick"
	"ironstep/server/internal/rooms"
	"ironstep/server/internal/store"
	"ironstep/web"
)

// Routes answers a server's requests.
type Routes struct {
	Site      *web.Site // nil in a server built without the web client
	Hub       *rooms.Hub
	Store     store.Archive
	DB        *database.DB
	Community *community.Community
	Quick     *quick.Queue
	Cups      *cups.Cups
	Cluster   *cluster.Cluster // nil in a single server
	Addresses *limits.Addresses
	Proxies   limits.Proxies
	Metrics   *metrics.Metrics

	Sharing Sharing

	// PublicURL, if set, is the base of shared links. LANURLs, if set, returns those on the LAN, the best first.
	PublicURL string
	LANURLs   func() []string
}

// Handler returns the handler of every route.
func (s *Routes) Handler() http.Handler {
	page, files := noSite, http.NotFound
	if s.Site != nil {
		page, files = s.Site.ServePage, s.Site.ServeFile
	}
	mux := http.NewServeMux()
	for _, path := range []string{"/{$}", "/index.html", "/r/{code}", "/r/{code}/{$}", "/w/{code}", "/w/{code}/{$}"} {
		mux.Handle("GET "+path, s.held(page))
	}
	mux.Handle("GET /", s.held(files))
	mux.Handle("GET /ws/{code}", s.counted(withCode(http.StatusBadRequest, s.socket)))
	mux.Handle("GET /ws/"+ws.QueueCode, s.counted(s.seek))
	mux.Handle("GET /api/queue", s.counted(s.held(api(s.crowd))))
	mux.Handle("GET /api/addresses", s.counted(s.held(s.addresses)))
	mux.Handle("GET /api/rooms", s.counted(s.held(s.list)))
	mux.Handle("GET /api/rooms/{code}/record", s.counted(s.held(withCode(http.StatusNotFound, s.lastRecord))))
	mux.Handle("GET /api/matches/{id}/record", s.counted(s.held(s.matchRecord)))
	s.handleCommunity(mux)
	mux.Handle("GET /f/{id}", s.held(page))
	mux.Handle("GET /f/{id}/{$}", s.held(page))
	mux.Handle("POST /api/files", s.counted(s.held(s.ifSharing(s.share))))
	mux.Handle("GET /api/files/{id}", s.counted(s.held(s.ifSharing(s.sharedFile))))
	mux.Handle("GET /api/rooms/{code}/files/{id}", s.counted(s.held(withCode(http.StatusNotFound, s.roomFile))))
	s.handlePages(mux)
	s.handleCups(mux)
	if s.Cluster != nil {
		nodes := s.Cluster.Handler(s.Hub)
		mux.Handle("GET "+cluster.Prefix, nodes)
		mux.Handle("POST "+cluster.Prefix, nodes)
	}
	mux.HandleFunc("GET /readyz", s.ready)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "ok") })
	return mux
}

func noSite(w http.ResponseWriter, _ *http.Request) {
	http.Error(w, web.ErrNotBundled.Error(), http.StatusServiceUnavailable)
}

// counted holds a route to its address's rate of requests.
func (s *Routes) counted(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.Addresses.Request(s.Proxies.Client(r), time.Now()) {
			next(w, r)
		} else {
			s.tooMany(w)
		}
	}
}

// held counts a response against its address for as long as it is being sent.
func (s *Routes) held(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		addr := s.Proxies.Client(r)
		if !s.Addresses.Take(addr, limits.Responses, time.Now()) {
			s.tooMany(w)
			return
		}
		defer func() { s.Addresses.Release(addr, limits.Responses, time.Now()) }()
		next(w, r)
	}
}

func (s *Routes) tooMany(w http.ResponseWriter) {
	s.Metrics.Refusals.WithLabelValues(metrics.TooManyRequests).Inc()
	w.Header().Set("Retry-After", "3")
	http.Error(w, "Too many requests from your address.", http.StatusTooManyRequests)
}

// withCode gives a route its room's code, or answers with a status if there is none.
func withCode(status int, next func(http.ResponseWriter, *http.Request, string)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if code, err := wire.ParseRoomCode(r.PathValue("code")); err != nil {
			http.Error(w, err.Error(), status)
		} else {
			next(w, r, code)
		}
	}
}

func (s *Routes) socket(w http.ResponseWriter, r *http.Request, code string) {
	s.Hub.Serve(w, r, rooms.Visit{
		Link: ws.Link{Server: s.Proxies.BaseURL(r), Code: code}, Hosts: s.hosts(r), Addr: s.Proxies.Client(r),
		Plain: !r.URL.Query().Has(ws.ExtensionsQuery),
	})
}

func (s *Routes) seek(w http.ResponseWriter, r *http.Request) {
	s.Hub.ServeCaller(w, r, s.Proxies.BaseURL(r), s.hosts(r), s.Proxies.Client(r), s.Quick.Serve)
}

func (s *Routes) crowd(r *http.Request) (ws.Crowd, error) { return s.Quick.Crowd(r.Context()) }

func (s *Routes) list(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(ws.RoomList{Rooms: s.Hub.List()}) // a client that leaves early is not a fault
}

func (s *Routes) ready(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if err := s.Hub.Ready(); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	_, _ = fmt.Fprintln(w, "ok")
}
