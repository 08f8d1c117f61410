package layout

import (
	"testing"

	"ironstep/fog"
	"ironstep/net/catalog"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// base returns a view of an hq at (4,10), on a map that a cliff cuts in two but for a gap at (12,9) to (12,12).
func base() *fog.View {
	v := &fog.View{Rules: catalog.Standard(), Players: []fog.Player{{Friendly: true}}}
	v.Map = &rules.Map{Size: fixed.Cell{X: 24, Y: 24}, Terrain: make([]rules.Terrain, 24*24)}
	for y := range int32(24) {
		if y < 9 || y > 12 {
			v.Map.Terrain[v.Map.Index(fixed.Cell{X: 12, Y: y})] = rules.Cliff
		}
	}
	add(v, v.Rules.Kind("hq"), fixed.Cell{X: 4, Y: 10})
	return v
}

func add(v *fog.View, k *rules.Kind, c fixed.Cell) {
	v.Entities = append(v.Entities, fog.Entity{Kind: k, Pose: fog.Pose{Pos: k.FootprintAt(c).Centre()}})
}

func TestABaseBuiltUntilItIsFullLeavesAllOpenGroundConnected(t *testing.T) {
	v, gap := base(), fixed.Cell{X: 12, Y: 10}
	var p Planner
	for _, id := range []string{"factory", "power_plant", "gun_turret"} {
		k := v.Rules.Kind(id)
		for c, ok := p.Site(v, k, gap.Centre(), nil); ok; c, ok = p.Site(v, k, gap.Centre(), nil) {
			if reason := v.CanPlace(k, c); reason != 0 {
				t.Fatalf("%s at %v: %v", id, c, reason)
			}
			add(v, k, c)
		}
	}
	open := map[fixed.Cell]bool{}
	for c := range v.Map.Bounds().Cells {
		if v.Clear(fixed.Rect{Min: c, Max: c.Add(fixed.Cell{X: 1, Y: 1})}) {
			open[c] = true
		}
	}
	for queue := []fixed.Cell{{}}; len(queue) > 0; queue = queue[1:] {
		if c := queue[0]; open[c] {
			delete(open, c)
			queue = append(queue, c.Add(fixed.Cell{X: 1}), c.Add(fixed.Cell{X: -1}), c.Add(fixed.Cell{Y: 1}), c.Add(fixed.Cell{Y: -1}))
		}
	}
	if len(open) > 0 || len(v.Entities) < 20 {
		t.Errorf("%d buildings cut off %d cells", len(v.Entities), len(open))
	}
}

func TestARefusedSiteIsNotOfferedAgain(t *testing.T) {
	v := base()
	var p Planner
	k := v.Rules.Kind("power_plant")
	first, _ := p.Site(v, k, fixed.Vec{}, nil)
	if second, ok := p.Site(v, k, fixed.Vec{}, []fixed.Cell{first}); !ok || second == first {
		t.Errorf("after %v came %v, %v", first, second, ok)
	}
}
