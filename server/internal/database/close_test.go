//go:build !js

package database_test

import (
	"context"
	"os"
	"runtime"
	"testing"

	"ironstep/server/internal/database"
	"ironstep/server/internal/dev/assert"
)

func TestAFolderIsLetGoOnceCloseReturnsEvenAfterACancelledWrite(t *testing.T) {
	dir := t.TempDir()
	for range 40 {
		db := database.OpenFolder(dir)
		ctx, cancel := context.WithCancel(t.Context())
		err := db.Write(ctx, func(tx *database.Tx) error {
			assert.OK(t, tx.Exec(`CREATE TABLE scratch (n BIGINT)`))
			cancel()
			runtime.Gosched() // for the rollback to begin
			return nil
		})
		assert.OK(t, db.Close())
		if files, _ := os.ReadDir(dir); err == nil || len(files) != 1 {
			t.Fatalf("the write gives %v, and leaves %v", err, files)
		}
	}
}
