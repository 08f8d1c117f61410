//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ironstep/server/internal/database"
	"ironstep/server/internal/store"
)

// move copies the tables first. Nodes that are already running then find the results of the records counted.
func move(ctx context.Context, f folder, _ []string) (said string, err error) {
	if !f.shared {
		return "", errors.New("name the PostgreSQL to move to with --database")
	}
	if !hasOwnData(f.path) {
		return "", fmt.Errorf("no single server has run in %s; name its folder with --data", f.path)
	}
	files, err := store.Open(f.path, func(error) {}) // nothing is written
	if err != nil {
		return "", fmt.Errorf("%w; stop it first", err)
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	rows, err := moveTables(ctx, f)
	if errors.Is(err, database.ErrOccupied) {
		return "", fmt.Errorf("%w. To move only the records and rooms, and have their results counted anew, take %s out of the folder", err, database.FileName)
	} else if err != nil {
		return "", err
	}
	moved, err := files.MoveTo(ctx, f.db)
	said = fmt.Sprintf("Moved %d rows, %d records and %d open rooms. The folder is as it was; start the nodes with --database.", rows, moved.Records, moved.Rooms)
	if len(moved.Skipped) > 0 {
		said += "\nThe database already had these rooms, which stay as they are there: " + strings.Join(moved.Skipped, ", ")
	}
	return said, err
}

func moveTables(ctx context.Context, f folder) (rows int, err error) {
	if _, err := os.Stat(filepath.Join(f.path, database.FileName)); errors.Is(err, os.ErrNotExist) {
		return 0, nil // the first release had none
	}
	own := database.OpenFolder(f.path)
	rows, err = database.Copy(ctx, own, f.db, "players", "matches")
	return rows, errors.Join(err, own.Close())
}
