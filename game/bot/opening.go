package bot

import (
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim/rules"
)

// asset is something that a plan asks for. Power and prerequisites come unasked.
type asset int32

const (
	docks asset = iota
	harvesters
	barracks
	factories
	airfields
	tiers // buildings that unlock others, from the cheapest up
	towers
	mines        // ore fields with a dock beside them
	superweapons // that do no damage
	strikers     // superweapons that do
	bunkers
	depots
	shipyards // where the water matters
)

// step is one line of a plan: own count of an asset, once the army is worth so much.
type step struct {
	asset asset
	count int32
	army  rules.Credits
}

// opening is a way to play.
type opening struct {
	start   []step // comes before more harvesters
	steps   []step
	wave    rules.Credits // the smallest army that attacks
	superAt rules.Credits // if not 0, the army at which it builds its superweapon, ahead of the middleGame
	// taste is how much it likes the units of each queue, in percent.
	taste [rules.Queues]int32

	// fancy is how much it likes a kind besides, in percent. It may be nil.
	fancy func(*rules.Kind) int64

	greed     int32         // the harvesters that it builds before any army
	escort    rules.Credits // the army that it wants for each further one
	fleet     int32         // the percentage of its skill's harvesters that it keeps
	caution   arsenal.Odds  // scales the odds at which it attacks
	raidShare rules.Credits // the percentage of the reserve that goes on a raid
	raidPause rules.Tick
	besieges  bool // shells towers from afar, whatever its skill
	drops     bool // flies troops behind the enemy's base
}

type tastes = [rules.Queues]int32

const (
	foot   = rules.InfantryQueue
	wheels = rules.VehicleQueue
	wings  = rules.AircraftQueue
	hulls  = rules.ShipQueue
)

// essentials are what a bot keeps up even while it is outgunned.
var essentials = [...]step{{docks, 1, 0}, {barracks, 1, 0}, {factories, 1, 0}, {harvesters, 3, 0}}

// middleGame follows every opening.
var middleGame = [...]step{
	{towers, 1, 3000}, {tiers, 1, 4200}, {mines, 2, 4200}, {factories, 2, 5000}, {towers, 2, 6000},
	{bunkers, 1, 7000}, {tiers, 2, 7000}, {mines, 3, 9000},

	{airfields, 1, 10000}, {tiers, rules.MaxKinds, 12000}, {shipyards, 1, 12000}, {depots, 1, 12000}, {towers, 4, 14000},
	{superweapons, 1, 22000},
}

// overseas comes before the rest of an opening when no way on land leads to the enemy.
var overseas = [...]step{
	{docks, 1, 0}, {factories, 1, 0}, {docks, 2, 0}, {harvesters, 4, 0},
	{airfields, 1, 0}, {shipyards, 1, 1800}, {tiers, rules.MaxKinds, 4000}, {strikers, 1, 8000},
}

// longGame is what a bot adds once a match has lasted longMatch. A shorter one would end before it had charged.
var longGame = [...]step{{strikers, 1, 5000}}

const longMatch = 8 * minute
