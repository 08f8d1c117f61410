package solver

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// siteCells is how far from the spot that it is given Build looks for a site.
const siteCells = 14

// count returns how many of a kind the player has, passengers included.
func (p *Play) count(k *rules.Kind) int { return int(p.Players[p.Seat].Holdings.Owned[k.Index]) }

// start queues one of a kind, if that can be built and its queue is idle, also after this call's orders.
func (p *Play) start(k *rules.Kind) {
	if p.CanProduce(k) != sim.Accepted || len(p.Players[p.Seat].Queue(k.MadeIn()).Jobs) > 0 {
		return
	}
	for _, o := range p.orders {
		if o.Verb == sim.Produce && p.Rules.Kinds[o.Kind].MadeIn() == k.MadeIn() {
			return
		}
	}
	p.Send(sim.Order{Verb: sim.Produce, Kind: k.Index, Count: 1})
}

// Train keeps up so many units of a kind, and reports whether the player has them. Of those that share a queue, the first call's come first.
func (p *Play) Train(kind string, want int) bool {
	k := p.kind(kind)
	if k != nil && p.count(k) < want {
		p.start(k)
	}
	return k != nil && p.count(k) >= want
}

// Build is Train for buildings, each of which it puts on the free site that is nearest to a spot.
func (p *Play) Build(kind string, want int, near Spot) bool {
	k := p.kind(kind)
	if k == nil || k.Queue == rules.NoQueue || near.Nowhere() {
		return false
	}
	if q := p.Players[p.Seat].Queue(k.MadeIn()); len(q.Jobs) > 0 && q.Jobs[0].Kind == k.Index && q.Progress == fixed.One {
		if site, ok := p.siteFor(k, near.At.Cell()); ok {
			p.Send(sim.Order{Verb: sim.Place, Kind: k.Index, To: site.Centre()})
		}
	}
	return p.Train(kind, want)
}

// siteFor leaves a lane between buildings, so that none walls a door in.
func (p *Play) siteFor(k *rules.Kind, near fixed.Cell) (best fixed.Cell, ok bool) {
	buildings := p.Own("building")
	for c := range (fixed.Rect{Min: near, Max: near}).Grow(siteCells).Cells {
		if ok && c.DistSq(near) >= best.DistSq(near) || p.CanPlace(k, c) != sim.Accepted {
			continue
		}
		lane := k.FootprintAt(c).Grow(1)
		if k.IsWall() || len(buildings.Where(func(e *fog.Entity) bool { return lane.Overlaps(e.Footprint()) })) == 0 {
			best, ok = c, true
		}
	}
	return best, ok
}

// Research starts on an upgrade as soon as that is possible.
func (p *Play) Research(upgrade string) {
	for i := range p.Rules.Upgrades {
		if u := &p.Rules.Upgrades[i]; u.ID == upgrade {
			if p.CanResearch(u) == sim.Accepted {
				p.Send(sim.Order{Verb: sim.Research, Upgrade: u.Index})
			}
			return
		}
	}
	p.unknown("upgrade", upgrade)
}

// Deploy drives the trucks of a group to a spot, and unpacks them there.
func (p *Play) Deploy(g Group, at Spot) {
	trucks := g.able(sim.Deploy)
	p.Order(trucks.Near(at, 2), sim.Deploy, at)
	p.Move(trucks, at)
}

// Repair mends the damaged buildings of a group.
func (p *Play) Repair(g Group) {
	if damaged := g.Hurt(100).Where(func(e *fog.Entity) bool { return e.Kind.Class == rules.Building && !e.Repairing }); len(damaged) > 0 {
		p.Send(sim.Order{Verb: sim.Repair, Units: damaged.ids()})
	}
}
