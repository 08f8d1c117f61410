package bot

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// settle drives a truck to the next field and deploys it. With no other
// building that builds, or under fire, it deploys where it is.
func (ec *economy) settle(s *situation, u *unit) {
	goal := u.Pos
	if s.me.Holdings.Producers[rules.StructureQueue] > 0 && ec.next != nil && u.HP*2 > u.Kind.HP {
		goal = ec.next.pos.Toward(s.home, dockRange-2*fixed.One)
	}
	site, ok := openGround(s, &s.v.Rules.Kinds[u.Kind.DeploysTo], goal)
	switch {
	case !ok:
		s.send(move(s.land.rally), u)
	case u.Pos.Cell() == site.Cell() || u.Idle && u.Pos.Within(site, 4*fixed.One) && u.errand.verb == sim.Move && fits(s.v, u):
		s.send(errand{verb: sim.Deploy, to: u.Pos}, u)
	case u.Idle || !u.errand.to.Within(site, skirmish):
		if s.v.Tick-u.orderedAt >= second {
			s.resend(move(site), u)
		}
	}
}

// fits reports whether a truck can deploy where it stands.
func fits(v *fog.View, u *unit) bool {
	k := &v.Rules.Kinds[u.Kind.DeploysTo]
	return v.Clear(k.Footprint(u.Pos.Cell().Centre()))
}

// openGround returns the middle of a site for k near p, with a free cell all round it.
func openGround(s *situation, k *rules.Kind, p fixed.Vec) (best fixed.Vec, found bool) {
	const search = 7
	for ring := int32(0); ring < search && !found; ring++ {
		square := fixed.Rect{Min: p.Cell(), Max: p.Cell().Add(fixed.Cell{X: 1, Y: 1})}.Grow(ring)
		for c := range square.Cells {
			if !square.Grow(-1).Has(c) && (!found || c.Centre().DistSq(p) < best.DistSq(p)) &&
				s.maySweep() && s.v.Clear(k.Footprint(c.Centre()).Grow(1)) {
				best, found = c.Centre(), true
			}
		}
	}
	return best, found
}
