//go:build !js

package e2e_test

import (
	"bytes"
	"regexp"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/net/ws"
)

func TestTheServedWasmLinksNoHTTPClient(t *testing.T) {
	server := e2e.StartServer(t)
	page, err := ws.Fetch(server.URL + "/w/ROOM")
	check(t, err)
	wasm, err := ws.Fetch(server.URL + "/" + string(regexp.MustCompile(`files/ironstep\.\w+\.wasm`).Find(page)))
	if check(t, err); !bytes.Contains(wasm, []byte("ironstep/net/ws.Dial")) {
		t.Fatal("the download does not name the functions that it links")
	}
	if bytes.Contains(wasm, []byte("net/http.(*Client).do")) {
		t.Error("the wasm links net/http's client, which is a megabyte more to download")
	}
}
