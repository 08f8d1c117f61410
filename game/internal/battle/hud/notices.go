package hud

import (
	"slices"
	"strconv"
	"time"

	"ironstep/game/internal/battle/alert"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Remark is the latest answer to something that the player did. The zero value shows nothing.
type Remark struct {
	text  string
	color ui.Color
	until time.Duration
}

// Refuse tells the player, for a few seconds from now, why something cannot be done.
func (r *Remark) Refuse(text string, now time.Duration) {
	*r = Remark{text, ui.Bad, now + 3*time.Second}
}

// Tell confirms something that has no other effect to be seen.
func (r *Remark) Tell(text string, now time.Duration) {
	*r = Remark{text, ui.Info, now + 2*time.Second}
}

func (h *HUD) alertColor(a alert.Alert) ui.Color {
	if a.Topic == alert.Beacon {
		return h.seats.Color(a.Seat)
	}
	return [...]ui.Color{alert.News: ui.Info, alert.Good: ui.Good, alert.Warning: ui.Accent, alert.Danger: ui.Bad}[a.Topic.Tone()]
}

// Alerts lists the latest alerts from the top of r. A click on one goes to what it is about.
func (h *HUD) Alerts(r ui.Rect) []Intent {
	u, style := h.u, ui.Style{Size: 13}
	if Phone(u) {
		style.Size, r.H = 12, min(r.H, span(3, 28))
	}
	for i, a := range slices.Backward(h.frame.Alerts) {
		var what string
		switch {
		case a.Kind != nil:
			what = h.Kind(a.Kind)
		case a.Upgrade != nil:
			what = h.Upgrade(a.Upgrade)
		case a.Amount > 0:
			what = Amount(rules.Credits(a.Amount))
		}
		text := h.T("alert."+string(a.Topic), what, h.seats.Name(a.Seat))
		if a.Count > 1 && a.Kind != nil {
			text += " ×" + strconv.Itoa(a.Count)
		}
		width := min(r.W-21, u.Measure(text, style)+1)
		row := cutTop(&r, u.ParagraphHeight(width, text, style)+10)
		if row.W = width + 21; r.H < -gap {
			break
		}
		// Under a mouse they let clicks through, so that none is lost to an alert that has just appeared.
		if u.In.Touch && u.Hit("alert."+strconv.Itoa(i), row).Clicked {
			h.follow(a)
		}
		u.Fade(2*(alert.ShowFor-u.In.Now+a.Since).Seconds(), func() {
			color := h.alertColor(a)
			fresh := max(0, 1-(u.In.Now-a.Since).Seconds())
			u.GradientX(row, ui.Surface.Mix(color, 0.15+0.35*fresh), ui.Surface.Alpha(0.85))
			u.Fill(row.CutLeft(3), color)
			u.Paragraph(row.Pad(9, 5), text, style)
		})
	}
	return h.asked()
}

func (h *HUD) follow(a alert.Alert) {
	if a.Placed {
		h.ask(Look{a.At})
	} else if a.Topic == alert.BuildingReady && h.playing() {
		h.more(command.ItemOf(h.view, a.Kind))
	}
}

// prompt says, at the foot of the battlefield, what the tool in hand wants and what was just refused.
func (h *HUD) prompt(field *ui.Rect) {
	u, tool := h.u, h.frame.Tool
	key := "prompt." + tool.Verb.String()
	switch {
	case h.frame.Pinging:
		key = "prompt.ping"
	case tool.Verb == sim.Superweapon:
		key = superPrompt(tool)
	}
	if h.frame.Pinging || tool.Verb != sim.NoVerb {
		h.toolBar(field, h.T(key))
	}
	if left := (h.frame.Remark.until - u.In.Now).Seconds(); left > 0 {
		style := ui.Style{Bold: true, Align: ui.Center}
		width := min(u.Measure(h.frame.Remark.text, style)+1, field.W-28)
		r := cutBottom(field, u.ParagraphHeight(width, h.frame.Remark.text, style)+14)
		r = r.Centered(width+28, r.H)
		u.Fade(3*left, func() {
			fill := ui.Surface.Mix(h.frame.Remark.color, 0.3)
			u.Plate(r, ui.Corner, fill, fill)
			u.Outline(r, ui.Corner, 1, h.frame.Remark.color)
			u.Paragraph(r.Pad(14, 7), h.frame.Remark.text, style)
		})
	}
}

func superPrompt(tool command.Tool) string {
	switch effect := tool.Kind.Super.Effect; {
	case effect == rules.Shield:
		return "prompt.shield"
	case effect == rules.Warp && tool.Aimed:
		return "prompt.warp_to"
	case effect == rules.Warp:
		return "prompt.warp_from"
	case tool.Aimed:
		return "prompt.sweep_to"
	case tool.NeedsSource():
		return "prompt.sweep_from"
	}
	return "prompt.strike"
}

func (h *HUD) toolBar(field *ui.Rect, text string) {
	u, style := h.u, ui.Style{Size: 13}
	if !u.In.Touch {
		text += h.T("prompt.cancel")
		r := cutBottom(field, 28)
		r = r.Centered(u.Measure(text, style)+25, r.H)
		u.Plate(r, ui.Corner, ui.Surface.Alpha(0.85), ui.Surface.Alpha(0.85))
		u.Text(r.Pad(12, 0), text, style)
		return
	}
	r := cutBottom(field, thumb+2*gap)
	r = r.Centered(440, r.H)
	Backing(u, r)
	r = r.Inset(gap)
	if pending := h.frame.Pending; pending.Verb != sim.NoVerb {
		confirm := ui.Button{Icon: ui.IconCheck, Look: ui.Primary}
		if pending.Refusal != sim.Accepted {
			confirm.Look = ui.Normal
			text, style.Color = h.Refusal(h.view, pending.Verb, nil, pending.Refusal), ui.Bad
		}
		if u.Button("tool.confirm", cutRight(&r, 72), confirm) {
			h.ask(Confirm{})
		}
	}
	if u.Button("tool.cancel", cutLeft(&r, 52), ui.Button{Icon: ui.IconClose}) {
		h.ask(PutDown{})
	}
	r = r.Pad(gap, 0)
	style.Align = ui.Center
	u.Paragraph(r.Centered(r.W, u.ParagraphHeight(r.W, text, style)), text, style)
}
