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
	idles      int32
}

var opponents = [Rungs]opponent{
	{"tally", Easy, Economy, "meridian", 3, 580, 33},
	{"brick", Easy, Siege, "foundry", 3, 620, 28},
	{"flint", Normal, Rush, "meridian", 3, 780, 25},
	{"kestrel", Normal, Air, "foundry", 4, 1080, 20},
	{"magpie", Normal, Raider, "meridian", 4, 1400, 0},
	{"skipper", Hard, Drops, "foundry", 5, 1450, 11},
	{"bastion", Hard, Siege, "meridian", 4, 0, 0},
	{"jackal", Hard, Raider, "foundry", 6, 0, 10},
	{"tempest", Brutal, Air, "meridian", 6, 0, 4},
	{"sovereign", Brutal, Economy, "foundry", 10, 0, 0},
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
	// Normal's tactics beat Easy's nearly always, which is too high a step for a rung.
	if easy := sk; o.level == Easy {
		sk = skills[Normal]
		sk.reaction, sk.apm, sk.truce = easy.reaction, easy.apm, easy.truce
	}
	sk.harvesters, sk.armyGrowth, sk.idles = o.harvesters, o.armyGrowth, o.idles
	return sk
}
