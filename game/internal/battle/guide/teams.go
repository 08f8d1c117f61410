package guide

import (
	"strings"

	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// This file is for missions in which teams compete for points, such as hold the hill.

// team returns the names of a team's players, and the colour of the first.
func (s *scene) team(team sim.Team) (name string, color ui.Color) {
	var names []string
	for i := len(s.view.Players) - 1; i >= 0; i-- {
		if seat := sim.Seat(i); s.view.Players[i].Team == team {
			names, color = append([]string{s.seats.Name(seat)}, names...), s.seats.Color(seat)
		}
	}
	if len(names) > 2 {
		return s.T("hud.team", team), color
	}
	return strings.Join(names, " + "), color
}

// holder returns the one team that is seen to have armed ground units in some cells, or 0.
func (s *scene) holder(cells fixed.Rect) (team sim.Team) {
	for i := range s.view.Entities {
		e := &s.view.Entities[i]
		if e.Owner < 0 || e.Kind.Class >= rules.Aircraft || len(e.Kind.Weapons) == 0 || !cells.Has(e.Pos.Cell()) {
			continue
		}
		if other := s.view.Players[e.Owner].Team; team != 0 && other != team {
			return 0
		}
		team = s.view.Players[e.Owner].Team
	}
	return team
}
