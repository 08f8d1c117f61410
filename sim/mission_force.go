package sim

import (
	"fmt"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

const (
	// arrivalReach is how far from its place a force spreads out before its units stand two to a cell.
	arrivalReach = 10
	// siteRings is how far from its site a building that arrives later looks for room.
	siteRings = 6
)

// arrival is a force on its way into the world. Its ids are gathered in the world's.
type arrival struct {
	*World
	force *script.Force
	owner Seat
	at    fixed.Vec // where the members stand that have no place of their own
	land  fixed.Vec // where its ferries set it down
	ferry ID        // the one that is being loaded
}

// placeFirstBuildings puts down those of the forces that are there from the start.
func (w *World) placeFirstBuildings() error {
	for a := range w.firstArrivals {
		for i := range a.force.Members {
			m := &a.force.Members[i]
			for _, site := range w.sitesOf(m) {
				if err := w.addSpawn(Spawn{Kind: m.Kind, Owner: a.owner, At: site.Cells.Min}); err != nil {
					return fmt.Errorf("the mission cannot start: %w", err)
				}
				a.equip(&w.entities[len(w.entities)-1], m)
			}
		}
	}
	return nil
}

// placeFirstUnits tags the bridges, and adds the units that are there from the start.
func (w *World) placeFirstUnits() {
	for tag, rule := range w.script().Tags {
		if rule.Bridge != script.None {
			var tags script.Set
			tags.Add(int32(tag))
			id := w.bridgeAt(w.terrain.Bridges[rule.Bridge].Cells.Min.Centre()).ID
			w.enlist([]ID{id})
			w.addTags(w.actor(id), tags)
		}
	}
	w.landed = zeroed(w.landed, len(w.terrain.Terrain))
	for a := range w.firstArrivals {
		a.choosePlace(nil)
		a.addUnits()
	}
	w.bury()
}

func (w *World) firstArrivals(yield func(*arrival) bool) {
	for i := range w.script().Forces {
		f := &w.script().Forces[i]
		if owner, ok := w.ownerIn(f.Owner); ok && !f.Reserve && !yield(&arrival{World: w, force: f, owner: owner}) {
			return
		}
	}
}

// giveFirstOrders sets off the forces that are there from the start.
func (w *World) giveFirstOrders() {
	for a := range w.firstArrivals {
		if f := a.force; f.Order != script.None && f.Ferry == rules.NoKind {
			who := w.anyOf(f.Tag)
			w.instruct(w.gather(&who), f.Order)
		}
	}
}

// reinforce brings a force in, at one of some places if there are any.
func (w *World) reinforce(f *script.Force, places []script.Place) {
	owner, ok := w.ownerIn(f.Owner)
	if !ok {
		return
	}
	a := arrival{World: w, force: f, owner: owner}
	a.choosePlace(places)
	w.ids, w.landed = w.ids[:0], zeroed(w.landed, len(w.terrain.Terrain))
	w.spend(directing, len(w.landed)/actionWork)
	for i := range f.Members {
		for _, site := range w.sitesOf(&f.Members[i]) {
			a.addBuilding(&f.Members[i], site.Cells.Min)
		}
	}
	if a.addUnits(); len(w.ids) == 0 {
		return
	}
	if owner != Neutral {
		w.emit(Event{Type: Reinforced, Seat: owner, Kind: rules.NoKind, At: w.find(w.ids[0]).Pos, Amount: int32(len(w.ids))})
	}
	if f.Order != script.None && f.Ferry == rules.NoKind {
		w.instruct(w.ids, f.Order)
	}
}

// sitesOf returns where a member's buildings go, and nothing for units.
func (w *World) sitesOf(m *script.Member) []script.Place {
	if isBuilding(&w.rules.Kinds[m.Kind]) {
		return m.At
	}
	return nil
}

// choosePlace draws one of some places, or else of the force's own.
func (a *arrival) choosePlace(places []script.Place) {
	if len(places) == 0 {
		places = a.force.At
	}
	if a.at = a.terrain.Bounds().Centre(); a.owner != Neutral {
		a.at = a.players[a.owner].Start.Centre()
	}
	lot := 0
	if len(places) > 0 {
		lot = int(a.random().Below(int32(len(places))))
		a.at = a.locateOr(places[lot], a.at)
	}
	if landings := a.force.Land; len(landings) > 0 {
		a.land = a.locateOr(landings[lot%len(landings)], a.at)
	}
}

func (w *World) locateOr(p script.Place, otherwise fixed.Vec) fixed.Vec {
	if at, ok := w.locate(p); ok {
		return at
	}
	return otherwise
}

// hasRoom reports whether the world can take a unit or a building, and a ferry for it.
func (a *arrival) hasRoom() bool {
	return a.population()+3 <= MaxEntities && len(a.actors)+2 <= MaxEntities
}

// addBuilding raises one on the nearest open site to a cell, if there is any nearby.
func (a *arrival) addBuilding(m *script.Member, at fixed.Cell) {
	k := &a.rules.Kinds[m.Kind]
	for ring := int32(0); ring <= siteRings && a.hasRoom(); ring++ {
		for c := range path.Ring(at, ring) {
			if a.spend(directing, actionWork); a.vacant(k, k.FootprintAt(c)) {
				a.spend(directing, len(a.entities))
				a.equip(a.raise(k, a.owner, c), m)
				return
			}
		}
	}
}

func (a *arrival) addUnits() {
	for i := range a.force.Members {
		m := &a.force.Members[i]
		k, at := &a.rules.Kinds[m.Kind], a.at
		switch {
		case isBuilding(k):
		case a.force.Ferry != rules.NoKind:
			a.addFerried(m)
		default:
			if len(m.At) > 0 {
				at = a.locateOr(m.At[0], at)
			}
			for _, c := range a.standings(k, at, a.countOf(m)) {
				if a.hasRoom() {
					a.equip(a.spawn(k, a.owner, c.Centre()), m)
				}
			}
		}
	}
}

func (a *arrival) countOf(m *script.Member) int {
	return int(min(max(a.eval(m.Count), 0), script.MaxCount))
}

// standings returns cells round a point for so many units of kind k: free ones, as far as they go.
// There are none only if the map has no ground for the kind.
func (a *arrival) standings(k *rules.Kind, at fixed.Vec, count int) []fixed.Cell {
	a.cells = a.cells[:0]
	probe, centre, ok := Entity{Kind: k.Index, Owner: a.owner}, at.Cell(), count > 0
	consider := func(c fixed.Cell) bool {
		a.spend(directing, actionWork/4)
		if a.terrain.Bounds().Has(c) && !a.landed[a.terrain.Index(c)] && !a.taken(&probe, c.Centre()) {
			a.cells, a.landed[a.terrain.Index(c)] = append(a.cells, c), true
		}
		return len(a.cells) < count
	}
	if ok && onGround(k) {
		g := a.surfaceOf(k)
		if !g.Open(centre) {
			a.spend(directing, len(a.landed)/4)
			centre, ok = g.Nearest(centre, path.NoRegion, centre)
		}
		if ok {
			g.walkFrom(centre.Centre()).Cells(fixed.Int(arrivalReach))(func(c fixed.Cell, _ fixed.Num) bool { return consider(c) })
		}
	}
	for ring := int32(0); !onGround(k) && ring <= arrivalReach && len(a.cells) < count; ring++ {
		path.Ring(centre, ring)(consider)
	}
	if ok && len(a.cells) == 0 {
		a.cells = append(a.cells, centre)
	}
	for i := 0; ok && len(a.cells) < count; i++ {
		a.cells = append(a.cells, a.cells[i])
	}
	return a.cells
}

// equip makes an entity that has just been added one of a member's, with its passengers.
func (a *arrival) equip(e *Entity, m *script.Member) {
	a.spend(directing, actionWork)
	e.HP, e.Rank = hitPoints(a.kind(e), int64(m.Health)), m.Rank
	a.actors, a.ids = append(a.actors, actor{id: e.ID}), append(a.ids, e.ID)
	a.addTags(&a.actors[len(a.actors)-1], m.Tags)
	carrier := e.ID
	for i := range m.Carries {
		for left := a.countOf(&m.Carries[i]); left > 0 && a.addPassenger(&m.Carries[i], carrier); left-- {
		}
	}
}

// addPassenger puts one of a member's units inside a carrier, and reports whether there was room.
func (a *arrival) addPassenger(m *script.Member, carrier ID) bool {
	k := &a.rules.Kinds[m.Kind]
	if a.owner == Neutral || !a.hasRoom() || carrier == 0 || a.room(a.find(carrier)) < k.Bulk {
		return false
	}
	e, events := a.spawn(k, a.owner, a.find(carrier).Pos), len(a.events)
	a.equip(e, m)
	a.board(e, a.find(carrier))
	a.events = slices.Delete(a.events, events, len(a.events)) // nobody has seen it get in
	return true
}

// addFerried loads a member's units into as many ferries as they need.
func (a *arrival) addFerried(m *script.Member) {
	for range a.countOf(m) {
		if !a.addPassenger(m, a.ferry) && (!a.addFerry() || !a.addPassenger(m, a.ferry)) {
			return
		}
		if a.force.Order != script.None {
			a.actors[len(a.actors)-1].errand = errand{duty: awaitingOrder, order: a.force.Order}
		}
	}
}

func (a *arrival) addFerry() bool {
	k := &a.rules.Kinds[a.force.Ferry]
	cells := a.standings(k, a.at, 1)
	if len(cells) == 0 || !a.hasRoom() || a.owner == Neutral {
		return false
	}
	e := a.spawn(k, a.owner, cells[0].Centre())
	e.Task, a.ferry = Task{Verb: Unload, To: a.land}, e.ID
	a.actors = append(a.actors, actor{id: e.ID, errand: errand{duty: ferrying, home: e.Pos, goal: a.land}})
	return true
}
