package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// lockFolder keeps other servers out of a data folder.
func lockFolder(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, "lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("the data folder cannot be written: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("another server is using the data folder %s", dir)
	}
	return lock, nil
}

// probe finds out whether folders can be written. An answer holds for retryTime.
type probe struct {
	mu  sync.Mutex
	at  time.Time
	err error
}

func (p *probe) check(dirs ...string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.at) < retryTime {
		return p.err
	}
	p.at, p.err = time.Now(), nil
	for _, dir := range dirs {
		path := filepath.Join(dir, ".probe")
		if err := os.WriteFile(path, []byte("probe"), ownerOnlyFile); err != nil {
			p.err = fmt.Errorf("the data folder cannot be written: %w", err)
		}
		_ = os.Remove(path) // it may never have been made
	}
	return p.err
}

func forbidden(err error) bool {
	return errors.Is(err, os.ErrPermission) || errors.Is(err, syscall.EROFS)
}
