package bot

import "ironstep/sim"

// Trick is a Script with a name. Tricks show whether one idea beats the rules.
type Trick int32

// The tricks.
const (
	TankRush Trick = iota
	InfantryFlood
	TurretCreep
	Turtle // behind towers, until its superweapon is charged
	AirOnly
	HarvesterRaid // with its fastest units, down one flank
	Tricks        = HarvesterRaid + 1
)

var tricks = [Tricks]struct{ name, script string }{
	TankRush:      {"tank_rush", "harvesters=5:growth=40"},
	InfantryFlood: {"infantry_flood", "main=infantry:greed=3:harvesters=5:docks=4:growth=40"},
	TurretCreep:   {"turret_creep", "main=nothing:greed=3:harvesters=5:docks=4:towers=200:creep=yes"},
	Turtle:        {"turtle", "support=infantry:share=35:greed=3:harvesters=5:towers=6:super=yes:wave=6000"},
	AirOnly:       {"air_only", "main=aircraft:greed=3:harvesters=5:docks=4:growth=40"},
	HarvesterRaid: {"harvester_raid", "main=fastest:switch=300:wave=1600:growth=25:tactic=raid:target=harvesters:route=left:finish=360"},
}

// String returns the trick's name in flags.
func (t Trick) String() string { return tricks[t].name }

// Script returns the trick's parameters.
func (t Trick) Script() Script {
	s, err := ParseScript(tricks[t].script)
	if err != nil {
		panic(err)
	}
	return s
}

// NewTrick returns a scripted player for a seat.
func NewTrick(trick Trick, seat sim.Seat, seed uint64) *Bot { return trick.Script().New(seat, seed) }
