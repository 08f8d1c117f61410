package bot

import "ironstep/sim/rules"

// Some choices weigh each of many things against all that the bot knows of, which would cost the square
// of the entities. So a thought may go through them all only so many times: leastSweeps, and as many
// more as visit spareVisits entities. No ordinary match comes near that.
const leastSweeps, spareVisits = 64, 2_000_000

// attention is what is left of those sweeps.
type attention struct{ sweeps int }

// attend starts a thought about so many entities and sightings.
func (a *attention) attend(things int) {
	a.sweeps = leastSweeps + spareVisits/(things+rules.MaxKinds)
}

// maySweep takes one sweep, and reports whether there was one. Without it, the bot chooses among what it has weighed.
func (a *attention) maySweep() bool {
	a.sweeps--
	return a.sweeps >= 0
}
