package hud

import (
	"strconv"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// superweapons lists as many countdowns as fit from the top of r. The player's own come first, and are buttons.
func (h *HUD) superweapons(r ui.Rect) {
	const rowHeight = 30
	if h.frame.Chatting && Phone(h.u) {
		return
	}
	me := h.frame.Selection.Seat()
	if h.playing() {
		for _, super := range h.me().Supers {
			if r.H >= thumb {
				row := cutTop(&r, thumb)
				h.superButton(row, super.Kind)
				h.countdown(row, me, super)
			}
		}
	}
	for i := range h.view.Players {
		for _, super := range h.view.Players[i].Supers {
			seat := sim.Seat(i)
			if seat == me || r.H < rowHeight {
				continue
			}
			row := cutTop(&r, rowHeight)
			Backing(h.u, row)
			if h.press("super."+strconv.Itoa(i)+"."+super.Kind.ID, row).Tip {
				h.tip(row, h.Kind(super.Kind), "", []tipLine{{h.seats.Name(seat), h.seats.Color(seat)}, {text: h.About(super.Kind.ID, super.Kind.Texts)}})
			}
			h.countdown(row, seat, super)
		}
	}
}

func (h *HUD) superButton(r ui.Rect, k *rules.Kind) {
	tool := command.Tool{Verb: sim.Superweapon, Kind: k}
	t := tile{id: "fire." + k.ID, title: h.Kind(k), help: h.About(k.ID, k.Texts), key: h.Keys.Label(keys.Superweapon), selected: h.frame.Tool.Is(tool)}
	if h.tile(r, t).Clicked {
		h.ask(Take{tool})
	}
	if command.SuperRefusal(h.me(), k) == sim.Accepted {
		h.u.Outline(r, ui.Corner, 2, ui.Good.Alpha(0.4+0.6*Pulse(h.u.In.Now)))
	}
}

func (h *HUD) countdown(r ui.Rect, seat sim.Seat, super fog.Super) {
	u, color, left := h.u, h.seats.Color(seat), screen.Clock(super.Left+rules.TicksPerSecond-1)
	if super.Left == 0 {
		left = h.T("hud.ready")
	}
	charged := 1 - float64(super.Left)/float64(max(super.Kind.Super.ChargeTicks, 1))
	Meter(u, ui.Rect{X: r.X + 3, Y: r.Bottom() - 5, W: r.W - 10, H: 2}, charged, color)
	r = r.Pad(7, 0)
	if seat == h.frame.Selection.Seat() {
		r.CutRight(7) // for the button's key
	}
	r.CutBottom(3)
	h.portrait(cutLeft(&r, 24), super.Kind, seat, ui.White)
	r.CutRight(u.Text(r, left, ui.Style{Size: 13, Bold: true, Tabular: true, Align: ui.Right}) + gap)
	if !Phone(u) {
		u.Text(r, h.Kind(super.Kind), ui.Style{Size: 12})
	}
}
