package bot

import "ironstep/sim/rules"

// Rung is the place of a named opponent on the ladder, from 1 for the weakest up to Rungs.
type Rung int32

// Rungs is the number of named opponents, and the highest Rung.
const Rungs Rung = 10

// opponent is who stands on a rung.
type opponent struct {
	id      string
	level   Level
	style   Style
	faction string
	// These take the place of the level's.
	harvesters int32
	armyGrowth rules.Credits
}

var opponents = [Rungs]opponent{
	{"tally", Easy, Economy, "meridian", 3, 600},
	{"brick", Easy, Siege, "foundry", 3, 700},
	{"flint", Normal, Rush, "meridian", 3, 760},
	{"kestrel", Normal, Air, "foundry", 4, 900},
	{"magpie", Normal, Raider, "meridian", 5, 1400},
	{"skipper", Hard, Drops, "foundry", 5, 1500},
	{"bastion", Hard, Siege, "meridian", 6, 1950},
	{"jackal", Hard, Raider, "foundry", 7, 2800},
	{"tempest", Brutal, Air, "meridian", 8, 0},
	{"sovereign", Brutal, Economy, "foundry", 13, 0},
}

// Profile returns the opponent on the rung. Its Level is the one nearest to its skill.
func (r Rung) Profile() Profile {
	o := opponents[r-1]
	return Profile{Level: o.level, Style: o.style, Rung: r}
}

// Faction returns the id of the faction that the opponent plays on the ladder. It can play any other.
func (r Rung) Faction() string { return opponents[r-1].faction }

func (r Rung) skill() skill {
	o := opponents[r-1]
	sk := skills[o.level]
	sk.harvesters, sk.armyGrowth = o.harvesters, o.armyGrowth
	return sk
}
