package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim/fixed"
)

// hill is marked ground that scores for the team which stands on it.
type hill struct {
	pos  fixed.Vec
	foes arsenal.Force
	ours bool
}

// findHills returns those that the bot can walk to, if the match keeps points for its team, and whether that is ahead.
func findHills(s *situation) (hills []hill, ahead bool) {
	counters, team := s.v.Mission.Counters, int32(s.me.Team)
	mine := slices.IndexFunc(counters, func(c fog.Counter) bool { return c.Team == team })
	if mine < 0 {
		return nil, false
	}
	ahead = !slices.ContainsFunc(counters, func(c fog.Counter) bool { return c.Team != 0 && c.Team != team && c.Value >= counters[mine].Value })
	for _, objective := range s.v.Mission.Objectives {
		for _, m := range objective.Markers {
			if m.Entity != 0 || !s.land.reachable(m.At) || !s.maySweep() {
				continue
			}
			h := hill{pos: m.At, foes: s.dangerNear(m.At, skirmish*2/3)}
			h.ours = h.foes.Cost == 0 && s.friendsNear(m.At, fixed.Int(m.Cells.Max.X-m.Cells.Min.X)/2).Cost > 0
			hills = append(hills, h)
		}
	}
	return hills, ahead
}

// holdHills leaves a sentry on each hill that no enemy is near, and takes the rest of the reserve to the weakest held of
// the others. With no such hill that it could win, the reserve waits on one of its own, or else at the rally point.
func holdHills(s *situation, hills []hill) {
	free := slices.Clone(s.squads[inReserve])
	if len(free) == 0 {
		return
	}
	middle, force, goal, held := core(free, skirmish), s.force(free), s.land.rally, 0
	slices.SortStableFunc(hills, func(a, b hill) int { return int(a.pos.Dist(middle) - b.pos.Dist(middle)) })
	for _, h := range slices.Backward(hills) {
		if h.foes.Cost == 0 {
			goal = h.pos
		}
		if h.ours {
			held++
		}
	}
	var weakest *hill
	for i := range hills {
		h := &hills[i]
		if h.foes.Cost == 0 && len(free) > 0 {
			sortByDistance(free, h.pos)
			s.send(attackMove(h.pos), free[0])
			free = free[1:]
		} else if h.foes.Cost > 0 && (weakest == nil || h.foes.Cost < weakest.foes.Cost) {
			weakest = h
		}
	}
	if weakest != nil && (2*held <= len(hills) || weakest.pos.Within(middle, skirmish)) && force.Against(weakest.foes) >= arsenal.Even {
		goal = weakest.pos
	}
	s.send(attackMove(goal), free...)
}
