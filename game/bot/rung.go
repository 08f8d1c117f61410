package bot

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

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
	// means is the income that it spends in its usual form, in hundredths of what a harvester brings in.
	means      int32
	armyGrowth rules.Credits // takes the place of the level's
}

var opponents = [Rungs]opponent{
	{"tally", Easy, Economy, "meridian", 290, 560},
	{"brick", Easy, Siege, "foundry", 340, 650},
	{"flint", Normal, Rush, "meridian", 328, 760},
	{"kestrel", Normal, Air, "foundry", 448, 1105},
	{"magpie", Normal, Raider, "meridian", 540, 1375},
	{"skipper", Hard, Drops, "foundry", 612, 1540},
	{"bastion", Hard, Siege, "meridian", 624, 0},
	{"jackal", Hard, Raider, "foundry", 815, 0},
	{"tempest", Brutal, Air, "meridian", 975, 0},
	{"sovereign", Brutal, Economy, "foundry", 1300, 0},
}

// Profile returns the opponent on the rung. Its Level is the one nearest to its skill.
func (r Rung) Profile() Profile {
	o := opponents[r-1]
	return Profile{Level: o.level, Style: o.style, Rung: r}
}

// Faction returns the id of the faction that the opponent plays on the ladder. It can play any other.
func (r Rung) Faction() string { return opponents[r-1].faction }

// skill draws the opponent's form for one match. Without its good and bad days, a small step up would win nearly
// every match, and a player who had just lost would meet the same wall again.
func (r Rung) skill(rand *fixed.Rand) skill {
	const (
		swing  = 25  // percent, either way
		extras = 150 // the means that derricks and a refinery's own harvester add
		fewest = 3   // harvesters
	)
	o := opponents[r-1]
	sk := skills[o.level]
	// Normal's tactics beat Easy's nearly always, which is too high a step for a rung.
	if easy := sk; o.level == Easy {
		sk = skills[Normal]
		sk.reaction, sk.apm, sk.truce = easy.reaction, easy.apm, easy.truce
	}
	form := 100 - swing + rand.Below(2*swing+1)
	means := o.means * form / 100
	sk.harvesters = max((means-extras+99)/100, fewest)
	sk.idles = 100 - 100*means/(100*sk.harvesters+extras)
	sk.armyGrowth = o.armyGrowth * rules.Credits(form) / 100
	return sk
}
