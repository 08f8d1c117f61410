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

// TinyRules has a base and a light tank. It parses far faster than the standard rules, and does not change with them.
const TinyRules = `format = 1

[start]
credits = 1000
building = "base"
units = []

[economy]
ore_per_cell = 500
regrow_ore = 30
regrow_ticks = 80
ticks_per_1000 = 240
low_power_percent = 40
extra_producer_percent = 50
max_producers = 4
build_reach = 5
rise_ticks = 40
sell_percent = 50
repair_percent = 40
repair_per_second = 25
road_speed_percent = 115

[veterans]
rank_percent = [150, 400]
damage_percent = 20
armour_percent = 12
heal_per_second = 3

[faction.red]

[weapon.gun]
delivery = "shell"
damage = 10
reload = 25
range = 500
speed = 2000
versus = { heavy = 100, building = 100 }

[kind.base]
class = "building"
cost = 2000
hp = 3000
armour = "building"
size = [3, 3]
sight = 10
makes = ["vehicles"]

[kind.light_tank]
class = "vehicle"
queue = "vehicles"
cost = 500
hp = 400
armour = "heavy"
sight = 8
radius = 50
speed = 500
turn = 450
weapons = ["gun"]
turret_turn = 1800
auto_target = 650
`

// Header returns a match of the standard rules on a small map for up to four. Each level is a seat's:
// a bot's, or empty for a human. Even seats are one team, and odd seats the other.
func Header(tb testing.TB, levels ...string) record.Header {
	tb.Helper()
	return header(tb, assets.Rules(), levels)
}

// Tiny returns a duel of two humans on the same map, by the given text of rules such as TinyRules.
func Tiny(tb testing.TB, text string) record.Header {
	tb.Helper()
	return header(tb, []byte(text), []string{"", ""})
}

func header(tb testing.TB, text []byte, levels []string) record.Header {
	tb.Helper()
	r, err := rules.Parse(text)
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
