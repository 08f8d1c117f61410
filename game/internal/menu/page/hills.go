package page

import (
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen/story"
	"ironstep/net/seating"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// OnMap returns where a place lies on a picture of m that fills r.
func OnMap(r ui.Rect, m *rules.Map, place fixed.Vec) ui.Point {
	return ui.Point{X: r.X, Y: r.Y}.Add(ui.Point(cells(place)).Mul(r.W / float64(m.Size.X)))
}

// Hills marks a room's hills on the picture of its map. The zero value is ready.
type Hills struct {
	of     *rules.Map
	teams  [sim.MaxSeats]int // by seat, for which the places were found
	places []fixed.Rect
}

// Mark draws them over a picture of m that fills r, if the room plays hold the hill.
func (h *Hills) Mark(u *ui.UI, r ui.Rect, room *wire.Room, m *rules.Map) {
	if room.Options.HillMinutes == 0 {
		return
	}
	var teams [sim.MaxSeats]int
	for i, seat := range room.Seats {
		if seating.Playing(seat) {
			teams[i] = seat.Team
		}
	}
	if m != h.of || teams != h.teams {
		*h = Hills{m, teams, seating.Hills(room, m)}
	}
	for _, place := range h.places {
		story.Diamond(u, OnMap(r, m, place.Centre()), min(9, r.W/24), ui.Accent)
	}
}
