//go:build !js

package rooms

import (
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/results"
)

// Live returns the running matches of the listed rooms, in no order and with no ratings.
func (h *Hub) Live() []ws.LiveMatch {
	list := h.ownLive()
	for _, reply := range h.survey() {
		list = append(list, reply.Live...)
	}
	return distinct(list, func(m ws.LiveMatch) string { return m.Code })
}

func (h *Hub) ownLive() []ws.LiveMatch {
	list := []ws.LiveMatch{}
	for _, r := range h.all() {
		if live := r.live.Load(); live != nil {
			list = append(list, *live)
			list[len(list)-1].Ticks = int(r.shownTick.Load())
		}
	}
	return list
}

// describe returns what anyone may know of the room's running match, or nil if it has none. That is all from
// the match's start, so it gives away nothing that a delay holds back.
func (r *room) describe(view *wire.Room) *ws.LiveMatch {
	if !r.match.running() {
		return nil
	}
	start := results.Begun(r.match.host.Header())
	live := &ws.LiveMatch{Code: r.code, Map: start.Map, Queue: start.Queue, Spectators: view.Spectators}
	for _, s := range start.Seats {
		live.Players = append(live.Players, s.Public())
	}
	return live
}
