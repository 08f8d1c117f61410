package main

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
)

// packed bundles the real page with a made-up program, and returns a way to read the result.
func packed(t *testing.T, s *site, program string) (read func(name string) string) {
	dir := t.TempDir()
	paths := []string{filepath.Join(dir, wasmName), filepath.Join(dir, "wasm_exec.js")}
	for _, path := range paths {
		if err := os.WriteFile(path, []byte(program), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	data, err := s.pack("../../page", paths, nil)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return func(name string) string {
		text, err := fs.ReadFile(archive, name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
}

func TestANewProgramHasANewAddress(t *testing.T) {
	first, second := site{brotli: 1}, site{brotli: 1}
	packed(t, &first, "one")
	read := packed(t, &second, "two")
	wasm := second.Files[wasmName]
	if wasm == first.Files[wasmName] || second.Release == first.Release || second.Files["page.css"] != first.Files["page.css"] {
		t.Errorf("the releases are %v and %v", first.Files, second.Files)
	}
	if !strings.Contains(read("index.html"), wasm) || !strings.Contains(read("worker.js"), second.Release) {
		t.Error("the page or its worker does not name the release")
	}
	if text, err := io.ReadAll(brotli.NewReader(strings.NewReader(read(wasm + ".br")))); string(text) != "two" {
		t.Errorf("the wasm unpacks to %q, %v", text, err)
	}
}

func TestTheStaticBuildHasEveryFileThatItNames(t *testing.T) {
	s := site{Static: true}
	read := packed(t, &s, "program")
	for _, address := range s.Files {
		if read(address) == "" || strings.HasPrefix(address, "/") {
			t.Errorf("%s would not load from a subfolder", address)
		}
	}
}
