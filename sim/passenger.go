package sim

import (
	"cmp"
	"slices"

	"ironstep/sim/rules"
)

// Passenger is a unit inside a carrier, a bunker or a house. It is not among the
// entities, so nothing finds, sees, orders or hits it. It keeps its ID, and has its carrier's place and owner.
type Passenger struct {
	Inside ID `core:"1"`
	Entity `core:"2"`

	out flag `temp:"3"` // it has got out in this step, and bury will move it
}

// Passengers returns every passenger, by carrier and then in the order of boarding.
func (w *World) Passengers() []Passenger { return w.passengers }

// PassengersOf returns the passengers of one carrier. During a step, the dead are among them.
func (w *World) PassengersOf(carrier *Entity) []Passenger {
	if w.rules.Kinds[carrier.Kind].Cargo.Slots == 0 {
		return nil
	}
	return w.passengers[w.firstInside(carrier.ID):w.firstInside(carrier.ID+1)]
}

// firstInside returns where the passengers of a carrier begin in the table, or would.
func (w *World) firstInside(carrier ID) int {
	// By hand, because slices.BinarySearchFunc would copy a whole Passenger at each probe.
	lo, hi := 0, len(w.passengers)
	for lo < hi {
		if mid := (lo + hi) / 2; w.passengers[mid].Inside < carrier {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

// aboard yields the units that are alive inside a carrier.
func (w *World) aboard(carrier *Entity) func(yield func(*Passenger) bool) {
	return func(yield func(*Passenger) bool) {
		passengers := w.PassengersOf(carrier)
		for i := range passengers {
			if p := &passengers[i]; p.HP > 0 && !p.out.on() && !yield(p) {
				return
			}
		}
	}
}

// carriers yields each entity that has passengers, even if it has died in this step.
func (w *World) carriers(yield func(*Entity) bool) {
	for i := 0; i < len(w.passengers); i = w.firstInside(w.passengers[i].Inside + 1) {
		if !yield(w.find(w.passengers[i].Inside)) {
			return
		}
	}
}

// room returns how many of a carrier's slots are free.
func (w *World) room(carrier *Entity) int32 {
	free := w.kind(carrier).Cargo.Slots
	for p := range w.aboard(carrier) {
		free -= w.kind(&p.Entity).Bulk
	}
	return free
}

func (w *World) laden(e *Entity) bool { return w.room(e) < w.kind(e).Cargo.Slots }

// population counts what MaxEntities limits.
func (w *World) population() int { return len(w.entities) + len(w.passengers) }

// board moves e into a carrier. It drops its orders, and its ability ends.
func (w *World) board(e, carrier *Entity) {
	if carrier.Owner == Neutral {
		w.handOver(carrier, e.Owner)
	}
	w.leaveTrench(e)
	w.replace(e, Task{To: carrier.Pos})
	p := Passenger{Inside: carrier.ID, Entity: *e}
	p.Pos, p.active, p.alarm, p.claims = carrier.Pos, 0, alarm{}, claims{}
	at := w.firstInside(carrier.ID + 1)
	w.spend(sweeping, len(w.passengers)-at)
	w.passengers = slices.Insert(w.passengers, at, p)
	e.HP = 0
	w.emit(about(Entered, carrier))
}

// survivesWreck reports whether passengers can get out of a carrier of kind k that is destroyed.
func survivesWreck(k *rules.Kind) bool { return k.Locomotor != rules.Air && k.Locomotor != rules.Sea }

// wreck settles the fate of those in a carrier that has just been killed. Any who are left get out in carry.
func (w *World) wreck(carrier *Entity, how EventType, by Seat, killer ID) {
	k := w.kind(carrier)
	survive := how == Died && survivesWreck(k)
	if bridge := w.bridgeAt(carrier.Pos); bridge != nil && bridge.fallen.on() {
		survive = false
	}
	for p := range w.aboard(carrier) {
		if survive {
			p.HP = (p.HP + 1) / 2
		} else {
			w.kill(&p.Entity, how, by, killer)
		}
	}
}

// carry keeps the passengers with their carriers, and lets out those who must or may leave.
func (w *World) carry() {
	for carrier := range w.carriers {
		foreign := false
		for p := range w.aboard(carrier) {
			p.Pos, p.Task.To, foreign = carrier.Pos, carrier.Pos, foreign || p.Owner != carrier.Owner || p.Owner == Neutral
		}
		switch {
		case carrier.HP <= 0 || foreign:
			w.evacuate(carrier)
		case carrier.chore.phase == unloading && w.working(carrier) && w.due(carrier, exitPeriod) && w.affords(placing):
			w.letOneOut(carrier)
		}
		if k := w.kind(carrier); carrier.HP > 0 && !w.laden(carrier) && k.House {
			w.handOver(carrier, Neutral)
		}
	}
}

// dropPassengers clears the table of the dead, and moves those who have got out to their places among the entities.
func (w *World) dropPassengers() {
	w.leavers = w.leavers[:0]
	for i := range w.passengers {
		if w.passengers[i].out.on() {
			w.leavers = append(w.leavers, &w.passengers[i].Entity)
		}
	}
	slices.SortFunc(w.leavers, func(a, b *Entity) int { return cmp.Compare(a.ID, b.ID) })
	end, total := len(w.entities), len(w.entities)+len(w.leavers)
	w.entities = slices.Grow(w.entities, len(w.leavers))[:total]
	for i, e := range slices.Backward(w.leavers) {
		at, _ := slices.BinarySearch(w.index.ids[:end], e.ID)
		copy(w.entities[at+i+1:], w.entities[at:end])
		w.entities[at+i], end = *e, at
	}
	w.index.ids = w.index.ids[:end]
	for i := end; i < total; i++ {
		w.index.ids = append(w.index.ids, w.entities[i].ID)
	}
	kept := 0
	for i := range w.passengers {
		if p := &w.passengers[i]; p.HP > 0 && !p.out.on() {
			if kept != i {
				w.passengers[kept] = *p
			}
			kept++
		}
	}
	w.passengers = w.passengers[:kept]
}

// validPassenger reports whether p is a sound unit, in a carrier of its owner's that has room for it.
func (w *World) validPassenger(i int, p *Passenger) bool {
	at, found := slices.BinarySearchFunc(w.entities, p.Inside, func(e Entity, id ID) int { return cmp.Compare(e.ID, id) })
	if !found || !w.typed(&p.Entity) || !w.typed(&w.entities[at]) || i > 0 && p.Inside < w.passengers[i-1].Inside {
		return false
	}
	carrier := &w.entities[at]
	bulk := w.kind(&p.Entity).Bulk
	for j := i - 1; j >= 0 && w.passengers[j].Inside == p.Inside; j-- {
		bulk += w.kind(&w.passengers[j].Entity).Bulk // those before it are sound, and so are few
	}
	return w.kind(carrier).Carries(w.kind(&p.Entity)) && bulk <= w.kind(carrier).Cargo.Slots && p.Owner == carrier.Owner && p.Owner != Neutral &&
		!p.out.on() && !p.active.on() && w.soundEntity(&p.Entity)
}

// distinctIDs reports whether no passenger shares its ID with another, or with an entity.
func (w *World) distinctIDs() bool {
	if len(w.passengers) == 0 {
		return true
	}
	ids := make([]ID, 0, w.population())
	for i := range w.entities {
		ids = append(ids, w.entities[i].ID)
	}
	for i := range w.passengers {
		ids = append(ids, w.passengers[i].ID)
	}
	slices.Sort(ids)
	return len(slices.Compact(ids)) == w.population()
}
