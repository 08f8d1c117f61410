package arsenal

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// front is how deep a force's guns on the ground can stand and still fire. In a skirmish all get a shot.
// Large armies block their own way, so that the one with the longer range has more ranks in the fight.
type front struct {
	worth int64 // of those guns, in credits
	depth int64 // the sum of each one's price times its range, in hundredths of a cell
}

func frontOf(k *rules.Kind) front {
	const shortest, longest = 4 * fixed.One, 10 * fixed.One // speed makes up for less, and sight sets a limit to more
	reach := ShoreRange(k)
	if reach == 0 || k.Class == rules.Aircraft {
		return front{}
	}
	return front{int64(k.Cost), int64(k.Cost) * int64(min(max(reach, shortest), longest)) * 100 / int64(fixed.One)}
}

func (f front) plus(g front) front { return front{f.worth + g.worth, f.depth + g.depth} }

func (f front) scaled(times, over int64) front {
	return front{f.worth * times / over, f.depth * times / over}
}

// lead returns, in hundredths of a percent, what f's strength is multiplied by for outranging g.
func (f front) lead(g front) int64 {
	const (
		whole           = 10_000
		roomy, crowded  = 4000, 24_000 // credits on the smaller side
		percentForACell = 18           // once it is crowded
	)
	crowding := min(f.worth, g.worth, crowded) - roomy
	if crowding <= 0 {
		return whole
	}
	return whole + max(f.depth/f.worth-g.depth/g.worth, 0)*percentForACell*crowding/(crowded-roomy)
}
