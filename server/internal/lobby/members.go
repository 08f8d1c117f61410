package lobby

import (
	"crypto/sha256"
	"slices"
	"time"

	"ironstep/net/wire"
)

// How long a member who has lost the connection keeps each thing. A seat in a match is kept to its end.
const (
	keepOwnership  = 15 * time.Second
	keepMembership = 2 * time.Minute // time to leave a phone's browser and send the link
)

const maxKicked = 256 // tokens remembered

type tokenHash [sha256.Size]byte

// Member is a player or a spectator, connected or expected back.
type Member struct {
	ID         wire.MemberID
	Name       string
	PingMillis int

	skeleton  string
	token     tokenHash
	connected bool
	goneAt    time.Time // while not connected; zero for one who has left for good
}

func (l *Lobby) member(id wire.MemberID) *Member {
	return l.find(func(m *Member) bool { return m.ID == id })
}

func (l *Lobby) find(match func(*Member) bool) *Member {
	if i := slices.IndexFunc(l.members, match); i >= 0 {
		return l.members[i]
	}
	return nil
}

// Find returns the member whose token this is, or nil.
func (l *Lobby) Find(token wire.Token) *Member {
	hash := tokenHash(sha256.Sum256(token[:]))
	return l.find(func(m *Member) bool { return m.token == hash })
}

// Empty reports whether nobody is in the room or expected back.
func (l *Lobby) Empty() bool { return len(l.members) == 0 }

// Join admits a client: to its old membership if its token is known, or else to an open seat if it wants
// one, or else as a spectator.
func (l *Lobby) Join(hello *wire.Hello) (*Member, error) {
	m := l.Find(hello.Token)
	if m == nil {
		m = &Member{token: sha256.Sum256(hello.Token[:])}
		if slices.Contains(l.kicked, m.token) {
			return nil, wire.Refuse(wire.RefusedKicked, "")
		}
		l.lastID++
		m.ID = l.lastID
		l.rename(m, hello.Name)
		l.members = append(l.members, m)
		open := slices.IndexFunc(l.room.Seats, func(s wire.Seat) bool { return s.Holder == wire.SeatOpen })
		if l.room.State == wire.RoomLobby && hello.Intent != wire.IntentWatch && open >= 0 {
			fill(&l.room.Seats[open], wire.SeatHuman, m.ID, "")
		}
	}
	m.connected = true
	if l.room.Owner == 0 {
		l.room.Owner = m.ID
	}
	return m, nil
}

// Disconnect notes that a member's connection has ended.
func (l *Lobby) Disconnect(m *Member, now time.Time) { m.connected, m.goneAt = false, now }

// Leave takes a member out at once. A seat in a match stays theirs.
func (l *Lobby) Leave(m *Member) {
	m.connected, m.goneAt = false, time.Time{}
	if !l.inMatch(m) {
		l.remove(m)
	} else if m.ID == l.room.Owner {
		l.handOver()
	}
}

func (l *Lobby) inMatch(m *Member) bool {
	return l.room.State != wire.RoomLobby && l.SeatOf(m) != wire.NoSeat
}

// Kick removes a member for good.
func (l *Lobby) Kick(by *Member, id wire.MemberID) error {
	m := l.member(id)
	switch {
	case by.ID != l.room.Owner:
		return wire.Refuse(wire.RefusedNotOwner, "")
	case m == nil || m == by:
		return wire.Refuse(wire.RefusedChoice, "member")
	case l.inMatch(m):
		return wire.Refuse(wire.RefusedNotNow, "")
	}
	l.kicked = append(l.kicked[max(0, len(l.kicked)+1-maxKicked):], m.token)
	l.remove(m)
	return nil
}

// Expire lets go of those who have been away too long, and reports whether anything changed.
func (l *Lobby) Expire(now time.Time) bool {
	owner, count := l.room.Owner, len(l.members)
	for _, m := range slices.Backward(l.members) {
		switch away := now.Sub(m.goneAt); {
		case m.connected:
		case away > keepMembership && !l.inMatch(m):
			l.remove(m)
		case away > keepOwnership && m.ID == l.room.Owner:
			l.handOver()
		}
	}
	return l.room.Owner != owner || len(l.members) != count
}

func (l *Lobby) remove(m *Member) {
	_ = l.editor().Apply(m.ID, &wire.Sit{Seat: wire.NoSeat}) // getting up is never refused
	l.members = slices.DeleteFunc(l.members, func(other *Member) bool { return other == m })
	if m.ID == l.room.Owner {
		l.room.Owner = 0
		l.handOver()
	}
}

// handOver gives the room to the connected player who came first, or else to such a spectator. With
// nobody there it stays as it is.
func (l *Lobby) handOver() {
	heir := l.find(func(m *Member) bool { return m.connected && l.SeatOf(m) != wire.NoSeat })
	if heir == nil {
		heir = l.find(func(m *Member) bool { return m.connected })
	}
	if heir != nil {
		l.room.Owner = heir.ID
	}
}
