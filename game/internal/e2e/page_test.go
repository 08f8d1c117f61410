package e2e_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"ironstep/game/internal/e2e"
)

const loaderMessage = `document.getElementById("message").textContent`

func TestThePageExplainsAMissingWebGL2(t *testing.T) {
	b := e2e.OpenBrowser(t, "old", e2e.StartServer(t).URL, e2e.Window{Flags: []string{"disable-webgl2"}})
	b.AwaitScreen("error")
	if message := e2e.Eval[string](b, loaderMessage); !strings.Contains(message, "needs WebGL2") {
		t.Errorf("the page says %q", message)
	}
	b.Screenshot("message")
}

// The static build is served from a subfolder, by a host that stalls half way through the wasm.
func TestTheStaticBuildShowsProgressAndThenPlaysOffline(t *testing.T) {
	e2e.Need(t, "chromium", "chromium")
	bundle := e2e.StaticBundle(t)
	files, err := zip.NewReader(bytes.NewReader(bundle), int64(len(bundle)))
	check(t, err)
	stalled := make(chan struct{})
	host := httptest.NewServer(http.StripPrefix("/games/ironstep/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, err := fs.ReadFile(files, r.URL.Path)
		if err != nil || !strings.Contains(r.URL.Path, ".wasm") {
			http.FileServerFS(files).ServeHTTP(w, r)
			return
		}
		_, _ = w.Write(data[:len(data)/2])
		select {
		case <-stalled:
			_, _ = w.Write(data[len(data)/2:])
		case <-r.Context().Done():
		}
	})))
	t.Cleanup(host.Close)

	page := host.URL + "/games/ironstep/"
	b := e2e.OpenBrowser(t, "visitor", page, e2e.Window{Width: 480, Height: 320})
	e2e.Await(t, "some progress", func() bool { return e2e.Eval[float64](b, `document.getElementById("progress").value`) > 0.2 })
	if s, message := b.Status(), e2e.Eval[string](b, loaderMessage); s != (e2e.Status{Screen: "loading"}) || !strings.HasSuffix(message, "%") {
		t.Errorf("half way the status is %+v, and the page says %q", s, message)
	}
	b.Screenshot("loading")
	close(stalled)
	b.AwaitScreen("title")
	e2e.Eval[bool](b, `navigator.serviceWorker.ready.then(() => true)`)

	host.Close()
	b.Visit(page + "?play=skirmish")
	b.AwaitStatus("a skirmish", func(s e2e.Status) bool { return s.Screen == "match" && s.Tick > 0 })
}
