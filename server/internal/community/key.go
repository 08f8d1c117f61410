//go:build !js

package community

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"slices"
	"strings"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
)

// Why a key is turned away.
var (
	ErrBanned   = errors.New("this player is banned")
	ErrUnproven = errors.New("the signature is not this player's, for this server and this moment")
)

// Hosts are the names that a signature may give for this server, in lower case.
type Hosts struct {
	Own []string // those that are its for certain
	// Asked is the name in the request, if the operator has not said what the server is called. Another server
	// that passes a player's signature on can put its own name there.
	Asked string
}

// Key is a player's key, from a signature that has been checked and that names this server. The zero Key is a guest's.
type Key struct {
	Public  [ed25519.PublicKeySize]byte
	host    string
	certain bool // that host is this server
}

// Key returns the key of a valid signature for a host, or the zero Key if that is another server.
func (h Hosts) Key(public [ed25519.PublicKeySize]byte, host string) Key {
	host = strings.ToLower(host)
	certain := slices.Contains(h.Own, host)
	if host == "" || !certain && host != h.Asked {
		return Key{}
	}
	return Key{public, host, certain}
}

// Player returns the key's id, or 0 for a guest.
func (k Key) Player() wire.PlayerID { return wire.Proof{Key: k.Public}.Player() }

func (k Key) id() string { return ws.FormatPlayer(k.Player()) }

// player is what the database has of a key. All is zero for one that it does not know.
type player struct {
	known, banned, nameFixed bool
	name                     string
	seen                     int64
}

// recognise returns ErrUnproven unless a key may act as the player of its id. An id is too short to rule out
// a second key; and a signature for a host that is not certain holds only if the player has joined under it.
func recognise(tx *database.Tx, key Key) (p player, err error) {
	if key == (Key{}) {
		return p, ErrUnproven
	}
	var public []byte
	var host string
	row := tx.Row(`SELECT public_key, host, name, name_fixed, seen FROM players WHERE id = $1`, key.id())
	if p.known, err = database.Found(row.Scan(&public, &host, &p.name, &p.nameFixed, &p.seen)); err != nil {
		return p, err
	}
	if p.known && (!bytes.Equal(public, key.Public[:]) || !key.certain && host != key.host) {
		return player{}, ErrUnproven
	}
	return p, tx.Row(`SELECT EXISTS (SELECT 1 FROM bans WHERE player = $1)`, key.id()).Scan(&p.banned)
}
