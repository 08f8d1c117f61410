package hud

import (
	"iter"

	"ironstep/fog"
	"ironstep/game/internal/battle/alert"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/picture"
	"ironstep/game/internal/kit/ui"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Frame is all that the HUD shows in one pass, besides the View.
type Frame struct {
	Selection Selection
	Groups    command.Groups
	// Tool is the one in hand. Pinging means that the next click marks a place for allies instead.
	Tool    command.Tool
	Pinging bool
	// Pending is what Confirm would do. Its Verb is NoVerb if nothing waits for that.
	Pending command.Intent
	// Waiting are the orders that a standstill holds up. The cards show them as if they had been played.
	Waiting []sim.Order
	Flash   Flash

	Camera  camera.Camera
	Flat    bool
	Minimap *picture.Minimap
	Dots    []Dot

	Alerts []alert.Alert
	Remark Remark
	Signal Signal
	// Chat offers the buttons for chat and pings. While Chatting, a phone leaves the top of the field to it.
	Chat, Chatting bool

	// Watching takes the place of the player's controls while the selection's seat is command.Nobody.
	Watching Watching
}

// Dot marks a place on the minimap.
type Dot struct {
	At    fixed.Vec
	Color ui.Color
}

// Selection is the part of a [command.Commander] that changes nothing.
type Selection interface {
	Seat() sim.Seat
	IDs() []sim.ID
	All() iter.Seq[*fog.Entity]
	Commands() bool
	Can(sim.Verb) bool
	Abilities() []command.Readiness
	Special() command.Tool
	Stance() (sim.Stance, bool)
	Count(func(*fog.Entity) bool) int
}

// Flash lights the card of a kind or an upgrade up, to show that its order has been given.
type Flash struct {
	Kind     *rules.Kind
	Upgrade  *rules.Upgrade
	Strength float64 // from 1 down to 0
}

// Signal is how the connection stands. Its Text is empty in single player.
type Signal struct {
	Text  string
	Bars  int // 0 to 3
	Color ui.Color
}

// Layout is what the HUD leaves free for the rest of the screen.
type Layout struct {
	// Notices is a column that starts near the top; alerts go there, under whatever is cut off it.
	Notices ui.Rect
	// Field is the battlefield between the bars at the top and the bottom.
	Field ui.Rect
	// These are for the viewer to fill. Each is empty while it is not on show.
	Badge, Standings, Transport ui.Rect
}

// Clear returns the part of the field below what has been cut off the notices.
func (l Layout) Clear() ui.Rect {
	l.Field.CutTop(l.Notices.Y - l.Field.Y)
	return l.Field
}
