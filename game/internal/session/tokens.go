package session

import (
	"encoding/json"
	"slices"

	"ironstep/net/wire"
	"ironstep/net/ws"
)

const (
	tokensKey     = "seats.json"
	tokensVersion = 1
	// keptTokens is how many rooms a client can come back to.
	keptTokens = 16
)

// Storage keeps small texts between runs. It is called from a Room's own goroutine too.
type Storage interface {
	Read(key string) ([]byte, error)
	Write(key string, data []byte) error
}

type tokenFile struct {
	Version int         `json:"version"`
	Rooms   []roomToken `json:"rooms"` // the latest last
}

type roomToken struct {
	Link  string `json:"link"`
	Token []byte `json:"token"`
}

// link tells watching from playing, so that opening the watch link does not take a player's seat away.
func (e *Entry) link() string {
	return ws.Link{Server: e.Server, Code: e.Code, Watch: e.Intent == wire.IntentWatch}.String()
}

func (e *Entry) findToken() (wire.Token, bool) {
	for _, storage := range []Storage{e.TabStorage, e.Storage} {
		for _, t := range readTokens(storage) {
			if t.Link == e.link() && len(t.Token) == len(wire.Token{}) {
				return wire.Token(t.Token), true
			}
		}
	}
	return wire.Token{}, false
}

func (e *Entry) keepToken(storage Storage, token wire.Token) {
	if storage == nil {
		return
	}
	rooms := slices.DeleteFunc(readTokens(storage), func(t roomToken) bool { return t.Link == e.link() })
	rooms = append(rooms[max(len(rooms)+1-keptTokens, 0):], roomToken{Link: e.link(), Token: token[:]})
	if data, err := json.Marshal(tokenFile{Version: tokensVersion, Rooms: rooms}); err == nil {
		_ = storage.Write(tokensKey, data) // the token still serves this run
	}
}

// readTokens takes storage that is missing or damaged for empty.
func readTokens(storage Storage) []roomToken {
	if storage == nil {
		return nil
	}
	var file tokenFile
	data, err := storage.Read(tokensKey)
	if err != nil || json.Unmarshal(data, &file) != nil || file.Version != tokensVersion {
		return nil
	}
	return file.Rooms
}
