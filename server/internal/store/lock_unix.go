//go:build unix

package store

import (
	"errors"
	"os"
	"syscall"
)

// lock claims a file until it is closed, and reports false if another process has.
func lock(file *os.File) bool {
	return !errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
