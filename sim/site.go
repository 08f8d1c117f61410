package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Reach returns the area that one of a player's buildings must touch for a new one to go up on site.
func Reach(r *rules.Rules, site fixed.Rect) fixed.Rect { return site.Grow(r.Economy.BuildReach + 1) }

// ExtendsBase reports whether new buildings can go up near an entity of kind
// k. Walls, houses, buildings afloat and those that pay an income do not extend a base.
func ExtendsBase(k *rules.Kind) bool {
	return k.Class == rules.Building && !k.IsWall() && !k.House && k.Income == 0 && k.Locomotor == rules.Land
}

// Obstructs reports whether an entity of kind k keeps a building off its cells.
func Obstructs(k *rules.Kind, hostile bool) bool {
	return k.Class == rules.Building || hostile && k.Class != rules.Aircraft
}

// place puts down the finished building at the front of its queue.
func (w *World) place(seat Seat, k *rules.Kind, at fixed.Cell) Refusal {
	j, site := w.firstJob(seat, k.MadeIn()), k.FootprintAt(at)
	switch {
	case k.Class != rules.Building || j == nil || j.Kind != k.Index || w.players[seat].Queue(k.MadeIn()).Progress < fixed.One:
		return NotReady
	case !w.clear(seat, k, site):
		return Obstructed
	case !w.inBase(seat, site):
		return TooFar
	}
	w.takeItem(j)
	if k.IsWall() {
		w.joinWalls(seat, k, at)
	}
	if building := w.raise(k, seat, at); k.Gift != rules.NoKind && !w.train(&w.rules.Kinds[k.Gift], building) {
		addCredits(&w.players[seat].Credits, min(w.rules.Kinds[k.Gift].Cost, k.Cost))
		w.emit(Event{Type: ExitBlocked, Seat: seat, Kind: k.Gift})
	}
	return Accepted
}

// clear reports whether seat could build k on site. Cloaked enemies do not give themselves away by it.
func (w *World) clear(seat Seat, k *rules.Kind, site fixed.Rect) bool {
	if !w.vacant(k, site) {
		return false
	}
	for e := range w.within(site.Centre(), rules.MaxFootprint*fixed.One, enemiesOf(w.team(seat))) {
		if Obstructs(w.kind(e), true) && !w.cloaked(e) && site.Overlaps(w.footprint(e)) {
			return false
		}
	}
	return w.population() < MaxEntities
}

// vacant reports whether the ground of a site suits k, and has no building on it.
func (w *World) vacant(k *rules.Kind, site fixed.Rect) bool {
	if !w.terrain.Suits(k.Locomotor, site) {
		return false
	}
	for c := range site.Cells {
		if !w.surfaceOf(k).Open(c) {
			return false
		}
	}
	return true
}

func (w *World) inBase(seat Seat, site fixed.Rect) bool {
	reach := Reach(w.rules, site)
	for i := range w.entities {
		if e := &w.entities[i]; e.Owner == seat && e.HP > 0 && ExtendsBase(w.kind(e)) && reach.Overlaps(w.footprint(e)) {
			return true
		}
	}
	return false
}

// raise starts a building on a clear site.
func (w *World) raise(k *rules.Kind, owner Seat, at fixed.Cell) *Entity {
	site := k.FootprintAt(at)
	w.block(k, site)
	e := w.spawn(k, owner, site.Centre())
	e.risesAt = w.Tick() + w.rules.Economy.RiseTicks
	w.emit(about(Placed, e))
	return e
}
