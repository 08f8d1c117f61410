package app

import (
	"slices"

	"ironstep/game/internal/profile"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
)

// mutes ties the members of a room whom the screens mute to their keys, by which a mute is stored. It holds
// whether each was muted when it last looked.
type mutes map[wire.MemberID]bool

func (m mutes) follow(env *screen.Env, room *session.Room) {
	state, _ := room.State()
	lines, _ := room.Chat()
	for _, s := range state.Seats {
		m.match(env, s.Member, s.Player)
	}
	for _, w := range state.Watchers {
		m.match(env, w.Member, w.Player)
	}
	for _, line := range lines {
		m.match(env, line.From, line.Player)
	}
}

func (m mutes) match(env *screen.Env, member wire.MemberID, player wire.PlayerID) {
	switch was, known := m[member]; {
	case player == 0:
		return
	case !known:
		env.Muted[member] = slices.Contains(profile.Muted(env.Storage), player)
	case was != env.Muted[member]:
		_ = profile.SetMuted(env.Storage, player, !was) // it still holds in this room
	}
	m[member] = env.Muted[member]
}
