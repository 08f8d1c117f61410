package bot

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
}

var opponents = [Rungs]opponent{
	{"tally", Easy, Economy, "meridian"},
	{"brick", Easy, Siege, "foundry"},
	{"flint", Normal, Rush, "meridian"},
	{"kestrel", Normal, Air, "foundry"},
	{"magpie", Normal, Raider, "meridian"},
	{"skipper", Hard, Drops, "foundry"},
	{"bastion", Hard, Siege, "meridian"},
	{"jackal", Hard, Raider, "foundry"},
	{"tempest", Brutal, Air, "meridian"},
	{"sovereign", Brutal, Economy, "foundry"},
}

// Profile returns the opponent on the rung. Its Level is the one nearest to its skill.
func (r Rung) Profile() Profile {
	o := &opponents[r-1]
	return Profile{Level: o.level, Style: o.style, Rung: r}
}

// Faction returns the id of the faction that the opponent plays on the ladder. It can play any other.
func (r Rung) Faction() string { return opponents[r-1].faction }
