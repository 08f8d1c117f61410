// Package platform is what differs between a browser tab and a desktop window:
// storage, the clipboard, files, HTTP, the address bar and safe areas. Every
// function exists on both. Of ours it imports only assets.
package platform

import (
	"io/fs"
	"slices"
)

// Storage keeps small texts between runs, under keys that are plain file names.
type Storage interface {
	// Read returns fs.ErrNotExist for a key that holds nothing.
	Read(key string) ([]byte, error)
	// Write leaves the old value whole if it fails.
	Write(key string, data []byte) error
}

// Memory is a Storage that lasts for one run.
type Memory map[string][]byte

// Read implements Storage.
func (m Memory) Read(key string) ([]byte, error) {
	if data, ok := m[key]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

// Write implements Storage.
func (m Memory) Write(key string, data []byte) error {
	m[key] = slices.Clone(data)
	return nil
}
