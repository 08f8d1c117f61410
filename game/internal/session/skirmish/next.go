package skirmish

import (
	"slices"

	"ironstep/game/bot"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
)

// Next returns the same game against enemies of the level after the best of its own, if there is one. Each keeps its style.
func Next(game session.Game) (next session.Game, level bot.Level, ok bool) {
	seats := game.Setup.Seats
	enemies := map[int]bot.Style{}
	for i, player := range game.Players {
		allied := game.Seat != wire.NoSeat && seats[i].Team == seats[game.Seat].Team
		if enemy, err := bot.Parse(player.Bot); err == nil && !allied {
			enemies[i], level = enemy.Style, max(level, enemy.Level+1)
		}
	}
	if level >= bot.Levels {
		return game, level, false
	}
	next = game
	next.Players = slices.Clone(game.Players)
	for i, style := range enemies {
		next.Players[i].Bot = bot.Profile{Level: level, Style: style}.String()
	}
	return next, level, true
}
