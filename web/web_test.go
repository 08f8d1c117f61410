package web

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
)

func sampleSite(t *testing.T) (site *Site, gzipped string) {
	var packed, bundle bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte("plain"))
	_ = packer.Close()
	archive := zip.NewWriter(&bundle)
	for name, text := range map[string]string{
		"index.html": `<base href="./">`, "worker.js": "worker",
		"files/game.1.wasm.gz": packed.String(), "files/game.1.wasm.br": "brotli", "files/quick.2.js.gz": packed.String(),
	} {
		entry, _ := archive.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = entry.Write([]byte(text))
	}
	_ = archive.Close()
	site, err := open(bytes.NewReader(bundle.Bytes()), int64(bundle.Len()))
	if err != nil {
		t.Fatal(err)
	}
	return site, packed.String()
}

func get(handler http.HandlerFunc, path, accept string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", accept)
	handler(response, request)
	return response
}

func TestAFileComesPackedAsTheClientCanTakeIt(t *testing.T) {
	site, gzipped := sampleSite(t)
	for _, c := range []struct{ path, accept, encoding, body string }{
		{"/files/game.1.wasm", "gzip, deflate, br, zstd", "br", "brotli"},
		{"/files/game.1.wasm", "br;q=0, GZIP; q=0.5", "gzip", gzipped},
		{"/files/game.1.wasm", "", "", "plain"},
		{"/files/quick.2.js", "gzip, br", "gzip", gzipped},
	} {
		r := get(site.ServeFile, c.path, c.accept)
		if h := r.Header(); r.Body.String() != c.body || h.Get("Content-Encoding") != c.encoding ||
			!strings.Contains(h.Get("Cache-Control"), "immutable") || h.Get("Vary") != "Accept-Encoding" {
			t.Errorf("%s accepting %q: %q with %v", c.path, c.accept, r.Body, h)
		}
	}
	if kind := get(site.ServeFile, "/files/game.1.wasm", "").Header().Get("Content-Type"); kind != "application/wasm" {
		t.Errorf("the wasm is %s", kind)
	}
	if r := get(site.ServeFile, "/files/game.0.wasm", "gzip"); r.Code != http.StatusNotFound || r.Header().Get("Cache-Control") != "" {
		t.Errorf("an earlier release's file: %d with %v", r.Code, r.Header())
	}
}

func TestWhatHasNoHashInItsNameIsNeverCached(t *testing.T) {
	site, _ := sampleSite(t)
	for want, r := range map[string]*httptest.ResponseRecorder{
		`<base href="/">`: get(site.ServePage, "/r/CODE", ""),
		"worker":          get(site.ServeFile, "/worker.js", "gzip"),
	} {
		if h := r.Header(); r.Body.String() != want || h.Get("Cache-Control") != "no-cache" ||
			!strings.Contains(h.Get("Content-Security-Policy"), "default-src 'self'") {
			t.Errorf("got %q with %v", r.Body, h)
		}
	}
}

func TestADownloadCanGoOnFromTheMiddle(t *testing.T) {
	site, _ := sampleSite(t)
	for _, accept := range []string{"br", "gzip", ""} {
		whole := get(site.ServeFile, "/files/game.1.wasm", accept)
		request, rest := httptest.NewRequest(http.MethodGet, "/files/game.1.wasm", nil), httptest.NewRecorder()
		request.Header = http.Header{"Accept-Encoding": {accept}, "Range": {"bytes=2-"}, "If-Range": {whole.Header().Get("ETag")}}
		site.ServeFile(rest, request)
		if h := rest.Header(); rest.Code != http.StatusPartialContent || rest.Body.String() != whole.Body.String()[2:] ||
			h.Get("Content-Encoding") != accept || h.Get("Content-Length") != strconv.Itoa(rest.Body.Len()) {
			t.Errorf("accepting %q: %d, %q with %v", accept, rest.Code, rest.Body, h)
		}
	}
}
