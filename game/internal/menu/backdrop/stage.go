package backdrop

import (
	_ "embed" // for the map

	"ironstep/game/bot"
	"ironstep/game/internal/session"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

//go:embed stage.toml
var stageMap []byte

// post is where the western side has one thing or a column of them at the start.
// The eastern side has the mirror image. Of two kinds, each faction gets its own.
type post struct {
	kinds       []string
	x, y, count int32
}

// posts puts two grown bases close together and their armies within reach of
// each other, so that the first frame already shows a battle.
func posts() []post {
	one := func(kind string, x, y, count int32) post { return post{[]string{kind}, x, y, count} }
	return []post{
		one("power_plant", 12, 22, 1), one("power_plant", 15, 22, 1), one("power_plant", 9, 22, 1), one("power_plant", 9, 25, 1),
		one("tech_lab", 9, 29, 1), one("radar", 12, 31, 1), one("refinery", 16, 33, 1),
		one("factory", 21, 22, 1), one("barracks", 22, 31, 1), one("gun_turret", 26, 32, 1), one("flak_tower", 25, 22, 1),
		{[]string{"beam_tower", "arc_tower"}, 26, 24, 1},
		one("light_tank", 32, 24, 5), one("heavy_tank", 31, 25, 3), one("rifleman", 33, 25, 4), one("rocketeer", 30, 24, 4),
		{[]string{"beam_tank", "arc_tank"}, 29, 25, 3}, {[]string{"ghost_tank", "juggernaut"}, 28, 27, 1},
		one("artillery", 27, 26, 2), one("flak_truck", 28, 30, 1), {[]string{"strike_jet", "airship"}, 27, 22, 1},
	}
}

// stage returns a match between two bots.
func stage(r *rules.Rules, land *rules.Map, seed uint64) session.Game {
	game := session.Game{Setup: sim.Setup{Rules: r, Map: land, Seed: seed}, Seat: wire.NoSeat}
	for seat := range 2 {
		faction := (seat + int(seed%2)) % 2
		game.Players = append(game.Players, record.Player{Colour: seat, Bot: bot.Brutal.String()})
		game.Setup.Seats = append(game.Setup.Seats, sim.SeatSetup{Faction: rules.FactionID(faction), Team: sim.Team(seat + 1), Start: int32(seat), Credits: 40_000})
		for _, p := range posts() {
			kind := r.Kind(p.kinds[faction%len(p.kinds)])
			for i := range p.count {
				at := fixed.Cell{X: p.x, Y: p.y + 2*i}
				if seat == 1 {
					size := kind.FootprintAt(fixed.Cell{}).Max
					at = fixed.Cell{X: land.Size.X - at.X - size.X, Y: land.Size.Y - at.Y - size.Y}
				}
				game.Setup.Spawns = append(game.Setup.Spawns, sim.Spawn{Kind: kind.Index, Owner: sim.Seat(seat), At: at})
			}
		}
	}
	return game
}
