// Package gauntlet is the ten named opponents, who are beaten one after another: who they are, where they
// are met, and how far the player has come. It imports game/bot, profile and session, and draws nothing.
package gauntlet

import (
	"ironstep/game/bot"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/session"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// Hints is how many each opponent has. Its texts are opponent.ID.name, .style and .hint0 onward.
const Hints = 2

// Opponent stands on a rung.
type Opponent struct {
	Rung     bot.Rung
	Map      string // a built-in one
	Portrait string // in the words of package face
}

// At returns the opponent on a rung, from 1 to bot.Rungs.
func At(rung bot.Rung) Opponent {
	o := [bot.Rungs]Opponent{
		{Map: "crossing", Portrait: "man young round fair parted chestnut glasses worried meridian"},
		{Map: "dry-gulch", Portrait: "man square tan bald stubble hardhat calm foundry"},
		{Map: "salt-pan", Portrait: "woman young olive spiky black scar shout meridian"},
		{Map: "cold-lake", Portrait: "woman narrow pale bob blond goggles smile foundry"},
		{Map: "pinewood", Portrait: "man young narrow brown curls black earring smirk meridian"},
		{Map: "longshore", Portrait: "woman old round dark braid white cap smile foundry"},
		{Map: "market-town", Portrait: "man old square pale moustache grey helmet stern meridian"},
		{Map: "four-fords", Portrait: "man narrow olive long ginger goatee eyepatch smirk foundry"},
		{Map: "drawbridge", Portrait: "woman dark swept white shades headset stern meridian"},
		{Map: "high-table", Portrait: "man old square brown bald beard black scar stern foundry"},
	}[rung-1]
	o.Rung = rung
	return o
}

// ID names the opponent in texts, records and the progress.
func (o Opponent) ID() string { return o.Rung.Profile().String() }

// Next returns the first opponent whom the player has not passed, or the last once all have been.
func Next(p profile.Progress) Opponent { return At(min(Passed(p)+1, bot.Rungs)) }

// Passed returns the highest rung that the player has beaten, or been spared by a win in the first release; or 0.
func Passed(p profile.Progress) bot.Rung {
	return bot.Rung(min(max(p.Best[profile.Gauntlet], 0), int(bot.Rungs)))
}

// Open reports whether the player may take the opponent on.
func (o Opponent) Open(p profile.Progress) bool { return o.Rung <= Passed(p)+1 }

// Won records a win that took so long, which opens the next rung.
func (o Opponent) Won(p *profile.Progress, ticks rules.Tick) {
	tally := p.Opponents[o.ID()]
	p.Opponents[o.ID()] = tally.With(profile.Tally{Wins: tally.Wins + 1, BestTicks: ticks})
	p.Best[profile.Gauntlet] = int(max(Passed(*p), o.Rung))
}

// Lost records a loss.
func (o Opponent) Lost(p *profile.Progress) {
	tally := p.Opponents[o.ID()]
	tally.Losses++
	p.Opponents[o.ID()] = tally
}

// Hint returns which of its hints the opponent has given last. They take turns, and there is none before a loss.
func (o Opponent) Hint(p profile.Progress) (n int, given bool) {
	losses := p.Opponents[o.ID()].Losses
	return max(losses-1, 0) % Hints, losses > 0
}

// Game returns a duel with the opponent. The player has a faction by its id, or if there is no such, one that the seed picks.
func (o Opponent) Game(name, faction string, seed uint64) (session.Game, error) {
	plan, err := skirmish.New(o.Map, seed, o.Rung.Profile().Level)
	if err != nil {
		return session.Game{}, err
	}
	seats := plan.Room.Seats
	seats[0].Faction, seats[1].Faction, seats[1].Level = faction, o.Rung.Faction(), o.ID()
	for i := 2; i < len(seats); i++ {
		seats[i].Holder = wire.SeatClosed
	}
	game, err := plan.Game(name)
	game.Kind = record.KindGauntlet
	return game, err
}

// In returns the opponent of a match, if it is one of the gauntlet's.
func In(h *record.Header) (Opponent, bool) {
	for _, player := range h.Players {
		if p, err := bot.Parse(player.Bot); h.Kind == record.KindGauntlet && err == nil && p.Rung != 0 {
			return At(p.Rung), true
		}
	}
	return Opponent{}, false
}
