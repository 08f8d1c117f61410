package bot

import (
	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// census sorts the entities of one View.
type census struct {
	base       []*fog.Entity // its own buildings that extend a base
	shipyards  []*fog.Entity // its own
	shelters   []*fog.Entity // its own bunkers and houses, and the empty houses
	bridges    []*fog.Entity // that can fall
	alliedBase []*fog.Entity
	friends    []*fog.Entity // whatever is armed on its own team
	foes       []*fog.Entity // enemy units in sight
	targets    []*fog.Entity // enemy buildings but walls, in sight or remembered
	prizes     []*fog.Entity // others' buildings that pay an income and can be captured

	home      fixed.Vec // its first building that builds others; failing that, any building, or where its units first stood
	armyWorth rules.Credits
}

func (c *census) takeCensus(v *fog.View) {
	*c = census{
		base: c.base[:0], alliedBase: c.alliedBase[:0], friends: c.friends[:0],
		foes: c.foes[:0], targets: c.targets[:0], prizes: c.prizes[:0], shipyards: c.shipyards[:0], bridges: c.bridges[:0],
		shelters: c.shelters[:0],
		home:     c.home,
	}
	var homeRank int32
	if c.home != (fixed.Vec{}) {
		homeRank = 1
	} else {
		c.home = v.Players[v.Seat].Start.Centre()
	}
	for i := range v.Entities {
		e := &v.Entities[i]
		if e.Kind.Cargo.Fires && (e.Owner == v.Seat || e.Owner == sim.Neutral && e.Kind.House) {
			c.shelters = append(c.shelters, e)
		}
		if e.Owner == sim.Neutral || v.Hostile(e.Owner) {
			c.addStranger(e)
			continue
		}
		if isArmed(e) && !e.Unpowered || e.Kind.Cargo.Fires && len(e.Passengers) > 0 {
			c.friends = append(c.friends, e)
		}
		if e.Owner != v.Seat {
			if sim.ExtendsBase(e.Kind) {
				c.alliedBase = append(c.alliedBase, e)
			}
			continue
		}
		for _, p := range e.Passengers {
			c.armyWorth += p.Kind.Cost
		}
		rank := int32(1)
		switch {
		case arsenal.IsFighter(e.Kind):
			c.armyWorth += e.Kind.Cost
		case e.Kind.Produces(hulls):
			c.shipyards = append(c.shipyards, e)
		case sim.ExtendsBase(e.Kind):
			c.base = append(c.base, e)
			if rank++; e.Kind.Makes[rules.StructureQueue] {
				rank++
			}
		}
		if rank > homeRank {
			c.home, homeRank = e.Pos, rank
		}
	}
}

func (c *census) addStranger(e *fog.Entity) {
	if e.Kind.Income > 0 && e.Kind.Capturable {
		c.prizes = append(c.prizes, e)
	}
	switch {
	case e.Span != nil:
		c.bridges = append(c.bridges, e)
	case e.Owner == sim.Neutral || e.Kind.IsWall():
	case e.Kind.Class == rules.Building:
		c.targets = append(c.targets, e)
	default:
		c.foes = append(c.foes, e)
	}
}

// nearest returns the entity of list nearest to p that passes the test, or nil.
func nearest(list []*fog.Entity, p fixed.Vec, test func(*fog.Entity) bool) (best *fog.Entity) {
	for _, e := range list {
		if (best == nil || e.Pos.DistSq(p) < best.Pos.DistSq(p)) && test(e) {
			best = e
		}
	}
	return best
}

// countNear returns how many of list are within r of p and pass the test.
func countNear(list []*fog.Entity, p fixed.Vec, r fixed.Num, test func(*fog.Entity) bool) (n int32) {
	for _, e := range list {
		if e.Pos.Within(p, r) && test(e) {
			n++
		}
	}
	return n
}

// Tests for nearest and countNear.

func anything(*fog.Entity) bool      { return true }
func isArmed(e *fog.Entity) bool     { return len(e.Kind.Weapons) > 0 }
func isHarvester(e *fog.Entity) bool { return e.Kind.Capacity > 0 }
func isProducer(e *fog.Entity) bool  { return e.Kind.IsProducer() }
func isFallen(e *fog.Entity) bool    { return e.Fallen }
func isDock(e *fog.Entity) bool      { return e.Kind.Unload > 0 }

// marksBase reports whether a building shows where its owner's base is.
func marksBase(e *fog.Entity) bool { return sim.ExtendsBase(e.Kind) }

// addTo adds an entity to a force, with its upgrades and its garrison. An enemy's bunker is taken to be manned.
func (s *situation) addTo(f *arsenal.Force, e *fog.Entity) {
	s.kit.Add(f, e.Fitted(), e.HP)
	switch {
	case !e.Kind.Cargo.Fires:
	case s.v.Hostile(e.Owner):
		s.kit.AddGarrison(f, e.Kind)
	default:
		for _, p := range e.Passengers {
			s.kit.Add(f, p.Kind.With(s.v.Players[e.Owner].Upgrades), 0)
		}
	}
}

// footloose reports whether the bot has only units, and no way to found a base.
func (s *situation) footloose() bool {
	return len(s.base) == 0 && len(s.shipyards) == 0 && len(s.squads[settling]) == 0
}

// friendsNear sums up what is armed on the bot's team within r of p.
func (s *situation) friendsNear(p fixed.Vec, r fixed.Num) (f arsenal.Force) {
	for _, e := range s.friends {
		if e.Pos.Within(p, r) {
			s.addTo(&f, e)
		}
	}
	return f
}

// queued returns how many of k are in the bot's queues.
func (s *situation) queued(k *rules.Kind) (n int32) {
	if k == nil {
		return 0
	}
	for _, job := range s.me.Queue(k.MadeIn()).Jobs {
		if job.Kind == k.Index {
			n += job.Count
		}
	}
	return n
}

// count returns how many of the kinds the bot owns or has queued. A kind may be nil.
func (s *situation) count(kinds ...*rules.Kind) (n int32) {
	for _, k := range kinds {
		if k != nil {
			n += int32(s.me.Holdings.Owned[k.Index]) + s.queued(k)
		}
	}
	return n
}
