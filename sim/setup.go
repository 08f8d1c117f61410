package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Setup describes the start of a match.
type Setup struct {
	Rules *rules.Rules
	Map   *rules.Map
	Seats []SeatSetup
	Seed  uint64
	// Sandbox leaves out the starting forces and the victory check.
	Sandbox bool
	// Spawns are placed first, and get the ids from 1 in their order.
	Spawns []Spawn
}

// SeatSetup describes one player.
type SeatSetup struct {
	Faction rules.FactionID
	Team    Team
	Start   int32 // an index into Map.Starts; unused in a Sandbox
	Credits rules.Credits
}

// Spawn is an entity that exists from the start.
type Spawn struct {
	Kind  rules.KindID
	Owner Seat
	At    fixed.Cell // a unit's cell, or a building's top-left cell
	HP    int32      // 0 for full health
}
