package bot

import "ironstep/sim/rules"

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
	steps   []step
	wave    rules.Credits // the smallest army that attacks
	superAt rules.Credits // if not 0, the army at which it builds its superweapon, ahead of the middleGame
	// taste is how much it likes the units of each queue, in percent.
	taste [rules.Queues]int32

	narrow bool // never goes on to the middleGame
	creeps bool // builds its towers toward the enemy
	bides  bool // attacks only with its superweapon charged
}

type tastes = [rules.Queues]int32

const (
	foot   = rules.InfantryQueue
	wheels = rules.VehicleQueue
	wings  = rules.AircraftQueue
	hulls  = rules.ShipQueue
)

// The openings that a bot draws from.
const (
	rushOpening = iota
	economyOpening
	techOpening
	airOpening
	openingCount
)

var openings = [openingCount]opening{
	rushOpening: {
		wave: 3600, taste: tastes{foot: 80, wheels: 100, wings: 50},
		steps: []step{{docks, 1, 0}, {factories, 1, 0}, {docks, 2, 0}, {barracks, 1, 0}, {harvesters, 4, 3600}},
	},
	economyOpening: {
		wave: 6000, taste: tastes{foot: 70, wheels: 100, wings: 60},
		steps: []step{
			{docks, 1, 0}, {factories, 1, 0}, {docks, 2, 0}, {barracks, 1, 0}, {harvesters, 4, 0},
			{towers, 1, 1200}, {harvesters, 6, 1800}, {mines, 2, 3600},
		},
	},
	techOpening: {
		wave: 6000, superAt: 9000, taste: tastes{foot: 70, wheels: 100, wings: 60},
		steps: []step{
			{docks, 1, 0}, {factories, 1, 0}, {docks, 2, 0}, {barracks, 1, 0}, {harvesters, 4, 1200},
			{towers, 1, 1200}, {harvesters, 5, 1800}, {tiers, 1, 1800}, {tiers, 2, 3000},
		},
	},
	airOpening: {
		wave: 5000, taste: tastes{foot: 70, wheels: 100, wings: 110},
		steps: []step{
			{docks, 1, 0}, {factories, 1, 0}, {docks, 2, 0}, {barracks, 1, 0}, {harvesters, 4, 1200},
			{towers, 1, 1200}, {harvesters, 5, 1800}, {airfields, 1, 1800},
		},
	},
}

// essentials are what a bot keeps up even while it is outgunned.
var essentials = [...]step{{docks, 1, 0}, {factories, 1, 0}, {barracks, 1, 0}, {harvesters, 3, 0}}

// middleGame follows every opening.
var middleGame = [...]step{
	{harvesters, 5, 2400}, {towers, 1, 3000}, {harvesters, 7, 3600}, {tiers, 1, 4200}, {mines, 2, 4200},
	{factories, 2, 5000}, {harvesters, 9, 6000}, {towers, 2, 6000}, {bunkers, 1, 7000}, {tiers, 2, 7000}, {mines, 3, 9000}, {harvesters, 12, 10000},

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
