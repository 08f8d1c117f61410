package battle

import (
	"time"

	"ironstep/game/internal/battle/alert"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/sim"
)

// link describes the connection for the HUD.
func (s *Screen) link() hud.Link {
	const goodPing, fairPing = 100 * time.Millisecond, 250 * time.Millisecond
	link := hud.Link{Text: s.T("battle.ping", s.status.Ping.Milliseconds())}
	switch {
	case s.status.Link == session.Local:
		return hud.Link{}
	case s.status.Link == session.Shaky:
		return hud.Link{Text: s.T("battle.shaky"), Bars: 1, Color: ui.Bad}
	case s.status.Link != session.Live:
		return hud.Link{Text: s.T("battle.offline"), Color: ui.Bad}
	case s.status.Ping < goodPing:
		link.Bars, link.Color = 3, ui.Good
	case s.status.Ping < fairPing:
		link.Bars, link.Color = 2, ui.Accent
	default:
		link.Bars, link.Color = 1, ui.Bad
	}
	return link
}

// heedRoom turns the team's pings, and the comings and goings since the players were as before, into alerts.
func (s *Screen) heedRoom(before []session.Player) {
	room := s.match.Room()
	if room == nil {
		return
	}
	for _, b := range room.Beacons() {
		s.showBeacon(b)
	}
	for i, was := range before {
		topic := [...]alert.Topic{wire.ByHuman: alert.Returned, wire.ByNobody: alert.Dropped, wire.ByStandIn: alert.StandIn, wire.ByBot: alert.StandIn}
		if now := s.players[i].Controller; now != was.Controller && !was.Assumed && i != s.status.Seat && !s.over() && !s.view.Players[i].Defeated {
			s.raise(alert.Alert{Topic: topic[now], Seat: sim.Seat(i)})
		}
	}
}

// standstill says why the match is not moving, if it is not.
func (s *Screen) standstill() string {
	switch st := s.status; {
	case s.over() || s.menu.page != noPage:
		return ""
	case s.booth.Standstill() != "":
		return s.booth.Standstill()
	case st.Link == session.Reconnecting || st.Link == session.Connecting:
		return s.T("battle.reconnecting")
	case s.booth.Behind():
		return ""
	case st.CatchingUp:
		return s.T("battle.catching_up")
	case st.Paused && st.Link == session.Local:
		return s.T("battle.paused")
	case st.Paused:
		return s.T("battle.paused_by", s.name(sim.Seat(st.PausedBy)))
	}
	for i, p := range s.players {
		if p.Awaited {
			return s.T("battle.awaited", s.name(sim.Seat(i)))
		}
	}
	return ""
}

// banner tells, in the middle of the battlefield, why the match stands still. It returns what it covers.
func (s *Screen) banner(field ui.Rect) (covered ui.Rect) {
	text := s.standstill()
	if text == "" {
		return ui.Rect{}
	}
	u, style := s.u, ui.Style{Size: 17, Bold: true, Align: ui.Center}
	resumable := s.status.Paused && s.mayPause() && s.status.Link != session.Reconnecting
	r := field.Centered(max(u.Measure(text, style)+48, 180), 52)
	if resumable {
		r.H += u.RowHeight() + ui.Gap
	}
	covered = r
	hud.Backing(u, r)
	u.Text(r.CutTop(52).Pad(ui.Gap, 0), text, style)
	if resumable && u.Button("pause.resume", r.CutTop(u.RowHeight()).Pad(ui.Gap, 0), ui.Button{Label: s.T("battle.resume"), Icon: ui.IconPlay}) {
		s.togglePause()
	}
	return covered
}

// loading is the whole screen until there is a view.
func (s *Screen) loading() {
	u := s.u
	u.Fill(u.Screen, ui.Night)
	r := u.Safe.Centered(320, 150)
	turn := s.now().Seconds()
	u.Arc(r.CutTop(50).Center(), 16, turn, turn+0.7, 3, ui.Accent)
	u.Text(r.CutTop(50), s.T("battle.loading"), ui.Style{Size: 16, Align: ui.Center})
	if u.Button("match.leave", r.Centered(140, u.RowHeight()), ui.Button{Label: s.T("battle.leave"), Look: ui.Ghost}) {
		s.options.Leave()
	}
}
