package hud

import (
	"math"
	"strconv"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// statusBar holds the menu, the clock and the connection and, on a phone, the funds. It returns
// what follows the clock.
func (h *HUD) statusBar(r ui.Rect, phone bool) ui.Rect {
	u, signal := h.u, h.frame.Signal
	h.button(cutLeft(&r, r.H), keys.Menu, h.keyed(keys.Menu, "menu", iconMenu))
	if h.frame.Chat {
		h.button(cutLeft(&r, r.H), keys.Chat, h.keyed(keys.Chat, "chat", ui.IconChat))
	}
	width := 66.0
	if signal.Text != "" {
		width = 78
	}
	clock := cutLeft(&r, width)
	Backing(u, clock)
	clock = clock.Pad(6, 3)
	if signal.Text != "" {
		row := clock.CutBottom(13)
		u.Hit("link", row)
		u.Describe(signal.Text, false, false)
		for i := range 3 {
			bar, color := row.CutLeft(4), ui.Faint
			if i < signal.Bars {
				color = signal.Color
			}
			height := float64(4 + 3*i)
			u.Fill(ui.Rect{X: bar.X, Y: bar.Bottom() - 1 - height, W: 3, H: height}, color)
		}
		u.Text(row, signal.Text, ui.Style{Size: 10, Color: signal.Color, Align: ui.Right, Tabular: true})
	}
	u.Text(clock, screen.Clock(h.view.Tick), ui.Style{Bold: true, Tabular: true, Align: ui.Center})
	if phone && h.playing() {
		Backing(u, r)
		h.funds(r)
	}
	return r
}

// funds shows the credits and the power.
func (h *HUD) funds(r ui.Rect) {
	u, me := h.u, h.me()
	u.Sunken(r)
	truth := float64(me.Credits)
	if h.credits += (truth - h.credits) * min(1, u.In.Dt*10); math.Abs(truth-h.credits) < 1 || h.view.Tick < rules.TicksPerSecond {
		h.credits = truth
	}
	money := r.CutLeft(r.W * 0.52)
	if h.press("credits", money).Tip {
		h.tip(money, h.T("hud.credits"), "", []tipLine{{text: h.T("help.credits")}})
	}
	u.Describe(strconv.Itoa(int(me.Credits)), false, false)
	money.CutLeft(8)
	if money.W > 80 { // a small phone has no room for it beside the chat's button
		u.Icon(iconOre, money.CutLeft(17), ui.Accent)
	}
	u.Text(money.Pad(5, 0), Amount(rules.Credits(max(h.credits, 0))), ui.Style{Size: 18, Bold: true, Color: ui.Accent, Tabular: true})

	if h.press("power", r).Tip {
		h.tip(r, h.T("hud.power", me.PowerUsed, me.PowerMade), "", []tipLine{{text: h.T("help.power")}})
	}
	color, load := ui.Good, float64(me.PowerUsed)/max(float64(me.PowerMade), 1)
	if me.Holdings.LowPower() {
		color = ui.Bad.Mix(ui.White, 0.4*Pulse(u.In.Now))
	} else if load > 0.85 {
		color = ui.Accent
	}
	r.CutRight(9)
	u.Icon(IconPower, cutLeft(&r, 15), color)
	r = r.Centered(r.W, 24)
	Meter(u, r.CutBottom(6), load, color)
	u.Text(r, strconv.Itoa(int(me.PowerUsed))+" / "+strconv.Itoa(int(me.PowerMade)), ui.Style{Size: 12, Bold: true, Tabular: true})
}

// superweapons lists every player's countdown from the top of r. The player's own is a button.
func (h *HUD) superweapons(r ui.Rect) {
	u := h.u
	if h.frame.Chatting && Phone(u) {
		return
	}
	for i := range h.view.Players {
		seat, p := sim.Seat(i), &h.view.Players[i]
		mine, height := seat == h.frame.Selection.Seat(), 30.0
		if mine {
			height = thumb
		}
		if p.Super == nil || r.H < height {
			continue
		}
		row, color, left := cutTop(&r, height), h.seats.Color(seat), screen.Clock(p.SuperLeft+rules.TicksPerSecond-1)
		if p.SuperLeft == 0 {
			left = h.T("hud.ready")
		}
		if mine {
			t := h.keyed(keys.Superweapon, "superweapon", "")
			t.title, t.help, t.selected = h.Kind(p.Super), h.Lang.Or("about."+p.Super.ID, ""), h.frame.Tool.Verb == sim.Superweapon
			h.button(row, keys.Superweapon, t)
			if command.SuperRefusal(p) == sim.Accepted {
				u.Outline(row, ui.Corner, 2, ui.Good.Alpha(0.4+0.6*Pulse(u.In.Now)))
			}
		} else {
			Backing(u, row)
			if h.press("super."+strconv.Itoa(i), row).Tip {
				h.tip(row, h.Kind(p.Super), "", []tipLine{{h.seats.Name(seat), color}})
			}
		}
		charged := 1 - float64(p.SuperLeft)/float64(max(p.Super.Super.ChargeTicks, 1))
		Meter(u, ui.Rect{X: row.X + 3, Y: row.Bottom() - 5, W: row.W - 10, H: 2}, charged, color)
		row = row.Pad(7, 0)
		row.CutBottom(3)
		u.Icon(iconSuper, cutLeft(&row, 16), color)
		row.CutRight(u.Text(row, left, ui.Style{Size: 13, Bold: true, Tabular: true, Align: ui.Right}) + gap)
		if !Phone(u) {
			u.Text(row, h.Kind(p.Super), ui.Style{Size: 12})
		}
	}
}
