//go:build !js

package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"ironstep/net/catalog"
	"ironstep/net/ws"
	"ironstep/server/internal/shared"
)

func listFiles(ctx context.Context, f folder, _ []string) (string, error) {
	files, err := shared.Files{DB: f.db}.List(ctx)
	if len(files) == 0 {
		return "No file is shared.", err
	}
	day := func(unix int64) string { return time.Unix(unix, 0).UTC().Format(time.DateOnly) }
	lines := make([]string, len(files))
	for i, file := range files {
		lines[i] = fmt.Sprintf("%s  %-7s  %3d KiB  shared %s  opened %s  %q", file.ID, file.Kind, file.Bytes>>10, day(file.Shared), day(file.Opened), file.Name)
	}
	return strings.Join(lines, "\n"), err
}

// removeFile takes a shared file's id or its link.
func removeFile(ctx context.Context, f folder, typed string) (string, error) {
	link, err := ws.ParseFileLink(typed)
	if err != nil {
		if link.ID, err = catalog.ParseFileID(typed); err != nil {
			return "", err
		}
	}
	was, err := shared.Files{DB: f.db}.Remove(ctx, link.ID, time.Now())
	if !was {
		return "There is no file " + link.ID.String() + ", and none will be taken under that id.", err
	}
	return "Removed the file " + link.ID.String() + ", which cannot be shared again.", err
}
