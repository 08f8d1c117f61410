package ws

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"ironstep/net/catalog"
)

// FileLink leads to a shared map, mod or mission, for as long as its server keeps it.
type FileLink struct {
	Server string // the base URL
	ID     catalog.FileID
}

// ParseFileLink reads a shared file's link, with or without its scheme. If only the id is wrong, Server is set.
func ParseFileLink(typed string) (FileLink, error) {
	server, role, rest := splitLink(strings.TrimSpace(typed))
	if role != "f" {
		return FileLink{}, fmt.Errorf("%.80q is not a shared file's link, which looks like http://host/f/ID", typed)
	}
	id, err := catalog.ParseFileID(rest)
	return FileLink{Server: server, ID: id}, err
}

// String returns the link to share.
func (l FileLink) String() string { return route(l.Server, "f", l.ID.String()) }

// Fetch gets the file's text. It blocks until ctx is done, at the longest.
func (l FileLink) Fetch(ctx context.Context) (string, error) {
	return fetchText(ctx, l.ID, l.Server, "api", "files")
}

// RoomFile gets one of the files that a wire.Room names. It blocks until ctx is done, at the longest.
func RoomFile(ctx context.Context, room Link, id catalog.FileID) (string, error) {
	return fetchText(ctx, id, room.Server, "api", "rooms", room.Code, "files")
}

func fetchText(ctx context.Context, id catalog.FileID, server string, path ...string) (string, error) {
	url := route(server, append(path, id.String())...)
	data, err := fetch(ctx, url)
	if err == nil && catalog.IDOf(string(data)) != id {
		return "", fmt.Errorf("%s sent another file than the one that it names", url)
	}
	return string(data), err
}

// FileType is the Content-Type of a file that is sent to be shared. No form on another site can send it.
const FileType = "application/toml"

// SharedFile is the answer to POST /api/files.
type SharedFile struct {
	ID   string       `json:"id"`
	Kind catalog.Kind `json:"kind"`
	Name string       `json:"name"`
	URL  string       `json:"url"`
}

// ShareFile puts a text on a server. It blocks until ctx is done, at the longest.
func ShareFile(ctx context.Context, server, text string) (FileLink, error) {
	data, err := request(ctx, route(server, "api", "files"), []byte(text))
	if err != nil {
		return FileLink{}, err
	}
	var shared SharedFile
	if err := json.Unmarshal(data, &shared); err != nil {
		return FileLink{}, fmt.Errorf("%s is not an Ironstep server: %w", server, err)
	}
	id, err := catalog.ParseFileID(shared.ID)
	return FileLink{Server: server, ID: id}, err
}
