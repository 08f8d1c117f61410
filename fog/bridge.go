package fog

import (
	"slices"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// chartedBridges returns the bridges as the map shows them to everyone: whole.
func chartedBridges(w *sim.World) (ghosts []ghost) {
	k := w.Rules().BridgeKind()
	for i := 0; k != nil && len(ghosts) < len(w.Map().Bridges) && i < len(w.Entities()); i++ {
		if e := &w.Entities()[i]; e.Kind == k.Index {
			ghosts = append(ghosts, ghost{id: e.ID, kind: e.Kind, owner: e.Owner, hp: k.HP, pos: e.Pos, aim: e.Aim})
		}
	}
	return ghosts
}

// mournBridges remembers as down each bridge that has just taken some of the team's units with it, which see no more.
func (t *memory) mournBridges(w *sim.World) {
	if len(w.Map().Bridges) == 0 {
		return
	}
	for i := range w.Events() {
		if e := &w.Events()[i]; e.Type == sim.BridgeFell && t.wentDownWith(w, e) {
			if at := slices.IndexFunc(t.ghosts, func(g ghost) bool { return g.id == e.Entity }); at >= 0 {
				t.ghosts[at].hp = 0
			}
		}
	}
}

// wentDownWith reports whether the team lost a unit on a bridge in the tick of its fall.
func (t *memory) wentDownWith(w *sim.World, fell *sim.Event) bool {
	kinds := w.Rules().Kinds
	span := w.Map().Footprint(&kinds[fell.Kind], fell.At)
	return slices.ContainsFunc(w.Events(), func(e sim.Event) bool {
		return e.Type == sim.Died && teamOf(w, e.Seat) == t.team && kinds[e.Kind].Locomotor == rules.Land && span.Has(e.At.Cell())
	})
}
