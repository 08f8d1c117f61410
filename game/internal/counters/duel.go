package counters

import (
	"fmt"
	"math"

	"ironstep/sim/rules"
)

// Duel is a pair of kinds that fight twice, once from each end of the field. It can be played a little at a time.
type Duel struct {
	fights [2]*fight
	played int
}

// NewDuel sets the fights of two Fighters up.
func NewDuel(r *rules.Rules, a, b *rules.Kind, t Terms) (*Duel, error) {
	d := &Duel{}
	if a == b || a.WeaponFor(b) == nil && b.WeaponFor(a) == nil {
		d.played = len(d.fights)
		return d, nil
	}
	for i, kinds := range [2][2]*rules.Kind{{a, b}, {b, a}} {
		var err error
		if d.fights[i], err = newFight(r, kinds, t); err != nil {
			return nil, fmt.Errorf("%s against %s: %w", a.ID, b.ID, err)
		}
	}
	return d, nil
}

// Over reports whether both fights are.
func (d *Duel) Over() bool { return d.played == len(d.fights) }

// Advance plays half a second of a duel that is not over, and returns how many entities took part, as a measure of the work.
func (d *Duel) Advance() (entities int) {
	f := d.fights[d.played]
	if f.round() {
		d.played++
	}
	return len(f.world.Entities())
}

// Margin returns the share of its health that the first kind has left, less that of the second, from -1 to 1 in
// hundredths. It is the mean of both fights, so the other way round it is exactly the negative.
func (d *Duel) Margin() float64 {
	if d.fights[0] == nil {
		return 0
	}
	percent := int(math.Round(100 * (d.fights[0].margin() - d.fights[1].margin()) / 2))
	return float64(percent) / 100
}
