package battle

import (
	"time"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
)

// signal describes the connection for the HUD.
func (s *state) signal() hud.Signal {
	const goodPing, fairPing = 100 * time.Millisecond, 250 * time.Millisecond
	signal := hud.Signal{Text: s.T("battle.ping", s.status.Ping.Milliseconds())}
	switch {
	case s.status.Network == session.NoNetwork:
		return hud.Signal{}
	case s.status.Network == session.Shaky:
		return hud.Signal{Text: s.T("battle.shaky"), Bars: 1, Color: ui.Bad}
	case s.status.Network != session.Online:
		return hud.Signal{Text: s.T("battle.offline"), Color: ui.Bad}
	case s.status.Ping < goodPing:
		signal.Bars, signal.Color = 3, ui.Good
	case s.status.Ping < fairPing:
		signal.Bars, signal.Color = 2, ui.Accent
	default:
		signal.Bars, signal.Color = 1, ui.Bad
	}
	return signal
}
