package bot

import (
	"cmp"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/game/bot/internal/layout"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// builder puts finished buildings down, and looks after those that stand.
type builder struct {
	planner layout.Planner
	walls   walls
	// tried holds the sites given to the building that waits in each queue.
	// If it still waits, something hidden stands there.
	tried    [rules.DefenceQueue + 1][]fixed.Cell
	triedAt  [rules.DefenceQueue + 1]rules.Tick
	mendedAt rules.Tick
}

// mostTries is how many sites a building is offered before it is cancelled.
const mostTries = 8

// place puts down one finished building.
func (b *builder) place(s *situation, ec *economy, a *army) {
	b.walls.study(s)
	for q := range b.tried {
		queue := &s.me.Queues[q]
		if len(queue.Jobs) == 0 || queue.Progress < fixed.One {
			b.tried[q] = b.tried[q][:0]
			continue
		}
		if s.v.Tick-b.triedAt[q] < inFlight {
			continue
		}
		k := &s.v.Rules.Kinds[queue.Jobs[0].Kind]
		var site fixed.Cell
		var ok bool
		if k.IsWall() {
			site, ok = b.walls.site(s)
		} else {
			ec.review(s)
			// Ties between sites would otherwise always go north-west, which favours some starts.
			site, ok = b.planner.Site(s.v, k, focus(s, ec, a, k).Add(s.rand.InDisc(fixed.Half)), b.tried[q])
			// A dock that would be far from its field is better cancelled. A plant still makes power.
			ok = ok && (!ec.note(s, k, k.FootprintAt(site).Centre()) || k != s.kit.Dock || ec.docks == 0)
		}
		order := sim.Order{Verb: sim.Place, Kind: k.Index, To: site.Centre()}
		if !ok || len(b.tried[q]) == mostTries {
			order = sim.Order{Verb: sim.Cancel, Kind: k.Index, Count: 1}
		}
		if s.act(order) {
			b.tried[q], b.triedAt[q] = append(b.tried[q], site), s.v.Tick
		}
		return
	}
}

// focus returns the point that a new building should be near.
func focus(s *situation, ec *economy, a *army, k *rules.Kind) fixed.Vec {
	forward := s.land.gate.Sub(s.home)
	switch {
	case k.Unload > 0:
		return ec.dockSite(s)
	case k.Produces(hulls), k == s.kit.Plant && ec.mines > 0 && s.sea.next(s) == k:
		return s.sea.site.Centre()
	case k.Cargo.Fires:
		return s.land.rally
	case arsenal.IsTower(k):
		return towerSite(s, a, k)
	case k.Power > 0 && s.count(s.kit.Dock) > 0 && ec.creepable(s), k.Power > 0 && ec.mines == 0 && ec.next != nil && !ec.inReach(s):
		return ec.next.pos
	case k.Makes[foot] || k.Makes[wheels]:
		return s.home
	}
	return s.home.Sub(forward.Resized(4 * fixed.One))
}

// mend repairs damaged buildings, and sells one if that is the only way to an income or to an army.
func (b *builder) mend(s *situation, ec *economy) {
	if s.v.Tick-b.mendedAt < 2*second {
		return
	}
	b.mendedAt = s.v.Tick
	if e := cmp.Or(pawn(s), spare(s, ec)); e != nil {
		s.act(sim.Order{Verb: sim.Sell, Units: []sim.ID{e.ID}})
		return
	}
	if !s.skill.mends || len(s.squads[harvesting]) == 0 {
		return
	}
	var damaged []sim.ID
	for _, e := range s.base {
		if e.Built == fixed.One && !e.Repairing && e.HP*10 < e.Kind.HP*8 {
			damaged = append(damaged, e.ID)
		}
	}
	if len(damaged) > 0 {
		s.act(sim.Order{Verb: sim.Repair, Units: damaged})
	}
}

// pawn returns a building to sell when the bot has no harvester, and no money
// for the one that it has queued. It keeps what a harvester needs.
func pawn(s *situation) *fog.Entity {
	if len(s.squads[harvesting]) > 0 || s.me.Credits > 0 || s.count(s.kit.Harvester) == 0 {
		return nil
	}
	return nearest(s.base, s.land.enemy, func(e *fog.Entity) bool {
		k := e.Kind
		vital := k.Power > 0 || k.Unload > 0 || k.Makes[s.kit.Harvester.Queue]
		return !k.Makes[rules.StructureQueue] && (!vital || s.me.Holdings.Owned[k.Index] > 1)
	})
}

// spare returns a second dock or producer to sell, once the ore and the money are spent.
func spare(s *situation, ec *economy) *fog.Entity {
	if !ec.exhausted(s) || s.me.Credits > overdraft {
		return nil
	}
	return nearest(s.base, s.land.enemy, func(e *fog.Entity) bool {
		return (e.Kind == s.kit.Dock || isProducer(e) && !isDock(e)) && s.me.Holdings.Owned[e.Kind.Index] > 1
	})
}
