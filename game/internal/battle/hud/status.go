package hud

import (
	"math"
	"strconv"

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
	h.clock(clock)
	if phone && h.playing() {
		Backing(u, r)
		h.funds(r)
	}
	return r
}

// clock shows how long the match has lasted or, if it has a time limit, how long is left.
func (h *HUD) clock(r ui.Rect) {
	time, style := h.view.Tick, ui.Style{Bold: true, Tabular: true, Align: ui.Center}
	if h.view.Options.TimeLimit > 0 {
		if time, style.Color = h.view.TimeLeft()+rules.TicksPerSecond-1, ui.Accent; time < 60*rules.TicksPerSecond {
			style.Color = ui.Bad
		}
		if h.press("clock", r).Tip {
			lines := []tipLine{{text: h.T("help.time_limit")}}
			for i := range h.view.Players {
				if p, seat := &h.view.Players[i], sim.Seat(i); p.Friendly {
					lines = append(lines, tipLine{h.T("tip.score", h.seats.Name(seat), Amount(p.Score)), h.seats.Color(seat)})
				}
			}
			h.tip(r, h.T("hud.time_left"), "", lines)
		}
	}
	h.u.Text(r, screen.Clock(time), style)
}

// funds shows the credits and the power, or in a grand battle the army's strength.
func (h *HUD) funds(r ui.Rect) {
	if h.grand() {
		h.strength(r)
		return
	}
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
