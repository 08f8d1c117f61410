//go:build !js && !linux

package dbtest

import "testing"

// PostgresURL skips the test, as only Debian's PostgreSQL is known.
func PostgresURL(t testing.TB) string {
	t.Skip("PostgreSQL is tested on Linux")
	return ""
}

func stopCluster() {}
