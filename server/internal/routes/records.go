//go:build !js

package routes

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"ironstep/net/record"
	"ironstep/server/internal/store"
)

func (s *Routes) lastRecord(w http.ResponseWriter, r *http.Request, code string) {
	addr := s.Proxies.Client(r)
	if !s.Addresses.MayGuess(addr, time.Now()) {
		s.tooMany(w)
		return
	}
	w.Header().Set("Cache-Control", "no-store") // a rematch replaces it
	open := s.Hub.Await(code)
	file, err := s.Store.Last(r.Context(), code)
	if errors.Is(err, store.ErrUnavailable) {
		unavailable(w)
		return
	} else if err != nil {
		if !open { // waiting for a match to end is no guess
			s.Addresses.Missed(addr, time.Now())
		}
		http.Error(w, "Room "+code+" has no finished match on this server.", http.StatusNotFound)
		return
	}
	s.send(w, r, file, code)
}

// matchRecord counts no wrong guesses, as there are too many ids to guess one.
func (s *Routes) matchRecord(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	id, err := s.matchID(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	file, err := s.Store.Match(r.Context(), id)
	if errors.Is(err, store.ErrUnavailable) {
		unavailable(w)
		return
	} else if err != nil {
		http.Error(w, "This server has no finished match "+record.FormatID(id)+".", http.StatusNotFound)
		return
	}
	s.send(w, r, file, record.FormatID(id))
}

// send answers with a record, or the range of it that is asked for, and closes it.
func (s *Routes) send(w http.ResponseWriter, r *http.Request, file *store.Record, name string) {
	defer func() { _ = file.Close() }() // it was only read
	id, header := record.FormatID(file.ID), w.Header()
	header.Set("Content-Type", "application/octet-stream")
	header.Set("Content-Disposition", `attachment; filename="`+name+`.ironstep"`)
	header.Set("Content-Location", "/api/matches/"+id+"/record")
	header.Set("ETag", fmt.Sprintf(`"%s-%d"`, id, file.Size()))
	http.ServeContent(&download{ResponseWriter: w, routes: s, request: r}, r, "", time.Time{}, file)
}

// download holds a response to its address's rate of downloads, once its length is known.
type download struct {
	http.ResponseWriter
	routes  *Routes
	request *http.Request
	refused bool
}

func (d *download) WriteHeader(status int) {
	size, _ := strconv.ParseInt(d.Header().Get("Content-Length"), 10, 64) // an error's answer has none
	if d.request.Method == http.MethodHead || d.routes.Addresses.Download(d.routes.Proxies.Client(d.request), size, time.Now()) {
		d.ResponseWriter.WriteHeader(status)
		return
	}
	d.refused = true
	clear(d.Header())
	d.routes.tooMany(d.ResponseWriter)
}

func (d *download) Write(p []byte) (int, error) {
	if d.refused {
		return 0, http.ErrBodyNotAllowed
	}
	return d.ResponseWriter.Write(p)
}
