// Package catalog finds the rules and the map for a match, from the words that
// people give for them, alike in the client, the server and the lab.
// It imports assets, render/models, and of sim only what reads files and makes maps.
package catalog

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"ironstep/assets"
	"ironstep/render/models"
	"ironstep/sim/fixed"
	"ironstep/sim/mapgen"
	"ironstep/sim/rules"
)

// Random names a generated map. A style may follow, and then the cells along a side: "random-island-120".
const Random = "random"

// Plain names the generated map that is made for grand battles.
const Plain = "great-plain"

// RandomNames returns the name of each style of generated map, in the order of the styles.
func RandomNames() []string {
	names := []string{Random}
	for style := mapgen.Inland + 1; style < mapgen.Styles; style++ {
		names = append(names, Random+"-"+style.String())
	}
	return names
}

// ParseRandom reads the name of a generated map. The side is 0 if the name gives none.
func ParseRandom(id string) (style mapgen.Style, side int32, ok bool) {
	for i, name := range RandomNames() {
		digits, sized := strings.CutPrefix(id, name+"-")
		if n, err := strconv.ParseInt(digits, 10, 32); id == name || sized && err == nil {
			return mapgen.Style(i), int32(n), true
		}
	}
	return 0, 0, false
}

// ErrUnknownMap is wrapped by the error for a name that is no map's.
var ErrUnknownMap = errors.New("no such map")

// Standard parses the standard rules, anew at each call.
func Standard() *rules.Rules {
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		panic("the built-in rules are broken: " + err.Error())
	}
	return r
}

// Match is what a map must suit.
type Match struct {
	Rules   *rules.Rules
	Players int
	Seed    uint64 // picks a random map
}

// DefaultMap names the built-in map for a number of players.
func DefaultMap(players int) string {
	switch {
	case players <= 2:
		return "crossing"
	case players <= 4:
		return "four-fords"
	default:
		return "crown"
	}
}

// Map returns the built-in or random map with the given name, or for "" the
// default. It reads no file, so the name may come from anyone.
func (m Match) Map(name string) (*rules.Map, error) {
	id := slug(name)
	if id == "" {
		id = DefaultMap(m.Players)
	}
	if text := assets.Map(id); text != nil {
		return m.ParseMap(text)
	}
	if id == Plain {
		return m.suit(mapgen.Plain(m.Players, m.Seed))
	}
	style, side, ok := ParseRandom(id)
	if !ok {
		names := append(assets.MapNames(), RandomNames()...)
		return nil, fmt.Errorf("%w: %.60q; the maps are %s", ErrUnknownMap, name, strings.Join(names, ", "))
	}
	options := mapgen.Options{Players: m.Players, Seed: m.Seed, Side: side, Style: style}
	for i := range m.Rules.Kinds {
		switch k := &m.Rules.Kinds[i]; {
		case k.Size != (fixed.Cell{X: 2, Y: 2}):
		case k.House:
			options.House = k.ID
		case k.Income > 0 && k.Capturable && k.Queue == rules.NoQueue:
			options.Derrick = k.ID
		}
	}
	return m.suit(mapgen.Generate(options))
}

// slug returns a name as people type it in the form of a built-in file's.
func slug(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), "-") }

// ParseMap reads a map file, and checks that the match can be played on it.
func (m Match) ParseMap(data []byte) (*rules.Map, error) { return m.suit(rules.ParseMap(data)) }

func (m Match) suit(terrain *rules.Map, err error) (*rules.Map, error) {
	if err != nil {
		return nil, err
	}
	if err := terrain.Check(m.Rules); err != nil {
		return nil, err
	}
	if len(terrain.Starts) < m.Players {
		return nil, fmt.Errorf("the map %s has %d starts, too few for %d players", terrain.Name, len(terrain.Starts), m.Players)
	}
	return terrain, nil
}

// LoadMap is Map for a command line, where a word that names no map is a file's path.
func (m Match) LoadMap(word string) (*rules.Map, error) {
	terrain, err := m.Map(word)
	if !errors.Is(err, ErrUnknownMap) {
		return terrain, err
	}
	terrain, fileErr := Load(word, rules.MaxFileBytes, m.ParseMap)
	if errors.Is(fileErr, fs.ErrNotExist) && !strings.ContainsAny(word, `./\`) {
		return nil, err
	}
	return terrain, fileErr
}

// ParseRules reads and lints a player's rules file, which may be a patch of the standard rules.
// The result's Source has all that it takes from those, and from the game's own models.
func ParseRules(data []byte) (*rules.Rules, error) {
	r, err := rules.ParseOver(data, assets.Rules())
	if err == nil {
		err = models.Resolve(r)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// LoadRules reads a rules file, or for "" the standard rules.
func LoadRules(path string) (*rules.Rules, error) {
	if path == "" {
		return Standard(), nil
	}
	return Load(path, rules.MaxFileBytes, ParseRules)
}

// Load parses a file with a parser that refuses more than maxBytes, and reads no further than shows that.
func Load[T any](path string, maxBytes int64, parse func([]byte) (T, error)) (parsed T, err error) {
	f, err := os.Open(path)
	if err != nil {
		return parsed, err
	}
	defer func() { _ = f.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(f, maxBytes+1))
	if err != nil {
		return parsed, err
	}
	if parsed, err = parse(data); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return parsed, err
}
