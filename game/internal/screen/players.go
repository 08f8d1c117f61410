package screen

import (
	"cmp"
	"strconv"
	"sync"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// Factions returns the ids of the standard rules' factions. Do not change them.
var Factions = sync.OnceValue(func() (ids []string) {
	for _, faction := range catalog.Standard().Factions {
		ids = append(ids, faction.ID)
	}
	return ids
})

// Account returns the player at a server.
func (e *Env) Account(server string) ws.Account {
	return ws.Account{Server: server, Key: e.Identity.Key()}
}

// Player returns the id by which every server knows the player.
func (e *Env) Player() wire.PlayerID { return ws.Account{Key: e.Identity.Key()}.Player() }

// PlayerName returns what to call a seat of a server's match: a bot is always named as one.
func (e *Env) PlayerName(p ws.MatchPlayer) string {
	if p.Bot != "" {
		return e.BotName(p.Bot)
	}
	return cmp.Or(p.Name, e.T("ranks.deleted"))
}

// NoteBlock hides the chat of a player who has been blocked, or shows it again.
func (e *Env) NoteBlock(player wire.PlayerID, name string, blocked bool) {
	_ = profile.SetMuted(e.Storage, player, blocked) // the server keeps the two apart even so
	if blocked {
		e.UI.Notify(e.T("ranks.now_blocked", name), ui.Info)
	}
}

// Rating writes a rating, with a question mark if it is provisional.
func Rating(points int, provisional bool) string {
	if provisional {
		return strconv.Itoa(points) + "?"
	}
	return strconv.Itoa(points)
}

// RatingChange writes what a match has done to a rating, and returns its colour.
func RatingChange(points int) (string, ui.Color) {
	switch {
	case points > 0:
		return "+" + strconv.Itoa(points), ui.Good
	case points < 0:
		return "−" + strconv.Itoa(-points), ui.Bad
	}
	return "±0", ui.Dim
}
