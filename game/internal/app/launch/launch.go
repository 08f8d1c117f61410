// Package launch reads how the client was asked to start: from the page's
// address in a browser, and from the command line on the desktop. Both have the
// same parameters. It imports i18n, session and net/ws.
package launch

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"ironstep/game/internal/kit/i18n"
	"ironstep/net/ws"
	"ironstep/sim/mission"
)

// Mode is what opens first.
type Mode uint8

const (
	Title Mode = iota
	Skirmish
	Tutorial
	Bots
	Gauntlet
	GrandBattle
	Room
	Record
	Match
	Shared
	Cup
	Editor
	Quick
	Party
	Campaign
	Mission
	Survival
	Daily
)

// Options is how to start. What was not asked for is zero.
type Options struct {
	Mode   Mode
	Server string       // the base URL; empty on a plain file host, or if the desktop was told none
	Link   ws.Link      // for Room; a bare code has no Server
	Match  ws.MatchLink // for Match
	Cup    ws.CupLink   // for Cup
	Shared ws.FileLink  // for Shared
	Party  ws.PartyLink // for Party
	File   string       // for Record: a record, or else a map, a mod or a mission

	Mission string // the id, for Mission

	Difficulty *mission.Difficulty
	Seed       *uint64
	Map        string // a name, or on the desktop a file's path
	View       string // "flat" or "3d"
	Speed      float64
	Language   i18n.Language
	Name       string

	// The rest is the desktop's.
	DataDir       string
	Width, Height int
	Probe         bool
}

// FromURL reads a page's address. With an error, the options hold all that made sense.
func FromURL(page, server string) (Options, error) {
	o := Options{Server: server}
	u, err := url.Parse(page)
	if err != nil {
		return o, err
	}
	query := u.Query()
	for _, p := range parameters() {
		if query.Has(p.name) {
			err = errors.Join(err, o.set(p.name, query.Get(p.name)))
		}
	}
	path := strings.ToLower(u.Path)
	linked := slices.Contains([]string{"/r/", "/w/", "/m/", "/f/", "/c/"}, path[:min(len(path), len("/r/"))]) || query.Has("party")
	if server != "" && linked {
		err = errors.Join(err, o.join(page))
	}
	return o, err
}

// join follows any kind of link. Each parser names the server only of a link of its own kind, even if the rest is wrong.
func (o *Options) join(typed string) error {
	follow := func(mode Mode, server string, err error, keep func()) error {
		if err == nil {
			o.Mode, o.Server = mode, server
			keep()
		}
		return err
	}
	if party, err := ws.ParsePartyLink(typed); party.Server != "" {
		return follow(Party, party.Server, err, func() { o.Party = party })
	}
	if cup, err := ws.ParseCupLink(typed); cup.Server != "" {
		return follow(Cup, cup.Server, err, func() { o.Cup = cup })
	}
	if file, err := ws.ParseFileLink(typed); file.Server != "" {
		return follow(Shared, file.Server, err, func() { o.Shared = file })
	}
	if match, err := ws.ParseMatchLink(typed); match.Server != "" {
		return follow(Match, match.Server, err, func() { o.Match = match })
	}
	link, err := ws.ParseLink(typed, o.Server)
	return follow(Room, link.Server, err, func() { o.Link = link })
}

type parameter struct{ name, usage string }

func parameters() []parameter {
	return []parameter{
		{"play", "start at once: `skirmish`, quick, tutorial, campaign, mission:ID, survival, daily, gauntlet, grand-battle or editor"},
		{"difficulty", "a mission's `difficulty`: easy, normal or hard"},
		{"watch", "`bots`: watch two bots at once"},
		{"seed", "the `number` that decides a skirmish and a random map"},
		{"map", "a map's `name`, random, random-STYLE, or a map file"},
		{"speed", "a skirmish's pace: a `factor` from 0.25 to 16"},
		{"view", "start matches in this `view`: flat or 3d"},
		{"lang", "the `language`: en or zh"},
		{"name", "the player's `name`"},
	}
}

func (o *Options) set(name, value string) error {
	value = strings.TrimSpace(value)
	word := strings.ToLower(value)
	wrong := func(expected string) error { return fmt.Errorf("%s is %.40q, and must be %s", name, value, expected) }
	switch name {
	case "play":
		mode, known := map[string]Mode{
			"skirmish": Skirmish, "quick": Quick, "tutorial": Tutorial, "campaign": Campaign,
			"survival": Survival, "daily": Daily, "gauntlet": Gauntlet, "grand-battle": GrandBattle, "editor": Editor,
		}[word]
		if id, ok := strings.CutPrefix(word, "mission:"); ok {
			mode, known, o.Mission = Mission, true, strings.TrimSpace(id)
		}
		if !known {
			return wrong("skirmish, quick, tutorial, campaign, mission:ID, survival, daily, gauntlet, grand-battle or editor")
		}
		o.Mode = mode
	case "difficulty":
		difficulty, err := mission.ParseDifficulty(word)
		if err != nil {
			return wrong("easy, normal or hard")
		}
		o.Difficulty = &difficulty
	case "watch":
		if word != "bots" {
			return wrong("bots")
		}
		o.Mode = Bots
	case "seed":
		seed, err := strconv.ParseUint(word, 10, 64)
		if err != nil {
			return wrong("a whole number, 0 or more")
		}
		o.Seed = &seed
	case "speed":
		speed, err := strconv.ParseFloat(word, 64)
		if inRange := speed >= 0.25 && speed <= 16; err != nil || !inRange {
			return wrong("a number from 0.25 to 16")
		}
		o.Speed = speed
	case "view":
		if !slices.Contains([]string{"flat", "3d"}, word) {
			return wrong("flat or 3d")
		}
		o.View = word
	case "lang":
		if !strings.HasPrefix(word, string(i18n.Match(word))) {
			return wrong("en or zh")
		}
		o.Language = i18n.Match(word)
	case "map":
		o.Map = value
	case "name":
		o.Name = value
	}
	return nil
}
