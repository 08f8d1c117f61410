package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// A bridge is a neutral building that lies over one of the map's spans. It never leaves
// the entity table: it falls and is rebuilt, and closes and opens the land's grid as it does.

// offTheBridge is how far from a bridge a unit stands to fire at it. The nearest cell will do.
const offTheBridge = fixed.One * 2 / 5

// addBridges gives each span its entity, if the rules let bridges fall.
func (w *World) addBridges() {
	if k := w.rules.BridgeKind(); k != nil {
		for _, span := range w.terrain.Bridges {
			w.spawn(k, Neutral, span.Cells.Centre())
		}
	}
}

// bridges yields the bridges, up or down.
func (w *World) bridges(yield func(*Entity) bool) {
	for i, left := 0, len(w.terrain.Bridges); left > 0 && i < len(w.entities); i++ {
		if e := &w.entities[i]; w.isKind(e.Kind) && w.rules.Kinds[e.Kind].Bridge {
			if left--; !yield(e) {
				return
			}
		}
	}
}

// bridgeAt returns the bridge over p, or nil.
func (w *World) bridgeAt(p fixed.Vec) *Entity {
	if w.terrain.BridgeAt(p.Cell()) < 0 {
		return nil
	}
	for bridge := range w.bridges {
		if w.terrain.Footprint(&w.rules.Kinds[bridge.Kind], bridge.Pos).Has(p.Cell()) {
			return bridge
		}
	}
	return nil
}

// hiddenRuin reports whether a bridge is down where the team of seat does not see it.
// To be told from afar that there is no way would then give that away.
func (w *World) hiddenRuin(seat Seat) bool {
	for bridge := range w.bridges {
		if bridge.fallen.on() && !w.Sees(seat, bridge) {
			return true
		}
	}
	return false
}

// fell brings a bridge down, with every unit on it that cannot swim. The ships beneath are unharmed.
func (w *World) fell(bridge *Entity, by Seat, killer ID) {
	bridge.HP, bridge.fallen, bridge.faded = 1, flagOf(true), 0 // at no hit points it would be buried
	w.emit(about(BridgeFell, bridge))
	span := w.footprint(bridge)
	for i := range w.entities {
		e := &w.entities[i]
		if k := w.kind(e); e.HP > 0 && onGround(k) && k.Locomotor == rules.Land && span.Has(e.Pos.Cell()) {
			w.kill(e, Died, by, killer)
		}
	}
	w.block(w.kind(bridge), span)
}

// mendBridge walks e to the nearer end of a bridge, and rebuilds it at the cost of the unit.
// It learns that the bridge is up only when it sees it.
func (w *World) mendBridge(e, bridge *Entity) {
	switch {
	case !bridge.fallen.on() && (w.beside(e, bridge) || w.inSight(e, bridge) || w.due(e, trackPeriod) && w.Sees(e.Owner, bridge)):
		w.finish(e)
	case w.beside(e, bridge):
		w.rebuild(e, bridge)
	case !w.enter(e, bridge.Pos, w.contactZone(bridge)):
		w.giveUp(e, Unreachable)
	}
}

func (w *World) rebuild(e, bridge *Entity) {
	w.vanish(e)
	w.raiseBridge(bridge, e.Owner)
}

func (w *World) raiseBridge(bridge *Entity, by Seat) {
	k := w.kind(bridge)
	bridge.HP, bridge.fallen = k.HP, 0
	rebuilt := about(BridgeRebuilt, bridge)
	rebuilt.Seat = by
	w.emit(rebuilt)
	w.grids.setCells(k, w.footprint(bridge), true)
	w.offerWay(w.footprint(bridge), false)
}

// validBridge reports whether a bridge lies on a span, and closes that if it is down.
func (w *World) validBridge(e *Entity, k *rules.Kind) bool {
	span := w.terrain.SpanOf(k, e.Pos)
	if span == nil || span.Cells.Centre() != e.Pos || e.Owner != Neutral || w.bridgeAt(e.Pos) != e {
		return false
	}
	if e.fallen.on() {
		w.grids.setCells(k, span.Cells, false)
	}
	return true
}
