package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// grudge is how long a bot remembers a raid.
	grudge    = 4 * minute
	mostHurts = 3
	// leastRaid is the worth of the fewest attackers that are more than a scout.
	leastRaid = 800
)

// hurt is a place away from the gate where the bot's harvesters or buildings came under fire.
type hurt struct {
	pos     fixed.Vec
	from    fixed.Vec     // where the raiders came into sight
	raiders arsenal.Force // the strongest that have come
	air     bool          // the last came by air
	at      rules.Tick
	studied bool // for a gap to wall up
}

// noteHurts remembers where the bot has been hit since its last thought, the latest first.
func (s *situation) noteHurts(since rules.Tick) {
	s.hurts = slices.DeleteFunc(s.hurts, func(h hurt) bool { return s.v.Tick-h.at > grudge })
	if !s.skill.adapts {
		return
	}
	for _, u := range s.squads[harvesting] {
		s.noteHurt(u.Entity, since)
	}
	for _, e := range s.base {
		if !isArmed(e) {
			s.noteHurt(e, since)
		}
	}
}

func (s *situation) noteHurt(victim *fog.Entity, since rules.Tick) {
	if victim.HitAt == 0 || victim.HitAt < since || victim.Pos.Within(s.land.gate, skirmish/2) || !s.maySweep() ||
		countNear(s.base, victim.Pos, skirmish, anything) == 0 {
		return
	}
	raider := s.intel.nearestFighter(victim.Pos)
	now := s.fightersNear(victim.Pos, skirmish, trustPlace)
	if raider == nil || now.Cost < leastRaid {
		return
	}
	h := hurt{pos: victim.Pos, from: raider.came}
	if i := slices.IndexFunc(s.hurts, func(h hurt) bool { return h.pos.Within(victim.Pos, skirmish) }); i >= 0 {
		if s.v.Tick-s.hurts[i].at < trustPlace {
			h = s.hurts[i] // the same raid goes on
		}
		h.raiders = s.hurts[i].raiders
		s.hurts = slices.Delete(s.hurts, i, i+1)
	}
	if now.Cost > h.raiders.Cost {
		h.raiders = now
	}
	h.at, h.air = s.v.Tick, raider.kind.Class == rules.Aircraft
	s.hurts = slices.Insert(s.hurts[:min(len(s.hurts), mostHurts-1)], 0, h)
}

// worthGuarding reports whether the bot still has something at h to lose.
func (h *hurt) worthGuarding(s *situation) bool {
	return slices.ContainsFunc(s.squads[harvesting], func(u *unit) bool { return u.Pos.Within(h.pos, skirmish) }) ||
		countNear(s.base, h.pos, skirmish*2/3, func(e *fog.Entity) bool { return !isArmed(e) }) > 1
}

// stoppedBy reports whether guards would kill the same raiders before those had done half their price in harm.
func (h *hurt) stoppedBy(s *situation, guards arsenal.Force) bool {
	prey := s.kit.Mix(h.raiders.Cost / 2)
	if s.kit.Harvester != nil {
		prey = s.kit.Buy(s.kit.Harvester, h.raiders.Cost/2)
	}
	return guards.Shielding(prey).Against(h.raiders) >= arsenal.Even
}
