//go:build !js

package cluster

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"io"
	"net/http"

	"ironstep/server/internal/rooms"
	"ironstep/server/internal/store"
)

// Prefix starts the path of every route that is for other nodes alone.
const Prefix = "/cluster/"

// Handler returns those routes, which lead to the hub whose Config has c.
func (c *Cluster) Handler(hub *rooms.Hub) http.Handler {
	c.CountSockets(hub.Sockets)
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+socketPath, c.signed(func(w http.ResponseWriter, r *http.Request, claim []byte) {
		var v rooms.Visit
		if err := json.Unmarshal(claim, &v); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		v.Passed = true
		hub.Serve(w, r, v)
	}))
	mux.HandleFunc("POST "+queryPath, c.signed(answer(func(ctx context.Context, q *rooms.Query) (rooms.Reply, error) {
		return hub.Answer(ctx, *q), nil
	})))
	mux.HandleFunc("POST "+batchPath, c.signed(answer(c.Deliver)))
	hear := c.signed(answer(func(_ context.Context, from *store.Member) (standing, error) {
		return standing{new(c.Hear(*from))}, nil
	}))
	mux.HandleFunc("POST "+pleaPath, func(w http.ResponseWriter, r *http.Request) {
		if c.Secret() != nil {
			hear(w, r)
		} else { // a node that has yet to reach the database has not begun to count anyone's silence
			send(w, standing{new(false)})
		}
	})
	return mux
}

type signedHandler func(w http.ResponseWriter, r *http.Request, claim []byte)

func (c *Cluster) signed(next signedHandler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if claim, ok := proven(c.Secret(), c.url+r.URL.Path, r.Header.Get(proofHeader)); ok {
			next(w, r, claim)
		} else {
			http.Error(w, "This route is for the server's other nodes.", http.StatusForbidden)
		}
	}
}

// answer is the other end of call.
func answer[Request, Answer any](f func(context.Context, *Request) (Answer, error)) signedHandler {
	return func(w http.ResponseWriter, r *http.Request, claim []byte) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
		request, sum := new(Request), sha256.Sum256(body)
		if err != nil || !bytes.Equal(sum[:], claim) || json.Unmarshal(body, request) != nil {
			http.Error(w, "The body is not the one that was signed.", http.StatusBadRequest)
		} else if result, err := f(r.Context(), request); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		} else {
			send(w, result)
		}
	}
}

func send[Answer any](w http.ResponseWriter, result Answer) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(result) // a node that has given up asks again
}
