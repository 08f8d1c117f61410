package sim

// Whatever has each of many entities look at many others would cost the square of their number, in
// a crowd or under odd rules. So each kind of such work has a budget for the tick that is linear in
// the entities. Within it the work is exact. Beyond it a cheaper way takes over, which costs a fixed
// amount each time. Work is counted and never timed, so every machine changes over at the same point.

// labour is a kind of work with a budget of its own.
type labour uint8

const (
	scanning  labour = iota // bodies that queries by place look at, and cells of lines of fire; beyond it they take a sample
	sighting                // watchers that Sees looks at; beyond it, it maps what a team sees
	colliding               // pairs of bodies; beyond it each unit meets only a few neighbours
	placing                 // cells and bodies looked at for a free place; beyond it units look later
	sweeping                // entities, corners and cells visited for a building or a dock; see each use
	directing               // entities, conditions and actions of a mission; beyond it the round goes on in the next tick
	labours
)

// allowances gives each labour's budget: so much for any world, and so much more for each entity.
var allowances = [labours]struct{ base, each int }{
	scanning:  {100_000, 64},
	sighting:  {50_000, 16},
	colliding: {30_000, 24},
	placing:   {200_000, 64},
	sweeping:  {500_000, 32},
	directing: {100_000, 32},
}

// spend counts work against a labour's budget.
func (w *World) spend(l labour, work int) { w.spent[l] += work }

// affords reports whether any of a labour's budget is left.
func (w *World) affords(l labour) bool { return w.spent[l] < w.allowance(l) }

func (w *World) allowance(l labour) int {
	return allowances[l].base + allowances[l].each*w.population()
}

// A tick reports no more shots and hits once it has spareEvents more events than there are entities.
const spareEvents = 4096

// emitFire is emit for an event of which one entity can cause any number, and which only effects hang on.
func (w *World) emitFire(e Event) {
	if len(w.events) < spareEvents+len(w.entities) {
		w.emit(e)
	}
}
