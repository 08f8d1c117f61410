// Package tutorial teaches the game in a small match against an enemy that only defends itself.
// Lessons follows the player's progress from a fog.View; Coach shows the lesson on screen.
package tutorial

import (
	_ "embed" // for the map

	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

//go:embed first-steps.toml
var firstSteps []byte

const (
	pupil, enemy = 0, 1
	credits      = 8000 // enough for every lesson without waiting for ore
)

// Game returns the tutorial's match. The names are those of the player and of the enemy.
func Game(name, enemyName string) (session.Game, error) {
	land, err := rules.ParseMap(firstSteps)
	return session.Game{
		Kind: record.KindTutorial,
		Setup: sim.Setup{
			Rules: catalog.Standard(), Map: land,
			Seats: []sim.SeatSetup{pupil: {Faction: 0, Team: 1, Start: pupil, Credits: credits}, enemy: {Faction: 1, Team: 2, Start: enemy}},
		},
		Players: []record.Player{pupil: {Name: name, Colour: 0}, enemy: {Name: enemyName, Colour: 1}},
		Seat:    pupil,
	}, err
}
