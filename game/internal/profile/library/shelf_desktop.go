//go:build !js

package library

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
)

// OpenShelf returns the folder "records" of the client's data folder, which need not exist.
func OpenShelf(dataDir string) Shelf { return folder(filepath.Join(dataDir, "records")) }

// OpenFileShelf returns the folder "files" beside it, for the player's maps and mods.
func OpenFileShelf(dataDir string) Shelf { return folder(filepath.Join(dataDir, "files")) }

type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), filepath.Base(name)) }

func (f folder) Names() ([]string, error) {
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

func (f folder) Read(name string) ([]byte, error) { return os.ReadFile(f.path(name)) }

// draftExtension ends the name of a file until it is whole.
const draftExtension = ".new"

// Write puts every file's draft safely on the disk before any takes its place.
func (f folder) Write(files ...File) error {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	var drafted []string
	for _, file := range files {
		path := f.path(file.Name)
		if file.Kept > 0 {
			if err := writeFrom(path, 0, file); err != nil {
				return err
			}
			continue
		}
		defer func() { _ = os.Remove(path + draftExtension) }() // gone already, unless something failed
		if err := writeFrom(path+draftExtension, os.O_CREATE|os.O_TRUNC, file); err != nil {
			return err
		}
		drafted = append(drafted, path)
	}
	for _, path := range drafted {
		if err := os.Rename(path+draftExtension, path); err != nil {
			return err
		}
	}
	return nil
}

// writeFrom replaces what follows a file's Kept bytes. It cuts before it writes, since a record that is
// cut anywhere opens, and one that ends in a mix of two writes does not.
func writeFrom(path string, flags int, file File) error {
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|flags, 0o600)
	if err != nil {
		return err
	}
	if file.Kept > 0 {
		err = os.Truncate(path, int64(file.Kept))
	}
	for _, part := range file.Data.slice(file.Kept, math.MaxInt) {
		if err == nil {
			_, err = out.Write(part)
		}
	}
	return errors.Join(err, out.Sync(), out.Close())
}

func (f folder) Remove(names ...string) error {
	for _, name := range names {
		if err := os.Remove(f.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
