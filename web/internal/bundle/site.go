package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/andybalholm/brotli"
)

const wasmName = "ironstep.wasm"

// site is what the page and the service worker are told about a release.
type site struct {
	Release   string            `json:"release"` // a hash of all the files
	Static    bool              `json:"static"`
	Files     map[string]string `json:"files"` // a file's plain name to its address
	Eager     []string          `json:"eager"` // the files needed to start
	WasmBytes int               `json:"wasmBytes"`

	brotli  int
	entries map[string][]byte
}

// pack returns a zip file of the page, the program's files, and those that the game fetches lazily.
// What the page names goes under files/ with a hash of its content, where it can be cached for ever.
func (s *site) pack(page string, program, lazy []string) ([]byte, error) {
	s.Files, s.entries = map[string]string{}, map[string][]byte{}
	eager := slices.Clone(program)
	for _, name := range []string{"loader.js", "page.css", "icon.svg"} {
		eager = append(eager, filepath.Join(page, name))
	}
	for _, path := range eager {
		s.Eager = append(s.Eager, filepath.Base(path))
	}
	for _, path := range slices.Concat(eager, lazy) {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		s.addFile(filepath.Base(path), data)
	}
	if err := s.addIcons(page); err != nil {
		return nil, err
	}
	s.Release = digest([]byte(strings.Join(slices.Sorted(maps.Values(s.Files)), " ")))
	for _, name := range []string{"index.html", "manifest.json", "worker.js"} {
		if err := s.addTemplate(page, name); err != nil {
			return nil, err
		}
	}
	return s.zip()
}

func (s *site) addIcons(page string) error {
	svg, err := os.ReadFile(filepath.Join(page, "icon.svg"))
	if err != nil {
		return err
	}
	for _, side := range []int{192, 512} {
		icon, err := appIcon(svg, side)
		if err != nil {
			return err
		}
		s.addFile(fmt.Sprintf("icon-%d.png", side), icon)
	}
	return nil
}

func (s *site) addFile(name string, data []byte) {
	ext := filepath.Ext(name)
	address := "files/" + strings.TrimSuffix(name, ext) + "." + digest(data) + ext
	if name == wasmName {
		s.WasmBytes = len(data)
	}
	switch {
	case s.Static && name == wasmName:
		address += ".gzip" // not .gz, which some hosts unpack on the way and others do not
		s.entries[address] = s.gzip(data)
	case s.Static || ext == ".png":
		s.entries[address] = data
	default:
		s.entries[address+".gz"] = s.gzip(data)
		if s.brotli > 0 {
			s.entries[address+".br"] = compress(data, func(w io.Writer) io.WriteCloser {
				return brotli.NewWriterOptions(w, brotli.WriterOptions{Quality: s.brotli, LGWin: 24})
			})
		}
	}
	s.Files[name] = address
}

func (s *site) addTemplate(page, name string) error {
	asJSON := func(s *site) (string, error) {
		text, err := json.Marshal(s)
		return string(text), err
	}
	t, err := template.New(name).Funcs(template.FuncMap{"json": asJSON}).ParseFiles(filepath.Join(page, name))
	if err != nil {
		return err
	}
	var text bytes.Buffer
	err = t.Execute(&text, s)
	s.entries[name] = text.Bytes()
	return err
}

// zip stores the entries unpacked, so that the server can send them straight from its own image.
func (s *site) zip() ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	fixed := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) // the same inputs give the same bytes
	for _, name := range slices.Sorted(maps.Keys(s.entries)) {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, Modified: fixed})
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(s.entries[name]); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}

func (s *site) gzip(data []byte) []byte {
	level := gzip.BestSpeed
	if s.brotli > 0 || s.Static {
		level = gzip.BestCompression
	}
	return compress(data, func(w io.Writer) io.WriteCloser {
		packer, _ := gzip.NewWriterLevel(w, level) // fails only on a level that does not exist
		return packer
	})
}

func compress(data []byte, packer func(io.Writer) io.WriteCloser) []byte {
	var packed bytes.Buffer
	w := packer(&packed)
	_, _ = w.Write(data) // a Buffer takes everything
	_ = w.Close()
	return packed.Bytes()
}

func digest(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }
