package sim

import (
	"math"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// scanPeriod is the ticks between an entity's looks for a target.
	scanPeriod = 8
	// maxDetour is how much further than in a straight line a unit walks to a target of its own choosing.
	maxDetour = 20 * fixed.One
	// maxMisses is how many candidates one look may find to be unseen or out of reach on foot: so many
	// of those that the entity sees itself, and so many others. After that it takes only those that need no such check.
	maxMisses = 4
	// poorVersus is the percentage of its damage below which a weapon is a poor choice.
	poorVersus = 50
)

// priority orders the candidates for a target. The lowest comes first, however far off it is.
type priority int64

const (
	threats      priority = iota // what can hurt the one who chooses
	armed                        // what can hurt its friends
	unarmed                      // other units
	installation                 // other buildings
	futile                       // what is invulnerable, or as good as dead
)

// scope is what an entity may pick as a target by itself.
type scope struct {
	anchor fixed.Vec
	reach  fixed.Num // how far from the anchor it goes to fire, on foot; 0 to stay where it is
	least  priority  // the last that it bothers with, unless that is attacking it or a neighbour
}

func inPlace(e *Entity) scope { return scope{anchor: e.Pos, least: futile} }

func anywhere(e *Entity) scope { return scope{anchor: e.Pos, reach: far, least: futile} }

// walkTo returns the longest walk that is worth taking to fire at target.
func (s scope) walkTo(target *Entity) fixed.Num {
	return min(s.reach, s.anchor.Dist(target.Pos)+maxDetour)
}

// aimAt makes target, which may be nil, what e is fighting.
func (e *Entity) aimAt(target *Entity) {
	var id ID
	if target != nil {
		id = target.ID
	}
	if id != e.Target {
		e.Target, e.chore.post = id, fixed.Vec{}
	}
}

// lookOut keeps e aimed at something in range, without moving it.
func (w *World) lookOut(e *Entity, k *rules.Kind) { e.aimAt(w.chooseTarget(e, k, inPlace(e))) }

// chooseTarget returns the target that e keeps or finds within s, or nil.
func (w *World) chooseTarget(e *Entity, k *rules.Kind, s scope) *Entity {
	if len(k.Weapons) == 0 || e.Stance == HoldFire || outOfAmmo(e, k) {
		return nil
	}
	scan := w.due(e, scanPeriod)
	if e.Target != 0 && e.Target != e.chore.obstacle {
		target := w.Entity(e.Target)
		switch {
		case target == nil || !w.eligible(e, k, target, s):
		case !scan:
			return target
		case !w.watches(e, target) || w.mayWalk() && !w.canClose(e, k, target, s):
		case w.settled(e, k, target):
			return target
		default:
			return w.bestTarget(e, k, s, target)
		}
	} else if !scan {
		return nil
	}
	return w.bestTarget(e, k, s, nil)
}

// eligible reports whether e may pick target by itself, going by straight lines.
func (w *World) eligible(e *Entity, k *rules.Kind, target *Entity, s scope) bool {
	kind := w.kind(target)
	weapon := k.WeaponFor(kind)
	if weapon == nil || kind.IsWall() || !w.hostile(e.Owner, target.Owner) || w.cloaked(target) || w.prizeOf(e, target) ||
		s.least < futile && target != w.attackerOf(e) && w.priorityOf(k, target) > s.least {
		return false
	}
	return s.reach > 0 && w.Tick() >= e.chore.until && w.near(s.anchor, target, w.widen(s, e, target).reach+weapon.Range) ||
		w.inRange(e, k, target)
}

// canClose reports whether e can get an eligible target in range without walking out of s.
func (w *World) canClose(e *Entity, k *rules.Kind, target *Entity, s scope) bool {
	if !onGround(k) || w.inRange(e, k, target) {
		return true
	}
	s = w.widen(s, e, target)
	z, from := w.zoneToHit(e, k, target), s.anchor
	if !w.canStand(e, from) {
		from = e.Pos // it guards a building, or an aircraft over water
	}
	if _, ok := w.straightInto(w.under(e), z, target.Pos, from); ok || !w.mayWalk() {
		return ok
	}
	_, ok := w.walkInto(w.under(e), z, target.Pos, from, s.walkTo(target))
	return ok
}

