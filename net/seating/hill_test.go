package seating

import (
	"testing"

	"ironstep/assets"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// hillRoom returns a room that plays hold the hill for a minute, with a bot of each of some teams.
func hillRoom(teams ...int) *wire.Room {
	room := &wire.Room{Options: wire.Options{HillMinutes: 1}}
	for _, team := range teams {
		room.Seats = append(room.Seats, wire.Seat{Holder: wire.SeatBot, Side: wire.Side{Team: team}})
	}
	return room
}

func TestEveryMapHasOneHillOrThreeThatFavourNoStart(t *testing.T) {
	r := catalog.Standard()
	for _, name := range append(assets.MapNames(), catalog.RandomNames()...) {
		m, err := catalog.Match{Rules: r, Players: 2, Seed: 5}.Map(name)
		if err != nil {
			t.Fatal(err)
		}
		room := hillRoom([]int{1, 2, 3, 4, 5, 6, 7, 8}[:len(m.Starts)]...)
		hills := Hills(room, m)
		if len(hills) != 1 && len(hills) != 3 {
			t.Errorf("%s has the hills %v", name, hills)
		}
		for i, h := range hills {
			if !m.Walkable(h.Centre().Cell()) || i > 0 && h.Overlaps(hills[i-1]) {
				t.Errorf("%s has the hills %v", name, hills)
			}
		}
		// The map is symmetric, so the middle one is about as far from each start as the crow flies too.
		nearest, farthest := fixed.Int(1000), fixed.Num(0)
		for _, start := range m.Starts {
			d := start.Centre().Dist(hills[0].Centre())
			nearest, farthest = min(nearest, d), max(farthest, d)
		}
		if 3*farthest > 4*nearest {
			t.Errorf("on %s the hill %v lies %d to %d cells from the starts", name, hills[0], nearest.Floor(), farthest.Floor())
		}
		if _, err := sim.New(Setup(room, r, m, 1)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOnlyARoomThatAsksAndHasTwoTeamsGetsHills(t *testing.T) {
	r := catalog.Standard()
	m, _ := catalog.Match{Rules: r}.Map("crossing")
	off := hillRoom(1, 2)
	off.Options.HillMinutes = 0
	for _, room := range []*wire.Room{off, hillRoom(1, 1), hillRoom(1)} {
		if Setup(room, r, m, 1).Mission != nil {
			t.Errorf("%+v has hills", room)
		}
	}
}

func TestWhoScoresOnAHill(t *testing.T) {
	r := catalog.Standard()
	m, _ := catalog.Match{Rules: r}.Map("crossing")
	room := hillRoom(3, 5)
	hills := Hills(room, m)
	type post struct {
		seat sim.Seat
		kind string
		hill int
	}
	for name, c := range map[string]struct {
		posts   []post
		winner  sim.Team
		seconds rules.Tick // of scoring
	}{
		"two hills take the minute": {[]post{{1, "rifleman", 0}, {1, "light_tank", 1}, {0, "rifleman", 2}}, 5, 60},
		"one takes twice as long":   {[]post{{0, "rifleman", 2}}, 3, 120},
		"a tie is played on":        {posts: []post{{0, "rifleman", 1}, {1, "rifleman", 2}}},
		"the unarmed hold nothing":  {posts: []post{{0, "engineer", 0}, {0, "harvester", 1}}},
		"nor do aircraft":           {posts: []post{{0, "airship", 0}}},
	} {
		setup := Setup(room, r, m, 1)
		for _, p := range c.posts {
			setup.Spawns = append(setup.Spawns, sim.Spawn{Kind: r.Kind(p.kind).Index, Owner: p.seat, At: hills[p.hill].Centre().Cell()})
		}
		w, err := sim.New(setup)
		if err != nil {
			t.Fatal(err)
		}
		for w.Tick() < 250*rules.TicksPerSecond && !w.Outcome().Over {
			w.Step(nil)
		}
		scored := w.Tick()/rules.TicksPerSecond - 120
		if w.Outcome().Winner != c.winner || w.Outcome().Over != (c.winner != 0) || c.winner != 0 && (scored < c.seconds-2 || scored > c.seconds+2) {
			t.Errorf("%s: after %d s of scoring the outcome is %+v", name, scored, w.Outcome())
		}
	}
}
