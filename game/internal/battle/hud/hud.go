// Package hud lays out and runs what stands round the battlefield: the sidebar, the minimap, the
// selection with its orders, and alerts. It has one layout for large screens and one each for a
// phone held upright and sideways. It reads only a fog.View.
package hud

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/battle/alert"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Match is what the HUD needs of the screen that it is on.
type Match interface {
	// Do carries out a button, exactly as its key would.
	Do(keys.Action)
	// PointAt is an order given on the minimap, with the tool in hand or without one.
	PointAt(fixed.Vec)
	// Confirm uses the tool in hand where a finger has aimed it.
	Confirm()

	Name(sim.Seat) string
	Color(sim.Seat) ui.Color
	Portrait(k *rules.Kind, owner sim.Seat, pixels int) *ebiten.Image
	Minimap(pixels image.Point) *ebiten.Image
}

// Frame is what the HUD shows in one pass, besides the state of its commander and its feed.
type Frame struct {
	View *fog.View
	Link Link
	// Booth takes the place of the player's controls while the commander has no seat.
	Booth Booth
	// Chat offers the buttons for chat and pings. While Chatting, a phone leaves the top of the field to it.
	Chat, Chatting bool
	// Pending is what Confirm would do. Its Verb is NoVerb if nothing waits for that.
	Pending command.Intent
}

// Link is how the connection stands. Its Text is empty in single player.
type Link struct {
	Text  string
	Bars  int // 0 to 3
	Color ui.Color
}

// HUD holds the HUD's state between passes.
type HUD struct {
	Words
	// Tab is the production queue on show. On a phone it is hidden unless Drawer is set.
	Tab    rules.Queue
	Drawer bool
	// Queueing stands in for Shift on a touch screen.
	Queueing bool
	// Pinging makes the next click mark a place for allies.
	Pinging bool

	u     *ui.UI
	match Match
	cmd   *command.Commander
	rig   *rig.Rig
	feed  *alert.Feed

	frame     Frame
	view      *fog.View
	items     []command.Item
	page      int
	allOrders bool    // a phone shows every order, not just one row
	credits   float64 // as shown, rolling toward the truth
	remark    remark
	flashed   *rules.Kind
	flash     float64 // from 1 down to 0
}

// New returns a HUD for one match.
func New(env *screen.Env, match Match, cmd *command.Commander, r *rig.Rig, feed *alert.Feed) *HUD {
	return &HUD{Words: Words{env}, u: env.UI, match: match, cmd: cmd, rig: r, feed: feed, credits: -1}
}

const (
	margin       = 8
	gap          = 4
	thumb        = 44 // the least side of a target on a phone
	sidebarWidth = 256
)

// Phone reports whether the window is too small for a sidebar that is always open.
func Phone(u *ui.UI) bool { return u.Safe.W < 880 || u.Safe.H < 560 }

// World returns the part of the window that shows the battlefield.
func World(u *ui.UI) ui.Rect {
	world := u.Screen
	if !Phone(u) {
		world.W = u.Safe.Right() - sidebarWidth
	}
	return world
}

// Room is what the HUD leaves free for the rest of the screen.
type Room struct {
	// Notices is a column that starts near the top; alerts go there, under whatever is cut off it.
	Notices ui.Rect
	// Field is the battlefield between the bars at the top and the bottom.
	Field ui.Rect
}

// Clear returns the part of the field below what has been cut off the notices.
func (r Room) Clear() ui.Rect {
	r.Field.CutTop(r.Notices.Y - r.Field.Y)
	return r.Field
}

// Update places the HUD for one pass. Alerts must follow.
func (h *HUD) Update(f Frame) Room {
	h.frame, h.view = f, f.View
	h.flash = max(0, h.flash-4*h.u.In.Dt)
	var room Room
	switch {
	case !h.playing():
		room = h.onlooker(f.Booth)
	case !Phone(h.u):
		room = h.large()
	case h.u.Portrait():
		room = h.upright()
	default:
		room = h.sideways()
	}
	h.prompt(&room.Field)
	return room
}

