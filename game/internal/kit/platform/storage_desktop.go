//go:build !js

package platform

import (
	"os"
	"path/filepath"

	"ironstep/net/durable"
)

// Open returns the player's storage: the folder dir, by default the user's.
// Only a browser has a second one, for its tab.
func Open(dir string) (shared, tab Storage) { return folder(dir), nil }

// Folder returns the path of the data folder dir, by default the user's. For a user who has none it is
// a path where nothing can be kept.
func Folder(dir string) string {
	path, err := folder(dir).path("")
	if err != nil {
		return os.DevNull
	}
	return path
}

type folder string

func (f folder) path(key string) (string, error) {
	if f != "" {
		return filepath.Join(string(f), key), nil
	}
	base, err := os.UserConfigDir()
	return filepath.Join(base, "ironstep", key), err
}

func (f folder) Read(key string) ([]byte, error) {
	path, err := f.path(key)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (f folder) Write(key string, data []byte) error {
	path, err := f.path(key)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return durable.WriteFile(path, data)
}
