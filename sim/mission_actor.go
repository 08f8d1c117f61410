package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/script"
)

// actor is what a mission knows of an entity or a passenger.
type actor struct {
	id     ID         `core:"1"`
	tags   script.Set `core:"2"`
	errand errand     `core:"3"`
}

// tagCount counts the entities that have had a tag.
type tagCount struct {
	total int32 `core:"1"`
	dead  int32 `core:"2"` // destroyed or sold
	left  int32 `core:"3"` // gone in any other way
}

func (t *tagCount) alive() int32 { return t.total - t.dead - t.left }

// actorIndex returns where the actor with an id is in the table, or would be.
func (w *World) actorIndex(id ID) (int, bool) {
	// By hand, because slices.BinarySearchFunc would copy a whole actor at each probe.
	lo, hi := 0, len(w.actors)
	for lo < hi {
		if mid := (lo + hi) / 2; w.actors[mid].id < id {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo, lo < len(w.actors) && w.actors[lo].id == id
}

// actor returns the one with an id, or nil.
func (w *World) actor(id ID) *actor {
	if i, found := w.actorIndex(id); found {
		return &w.actors[i]
	}
	return nil
}

// enlist makes an actor of each of some ids that is none yet. It sorts them.
func (w *World) enlist(ids []ID) {
	slices.Sort(ids)
	added := 0
	for _, id := range ids {
		added += int(flagOf(w.actor(id) == nil))
	}
	w.spend(directing, len(w.actors)+len(ids))
	old := len(w.actors)
	w.actors = slices.Grow(w.actors, added)[:old+added]
	for i := len(ids) - 1; added > 0; {
		if old > 0 && w.actors[old-1].id >= ids[i] {
			i -= int(flagOf(w.actors[old-1].id == ids[i]))
			w.actors[old+added-1], old = w.actors[old-1], old-1
		} else {
			w.actors[old+added-1] = actor{id: ids[i]}
			i, added = i-1, added-1
		}
	}
}

// addTags gives an actor those of some tags that it lacks.
func (w *World) addTags(a *actor, tags script.Set) {
	tags.Drop(a.tags)
	a.tags.Merge(tags)
	for tag := range tags.All {
		w.tags[tag].total++
	}
}

// retire notes that e is about to go without dying.
func (w *World) retire(e *Entity) {
	if a := w.actor(e.ID); a != nil {
		for tag := range a.tags.All {
			w.tags[tag].left++
		}
		a.tags = script.Set{}
	}
}

// succeed passes the tags of a unit to the building that it has become.
func (w *World) succeed(unit ID, building *Entity) {
	if a := w.actor(unit); a != nil {
		tags := a.tags
		a.tags = script.Set{}
		w.actors = append(w.actors, actor{id: building.ID, tags: tags})
	}
}

// countDead drops the actors that are gone, and counts them against their tags.
func (w *World) countDead() {
	w.ids = w.ids[:0]
	for i := range w.passengers {
		if p := &w.passengers[i]; p.HP > 0 {
			w.ids = append(w.ids, p.ID)
		}
	}
	slices.Sort(w.ids)
	kept := 0
	for i := range w.actors {
		a := &w.actors[i]
		if _, aboard := slices.BinarySearch(w.ids, a.id); aboard || w.Entity(a.id) != nil {
			w.actors[kept], kept = *a, kept+1
			continue
		}
		for tag := range a.tags.All {
			w.tags[tag].dead++
		}
	}
	w.actors = w.actors[:kept]
}

// selected yields the living entities that who names, by rising ID, and then the passengers, each with whether it is one.
func (w *World) selected(who *script.Who) func(yield func(*Entity, bool) bool) {
	return func(yield func(*Entity, bool) bool) { w.eachSelected(who, yield) }
}

func (w *World) eachSelected(who *script.Who, yield func(*Entity, bool) bool) {
	owners := w.seatsOf(who.Owners)
	fits := func(e *Entity) bool {
		return e != nil && e.HP > 0 && owners.has(e.Owner) && who.Kinds.Has(int32(e.Kind)) && who.Cells.Has(e.Pos.Cell())
	}
	if who.Tag == script.None {
		w.spend(directing, w.population())
		for i := range w.entities {
			if e := &w.entities[i]; fits(e) && !yield(e, false) {
				return
			}
		}
	} else {
		w.spend(directing, len(w.actors)+len(w.passengers))
		for i := range w.actors {
			if a := &w.actors[i]; a.tags.Has(who.Tag) {
				if e := w.Entity(a.id); fits(e) && !yield(e, false) {
					return
				}
			}
		}
	}
	for i := range w.passengers {
		if e := &w.passengers[i].Entity; fits(e) && (who.Tag == script.None || w.hasTag(e, who.Tag)) && !yield(e, true) {
			return
		}
	}
}

func (w *World) hasTag(e *Entity, tag int32) bool {
	a := w.actor(e.ID)
	return a != nil && a.tags.Has(tag)
}

// anyOf selects all that has a tag, or with None all that there is.
func (w *World) anyOf(tag int32) script.Who {
	return script.Who{Tag: tag, Owners: script.Everyone, Kinds: script.Full(), Cells: w.terrain.Bounds()}
}

// locate returns where a place is now. One that names a tag is nowhere while nothing has that.
func (w *World) locate(p script.Place) (fixed.Vec, bool) {
	if p.Tag == script.None {
		return w.clip(p.Cells).Centre(), true
	}
	who := w.anyOf(p.Tag)
	for e := range w.selected(&who) {
		return e.Pos, true
	}
	return fixed.Vec{}, false
}

func validTagCount(_ int, t *tagCount) bool {
	return inRange(t.total, maxCounter) && inRange(t.dead, maxCounter) && inRange(t.left, maxCounter)
}

func (w *World) validActor(i int, a *actor) bool {
	for tag := range a.tags.All {
		if int(tag) >= len(w.tags) {
			return false
		}
	}
	return a.id > 0 && a.id <= w.counters[0].lastEntity && (i == 0 || a.id > w.actors[i-1].id) && w.validErrand(&a.errand)
}
