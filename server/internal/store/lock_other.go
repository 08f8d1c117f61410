//go:build !unix

package store

import "os"

// lock has no advisory locks to use here, so each server needs a data folder of its own.
func lock(*os.File) bool { return true }
