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
	{"tally", Easy, Economy, "meridian", 4, 780},
	{"brick", Easy, Siege, "foundry", 4, 830},
	{"flint", Normal, Rush, "meridian", 4, 800},
	{"kestrel", Normal, Air, "foundry", 4, 1020},
	{"magpie", Normal, Raider, "meridian", 5, 1550},
	{"skipper", Hard, Drops, "foundry", 5, 1550},
	{"bastion", Hard, Siege, "meridian", 5, 1400},
	{"jackal", Hard, Raider, "foundry", 6, 2200},
	{"tempest", Brutal, Air, "meridian", 7, 0},
	{"sovereign", Brutal, Economy, "foundry", 12, 0},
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
	// Each level's tactics beat those of the one below nearly always, which is too high a step for a rung.
	switch {
	case o.level == Easy:
		easy := sk
		sk = skills[Normal]
		sk.reaction, sk.apm, sk.truce = easy.reaction, easy.apm, easy.truce
	case o.level == Hard && opponents[r-2].level == Normal:
		sk.counters, sk.adapts, sk.reinforces, sk.producers = false, false, false, 2
	}
	sk.harvesters, sk.armyGrowth = o.harvesters, o.armyGrowth
	return sk
}
