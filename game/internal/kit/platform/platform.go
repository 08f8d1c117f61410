// Package platform is what differs between a browser tab and a desktop window:
// storage, the clipboard, files, the address bar and safe areas. Every
// function exists on both. Of ours it imports only assets and net/ws.
package platform

import (
	"fmt"
	"io/fs"
	"slices"
)

// Storage keeps small UTF-8 texts between runs, under keys that are plain file names.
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

// Insets are the margins that a notch or a system bar hides, in window pixels.
type Insets struct{ Top, Right, Bottom, Left float64 }

// File is a file that the player has given to the game.
type File struct {
	Name string
	Data []byte
	Err  error
}

// MaxFile is the most bytes that the game reads of a picked or dropped file.
const MaxFile = 64 << 20

func tooLarge(name string) File {
	return File{Name: name, Err: fmt.Errorf("%s is larger than %d MB", name, MaxFile>>20)}
}

// ReadFile reads a file of at most MaxFile bytes. It may block.
func ReadFile(dir fs.FS, name string) File {
	if info, err := fs.Stat(dir, name); err == nil && info.Size() > MaxFile {
		return tooLarge(name)
	} else if err == nil && !info.Mode().IsRegular() {
		return File{Name: name, Err: fmt.Errorf("%s is not a file", name)}
	}
	data, err := fs.ReadFile(dir, name)
	return File{name, data, err}
}

// Task is work that runs beside the game loop, which polls it.
type Task[T any] chan T

// Start runs work on a goroutine of its own.
func Start[T any](work func() T) Task[T] {
	task := make(Task[T], 1)
	go func() { task <- work() }()
	return task
}

// Poll returns the result once, when it is ready, and sets the task to nil.
func (t *Task[T]) Poll() (result T, ready bool) {
	select {
	case result = <-*t:
		*t = nil
		return result, true
	default:
		return result, false
	}
}
