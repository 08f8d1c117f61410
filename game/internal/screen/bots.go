package screen

import (
	"strconv"

	"ironstep/game/bot"
	"ironstep/game/internal/profile/gauntlet"
)

// BotName returns what the bot with a name such as "hard", "hard-rush" or "jackal" is called.
func (e *Env) BotName(name string) string {
	p, err := bot.Parse(name)
	switch {
	case err != nil: // a later version's
		return e.T("table.bot", name)
	case p.Rung != 0:
		return e.T("opponent." + p.String() + ".name")
	case p.Style != bot.Mixed:
		return e.T("style.bot", e.T("level."+p.Level.String()), e.T("style."+p.Style.String()))
	}
	return e.T("table.bot", e.T("level."+p.Level.String()))
}

// Habit returns a line on how an opponent of the gauntlet plays.
func (e *Env) Habit(o gauntlet.Opponent) string { return e.T("opponent." + o.ID() + ".style") }

// Hint returns the hint on an opponent that the player's last loss has earned, or "".
func (e *Env) Hint(o gauntlet.Opponent) string {
	if n, given := o.Hint(e.Progress); given {
		return e.T("opponent." + o.ID() + ".hint" + strconv.Itoa(n))
	}
	return ""
}