func (h *HUD) playing() bool { return h.cmd.Seat() != command.Nobody }

func (h *HUD) me() *fog.Player { return &h.view.Players[h.cmd.Seat()] }

func (h *HUD) large() Room {
	free := h.u.Safe
	h.sidebar(free.CutRight(sidebarWidth))
	free = free.Inset(margin)

	top := cutTop(&free, 36)
	h.statusBar(top, false)
	h.superweapons(ui.Rect{X: top.Right() - 190, Y: top.Y, W: 190, H: free.H})
	h.deck(&free)
	h.quickBar(cutBottom(&free, 42))
	return Room{Notices: ui.Rect{X: free.X, Y: free.Y, W: min(400, free.W-198), H: free.H}, Field: free}
}

func (h *HUD) upright() Room {
	free := h.u.Safe.Inset(margin)
	h.statusBar(cutTop(&free, thumb), true)
	h.tabs(cutBottom(&free, 50), false)
	if h.Drawer {
		h.drawer(cutBottom(&free, min(free.H*0.6, h.drawerHeight(5, 80))), 5)
	}
	h.bottomBars(&free)
	notices := free
	corner := notices.CutRight(min(free.W*0.3, 180))
	notices.CutRight(gap)
	h.cornerMap(&corner)
	h.superweapons(corner)
	return Room{Notices: notices, Field: free}
}

func (h *HUD) sideways() Room {
	free := h.u.Safe.Inset(margin)
	h.tabs(cutRight(&free, 54), true)
	if h.Drawer {
		column := cutRight(&free, 238)
		h.drawer(column.CutTop(min(column.H, h.drawerHeight(3, 84))), 3)
	}
	top := cutTop(&free, thumb)
	h.statusBar(top.CutLeft(min(top.W, 420)), true)
	h.bottomBars(&free)
	notices := free
	corner := cutLeft(&notices, 108)
	h.cornerMap(&corner)
	if !h.Drawer {
		supers := cutRight(&notices, 116)
		h.superweapons(ui.Rect{X: supers.X, Y: top.Y, W: supers.W, H: supers.Bottom() - top.Y})
	}
	notices.W = min(notices.W, 440)
	return Room{Notices: notices, Field: free}
}

// cornerMap cuts a phone's minimap from the top of a column, unless the panels have left no room for it.
func (h *HUD) cornerMap(column *ui.Rect) {
	if side := min(column.W, column.H); side >= 1.5*thumb && !h.frame.Chatting {
		h.minimap(cutTop(column, side))
	}
}

// bottomBars is the foot of a phone's screen. It makes way for a tool in hand.
func (h *HUD) bottomBars(free *ui.Rect) {
	if h.cmd.Tool.Verb != sim.NoVerb || h.Pinging {
		return
	}
	if !h.Drawer {
		h.compactDeck(free)
	}
	h.quickBar(cutBottom(free, thumb))
}

// The cuts take a strip off a rectangle, and leave a gap after it.

func cutTop(r *ui.Rect, size float64) ui.Rect {
	defer r.CutTop(gap)
	return r.CutTop(size)
}

func cutBottom(r *ui.Rect, size float64) ui.Rect {
	defer r.CutBottom(gap)
	return r.CutBottom(size)
}

func cutLeft(r *ui.Rect, size float64) ui.Rect {
	defer r.CutLeft(gap)
	return r.CutLeft(size)
}

func cutRight(r *ui.Rect, size float64) ui.Rect {
	defer r.CutRight(gap)
	return r.CutRight(size)
}

// cell returns the i-th cell of a grid that fills r, in reading order.
func cell(r ui.Rect, i, columns, rows int) ui.Rect {
	return r.Row(i/columns, rows, gap).Column(i%columns, columns, gap)
}

func rowsFor(n, columns int) int { return (n + columns - 1) / columns }

// span returns the length of n cells of one size with gaps between them.
func span(n int, size float64) float64 { return max(0, float64(n)*(size+gap)-gap) }
