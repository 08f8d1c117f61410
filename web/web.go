// Package web serves the browser client: the page, its loader, and the wasm that was bundled before
// the server was compiled. It imports nothing of ours.
package web

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

//go:embed dist
var dist embed.FS

// ErrNotBundled means that the program was compiled with no web client.
var ErrNotBundled = errors.New("this server was built without the web client; `make run` or `make build` includes it")

// securityPolicy keeps the page to its own origin. The engine's audio worklet loads from a blob: URL,
// and the game's cursors are data: URLs.
const securityPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' blob:; worker-src 'self' blob:; " +
	"img-src 'self' data: blob:; object-src 'none'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'"

// Site is one release of the browser client.
type Site struct {
	page    []byte
	entries map[string]*entry
}

// entry is a file of the bundle.
type entry struct {
	content  *io.SectionReader
	checksum uint32
	// unpacked inflates a gzipped file once, for the rare client that cannot.
	unpacked func() ([]byte, error)
}

func newEntry(content *io.SectionReader, checksum uint32) *entry {
	return &entry{content: content, checksum: checksum, unpacked: sync.OnceValues(func() ([]byte, error) {
		plain, err := gzip.NewReader(io.NewSectionReader(content, 0, content.Size()))
		if err != nil {
			return nil, err
		}
		return io.ReadAll(plain)
	})}
}

// Embedded returns the site that was compiled into the program, or ErrNotBundled.
func Embedded() (*Site, error) {
	file, err := dist.Open("dist/site.zip")
	if err != nil {
		return nil, ErrNotBundled
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return open(file.(io.ReaderAt), info.Size())
}

// open reads a bundle's index. The files stay where they are.
func open(bundle io.ReaderAt, size int64) (*Site, error) {
	archive, err := zip.NewReader(bundle, size)
	if err != nil {
		return nil, fmt.Errorf("reading the web client: %w", err)
	}
	page, err := fs.ReadFile(archive, "index.html")
	if err != nil {
		return nil, fmt.Errorf("reading the web client: %w", err)
	}
	site := &Site{
		// The same page answers under /r/, /w/ and /m/.
		page:    bytes.Replace(page, []byte(`<base href="./">`), []byte(`<base href="/">`), 1),
		entries: map[string]*entry{},
	}
	for _, f := range archive.File {
		offset, err := f.DataOffset()
		if err != nil {
			return nil, fmt.Errorf("reading the web client: %w", err)
		}
		site.entries[f.Name] = newEntry(io.NewSectionReader(bundle, offset, int64(f.CompressedSize64)), f.CRC32)
	}
	return site, nil
}

// ServePage answers with the game's page, whatever the path.
func (s *Site) ServePage(w http.ResponseWriter, r *http.Request) { s.ServePageWith(w, r, "") }

// ServePageWith is ServePage with some HTML at the end of the page's head.
func (s *Site) ServePageWith(w http.ResponseWriter, r *http.Request, head string) {
	setHeaders(w, "index.html")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(bytes.Replace(s.page, []byte("</head>"), []byte(head+"</head>"), 1)))
}

// ServeFile answers with the file at the request's path, packed in the best way that the client accepts.
func (s *Site) ServeFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	entry, encoding := s.entries[name], ""
	switch {
	case s.entries[name+".br"] != nil && accepts(r, "br"):
		entry, encoding = s.entries[name+".br"], "br"
	case s.entries[name+".gz"] != nil:
		entry, encoding = s.entries[name+".gz"], "gzip"
	case entry == nil:
		http.NotFound(w, r)
		return
	}
	body := io.NewSectionReader(entry.content, 0, entry.content.Size())
	if encoding == "gzip" && !accepts(r, "gzip") {
		plain, err := entry.unpacked()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		body, encoding = io.NewSectionReader(bytes.NewReader(plain), 0, int64(len(plain))), ""
	}
	setHeaders(w, name)
	w.Header().Set("ETag", fmt.Sprintf(`"%08x%s"`, entry.checksum, encoding))
	if encoding != "" {
		w.Header().Set("Content-Encoding", encoding)
		w.Header().Set("Content-Length", strconv.FormatInt(body.Size(), 10)) // which ServeContent then leaves out
	}
	http.ServeContent(w, r, "", time.Time{}, body)
}

func setHeaders(w http.ResponseWriter, name string) {
	h := w.Header()
	if kind := mime.TypeByExtension(path.Ext(name)); kind != "" {
		h.Set("Content-Type", kind)
	}
	h.Set("Content-Security-Policy", securityPolicy)
	h.Set("Referrer-Policy", "no-referrer") // a private room's link is its key
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-cache")
	if strings.HasPrefix(name, "files/") {
		h.Set("Cache-Control", "public, max-age=31536000, immutable")
		h.Set("Vary", "Accept-Encoding")
	}
}

func accepts(r *http.Request, encoding string) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, _ := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if strings.EqualFold(name, encoding) {
			return weight == "" || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
