// Package matchtest gives the tests of net a small match to play. It may import assets and net/record.
package matchtest

import (
	"fmt"
	"testing"

	"ironstep/assets"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const yard = `format = 1

[map]
name = "Yard"
terrain = """
................................
.ooo........................ooo.
.ooo........................ooo.
................................
................................
......1..................3......
................................
................................
................................
................................
...............##...............
...............##...............
........~~~~...**...~~~~........
........~~~~...**...~~~~........
...............##...............
...............##...............
................................
................................
................................
................................
......4..................2......
................................
................................
.ooo........................ooo.
.ooo........................ooo.
................................
"""
`

// Header returns a match of the standard rules on a small map for up to four. Each level is a seat's:
// a bot's, or empty for a human. Even seats are one team, and odd seats the other.
func Header(tb testing.TB, levels ...string) record.Header {
	tb.Helper()
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		tb.Fatal(err)
	}
	m, err := rules.ParseMap([]byte(yard))
	if err != nil {
		tb.Fatal(err)
	}
	h := record.Header{ID: 1, Setup: sim.Setup{Rules: r, Map: m, Seed: 1}}
	for i, level := range levels {
		h.Players = append(h.Players, record.Player{Name: fmt.Sprint("Player ", i), Colour: i, Bot: level})
		h.Setup.Seats = append(h.Setup.Seats, sim.SeatSetup{
			Faction: rules.FactionID(i % len(r.Factions)), Team: sim.Team(1 + i%2), Start: int32(i), Credits: r.Start.Credits,
		})
	}
	return h
}

// Tanks adds a block of a seat's light tanks to a match, with its top-left corner at a cell. In a match
// with no other spawns their ids run from 1.
func Tanks(h *record.Header, seat sim.Seat, x, y, columns, rows int32) {
	for i := range columns * rows {
		spawn := sim.Spawn{Kind: h.Setup.Rules.Kind("light_tank").Index, Owner: seat}
		spawn.At.X, spawn.At.Y = x+i%columns, y+i/columns
		h.Setup.Spawns = append(h.Setup.Spawns, spawn)
	}
}
