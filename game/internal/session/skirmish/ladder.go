package skirmish

import (
	"iter"
	"slices"

	"ironstep/game/bot"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
)

// Level returns the bot that follows a number of beaten levels on the ladder.
func Level(beaten int) bot.Level { return bot.Level(max(0, min(beaten, int(bot.Levels)-1))) }

// enemyBots yields each bot of a game that is not on the player's team, with its level.
func enemyBots(game session.Game) iter.Seq2[int, bot.Level] {
	return func(yield func(int, bot.Level) bool) {
		seats := game.Setup.Seats
		for i, player := range game.Players {
			level, err := bot.ParseLevel(player.Bot)
			allied := game.Seat != wire.NoSeat && seats[i].Team == seats[game.Seat].Team
			if err == nil && !allied && !yield(i, level) {
				return
			}
		}
	}
}

// Beaten returns how many levels of the ladder a win in a game counts for: those up to the level of its
// best enemy that has no handicap.
func Beaten(game session.Game) (levels int) {
	for i, level := range enemyBots(game) {
		if game.Setup.Seats[i].Handicap == 0 {
			levels = max(levels, int(level)+1)
		}
	}
	return levels
}

// Next returns the same game against enemies of the level after the best of its own, if there is one.
func Next(game session.Game) (next session.Game, level bot.Level, ok bool) {
	for _, enemy := range enemyBots(game) {
		level = max(level, enemy+1)
	}
	next = game
	next.Players = slices.Clone(game.Players)
	for i := range enemyBots(game) {
		next.Players[i].Bot = level.String()
	}
	return next, level, level < bot.Levels
}
