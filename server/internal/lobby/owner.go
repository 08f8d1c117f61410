package lobby

import (
	"cmp"
	"time"

	"ironstep/game/bot"
	"ironstep/net/wire"
)

// keepOwnership is how long an owner can be away before a player stands in.
const keepOwnership = 15 * time.Second

// appoint decides who runs the room. That is its rightful owner whenever they are there. Meanwhile a player
// stands in, or a spectator once neither the owner nor any player is expected back.
func (l *Lobby) appoint() {
	if l.arranged != nil {
		return
	}
	rightful, acting := l.identified(l.rightful), l.member(l.room.Owner)
	seated := func(m *Member) bool { return l.SeatOf(m) != wire.NoSeat }
	expected := cmp.Or(rightful, l.find(seated))
	eligible := func(m *Member) bool { return expected == nil || seated(m) }
	owner := acting
	switch {
	case rightful != nil && !rightful.away:
		owner = rightful
	case acting == nil || acting.away || !eligible(acting):
		owner = cmp.Or(l.find(func(m *Member) bool { return m.connected && eligible(m) }), expected, acting)
	}
	if l.room.Owner = 0; owner == nil {
		return
	}
	if l.room.Owner = owner.ID; l.rightful == (Identity{}) {
		l.rightful = owner.identity
	}
}

// other returns the member whom the owner names in a request.
func (l *Lobby) other(by *Member, id wire.MemberID) (*Member, error) {
	m := l.member(id)
	switch {
	case !l.RunBy(by):
		return nil, wire.Refuse(wire.RefusedNotOwner, "")
	case m == nil || m == by:
		return nil, wire.Refuse(wire.RefusedChoice, "member")
	}
	return m, nil
}

// Kick removes a member for good. Their seat in a match goes to a bot. Nobody can kick the rightful owner.
func (l *Lobby) Kick(by *Member, id wire.MemberID) error {
	m, err := l.other(by, id)
	if err != nil {
		return err
	}
	if m == l.identified(l.rightful) {
		return wire.Refuse(wire.RefusedStandIn, "")
	}
	for number, s := range l.seats {
		if s.Member == id && l.room.State != wire.RoomLobby {
			fill(s, wire.SeatBot, 0, cmp.Or(l.players[number].Bot, bot.Normal.String()))
		}
	}
	l.bar(m, by)
	l.remove(m)
	return nil
}

// HandOver makes a connected member the rightful owner. One who stands in may do so only once the rightful
// owner is no longer expected back.
func (l *Lobby) HandOver(by *Member, id wire.MemberID) error {
	m, err := l.other(by, id)
	switch rightful := l.identified(l.rightful); {
	case err != nil:
		return err
	case rightful != nil && rightful != by:
		return wire.Refuse(wire.RefusedStandIn, "")
	case !m.connected:
		return wire.Refuse(wire.RefusedNotNow, "")
	}
	l.rightful = m.identity
	l.appoint()
	return nil
}

// Lock shuts the room to newcomers, or opens it again.
func (l *Lobby) Lock(by *Member, locked bool) error {
	if !l.RunBy(by) {
		return wire.Refuse(wire.RefusedNotOwner, "")
	}
	l.room.Locked = locked
	return nil
}

// RunBy reports whether a member is the owner, or stands in for them.
func (l *Lobby) RunBy(m *Member) bool { return m.ID == l.room.Owner }

// Owns reports whether a visitor is the rightful owner, however long they have been away.
func (l *Lobby) Owns(v Visitor) bool { return v.Identity == l.rightful || v.guest == l.rightful }
