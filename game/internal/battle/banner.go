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

// place puts the banner, if there is cause for one, in the middle of the battlefield. It returns what it covers.
func (b *banner) place(field ui.Rect) (covered ui.Rect) {
	text := b.standstill()
	if text == "" {
		return ui.Rect{}
	}
	u, style := b.u, ui.Style{Size: 17, Bold: true, Align: ui.Center}
	resumable := b.status.Paused && b.pause.allowed() && b.status.Network != session.Reconnecting
	r := field.Centered(max(u.Measure(text, style)+48, 180), 52)
	if resumable {
		r.H += u.RowHeight() + ui.Gap
	}
	covered = r
	hud.Backing(u, r)
	u.Text(r.CutTop(52).Pad(ui.Gap, 0), text, style)
	if resumable && u.Button("pause.resume", r.CutTop(u.RowHeight()).Pad(ui.Gap, 0), ui.Button{Label: b.T("battle.resume"), Icon: ui.IconPlay}) {
		b.pause.toggle()
	}
	return covered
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
