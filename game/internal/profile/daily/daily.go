// Package daily is the daily challenge: the duel that a UTC date stands for, and the player's streak. A date gives
// the same duel on every machine that runs one release. It imports game/bot, profile and session, and draws nothing.
package daily

import (
	"slices"
	"strings"
	"time"

	"ironstep/game/bot"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/game/internal/session"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	daySeconds = 24 * 3600
	// A challenge's add-on has the id idPrefix and its date, by which a match is known again.
	idPrefix, idLayout = "daily_", "20060102"
)

// Day is a UTC date, counted from the first of January 1970.
type Day int32

// On returns the UTC date of a moment. A clock that is set before 1970 gets the first day.
func On(t time.Time) Day { return Day(max(t.Unix(), 0) / daySeconds) }

// Start returns the day's first moment.
func (d Day) Start() time.Time { return time.Unix(int64(d)*daySeconds, 0).UTC() }

// String returns the date as 2031-05-17, which is its key in the progress.
func (d Day) String() string { return d.Start().Format(time.DateOnly) }

// Challenge is a day's duel.
type Challenge struct {
	Day      Day
	Map      string // a built-in or random one
	Opponent gauntlet.Opponent
	Faction  string // the player's
	Twists   [2]Twist
}

// deal returns the day's card from a pack that is shuffled anew once it is spent, so that all come up equally often.
// Packs of one size differ by their salt.
func deal[Card any](d Day, pack []Card, salt uint64) Card {
	dice := fixed.NewRand(salt<<32 | uint64(int(d)/len(pack)))
	pack = slices.Clone(pack)
	for i := range pack {
		j := dice.Below(int32(i + 1))
		pack[i], pack[j] = pack[j], pack[i]
	}
	return pack[int(d)%len(pack)]
}

// For returns a day's challenge. The opponent grows stronger from Monday to Sunday.
func For(d Day) Challenge {
	maps := []string{
		"crossing", "dry-gulch", "cold-lake", "drawbridge", "high-table", "market-town", "longshore",
		catalog.Random, "random-coast", "random-plateau", "random-town",
	}
	var pairs [][2]Twist
	all := twists()
	for i, a := range all {
		for _, b := range all[i+1:] {
			if a.bends != b.bends {
				pairs = append(pairs, [2]Twist{a, b})
			}
		}
	}
	rungs := [...]bot.Rung{time.Monday: 2, time.Tuesday: 3, time.Wednesday: 3, time.Thursday: 4, time.Friday: 5, time.Saturday: 6, time.Sunday: 7}
	return Challenge{
		Day: d, Map: deal(d, maps, 1), Opponent: gauntlet.At(rungs[d.Start().Weekday()]),
		Faction: deal(d, []string{"meridian", "foundry"}, 2), Twists: deal(d, pairs, 3),
	}
}

// Plan returns the challenge's set-up, but for the twists that are triggers.
func (c Challenge) Plan() (*skirmish.Plan, error) {
	plan, err := skirmish.New(c.Map, uint64(c.Day), c.Opponent.Rung.Profile().Level)
	if err != nil {
		return nil, err
	}
	seats := plan.Room.Seats
	seats[0].Faction, seats[1].Faction, seats[1].Level = c.Faction, c.Opponent.Rung.Faction(), c.Opponent.ID()
	changes := patch{Rules: plan.Rules}
	for _, t := range c.Twists {
		t.apply(&changes, &plan.Room.Options)
	}
	plan.Rules, err = catalog.ParseRules(changes.text())
	return plan, err
}

// Game returns the duel, for a player of the given name.
func (c Challenge) Game(name string) (session.Game, error) {
	plan, err := c.Plan()
	if err != nil {
		return session.Game{}, err
	}
	game, err := plan.Game(name)
	if err == nil {
		game.Kind = record.KindDaily
		game.Setup.Mission, err = c.addOn(&game.Setup)
	}
	return game, err
}

// In returns the day whose challenge a match is, if it is one. That is the day on which it was begun.
func In(h *record.Header) (Day, bool) {
	if h.Kind != record.KindDaily || h.Setup.Mission == nil {
		return 0, false
	}
	date, err := time.Parse(idLayout, strings.TrimPrefix(h.Setup.Mission.ID, idPrefix))
	return On(date), err == nil
}

// Tally returns how the player has fared in the day's challenge.
func (d Day) Tally(p profile.Progress) profile.Tally { return p.Dailies[d.String()] }

// Record adds a match of the day's challenge that took so long.
func (d Day) Record(p *profile.Progress, won bool, ticks rules.Tick) {
	tally := d.Tally(*p)
	if won {
		tally = tally.With(profile.Tally{Wins: tally.Wins + 1, BestTicks: ticks})
	} else {
		tally.Losses++
	}
	p.Dailies[d.String()] = tally
}

// Streak returns on how many days in a row the player has won. Today does not break it before it is over.
func Streak(p profile.Progress, today Day) int {
	return max(run(p, today), run(p, today-1))
}

// Longest returns the player's longest streak.
func Longest(p profile.Progress) (days int) {
	for key := range p.Dailies {
		if date, err := time.Parse(time.DateOnly, key); err == nil && (On(date)+1).Tally(p).Wins == 0 {
			days = max(days, run(p, On(date)))
		}
	}
	return days
}

// run counts the days that were won in a row, back from last.
func run(p profile.Progress, last Day) (days int) {
	for (last - Day(days)).Tally(p).Wins > 0 {
		days++
	}
	return days
}
