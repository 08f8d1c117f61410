//go:build !js

package quick

import (
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/server/internal/lobby"
)

const (
	// arrivalTime is how long a room waits for players who have accepted.
	arrivalTime = 30 * time.Second
	pauses      = 2
)

// arrangement returns the match of an offer. Its teams take turns at the map's starts.
func arrangement(group []*ticket, now time.Time) lobby.Arrangement {
	mode := group[0].mode
	a := lobby.Arrangement{
		Terms:    wire.Terms{Tag: mode.Tag(), Queue: mode.Queue()},
		Map:      wire.MapChoice{Name: leastVetoed(mode, group)},
		Options:  wire.Options{Public: true, Pauses: pauses},
		Deadline: now.Add(arrivalTime),
	}
	var teams [2][]lobby.Reservation
	for _, t := range group {
		teams[t.team-1] = append(teams[t.team-1], lobby.Reservation{Key: t.key, Name: t.name, Team: t.team, Faction: t.faction})
	}
	if mode == wire.ModeCoop {
		teams[1] = slices.Repeat([]lobby.Reservation{{Bot: levelOf(group).String(), Team: 2}}, len(group))
	}
	for i := range teams[0] {
		a.Seats = append(a.Seats, teams[0][i], teams[1][i])
	}
	return a
}

// leastVetoed returns one of the maps that the fewest have vetoed, at random.
func leastVetoed(mode wire.Mode, group []*ticket) string {
	vetoes := map[string]int{}
	for _, t := range group {
		for name := range strings.FieldsSeq(t.vetoes) {
			vetoes[name]++
		}
	}
	pool, _ := catalog.Pool(mode)
	rand.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	return slices.MinFunc(pool, func(a, b string) int { return vetoes[a] - vetoes[b] })
}

// validVetoes returns the first of some vetoes that count in a mode.
func validVetoes(mode wire.Mode, wished []string) string {
	pool, most := catalog.Pool(mode)
	var valid []string
	for _, name := range wished {
		if len(valid) < most && slices.Contains(pool, name) && !slices.Contains(valid, name) {
			valid = append(valid, name)
		}
	}
	return strings.Join(valid, " ")
}
