//go:build !js

package routes

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/cups"
)

const maxRequestBytes = 4 << 10

// errQuery is matched by the error for a parameter that makes no sense.
var errQuery = errors.New("bad request")

func (s *Routes) handleCommunity(mux *http.ServeMux) {
	for route, handler := range map[string]http.HandlerFunc{
		"GET /api/matches":       api(s.matches),
		"GET /api/matches/{id}":  api(s.match),
		"GET /api/ladder":        api(s.ladder),
		"GET /api/players/{who}": api(s.player),
		"GET /api/front":         api(s.front),
		"GET /api/challenge":     api(s.challenge),
		"POST /api/me":           api(s.me),
	} {
		mux.Handle(route, s.counted(s.held(handler)))
	}
}

// api answers with what a function returns, as JSON.
func api[Body any](answer func(*http.Request) (Body, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := answer(r)
		respond(w, body, err)
	}
}

func respond[Body any](w http.ResponseWriter, body Body, err error) {
	w.Header().Set("Cache-Control", "no-store")
	switch status := statusOf(err); status {
	case http.StatusOK:
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		_ = json.NewEncoder(w).Encode(body) // a client that leaves early is not a fault
	case http.StatusServiceUnavailable:
		unavailable(w)
	default:
		http.Error(w, err.Error(), status)
	}
}

func unavailable(w http.ResponseWriter) {
	http.Error(w, "The server's database is not answering. Try again soon.", http.StatusServiceUnavailable)
}

func statusOf(err error) int {
	switch {
	case err == nil:
		return http.StatusOK
	case errors.Is(err, community.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, errQuery), errors.Is(err, community.ErrCursor), errors.Is(err, community.ErrRequest):
		return http.StatusBadRequest
	case errors.Is(err, community.ErrUnproven), errors.Is(err, community.ErrBanned), errors.Is(err, cups.ErrNotAllowed):
		return http.StatusForbidden
	case errors.Is(err, cups.ErrClosed):
		return ws.StatusCupClosed
	case errors.Is(err, cups.ErrInvitation):
		return ws.StatusCupInvitation
	case errors.Is(err, cups.ErrLimit):
		return ws.StatusCupLimit
	}
	return http.StatusServiceUnavailable
}

// hosts returns the names that a signature in a request may give for this server: that of --public-url or else
// the request's, and the address that the request has arrived at.
func (s *Routes) hosts(r *http.Request) (hosts community.Hosts) {
	if public, err := url.Parse(s.PublicURL); err == nil && public.Host != "" {
		hosts.Own = append(hosts.Own, strings.ToLower(public.Hostname()))
	} else {
		hosts.Asked = strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	}
	if local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok {
		if hosts.Own = append(hosts.Own, local.IP.String()); local.IP.IsLoopback() {
			hosts.Own = append(hosts.Own, "localhost")
		}
	}
	return hosts
}

func (s *Routes) matches(r *http.Request) (ws.MatchList, error) {
	return s.Community.Matches(r.Context(), r.FormValue("player"), r.FormValue("before"))
}

// matchID returns the id in a request's path, once a match that has just ended is among the finished.
func (s *Routes) matchID(r *http.Request) (uint64, error) {
	id, err := record.ParseID(r.PathValue("id"))
	if err != nil {
		return 0, fmt.Errorf("%w: %w", community.ErrNotFound, err)
	}
	s.Hub.AwaitMatch(id)
	return id, nil
}

func (s *Routes) match(r *http.Request) (ws.Match, error) {
	id, err := s.matchID(r)
	if err != nil {
		return ws.Match{}, err
	}
	return s.Community.Match(r.Context(), id)
}

func ladderQuery(r *http.Request) (queue wire.Queue, page int, err error) {
	queue = cmp.Or(wire.Queue(strings.ToLower(strings.TrimSpace(r.FormValue("queue")))), wire.Queue1v1)
	if queue.TeamSize() == 0 {
		return "", 0, fmt.Errorf("%w: queue must be %s or %s", errQuery, wire.Queue1v1, wire.Queue2v2)
	}
	if page, err = strconv.Atoi(cmp.Or(r.FormValue("page"), "1")); err != nil || page < 1 || page > community.LadderPages {
		return "", 0, fmt.Errorf("%w: page must be from 1 to %d", errQuery, community.LadderPages)
	}
	return queue, page, nil
}

func (s *Routes) ladder(r *http.Request) (ws.Ladder, error) {
	queue, page, err := ladderQuery(r)
	if err != nil {
		return ws.Ladder{}, err
	}
	return s.Community.Ladder(r.Context(), queue, page)
}

func (s *Routes) player(r *http.Request) (ws.Player, error) {
	return s.Community.Player(r.Context(), r.PathValue("who"))
}

func (s *Routes) front(r *http.Request) (ws.Front, error) {
	return s.Community.Front(r.Context(), s.Hub.Live()), nil
}

func (s *Routes) challenge(r *http.Request) (ws.Challenge, error) {
	challenge, err := s.Community.Challenge(r.Context())
	return ws.Challenge{Challenge: challenge}, err
}

func (s *Routes) me(r *http.Request) (ws.Self, error) {
	request, err := signedRequest(r)
	if err != nil {
		return ws.Self{}, err
	}
	return s.Community.Serve(r.Context(), s.hosts(r), request)
}

// signedRequest reads a request's body, and leaves its signature to be checked.
func signedRequest(r *http.Request) (*ws.Request, error) {
	request := new(ws.Request)
	if err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxRequestBytes)).Decode(request); err != nil {
		return nil, fmt.Errorf("%w: the body must be JSON of at most %d KiB: %w", errQuery, maxRequestBytes>>10, err)
	}
	return request, nil
}
