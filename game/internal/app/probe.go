package app

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/probe"
	"ironstep/game/internal/screen"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// answer replies to a script with JSON: null for a query that has no answer.
func (a *App) answer(query string) string {
	var reply any
	switch word, argument, _ := strings.Cut(strings.TrimSpace(query), " "); word {
	case "status":
		reply = a.status()
	case "layout":
		reply = a.report()
	case "hash":
		if tick, err := strconv.ParseInt(argument, 10, 32); err == nil {
			reply = a.hashAt(rules.Tick(tick))
		}
	}
	data, err := json.Marshal(reply)
	if err != nil {
		return "null"
	}
	return string(data)
}

// hashAt returns the 32 bits of a tick's hash that its turn carries, in hex.
func (a *App) hashAt(tick rules.Tick) *string {
	if a.match != nil {
		if hash, ok := a.match.HashAt(tick); ok {
			return new(fmt.Sprintf("%08x", uint32(hash)))
		}
	}
	return nil
}

func (a *App) status() probe.Status {
	s := probe.Status{Screen: a.screen.Name(), FPS: ebiten.ActualFPS(), FrameMS: a.env.FrameMillis}
	role := func(seat int) *string {
		if seat == wire.NoSeat {
			return new("spectator")
		}
		return new("player")
	}
	if a.match != nil {
		m := a.match.Status()
		s.Role, s.Tick, s.Hash, s.Desyncs = role(m.Seat), new(int(m.Tick)), a.hashAt(m.Tick), &m.Desyncs
	}
	if a.state.InRoom() {
		if state, you := a.visit.room.State(); state != nil {
			s.Room, s.Role = new(a.visit.room.Link().Code), role(state.SeatOf(you))
		}
	}
	return s
}

func (a *App) report() probe.Report {
	u, zoom := a.env.UI, a.env.UI.Scale/a.window.DeviceScale
	r := probe.Report{Status: a.status(), Frame: a.clock.frames, Widgets: u.Widgets(), Facts: map[string]string{}}
	for _, label := range u.Labels() {
		r.Texts = append(r.Texts, label.Text)
	}
	if inspector, ok := a.screen.(screen.Inspector); ok {
		inspector.Inspect(&r)
	}
	for i := range r.Widgets {
		w := &r.Widgets[i]
		w.X, w.Y, w.W, w.H = w.X*zoom, w.Y*zoom, w.W*zoom, w.H*zoom
	}
	for i := range r.Things {
		r.Things[i].X *= zoom
		r.Things[i].Y *= zoom
	}
	return r
}
