package battle

import (
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/watch"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/sim"
)

// banner tells why the match stands still.
type banner struct {
	*state
	viewer *watch.Viewer
	pause  *pause
}

// place puts the banner, if there is cause for one, at the top of what the layout has left free, so that
// the middle of the battlefield stays in sight. Notices go under it if it is in their way.
func (b *banner) place(layout *hud.Layout) {
	const pad = 12
	text := b.standstill()
	if text == "" {
		return
	}
	u, style, area := b.u, ui.Style{Size: 15, Bold: true, Align: ui.Center}, layout.Clear()
	if hud.Phone(u) {
		area = layout.Notices // the minimap stands in the field
	} else if area.Y > layout.Field.Y { // beside a mission's objectives it covers less of the battle than under them
		area = layout.Field
		area.CutLeft(layout.Notices.W)
	}
	resume, button := ui.Button{Label: b.T("battle.resume"), Icon: ui.IconPlay}, 0.0
	if b.status.Paused && b.pause.allowed() && b.status.Network != session.Reconnecting {
		if button = u.ButtonWidth(resume); u.Measure(text, style)+2*pad+button > area.W {
			resume.Label, resume.Tip, button = "", resume.Label, u.RowHeight()
		}
	}
	width := min(u.Measure(text, style)+1, area.W-2*pad-button)
	height := u.ParagraphHeight(width, text, style)
	area.H = max(height, u.RowHeight()) + ui.Gap // even where the panels have left less
	r := area.Centered(width+2*pad+button, area.H)
	if !r.Intersect(layout.Notices).Empty() {
		layout.Notices.CutTop(r.H + ui.Gap/2)
	}
	hud.Backing(u, r)
	u.Outline(r, ui.Corner, 1, ui.Accent)
	if r = r.Inset(ui.Gap / 2); button > 0 && u.Button("pause.resume", r.CutRight(button), resume) {
		b.pause.toggle()
	}
	u.Paragraph(r.Centered(width, height), text, style)
}

// standstill says why the match is not moving, if it is not.
func (b *banner) standstill() string {
	switch st := b.status; {
	case b.viewer.Standstill() != "":
		return b.viewer.Standstill()
	case st.Network == session.Reconnecting || st.Network == session.Connecting:
		return b.T("battle.reconnecting")
	case b.viewer.Behind():
		return ""
	case st.CatchingUp:
		return b.T("battle.catching_up")
	case st.Paused && st.Network == session.NoNetwork:
		return b.T("battle.paused")
	case st.Paused:
		return b.T("battle.paused_by", b.seats.Name(sim.Seat(st.PausedBy)))
	}
	for i, p := range b.players {
		if p.Awaited {
			return b.T("battle.awaited", b.seats.Name(sim.Seat(i)))
		}
	}
	return ""
}
