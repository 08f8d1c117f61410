package bot

import (
	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// worthwhile is the least worth of units that a shield or a warp is spent on.
const worthwhile = 1800

// fireSuperweapons fires each charged superweapon for which there is a use.
func fireSuperweapons(s *situation, a *army) {
	for _, super := range s.me.Supers {
		switch k := super.Kind; {
		case super.Left > 0 || s.me.Holdings.LowPower():
		case k.Super.Effect == rules.Shield:
			shield(s, k)
		case k.Super.Effect == rules.Warp:
			warp(s, a, k)
		case s.v.Tick >= s.skill.truce:
			if at, ok := strikeTarget(s, &k.Super); ok {
				s.act(sim.Order{Verb: sim.Superweapon, Kind: k.Index, To: at})
			}
		}
	}
}

// ifItWillCharge returns the superweapon k, or nil if one that was begun now would likely never fire: the bot is
// losing, and the building would fall, or it is winning, and the match would end first. k may be nil.
func (s *situation) ifItWillCharge(k *rules.Kind) *rules.Kind {
	const (
		// Losses of less than a skirmish's worth say nothing of how the war goes.
		skirmishWorth = 8000
		// The odds of the armies, and the ratio of kills to losses, between which a match is open.
		losing, winning = arsenal.Odds(100), arsenal.Odds(150)
	)
	if k == nil || s.dangerNear(s.home, 2*skirmish).Cost >= worthwhile {
		return nil
	}
	stats := &s.me.Stats
	trade := arsenal.Odds(int64(arsenal.Even) * int64(stats.Destroyed+skirmishWorth) / int64(stats.Lost+skirmishWorth))
	odds := s.friendsNear(s.home, wholeMap).Against(s.intel.strongestEnemy())
	// An enemy that keeps to its base, or to its island, is only beaten once its buildings fall.
	overrunning := s.strikeNear(s.land.enemy) && max(trade, odds) > winning && stats.Destroyed > skirmishWorth
	if min(trade, odds) < losing || overrunning || trade > winning && !s.land.overseas() && s.v.Tick < stalemate {
		return nil
	}
	return k
}

// regrets reports whether k is a superweapon that is nearly built, and had better be cancelled for its full price,
// because the war has turned meanwhile.
func (s *situation) regrets(k *rules.Kind, progress fixed.Num) bool {
	const nearly = fixed.One * 7 / 8
	return k.Super.Effect != rules.NoEffect && progress >= nearly && s.ifItWillCharge(k) == nil
}

// stalemate is when a match that the bot seems to be winning has gone on too long to trust that it will.
const stalemate = 15 * minute

// strikeNear reports whether any of the bot's attackers is within a short march of p.
func (s *situation) strikeNear(p fixed.Vec) bool {
	return worthNear(s.squads[striking], p, 3*skirmish) > 0
}

// crowd returns the thickest part of a squad, if that is worth a charge.
func (s *situation) crowd(d duty, radius fixed.Num) (fixed.Vec, bool) {
	if len(s.squads[d]) == 0 {
		return fixed.Vec{}, false
	}
	p := core(s.squads[d], radius)
	return p, worthNear(s.squads[d], p, radius) >= worthwhile
}

// shield covers the squad that is in a large fight.
func shield(s *situation, k *rules.Kind) {
	for _, d := range [...]duty{striking, inReserve, sailing, fleeing} {
		if p, ok := s.crowd(d, k.Super.Radius); ok && s.dangerNear(p, skirmish*2/3).Cost >= worthwhile {
			s.act(sim.Order{Verb: sim.Superweapon, Kind: k.Index, To: p})
			return
		}
	}
}

// warp moves units to where they are needed.
func warp(s *situation, a *army, k *rules.Kind) {
	carry := func(d duty, to fixed.Vec) bool {
		from, ok := s.crowd(d, k.Super.Radius)
		return ok && !from.Within(to, 2*skirmish) && s.act(sim.Order{Verb: sim.Superweapon, Kind: k.Index, From: from, To: to})
	}
	switch {
	case a.threat.ours && a.threat.force.Cost >= worthwhile:
		to := a.threat.pos.Toward(s.home, skirmish/2)
		if !carry(inReserve, to) && !carry(fleeing, to) {
			carry(relieving, to)
		}
	case carry(fleeing, s.land.rally):
	case len(s.squads[striking]) > 0:
		if !carry(relieving, a.strike.core) && carry(inReserve, a.strike.core) {
			s.assign(relieving, s.squads[inReserve]...)
		}
	}
}

// strikeTarget returns the known enemy building at which a lance or a missile would destroy the most.
// Units have the time to get away, so it counts none.
func strikeTarget(s *situation, super *rules.Superweapon) (best fixed.Vec, found bool) {
	var most int64
	for _, e := range s.targets {
		if !s.maySweep() {
			break
		}
		var gain int64
		for _, victim := range s.targets {
			if victim.Pos.Within(e.Pos, super.Radius) {
				gain += strikeGain(super, victim, victim.Pos.Dist(e.Pos))
			}
		}
		if gain > most {
			best, most = e.Pos, gain
		}
	}
	return best, most > 0
}

// strikeGain returns the credits' worth that a strike would take off a victim at a distance from its
// middle. A kill counts double, since it cannot be repaired.
func strikeGain(super *rules.Superweapon, victim *fog.Entity, distance fixed.Num) int64 {
	w := super.Weapon
	damage := int64(w.Damage) * int64(w.Versus[victim.Kind.Armour]) / 100
	if super.Effect == rules.Lance {
		damage *= int64(super.Ticks/w.Reload + 1)
	} else {
		damage -= damage * 3 * int64(distance) / (4 * int64(super.Radius)) // a quarter is left at the edge
	}
	cost := int64(victim.Kind.Cost) + 1
	if damage >= int64(victim.HP) {
		return 2 * cost
	}
	return cost * damage / int64(victim.Kind.HP)
}
