package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/internal/table"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// World is one match at one tick. The slices and pointers that it hands out
// are for reading only, and last until it next changes.
type World struct {
	constants
	state
	derived
	scratch
}

// constants never change during a match. Copies of a world share them.
type constants struct {
	rules     *rules.Rules
	terrain   *rules.Map
	mission   *mission.Mission // or nil
	oreFields [][]int32        // each field's places in the ore table, from its centre out
	maxSight  int32
	cover     cover
}

// derived is computed from the state, and is the same after a restore.
type derived struct {
	grids    grids
	effort   *path.Meter // of all the grids
	index    index
	holdings [MaxSeats]Holdings
	fitted   []*rules.Kind // by fittedIndex
}

// scratch carries nothing from one step into the next.
type scratch struct {
	events  []Event
	search  path.Search
	walk    path.Walk
	flood   path.Flood
	members []member
	slots   []slot
	corners []path.CornerID
	pending []int32
	leavers []*Entity
	lookups int32
	throws  int32
	spent   [labours]int
	touched byte // see prefetch

	// For missions.
	ids, units []ID
	cells      []fixed.Cell
	landed     []bool // by cell: a unit of the force that is arriving stands there
	chooser    seatSet
}

// Step advances the world by one tick, starting with the orders in their order.
func (w *World) Step(orders []Order) {
	w.beginTick()
	w.obey(orders)
	w.produce()
	w.research()
	w.runBuildings()
	w.regrowOre()
	w.countClaims()
	w.act()
	w.spreadSmoke()
	w.planRoutes()
	w.move()
	w.fire()
	w.fireFromCover()
	w.flyShots()
	w.runStrikes()
	w.recover()
	w.direct()
	w.carry()
	w.forgetFallen()
	w.bury()
	w.judge()
	w.index.rebuild(w)
}

func (w *World) beginTick() {
	w.prefetch()
	w.counters[0].tick++
	w.events = w.events[:0]
	w.lookups, w.throws, w.spent = 0, 0, [labours]int{}
	w.effort.ResetWork()
	w.index.forgetSight()
}

// prefetch reads through a small world. A server finds it gone from the processor's cache at each step, and
// memory gives it up far sooner in order than a field at a time.
func (w *World) prefetch() {
	const mostEntities, mostCells = 500, 128 * 128
	if x := &w.index; len(w.entities) <= mostEntities && len(x.cells) <= mostCells {
		w.touched = table.Touch(w.entities) + table.Touch(w.players) + table.Touch(w.ore) + table.Touch(w.holdings[:len(w.players)]) +
			table.Touch(x.bodies) + table.Touch(x.cells) + table.Touch(x.sectors)
	}
}

// Tick returns the number of steps taken.
func (w *World) Tick() rules.Tick { return w.counters[0].tick }

// Rules returns the rules of the match.
func (w *World) Rules() *rules.Rules { return w.rules }

// Map returns the map of the match.
func (w *World) Map() *rules.Map { return w.terrain }

// Events returns what happened in the last step.
func (w *World) Events() []Event { return w.events }

// Players returns the players by seat.
func (w *World) Players() []Player { return w.players }

// Holdings sums up what a player owns.
func (w *World) Holdings(seat Seat) *Holdings { return &w.holdings[seat] }

// Jobs returns what all players have in their production queues, in the order given.
func (w *World) Jobs() []Job { return w.jobs }

// Entities returns the living entities by rising ID. Passengers are not among them.
func (w *World) Entities() []Entity { return w.entities }

// Shots returns the shots in flight by rising ID.
func (w *World) Shots() []Shot { return w.shots }

// Ore returns every cell on which ore grows, in reading order.
func (w *World) Ore() []OreCell { return w.ore }

// Outcome returns how the match stands.
func (w *World) Outcome() Outcome { return Outcome{w.counters[0].over.on(), w.counters[0].winner} }

// Hash returns a digest of the whole state.
func (w *World) Hash() uint64 {
	tables := w.tables()
	return table.Hash(tables[:])
}

// Diff names the first record and field that differ in each table of two worlds, a line for each, or returns "".
func Diff(a, b *World) string {
	x, y := a.tables(), b.tables()
	return table.Diff(x[:], y[:])
}

// Clone returns an independent copy of w.
func (w *World) Clone() *World {
	clone := new(World)
	clone.CopyFrom(w)
	return clone
}

// CopyFrom makes w equal to src, with no events. It does not allocate once w
// has held as much under the same rules on the same map.
func (w *World) CopyFrom(src *World) {
	if w.terrain != src.terrain || w.rules != src.rules {
		w.derived = newDerived(src.rules, src.terrain)
	}
	w.constants = src.constants
	to, from := w.tables(), src.tables()
	table.Copy(to[:], from[:])
	w.grids.copyFrom(&src.grids)
	w.holdings = src.holdings
	w.fitKinds()
	w.index.rebuild(w)
	w.events = w.events[:0]
}

func newWorld(r *rules.Rules, m *rules.Map) *World {
	w := &World{constants: constants{rules: r, terrain: m, oreFields: findOreFields(m), cover: newCover(r, m)}, derived: newDerived(r, m)}
	for i := range r.Kinds {
		w.maxSight = max(w.maxSight, r.Kinds[i].With(r.Kinds[i].Upgrades).Active().Sight)
	}
	if m.Levels != nil {
		w.maxSight += r.Heights.Sight
	}
	return w
}

func newDerived(r *rules.Rules, m *rules.Map) derived {
	effort := new(path.Meter)
	return derived{grids: newGrids(r, m, effort), effort: effort, index: newIndex(m.Size)}
}

func (w *World) random() *fixed.Rand { return &w.counters[0].random }

// due spreads periodic work over the ticks: it is true for e once in each period, a power of two.
func (w *World) due(e *Entity, period uint32) bool {
	return (uint32(w.Tick())+uint32(e.ID))&(period-1) == 0
}

// onMap returns the point of the map that is nearest to p.
func (w *World) onMap(p fixed.Vec) fixed.Vec {
	return p.Clamp(fixed.Vec{}, w.terrain.Size.Corner().Sub(fixed.Vec{X: 1, Y: 1}))
}

func (w *World) emit(e Event) { w.events = append(w.events, e) }

// about returns an event of the given type about e.
func about(t EventType, e *Entity) Event {
	return Event{Type: t, Seat: e.Owner, Entity: e.ID, Kind: e.Kind, At: e.Pos, Facing: e.Facing}
}
