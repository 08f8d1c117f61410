//go:build linux

package store

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"ironstep/server/internal/dev/assert"
)

func TestAFolderThatMayNotBeWrittenDoesNotOpen(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"running", "finished"} {
		assert.OK(t, os.Mkdir(filepath.Join(dir, name), 0o555))
	}
	assert.OK(t, os.Chmod(filepath.Dir(dir), 0o755))
	assert.OK(t, os.Chmod(dir, 0o777))

	// Root may write anywhere, so this thread uses files as nobody. It ends with the test.
	const nobody = 65534
	opened := make(chan error)
	go func() {
		runtime.LockOSThread()
		_, _, _ = syscall.RawSyscall(syscall.SYS_SETFSUID, nobody, 0, 0) // it does nothing for any other user
		_, err := Open(dir, nil)
		opened <- err
	}()
	if err := <-opened; err == nil || !strings.Contains(err.Error(), "cannot be written") {
		t.Errorf("got %v", err)
	}
}
