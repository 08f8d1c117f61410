//go:build !js

package e2e

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"ironstep/net/wire"
)

// Proxy stands between clients and a Server, where it can cut sockets and tamper with turns.
type Proxy struct {
	URL string // to use in place of the server's

	server string
	tamper atomic.Pointer[func(*wire.Turn)]

	mu    sync.Mutex
	epoch context.Context // ends with the present sockets
	cut   context.CancelFunc
}

// StartProxy starts a proxy on loopback.
func StartProxy(t testing.TB, server *Server) *Proxy {
	target, err := url.Parse(server.URL)
	must(t, err)
	p := &Proxy{server: server.URL}
	p.epoch, p.cut = context.WithCancel(context.Background())
	pages := httputil.NewSingleHostReverseProxy(target)
	pages.ErrorLog = log.New(io.Discard, "", 0) // the server may be down on purpose
	mux := http.NewServeMux()
	mux.Handle("/", pages)
	mux.HandleFunc("/ws/", p.relay)
	front := httptest.NewServer(mux)
	t.Cleanup(func() {
		p.Cut()
		front.Close()
	})
	p.URL = front.URL
	return p
}

// Cut drops every socket with no goodbye. New ones are let through.
func (p *Proxy) Cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cut()
	p.epoch, p.cut = context.WithCancel(context.Background())
}

// Tamper changes the next turn that passes. The client that plays it has a world unlike the host's.
func (p *Proxy) Tamper(change func(*wire.Turn)) { p.tamper.Store(&change) }

func (p *Proxy) relay(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	ctx, end := context.WithCancel(p.epoch)
	p.mu.Unlock()
	defer end()
	server, _, err := websocket.Dial(ctx, p.server+r.URL.Path, nil)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer func() { _ = server.CloseNow() }()
	client, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = client.CloseNow() }()
	go func() {
		defer end()
		p.pipe(ctx, client, server)
	}()
	p.pipe(ctx, server, client)
}

func (p *Proxy) pipe(ctx context.Context, from, to *websocket.Conn) {
	for {
		kind, data, err := from.Read(ctx)
		if err != nil {
			return
		}
		message, _ := wire.Decode(data)
		if turn, ok := message.(*wire.Turn); ok {
			if change := p.tamper.Swap(nil); change != nil {
				(*change)(turn)
				data = wire.Encode(turn)
			}
		}
		if to.Write(ctx, kind, data) != nil {
			return
		}
	}
}
