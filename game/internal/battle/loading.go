package battle

import (
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
)

// placeLoading is the whole screen until there is a view. It reports whether the player gives up.
func placeLoading(env *screen.Env) (leave bool) {
	u := env.UI
	u.Fill(u.Screen, ui.Night)
	r := u.Safe.Centered(320, 150)
	turn := u.In.Now.Seconds()
	u.Arc(r.CutTop(50).Center(), 16, turn, turn+0.7, 3, ui.Accent)
	u.Text(r.CutTop(50), env.T("battle.loading"), ui.Style{Size: 16, Align: ui.Center})
	return u.Button("match.leave", r.Centered(140, u.RowHeight()), ui.Button{Label: env.T("battle.leave"), Look: ui.Ghost})
}