// priorityOf returns how urgent a target is to an entity of kind k.
func (w *World) priorityOf(k *rules.Kind, target *Entity) priority {
	switch kind := w.kind(target); {
	case w.shielded(target) || target.doomed():
		return futile
	case kind.WeaponFor(k) != nil && !w.unpowered(target), w.manned(target, kind):
		return threats
	case len(kind.Weapons) > 0:
		return armed
	case kind.Class != rules.Building:
		return unarmed
	}
	return installation
}

// settled reports whether a target is so good that e need not look for a better one.
func (w *World) settled(e *Entity, k *rules.Kind, target *Entity) bool {
	kind := w.kind(target)
	return w.priorityOf(k, target) == threats && w.inRange(e, k, target) && k.WeaponFor(kind).Versus[kind.Armour] >= poorVersus
}

// targetCost orders targets: by priority, and then by distance and by how well e's weapon suits them.
func (w *World) targetCost(e *Entity, k *rules.Kind, target *Entity) int64 {
	const (
		priorityShift = 58 // above any weighted distance
		poorWeight    = 3
		closeWeight   = 16 // inside its minimum range, so worse than anything at its longest
	)
	kind := w.kind(target)
	weapon, cost := k.WeaponFor(kind), distanceCost(e, target)
	if weapon.Versus[kind.Armour] < poorVersus {
		cost *= poorWeight
	}
	if weapon.MinRange > 0 && w.near(e.Pos, target, weapon.MinRange) {
		cost *= closeWeight
	}
	if target.ID == e.Target && w.inRange(e, k, target) {
		cost /= 2 // so that it does not swing between two that are alike
	}
	return int64(w.priorityOf(k, target))<<priorityShift + cost
}

// distanceCost grows with distance. Within a few cells, all are about as near.
func distanceCost(e, target *Entity) int64 { return e.Pos.DistSq(target.Pos) + fixed.Int(3).Sq() }

// bestTarget returns the best of the present target, which may be nil, what e finds round it, and whatever has just hit it or a neighbour.
func (w *World) bestTarget(e *Entity, k *rules.Kind, s scope, best *Entity) *Entity {
	bestCost, inSightMisses, otherMisses := int64(math.MaxInt64), 0, 0
	if best != nil {
		bestCost = w.targetCost(e, k, best)
	}
	consider := func(other *Entity) {
		if distanceCost(e, other) >= bestCost || !w.eligible(e, k, other, s) {
			return
		}
		cost := w.targetCost(e, k, other)
		if cost >= bestCost {
			return
		}
		inSight, misses := w.inSight(e, other), &otherMisses
		if inSight {
			misses = &inSightMisses
		}
		if inSight && w.inRange(e, k, other) || *misses < maxMisses && w.watches(e, other) && w.canClose(e, k, other, s) {
			best, bestCost = other, cost
		} else {
			*misses++
		}
	}
	if attacker := w.attackerOf(e); attacker != nil {
		consider(attacker)
	}
	for other := range w.within(e.Pos, w.lookRadius(e, k), enemiesOf(w.team(e.Owner))) {
		consider(other)
	}
	return best
}

// lookRadius returns how far from it an entity looks for targets: as far as it can fire, unless it is not to look at all.
func (w *World) lookRadius(e *Entity, k *rules.Kind) fixed.Num {
	radius := k.AutoTarget
	for _, weapon := range k.Weapons {
		if radius > 0 {
			radius = max(radius, weapon.Range)
		}
	}
	if radius > 0 && w.terrain.Raised(k, e.Pos.Cell()) {
		radius += w.rules.Heights.Range
	}
	return radius
}
