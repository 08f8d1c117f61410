package lobby

import (
	"slices"
	"time"

	"ironstep/net/wire"
	"ironstep/server/internal/names"
)

// A member who has lost the connection keeps a lobby's seat for claimFactor times as long as they have
// been there, the first moment aside. So a socket that only comes and goes holds nothing.
const (
	claimFactor = 10
	firstMoment = time.Second
	readyClaim  = 10 * time.Second // the least, for one who is ready
	maxClaim    = 2 * time.Minute  // time to leave a phone's browser and send the link
	// reloadTime is how long even a lapsed claim holds while nobody needs the seat.
	reloadTime = 5 * time.Second
)

// Member is a player or a spectator, connected or expected back.
type Member struct {
	ID         wire.MemberID
	Name       string
	PingMillis int

	identity  Identity // zero for the player of a recovered seat who has not come back yet
	key       Identity // see Visitor
	player    wire.PlayerID
	looks     names.Looks
	connected bool
	away      bool          // gone for too long to run the room
	since     time.Time     // when connected last changed; zero for one who has left on purpose
	presence  time.Duration // of the connections that have ended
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

// Has reports whether a member is still one.
func (l *Lobby) Has(m *Member) bool { return slices.Contains(l.members, m) }

// Empty reports whether nobody is in the room or expected back.
func (l *Lobby) Empty() bool { return len(l.members) == 0 }

// Join admits a visitor: as the member that they were, or else to an open seat if they want one, or else
// as a spectator.
func (l *Lobby) Join(v Visitor, now time.Time) (*Member, error) {
	m := l.Find(v)
	switch {
	case m != nil:
	case l.barred(v):
		return nil, wire.Refuse(wire.RefusedKicked, "")
	case l.room.Locked && !l.Owns(v):
		return nil, wire.Refuse(wire.RefusedLocked, "")
	default:
		m = l.add(now, v.choices()...)
		m.player = v.Player
		if l.room.State == wire.RoomLobby && v.Intent != wire.IntentWatch {
			l.seatNewcomer(m, now)
		}
	}
	if !m.connected {
		m.since = now
	}
	l.recognise(m, v)
	m.connected, m.away = true, false
	l.appoint()
	return m, nil
}

func (l *Lobby) add(now time.Time, choices ...string) *Member {
	l.lastID++
	m := &Member{ID: l.lastID, since: now}
	l.rename(m, choices...)
	l.members = append(l.members, m)
	return m
}

func (l *Lobby) seatNewcomer(m *Member, now time.Time) {
	open := func(s wire.Seat) bool { return s.Holder == wire.SeatOpen }
	if !slices.ContainsFunc(l.room.Seats, open) {
		l.FreeSeats(now)
	}
	if i := l.seatFor(m); i >= 0 {
		fill(&l.room.Seats[i], wire.SeatHuman, m.ID, "")
	}
}

// seatFor returns the seat that a member who has none is given, or a negative number.
func (l *Lobby) seatFor(m *Member) int {
	if l.game.saved != nil {
		return l.savedSeatFor(m)
	}
	return slices.IndexFunc(l.room.Seats, func(s wire.Seat) bool { return s.Holder == wire.SeatOpen })
}

// Disconnect notes that a member's connection has ended.
func (l *Lobby) Disconnect(m *Member, now time.Time) {
	m.connected, m.presence, m.since = false, m.presence+now.Sub(m.since), now
}

// Leave takes a member out at once. A seat in a match stays theirs, and the room with it.
func (l *Lobby) Leave(m *Member) {
	m.connected, m.away, m.since = false, true, time.Time{}
	if !l.keepsSeat(m) {
		if m.identity == l.rightful {
			l.rightful = Identity{}
		}
		l.remove(m)
	}
	l.appoint()
}

// keepsSeat reports that a member has a seat that waits for them however long: in a match, or a reserved one.
func (l *Lobby) keepsSeat(m *Member) bool {
	return (l.room.State != wire.RoomLobby || l.arranged != nil) && l.SeatOf(m) != wire.NoSeat
}

// claim is how long an absent member keeps their place.
func (l *Lobby) claim(m *Member) time.Duration {
	if m.identity == l.rightful {
		return maxClaim
	}
	claim := min(claimFactor*(m.presence-firstMoment), maxClaim)
	if seat := l.room.SeatOf(m.ID); seat != wire.NoSeat && l.room.Seats[seat].Ready {
		claim = max(claim, readyClaim)
	}
	return claim
}

// FreeSeats lets go of the absent players whose claim has lapsed, for someone who needs their seats. It
// reports whether there were any.
func (l *Lobby) FreeSeats(now time.Time) bool {
	return l.dropAbsent(func(m *Member) bool { return l.SeatOf(m) != wire.NoSeat && now.Sub(m.since) >= l.claim(m) })
}

// Expire lets go of those who have been away too long, and reports whether anything changed.
func (l *Lobby) Expire(now time.Time) bool {
	owner := l.room.Owner
	for _, m := range l.members {
		m.away = !m.connected && now.Sub(m.since) > keepOwnership
	}
	return l.dropAbsent(func(m *Member) bool { return now.Sub(m.since) > max(l.claim(m), reloadTime) }) || l.room.Owner != owner
}

func (l *Lobby) dropAbsent(lapsed func(*Member) bool) bool {
	count := len(l.members)
	for _, m := range slices.Backward(l.members) {
		if !m.connected && !l.keepsSeat(m) && lapsed(m) {
			l.remove(m)
		}
	}
	l.appoint()
	return len(l.members) != count
}

// remove takes out a member who has no seat in a match. The caller appoints the owner anew.
func (l *Lobby) remove(m *Member) {
	_ = l.editor().Apply(m.ID, &wire.Sit{Seat: wire.NoSeat}) // getting up is never refused
	l.members = slices.DeleteFunc(l.members, func(other *Member) bool { return other == m })
}
