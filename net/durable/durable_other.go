//go:build !unix

package durable

import (
	"errors"
	"os"
	"path/filepath"
)

// replace does as renameio does, which is only for Unix.
func replace(path string, data []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path))
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Chmod(ownerOnly), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}

// SyncFolder does nothing on systems that cannot sync a folder, and need not.
func SyncFolder(string) error { return nil }
