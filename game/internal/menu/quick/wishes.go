package quick

import (
	"slices"
	"strings"

	"ironstep/game/bot"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/game/internal/screen"
	"ironstep/net/catalog"
	"ironstep/net/wire"
)

// ratingPerLevel is about how far apart the bots' levels are, and evenWithEasy the rating that is a match for the first.
const ratingPerLevel, evenWithEasy = 250, 1250

// Mode returns the one that the player has last chosen.
func Mode(env *screen.Env) wire.Mode {
	if mode := wire.Mode(env.Settings.QuickMode); mode.Players() > 0 {
		return mode
	}
	return wire.Mode1v1
}

// Wish returns what the player's settings ask of a search in a mode.
func Wish(env *screen.Env, mode wire.Mode) wire.Seek {
	seek := wire.Seek{Mode: mode, Level: coopLevel(env).String(), Vetoes: vetoes(env, mode)}
	if slices.Contains(screen.Factions(), env.Settings.Faction) {
		seek.Faction = env.Settings.Faction
	}
	return seek
}

func vetoes(env *screen.Env, mode wire.Mode) []string {
	pool, most := catalog.Pool(mode)
	names := slices.DeleteFunc(strings.Fields(env.Settings.Vetoes), func(name string) bool { return !slices.Contains(pool, name) })
	return names[max(len(names)-most, 0):]
}

// toggleVeto lifts a veto or adds one. One too many takes the place of the earliest.
func toggleVeto(env *screen.Env, mode wire.Mode, name string) {
	pool, _ := catalog.Pool(mode)
	own := vetoes(env, mode)
	if i := slices.Index(own, name); i >= 0 {
		own = slices.Delete(own, i, i+1)
	} else {
		own = append(own, name)
	}
	others := slices.DeleteFunc(strings.Fields(env.Settings.Vetoes), func(name string) bool { return slices.Contains(pool, name) })
	env.Settings.Vetoes = strings.Join(append(others, own...), " ")
}

func coopLevel(env *screen.Env) bot.Level {
	if level, err := bot.ParseLevel(env.Settings.CoopLevel); err == nil {
		return level
	}
	return reached(env)
}

// reached returns the level that the player has come to in the gauntlet.
func reached(env *screen.Env) bot.Level { return gauntlet.Next(env.Progress).Rung.Profile().Level }

// evenLevel returns the bot that is nearest to the player's strength. While the rating is only a guess, the gauntlet knows better.
func evenLevel(env *screen.Env, t wire.Ticket) bot.Level {
	if t.Provisional || t.Name == "" {
		return reached(env)
	}
	return min(max(bot.Level((t.Rating-evenWithEasy+ratingPerLevel/2)/ratingPerLevel), bot.Easy), bot.Brutal)
}
