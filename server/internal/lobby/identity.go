package lobby

import (
	"cmp"
	"crypto/sha256"
	"slices"

	"ironstep/net/wire"
	"ironstep/server/internal/names"
)

const maxKicked = 256 // identities remembered

// Identity is who a member is, whatever the connection. Seats, ownership and kicks all follow it. The zero
// Identity is nobody's.
type Identity [sha256.Size]byte

// Visitor is a connection that asks to come in.
type Visitor struct {
	Identity Identity
	Name     string // as typed
	Intent   wire.Intent
	Player   wire.PlayerID
	// Choices, if there are any, stand in for Name: those that no other key owns, the best first.
	Choices []string

	key   Identity // of its key's own member, which a kick bars with all its personas; zero for a guest
	guest Identity // that its token alone would have
}

// VisitorOf says who has sent a Hello, whose Proof has been checked or removed. Only hashes are kept, so that
// no token can leak.
func VisitorOf(hello *wire.Hello) Visitor {
	v := Visitor{Name: hello.Name, Intent: hello.Intent, Player: hello.Proof.Player(), guest: sha256.Sum256(hello.Token[:])}
	if v.Identity = v.guest; v.Player != 0 {
		v.Identity, v.key = persona(hello.Proof, hello.Window.Persona), persona(hello.Proof, 0)
	}
	return v
}

func (v Visitor) choices() []string {
	if len(v.Choices) == 0 {
		return []string{v.Name}
	}
	return v.Choices
}

func persona(proof wire.Proof, number int) Identity {
	return sha256.Sum256(append(proof.Key[:], byte(number)))
}

func (l *Lobby) identified(id Identity) *Member {
	return l.find(func(m *Member) bool { return m.identity == id && id != Identity{} })
}

// Find returns the member that a visitor is, or nil for a newcomer. One who came as a guest, as all did in
// the first release, is known by their token. Where the room's file was lost, the record tells whose a seat
// is: by their key, or else by their name.
func (l *Lobby) Find(v Visitor) *Member {
	if m := cmp.Or(l.identified(v.Identity), l.identified(v.guest)); m != nil || l.barred(v) {
		return m
	}
	unclaimed := func(match func(*Member) bool) *Member {
		return l.find(func(m *Member) bool { return m.identity == Identity{} && m.player == v.Player && match(m) })
	}
	name := names.Wanted(v.Name)
	if v.Player == 0 && v.Intent == wire.IntentWatch {
		return nil
	}
	return cmp.Or(
		unclaimed(func(m *Member) bool { return m.Name == name }),
		unclaimed(func(m *Member) bool { return names.Numbers(m.Name, name) || v.Player != 0 }),
	)
}

// barred reports whether a visitor has been kicked, under any of their identities.
func (l *Lobby) barred(v Visitor) bool {
	return slices.ContainsFunc(l.kicked, func(id Identity) bool {
		return id != Identity{} && (id == v.Identity || id == v.key || id == v.guest)
	})
}

// bar keeps out a member whom another has kicked, and all who share their key, unless that one does.
func (l *Lobby) bar(m, by *Member) {
	id := m.identity
	if m.key != (Identity{}) && m.key != by.key {
		id = m.key
	}
	l.kicked = append(l.kicked[max(0, len(l.kicked)+1-maxKicked):], id)
}

// recognise gives a member the identity of the visitor that they have been found to be.
func (l *Lobby) recognise(m *Member, v Visitor) {
	if l.rightful == v.guest {
		l.rightful = v.Identity
	}
	m.identity, m.key, m.player = v.Identity, v.key, v.Player
}
