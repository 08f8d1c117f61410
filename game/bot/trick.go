package bot

import "ironstep/sim"

// Trick is a scripted player with one idea. It acts as fast as a Hard bot, and
// never changes its plan. Tricks show whether one idea beats the rules.
type Trick int32

// The tricks.
const (
	TankRush Trick = iota
	InfantryFlood
	TurretCreep
	Turtle // behind towers, until its superweapon is charged
	AirOnly
	Tricks = AirOnly + 1
)

var trickNames = [Tricks]string{"tank_rush", "infantry_flood", "turret_creep", "turtle", "air_only"}

// String returns the trick's name in flags.
func (t Trick) String() string { return trickNames[t] }

var tricks = [Tricks]opening{
	TankRush: {
		narrow: true, wave: 2400, taste: tastes{wheels: 100},
		steps: []step{{factories, 1, 0}, {docks, 1, 0}, {docks, 2, 3000}, {harvesters, 5, 6000}},
	},
	InfantryFlood: {
		narrow: true, wave: 2400, taste: tastes{foot: 100},
		steps: []step{{docks, 1, 0}, {barracks, 1, 0}, {docks, 2, 0}, {docks, 3, 2000}, {barracks, 2, 3000}, {docks, 4, 5000}},
	},
	TurretCreep: {
		narrow: true, creeps: true, wave: 2400,
		steps: []step{{docks, 2, 0}, {towers, 2, 0}, {docks, 4, 0}, {tiers, 1, 0}, {towers, sim.MaxOwned, 0}},
	},
	Turtle: {
		narrow: true, bides: true, wave: 6000, taste: tastes{foot: 60, wheels: 100},
		steps: []step{
			{docks, 2, 0}, {towers, 2, 0}, {factories, 1, 0}, {harvesters, 5, 0}, {tiers, 1, 0}, {towers, 5, 0},
			{superweapons, 1, 0}, {towers, 8, 3000},
		},
	},
	AirOnly: {
		narrow: true, wave: 2400, taste: tastes{wings: 100},
		steps: []step{{docks, 2, 0}, {airfields, 1, 0}, {docks, 4, 2400}, {airfields, 2, 5000}},
	},
}

// NewTrick returns a scripted player for a seat.
func NewTrick(trick Trick, seat sim.Seat, seed uint64) *Bot {
	b := New(Hard, seat, seed)
	b.opening = tricks[trick]
	b.skill.captures, b.skill.raids = false, false
	return b
}
