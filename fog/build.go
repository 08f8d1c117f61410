package fog

import (
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// CanProduce returns why the viewpoint's own player cannot queue k, or sim.Accepted.
func (v *View) CanProduce(k *rules.Kind) sim.Refusal {
	if v.Seat == Everything {
		return sim.OutOfPlay
	}
	p := &v.Players[v.Seat]
	return p.Holdings.CanProduce(p.Faction, k)
}

// CanResearch returns why the viewpoint's own player cannot queue u, or sim.Accepted.
func (v *View) CanResearch(u *rules.Upgrade) sim.Refusal {
	if v.Seat == Everything {
		return sim.OutOfPlay
	}
	p := &v.Players[v.Seat]
	taken := p.Upgrades
	for _, project := range p.Research {
		taken |= project.Upgrade.Set()
	}
	return p.Holdings.CanResearch(p.Faction, u, taken)
}

// CanPlace returns why the viewpoint's own player cannot put the building k
// down with its top-left cell at c, or sim.Accepted. It goes by what the view
// knows, so the world may still refuse a site where something hidden stands.
func (v *View) CanPlace(k *rules.Kind, c fixed.Cell) sim.Refusal {
	site := k.FootprintAt(c)
	if !v.ClearFor(k, site) {
		return sim.Obstructed
	}
	reach := sim.Reach(v.Rules, site)
	for i := range v.Entities {
		if e := &v.Entities[i]; e.Owner == v.Seat && sim.ExtendsBase(e.Kind) && reach.Overlaps(e.Footprint()) {
			return sim.Accepted
		}
	}
	return sim.TooFar
}

// Clear is ClearFor for any building that stands on land.
func (v *View) Clear(site fixed.Rect) bool { return v.Map.Suits(rules.Land, site) && v.vacant(site) }

// ClearFor reports whether the building k could stand on site, however far from the
// base. Friendly units do not count: they are moved aside.
func (v *View) ClearFor(k *rules.Kind, site fixed.Rect) bool {
	return v.Map.Suits(k.Locomotor, site) && v.vacant(site)
}

func (v *View) vacant(site fixed.Rect) bool {
	for i := range v.Entities {
		if e := &v.Entities[i]; sim.Obstructs(e.Kind, v.Hostile(e.Owner)) && site.Overlaps(e.Footprint()) {
			return false
		}
	}
	return true
}
