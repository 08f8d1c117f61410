// Package tournament plays many seeded one-against-one matches between bots,
// and sums them up. It imports sim, fog, net/catalog and game/bot.
package tournament

import (
	"fmt"
	"strings"

	"ironstep/game/bot"
	"ironstep/net/catalog"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// MaxMatches is the most matches in one pairing.
const MaxMatches = 100_000

// Entrant is a bot or a scripted player.
type Entrant struct {
	Name string
	New  func(seat sim.Seat, seed uint64) Player
	// Faction is the id of the one that it always plays, if the rules have it. Other entrants take each in turn.
	Faction string
	// check, if there is one, returns an error for rules that lack something that the entrant was told to use.
	check func(*rules.Rules) error
}

// Pairing is two entrants that play each other.
type Pairing [2]Entrant

// Plan describes a tournament.
type Plan struct {
	Rules    *rules.Rules
	Pairings []Pairing
	Maps     []string // names or paths, as catalog.Match.LoadMap takes them
	Matches  int      // in each pairing
	Seed     uint64
	MaxTicks rules.Tick // after which a match counts as unfinished
}

func profile(p bot.Profile) Entrant {
	e := Entrant{Name: p.String(), New: func(seat sim.Seat, seed uint64) Player { return p.New(seat, seed) }}
	if p.Rung != 0 {
		e.Faction = p.Rung.Faction()
	}
	return e
}

func level(l bot.Level) Entrant { return profile(bot.Profile{Level: l}) }

func trick(t bot.Trick) Entrant {
	return Entrant{Name: t.String(), New: func(seat sim.Seat, seed uint64) Player { return bot.NewTrick(t, seat, seed) }}
}

func parseEntrant(name string) (Entrant, error) {
	var tricks []string
	for t := range bot.Tricks {
		if t.String() == strings.TrimSpace(name) {
			return trick(t), nil
		}
		tricks = append(tricks, t.String())
	}
	p, err := bot.Parse(name)
	if err != nil {
		return Entrant{}, fmt.Errorf("unknown player %.40q: %w; the scripted players are %s", name, err, strings.Join(tricks, ", "))
	}
	return profile(p), nil
}

// ParsePairings reads a list such as "hard/normal,brutal/turtle". The word
// "ladder" stands for each level against the one below, "rungs" for each named opponent
// against the one below, "styles" for hard in each style against hard, "balance" for hard
// against hard, and "tricks" for brutal against each scripted player.
func ParsePairings(list string) ([]Pairing, error) {
	var pairings []Pairing
	for word := range strings.SplitSeq(strings.ToLower(list), ",") {
		switch word = strings.TrimSpace(word); word {
		case "ladder":
			for l := range bot.Levels - 1 {
				pairings = append(pairings, Pairing{level(l + 1), level(l)})
			}
		case "rungs":
			for r := bot.Rung(1); r < bot.Rungs; r++ {
				pairings = append(pairings, Pairing{profile((r + 1).Profile()), profile(r.Profile())})
			}
		case "styles":
			for s := bot.Mixed + 1; s < bot.Styles; s++ {
				pairings = append(pairings, Pairing{profile(bot.Profile{Level: bot.Hard, Style: s}), level(bot.Hard)})
			}
		case "balance":
			pairings = append(pairings, Pairing{level(bot.Hard), level(bot.Hard)})
		case "tricks":
			for t := range bot.Tricks {
				pairings = append(pairings, Pairing{level(bot.Brutal), trick(t)})
			}
		default:
			names := strings.Split(word, "/")
			if len(names) != len(Pairing{}) {
				return nil, fmt.Errorf("%.40q is no pairing: write two players as in hard/normal, or ladder, rungs, styles, balance or tricks", word)
			}
			var p Pairing
			for i, name := range names {
				var err error
				if p[i], err = ParseEntrant(name); err != nil {
					return nil, err
				}
			}
			pairings = append(pairings, p)
		}
	}
	return pairings, nil
}

// roundLength is how many matches in a row share a map: starts and factions are each swapped.
const roundLength = 4

// fixture is one match of a plan.
type fixture struct {
	pairing int
	mapName string
	first   sim.Seat // the seat of the pairing's first entrant
	setup   sim.Setup
}

// fixture returns match n of the plan. Matches run through the pairings in order.
func (p *Plan) fixture(n int) (fixture, error) {
	i := n % p.Matches
	round := i / roundLength
	f := fixture{pairing: n / p.Matches, mapName: p.Maps[round%len(p.Maps)], first: sim.Seat(i % 2)}
	terrain, err := catalog.Match{Rules: p.Rules, Players: 2, Seed: p.Seed + uint64(round)}.LoadMap(f.mapName)
	f.setup = sim.Setup{Rules: p.Rules, Map: terrain, Seed: p.Seed + uint64(i)}
	for seat := range 2 {
		f.setup.Seats = append(f.setup.Seats, sim.SeatSetup{
			Faction: rules.FactionID((i/2 + seat) % len(p.Rules.Factions)),
			Team:    sim.Team(seat + 1), Start: int32(seat), Credits: p.Rules.Start.Credits,
		})
	}
	for i, e := range p.Pairings[f.pairing] {
		if faction, ok := p.Rules.Faction(e.Faction); ok {
			f.setup.Seats[f.first^sim.Seat(i)].Faction = faction
		}
	}
	return f, err
}
