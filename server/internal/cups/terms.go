//go:build !js

package cups

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"ironstep/assets"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/names"
	"ironstep/sim/rules"
)

const defaultWaitMinutes = 5

// mapStarts has the number of starts of each map that a cup can be played on.
var mapStarts = sync.OnceValue(func() map[string]int {
	starts := map[string]int{}
	for _, name := range catalog.RandomNames() {
		starts[name] = wire.MaxSeats
	}
	for _, name := range assets.MapNames() {
		if m, err := rules.ParseMap(assets.Map(name)); err == nil { // with an error no hub would have started
			starts[name] = len(m.Starts)
		}
	}
	return starts
})

func senseless(format string, args ...any) error {
	return fmt.Errorf("%w: %w", community.ErrRequest, fmt.Errorf(format, args...))
}

// cleanTerms returns terms as they are to be stored, or what is wrong with them.
func cleanTerms(t ws.CupTerms, now time.Time) (ws.CupTerms, error) {
	t.Title, t.BestOf, t.WaitMinutes = names.Clean(t.Title, ws.MaxTitleRunes), cmp.Or(t.BestOf, 1), cmp.Or(t.WaitMinutes, defaultWaitMinutes)
	odd := func(games int) bool { return games%2 == 1 && games <= ws.MaxBestOf }
	switch {
	case t.Kind != ws.Knockout && t.Kind != ws.Series:
		return t, senseless("kind must be %s or %s", ws.Knockout, ws.Series)
	case t.Title == "":
		return t, senseless("a cup needs a title")
	case t.Kind == ws.Knockout && (t.Players < ws.MinCupPlayers || t.Players > ws.MaxCupPlayers):
		return t, senseless("a knockout has %d to %d players", ws.MinCupPlayers, ws.MaxCupPlayers)
	case t.Kind == ws.Series && (t.Players < 2 || t.Players > 2*ws.MaxTeamSize || t.Players%2 != 0):
		return t, senseless("a series has two teams of 1 to %d players", ws.MaxTeamSize)
	case !odd(t.BestOf) || !odd(cmp.Or(t.FinalBestOf, 1)):
		return t, senseless("best_of and final_best_of must be odd, from 1 to %d", ws.MaxBestOf)
	case t.Starts < 0 || t.Starts > now.AddDate(0, 0, ws.MaxDaysAhead).Unix():
		return t, senseless("starts must be in Unix seconds, at most %d days ahead", ws.MaxDaysAhead)
	case t.WaitMinutes < 1 || t.WaitMinutes > ws.MaxWaitMinutes:
		return t, senseless("wait_minutes must be from 1 to %d", ws.MaxWaitMinutes)
	case !slices.Contains([]int{0, 30, wire.MaxDelaySecs}, t.DelaySeconds):
		return t, senseless("delay_seconds must be 0, 30 or %d", wire.MaxDelaySecs)
	case len(t.Maps) > ws.MaxCupMaps:
		return t, senseless("a cup has at most %d maps", ws.MaxCupMaps)
	}
	seats, reserved := 2, []string(nil)
	if t.Kind == ws.Series {
		seats, reserved, t.FinalBestOf = t.Players, make([]string, t.Players), 0
	}
	for i := range min(len(reserved), len(t.Reserved)) {
		reserved[i] = names.Clean(t.Reserved[i], wire.MaxNameRunes)
	}
	if t.Reserved, t.Maps = reserved, slices.Clone(t.Maps); len(t.Maps) == 0 {
		t.Maps = []string{catalog.DefaultMap(seats)}
	}
	for i, typed := range t.Maps {
		if t.Maps[i] = strings.Join(strings.Fields(strings.ToLower(typed)), "-"); mapStarts()[t.Maps[i]] < seats {
			return t, senseless("there is no map %.40q for %d players", typed, seats)
		}
	}
	return t, nil
}
