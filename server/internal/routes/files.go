//go:build !js

package routes

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"

	"ironstep/net/catalog"
	"ironstep/net/ws"
	"ironstep/server/internal/shared"
)

// Sharing is what the operator allows of shared files. The zero value allows them without a limit on their total.
type Sharing struct {
	Off      bool
	MaxBytes int64
}

func (s *Routes) files() shared.Files { return shared.Files{DB: s.DB, MaxBytes: s.Sharing.MaxBytes} }

// ifSharing turns a route off with sharing.
func (s *Routes) ifSharing(next http.HandlerFunc) http.HandlerFunc {
	if !s.Sharing.Off {
		return next
	}
	return func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "This server shares no files.", http.StatusForbidden)
	}
}

// share takes a file. A page of another site can post only a form's types without asking, so those are refused.
func (s *Routes) share(w http.ResponseWriter, r *http.Request) {
	addr := s.Proxies.Client(r)
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != ws.FileType {
		http.Error(w, "Send the file with Content-Type: "+ws.FileType, http.StatusUnsupportedMediaType)
		return
	}
	if !s.Addresses.Share(addr, time.Now()) {
		s.tooMany(w)
		return
	}
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, catalog.MaxFileBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		http.Error(w, fmt.Sprintf("The file is over the limit of %d KiB.", catalog.MaxFileBytes>>10), http.StatusRequestEntityTooLarge)
		return
	} else if err != nil {
		http.Error(w, "The file did not arrive whole.", http.StatusBadRequest)
		return
	}
	file, err := s.Hub.CheckFile(r.Context(), addr, data)
	if err != nil {
		http.Error(w, "The file cannot be played: "+err.Error(), http.StatusUnprocessableEntity)
		return
	}
	if !s.Addresses.Keep(addr, len(file.Text), time.Now()) {
		s.tooMany(w)
		return
	}
	id, err := s.files().Put(r.Context(), file, time.Now())
	if err != nil {
		s.refuseFile(w, err)
		return
	}
	link := ws.FileLink{Server: cmp.Or(s.PublicURL, s.Proxies.BaseURL(r)), ID: id}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_ = json.NewEncoder(w).Encode(ws.SharedFile{ID: id.String(), Kind: file.Kind, Name: file.Name, URL: link.String()}) // a client that leaves early is not a fault
}

func (s *Routes) refuseFile(w http.ResponseWriter, err error) {
	switch {
	case errors.Is(err, shared.ErrMissing):
		http.Error(w, err.Error(), http.StatusNotFound)
	case errors.Is(err, shared.ErrRemoved):
		http.Error(w, err.Error(), http.StatusGone)
	case errors.Is(err, shared.ErrFull):
		http.Error(w, err.Error(), http.StatusInsufficientStorage)
	default:
		s.Metrics.StoreErrors.Inc()
		http.Error(w, "The server cannot reach its database now.", http.StatusServiceUnavailable)
	}
}

func (s *Routes) sharedFile(w http.ResponseWriter, r *http.Request) {
	s.serveFile(w, r, func(id catalog.FileID) (string, error) { return s.files().Open(r.Context(), id, time.Now()) })
}

// roomFile counts no wrong guesses: only a member of the room is told the id.
func (s *Routes) roomFile(w http.ResponseWriter, r *http.Request, code string) {
	s.serveFile(w, r, func(id catalog.FileID) (string, error) {
		if text := s.Hub.File(code, id); text != "" {
			return text, nil
		}
		return "", shared.ErrMissing
	})
}

// serveFile answers with a player's text, in a way that no browser takes for a page.
func (s *Routes) serveFile(w http.ResponseWriter, r *http.Request, open func(catalog.FileID) (string, error)) {
	header := w.Header()
	header.Set("Cache-Control", "no-store") // so that a removed file is gone
	id, err := catalog.ParseFileID(r.PathValue("id"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	text, err := open(id)
	if err != nil {
		s.refuseFile(w, err)
		return
	}
	header.Set("Content-Type", "text/plain; charset=utf-8")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "default-src 'none'; sandbox")
	header.Set("Content-Disposition", `attachment; filename="`+id.String()+`.toml"`)
	http.ServeContent(&download{ResponseWriter: w, routes: s, request: r}, r, "", time.Time{}, strings.NewReader(text))
}
