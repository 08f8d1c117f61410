//go:build !js

package e2e

import (
	"bytes"
	_ "embed" // for the script
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

//go:embed lan.js
var lanScript string

// LAN is all of the network that a NativeBrowser has: a web proxy on loopback, which gives servers names
// such as den.test and refuses every other host. A page under such a name is not a secure context, as
// on a real LAN. Each page also gets a script that answers queries, so the browser needs no driver.
type LAN map[string]*Server

// lanProxy is a LAN as one browser has it.
type lanProxy struct {
	hosts   LAN
	address string
	// A query is an id, a line end and its text; an answer has the same id. A page that is going away may
	// take a query and never answer.
	queries, answers chan string
	lastID           int
	refused          atomic.Int64 // requests that found their server down
}

func (hosts LAN) open(t testing.TB) *lanProxy {
	p := &lanProxy{hosts: hosts, queries: make(chan string), answers: make(chan string, 1)}
	front := httptest.NewServer(p)
	t.Cleanup(func() {
		front.CloseClientConnections()
		front.Close()
	})
	p.address = front.Listener.Addr().String()
	return p
}

func (p *lanProxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	server := p.hosts[strings.TrimSuffix(r.Host, ":80")]
	switch {
	case server == nil:
		http.Error(w, "This network has no such host.", http.StatusForbidden)
	case r.Method == http.MethodConnect:
		p.tunnel(w, server)
	case r.URL.Path == "/e2e/lan.js":
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, lanScript) // a browser that has gone is not a fault
	case r.URL.Path == "/e2e/next":
		p.exchange(w, r)
	default:
		(&httputil.ReverseProxy{
			Rewrite:        func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", server.address() },
			ModifyResponse: addScript, ErrorLog: log.New(io.Discard, "", 0),
			ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { p.refuse(w) },
		}).ServeHTTP(w, r)
	}
}

func (p *lanProxy) refuse(w http.ResponseWriter) {
	p.refused.Add(1)
	w.WriteHeader(http.StatusBadGateway)
}

func addScript(response *http.Response) error {
	if response.Request.Method != http.MethodGet || !strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return nil
	}
	page, err := io.ReadAll(response.Body)
	page, body := bytes.Replace(page, []byte("</head>"), []byte(`<script src="/e2e/lan.js"></script></head>`), 1), response.Body
	response.Body = io.NopCloser(bytes.NewReader(page))
	response.Header.Set("Content-Length", strconv.Itoa(len(page)))
	return errors.Join(err, body.Close())
}

// tunnel carries Firefox's WebSocket. WebKit asks for a ws: URL as it does for a page.
func (p *lanProxy) tunnel(w http.ResponseWriter, server *Server) {
	far, err := net.Dial("tcp", server.address())
	if err != nil {
		p.refuse(w)
		return
	}
	near, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		_ = far.Close()
		return
	}
	_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n") // a failure ends the splice
	splice(near, far, 0)
}

// exchange takes a page's last answer, and gives it the next query.
func (p *lanProxy) exchange(w http.ResponseWriter, r *http.Request) {
	if answer, err := io.ReadAll(r.Body); err == nil && len(answer) > 0 {
		select {
		case p.answers <- string(answer):
		case <-r.Context().Done():
		}
	}
	select {
	case query := <-p.queries:
		_, _ = io.WriteString(w, query) // ask tries again
	case <-r.Context().Done():
	}
}

func (p *lanProxy) ask(query string) (string, error) {
	p.lastID++
	id, deadline := fmt.Sprintln(p.lastID), time.After(patience)
	for {
		// A page comes for a query only once it has answered the last, or is new.
		select {
		case p.queries <- id + query:
		case answer := <-p.answers:
			if text, ok := strings.CutPrefix(answer, id); ok {
				return text, nil
			}
		case <-deadline:
			return "", errors.New("no page answers")
		}
	}
}
