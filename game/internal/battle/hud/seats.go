package hud

import (
	"image/color"
	"math"

	"ironstep/fog"
	"ironstep/game/internal/battle/picture"
	"ironstep/game/internal/kit/ui"
	"ironstep/render"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Seats is how a match's players are shown: their names, their colours and their units' portraits.
// Every method takes sim.Neutral too.
type Seats struct {
	Names   []string
	Neutral string // the name of sim.Neutral
	Colors  []int  // for render.TeamColor

	portraits picture.Portraits
}

// Name returns what a seat's player is called.
func (s *Seats) Name(seat sim.Seat) string {
	if seat == sim.Neutral {
		return s.Neutral
	}
	return s.Names[seat]
}

// Color returns a seat's colour, made light enough to read on a dark panel.
func (s *Seats) Color(seat sim.Seat) ui.Color { return ui.ColorOf(s.paint(seat)).Mix(ui.White, 0.18) }

func (s *Seats) paint(seat sim.Seat) color.RGBA {
	if seat == sim.Neutral {
		return render.TeamColor(-1)
	}
	return render.TeamColor(s.Colors[seat])
}

// Portrait draws a kind's picture in the largest square in the middle of r.
func (s *Seats) Portrait(u *ui.UI, r ui.Rect, v *fog.View, k *rules.Kind, owner sim.Seat, tint ui.Color) {
	s.FactionPortrait(u, r, v.Rules, k, v.Players[max(owner, 0)].Faction, owner, tint)
}

// FactionPortrait is Portrait in the look of a faction that need not be the owner's.
func (s *Seats) FactionPortrait(u *ui.UI, r ui.Rect, rs *rules.Rules, k *rules.Kind, look rules.FactionID, owner sim.Seat, tint ui.Color) {
	r, pixels := square(u, r)
	u.Image(s.portraits.Of(rs).Icon(k, look, s.paint(owner), pixels), r, tint)
}

// UpgradePortrait is Portrait for an upgrade, which is shown on the first kind that wears it.
func (s *Seats) UpgradePortrait(u *ui.UI, r ui.Rect, v *fog.View, up *rules.Upgrade, owner sim.Seat, tint ui.Color) {
	r, pixels := square(u, r)
	u.Image(s.portraits.Of(v.Rules).Upgrade(up, v.Players[owner].Faction, s.paint(owner), pixels), r, tint)
}

// square returns the largest square in the middle of r, and the side of a picture to fill it.
func square(u *ui.UI, r ui.Rect) (at ui.Rect, pixels int) {
	const step = 16 // pixels; so that a resized window makes few new pictures
	side := min(r.W, r.H)
	return r.Centered(side, side), int(math.Ceil(side*u.Scale/step)) * step
}
