package library

import (
	"io/fs"
	"maps"
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// MemoryShelf is a Shelf that lasts for one run. It is safe for concurrent use.
type MemoryShelf struct {
	// Failure, while it holds an error, is what every Write returns.
	Failure atomic.Pointer[error]

	mu    sync.Mutex
	files map[string][]byte
}

// Names implements Shelf.
func (m *MemoryShelf) Names() ([]string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Sorted(maps.Keys(m.files)), nil
}

// Read implements Shelf.
func (m *MemoryShelf) Read(name string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	data, ok := m.files[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return slices.Clone(data), nil
}

// Write implements Shelf. Like the real ones, it relies on what is Kept.
func (m *MemoryShelf) Write(files ...File) error {
	if err := m.Failure.Load(); err != nil {
		return *err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.files == nil {
		m.files = map[string][]byte{}
	}
	for _, f := range files {
		m.files[f.Name] = append(m.files[f.Name][:f.Kept], slices.Concat(f.Data.slice(f.Kept, math.MaxInt)...)...)
	}
	return nil
}

// Remove implements Shelf.
func (m *MemoryShelf) Remove(names ...string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, name := range names {
		delete(m.files, name)
	}
	return nil
}
