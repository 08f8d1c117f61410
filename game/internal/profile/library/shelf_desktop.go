//go:build !js

package library

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// OpenStore returns the store in the folder "records" of the client's data folder, which need not exist.
func OpenStore(dataDir string) *Store {
	return &Store{shelf: folder(filepath.Join(dataDir, "records"))}
}

type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), filepath.Base(name)) }

func (f folder) names() ([]string, error) {
	entries, err := os.ReadDir(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names, err
}

func (f folder) read(name string) ([]byte, error) { return os.ReadFile(f.path(name)) }

// write puts every file's draft safely on the disk before any takes its place.
func (f folder) write(files ...file) error {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	const draft = ".new"
	for _, file := range files {
		defer func() { _ = os.Remove(f.path(file.name) + draft) }() // gone already, unless something failed
		out, err := os.Create(f.path(file.name) + draft)
		if err != nil {
			return err
		}
		for _, part := range file.data {
			if _, err = out.Write(part); err != nil {
				break
			}
		}
		if err := errors.Join(err, out.Sync(), out.Close()); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := os.Rename(f.path(file.name)+draft, f.path(file.name)); err != nil {
			return err
		}
	}
	return nil
}

func (f folder) remove(names ...string) error {
	for _, name := range names {
		if err := os.Remove(f.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
