// Package scenario reads and runs scenario files: a map, some entities and
// timed orders, under the real rules but with no starting forces and no victory.
// It imports only sim and what lies under it.
package scenario

import (
	"math"
	"strings"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
	"ironstep/sim/rules"
)

// Limits on a scenario file.
const (
	MaxFileBytes = 2 << 20
	MaxTicks     = 24 * 3600 * rules.TicksPerSecond
	maxParts     = 500_000 // keys, tables and items
	maxOrders    = 20_000
	maxOrdered   = 8 * sim.MaxEntities // entities that one tick's orders name
	maxStacked   = 16                  // units spawned in one cell
	format       = 1
)

// Scenario is one parsed scenario file. It never changes, so runs can share it.
type Scenario struct {
	Ticks rules.Tick
	Setup sim.Setup

	tags   []string // by ID, from 1
	tagged map[string][]sim.ID
	script []cue // by tick
}

// Parse reads and lints a scenario that runs under r. Its error is a rules.Problems.
func Parse(data []byte, r *rules.Rules) (*Scenario, error) {
	f, err := tomlfile.Open(data, tomlfile.Limits{Bytes: MaxFileBytes, Parts: maxParts})
	if err != nil {
		return nil, err
	}
	if err := f.Format(format); err != nil {
		return nil, err
	}
	s := &Scenario{
		Ticks:  rules.Tick(f.Int("ticks", 0, MaxTicks)),
		Setup:  sim.Setup{Rules: r, Map: rules.ReadMap(f), Seed: 1, Sandbox: true},
		tagged: map[string][]sim.ID{},
	}
	if f.Has("seed") {
		s.Setup.Seed = uint64(f.Int64("seed", 0, math.MaxInt64))
	}
	p := parser{Scenario: s, file: f}
	for i := range r.Kinds {
		p.kindIDs = append(p.kindIDs, r.Kinds[i].ID)
	}
	for i := range r.Upgrades {
		p.upgradeIDs = append(p.upgradeIDs, r.Upgrades[i].ID)
	}
	p.readPlayers()
	p.readSpawns()
	p.readScript()
	if err := f.Finish(); err != nil {
		return nil, err
	}
	s.Setup.Map.Source = s.Setup.Map.Text()
	return s, nil
}

// Tag returns the tag of a spawned entity or a bridge, and "" for any other.
func (s *Scenario) Tag(id sim.ID) string {
	if id < 1 || int64(id) > int64(len(s.tags)) {
		return ""
	}
	return s.tags[id-1]
}

// IDs returns the entities that were spawned with a tag, in rising order. The slice is read-only.
func (s *Scenario) IDs(tag string) []sim.ID { return s.tagged[tag] }

type parser struct {
	*Scenario
	file                *tomlfile.File
	kindIDs, upgradeIDs []string
}

func (p *parser) readPlayers() {
	var factions []string
	for _, f := range p.Setup.Rules.Factions {
		factions = append(factions, f.ID)
	}
	for i, t := range p.file.List("player", sim.MaxSeats) {
		p.Setup.Seats = append(p.Setup.Seats, sim.SeatSetup{
			Faction:  rules.FactionID(t.Choice("faction", factions)),
			Team:     sim.Team(t.IntOr("team", int32(i)+1, 1, sim.MaxSeats)),
			Credits:  rules.Credits(t.IntOr("credits", 0, 0, sim.MaxCredits)),
			Handicap: t.IntOr("handicap", 0, 0, sim.MaxHandicap),
		})
	}
	if len(p.Setup.Seats) == 0 && p.file.Sound() {
		p.file.Fail("player", "a scenario needs at least one [[player]]")
	}
}

// readSeat reads a player's number, which may be as low as least.
func (p *parser) readSeat(t *tomlfile.Table, least sim.Seat) sim.Seat {
	return sim.Seat(t.Int("player", int32(least), max(int32(len(p.Setup.Seats))-1, 0)))
}

func (p *parser) readCell(t *tomlfile.Table, key string) fixed.Cell {
	x, y := t.Pair(key, 0, rules.MaxMapSide-1)
	c, m := fixed.Cell{X: x, Y: y}, p.Setup.Map
	if m.Terrain != nil && !m.Bounds().Has(c) {
		t.Fail(key, "[%d, %d] lies outside the map, which is %d by %d cells", x, y, m.Size.X, m.Size.Y)
	}
	return c
}

func readTag(t *tomlfile.Table, key string) string {
	tag, _ := t.String(key)
	return strings.TrimSpace(tag)
}
