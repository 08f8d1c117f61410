// Package durable writes files that outlast a crash or a power cut, for the server and the desktop
// client alike. It imports nothing of ours.
package durable

import "path/filepath"

// ownerOnly is the permission of a new file.
const ownerOnly = 0o600

// WriteFile replaces a file in one step, and returns once it is on the disk. Whatever happens meanwhile,
// the file has either its old bytes or the new.
func WriteFile(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		return err
	}
	return SyncFolder(filepath.Dir(path))
}
