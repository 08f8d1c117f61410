package session

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"

	"ironstep/net/wire"
	"ironstep/net/ws"
)

const (
	windowKey     = "window.json"
	windowVersion = 1
	// The first release knew a player by a random token for each room, which it kept under tokensKey.
	tokensKey     = "seats.json"
	tokensVersion = 1
)

// Storage keeps small texts between runs. It is called from a Room's own goroutine too.
type Storage interface {
	Read(key string) ([]byte, error)
	Write(key string, data []byte) error
}

// readJSON leaves file as it is for storage that is nil, missing or damaged.
func readJSON[File any](storage Storage, key string, file *File) {
	if storage == nil {
		return
	}
	var read File
	if data, err := storage.Read(key); err == nil && json.Unmarshal(data, &read) == nil {
		*file = read
	}
}

// windowFile is what a tab remembers across a reload: its last room, and who it was there.
type windowFile struct {
	Version int    `json:"version"`
	Room    string `json:"room"` // its link
	ID      uint64 `json:"id,string"`
	Persona int    `json:"persona"`
}

func (e *Entry) link() ws.Link { return ws.Link{Server: e.Server, Code: e.Code} }

// window returns this tab's place in the room, and whether it has been there before.
func (e *Entry) window() (w wire.Window, returning bool) {
	var file windowFile
	readJSON(e.TabStorage, windowKey, &file)
	returning = file.Version == windowVersion && file.Room == e.link().String() && file.Persona >= 0 && file.Persona < wire.MaxPersonas
	if w.ID = rand.Uint64() | 1; returning {
		w.ID, w.Persona = file.ID, file.Persona
	}
	w.Move = e.Elsewhere == MoveHere
	return w, returning
}

func (e *Entry) keepWindow(w wire.Window) {
	if data, err := json.Marshal(windowFile{windowVersion, e.link().String(), w.ID, w.Persona}); err == nil && e.TabStorage != nil {
		_ = e.TabStorage.Write(windowKey, data) // a reload then asks again
	}
}

// token returns what the server knows a persona by where it cannot take the key's proof. That follows from
// the key too, unless the first release has left one for the room.
func (e *Entry) token(persona int) wire.Token {
	if token, ok := e.storedToken(); ok && persona == 0 {
		return token
	}
	mac := hmac.New(sha256.New, e.Key.Seed())
	_, _ = fmt.Fprintln(mac, "ironstep token", e.link(), persona) // a hash takes everything
	return wire.Token(mac.Sum(nil))
}

func (e *Entry) storedToken() (wire.Token, bool) {
	link := e.link()
	link.Watch = e.Intent == wire.IntentWatch
	for _, storage := range []Storage{e.TabStorage, e.Storage} {
		var file struct {
			Version int `json:"version"`
			Rooms   []struct {
				Link  string `json:"link"`
				Token []byte `json:"token"`
			} `json:"rooms"`
		}
		readJSON(storage, tokensKey, &file)
		for _, room := range file.Rooms {
			if file.Version == tokensVersion && room.Link == link.String() && len(room.Token) == len(wire.Token{}) {
				return wire.Token(room.Token), true
			}
		}
	}
	return wire.Token{}, false
}

// hostName returns the name in a server's base URL.
func hostName(server string) string {
	u, err := url.Parse(server)
	if err != nil {
		return ""
	}
	return u.Hostname()
}
