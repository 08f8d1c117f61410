// Package hud lays out and runs what stands round the battlefield: the sidebar, the minimap, the
// selection with its orders, and alerts. It has one layout for large screens and one each for a
// phone held upright and sideways. It reads a fog.View and a Frame, changes nothing but what it has
// on show, and returns what the player asks for as intents.
package hud

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// HUD holds what is on show between passes.
type HUD struct {
	Tiles
	view  *fog.View
	seats *Seats
	ships bool // the rules have some, and the map has water

	// tab is the one on show. On a phone it is hidden unless drawerOpen is set.
	tab        Tab
	tabChosen  bool // the player has turned to one
	page       int
	drawerOpen bool
	allOrders  bool          // a phone shows every order, not just one row
	queueing   bool          // stands in for Shift on a touch screen
	credits    float64       // as shown, rolling toward the truth
	army       []*rules.Kind // the cards of a grand battle

	// These hold for one pass.
	frame   Frame
	items   []command.Item
	studies []command.Study
	intents []Intent
}

// New returns the HUD of a match that has loaded. Its caller keeps view and seats up to date in place.
func New(env *screen.Env, view *fog.View, seats *Seats) *HUD {
	ships := view.Map.HasWater() && slices.ContainsFunc(view.Rules.Kinds, func(k rules.Kind) bool { return k.IsShip() })
	return &HUD{Tiles: NewTiles(env), view: view, seats: seats, ships: ships, credits: -1}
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

// Update places the HUD for one pass. Alerts may follow.
func (h *HUD) Update(f Frame) (Layout, []Intent) {
	h.frame = f
	h.suggestTab()
	var layout Layout
	switch {
	case !h.playing():
		layout = h.onlooker(f.Watching)
	case !Phone(h.u):
		layout = h.large()
	case h.u.Portrait():
		layout = h.upright()
	default:
		layout = h.sideways()
	}
	h.prompt(&layout.Field)
	return layout, h.asked()
}

func (h *HUD) playing() bool { return h.frame.Selection.Seat() != command.Nobody }

func (h *HUD) me() *fog.Player { return &h.view.Players[h.frame.Selection.Seat()] }

func (h *HUD) large() Layout {
	free := h.u.Safe
	h.sidebar(free.CutRight(sidebarWidth))
	free = free.Inset(margin)

	top := cutTop(&free, 36)
	h.statusBar(top, false)
	h.superweapons(ui.Rect{X: top.Right() - 190, Y: top.Y, W: 190, H: free.H})
	h.selectionPanel(&free)
	h.quickBar(cutBottom(&free, 42))
	return Layout{Notices: ui.Rect{X: free.X, Y: free.Y, W: min(400, free.W-198), H: free.H}, Field: free}
}

func (h *HUD) upright() Layout {
	free := h.u.Safe.Inset(margin)
	h.statusBar(cutTop(&free, thumb), true)
	h.tabs(cutBottom(&free, 50), false)
	if h.drawerOpen {
		h.drawer(cutBottom(&free, min(free.H*0.6, h.drawerHeight(5, 80))), 5)
	}
	h.bottomBars(&free)
	notices := free
	corner := notices.CutRight(min(free.W*0.3, 180))
	notices.CutRight(gap)
	h.cornerMap(&corner)
	h.superweapons(corner)
	return Layout{Notices: notices, Field: free}
}

func (h *HUD) sideways() Layout {
	free := h.u.Safe.Inset(margin)
	h.tabs(cutRight(&free, 54), true)
	if h.drawerOpen {
		column := cutRight(&free, 238)
		h.drawer(column.CutTop(min(column.H, h.drawerHeight(3, 84))), 3)
	}
	top := cutTop(&free, thumb)
	h.statusBar(top.CutLeft(min(top.W, 420)), true)
	h.bottomBars(&free)
	notices := free
	corner := cutLeft(&notices, 108)
	h.cornerMap(&corner)
	if !h.drawerOpen {
		supers := cutRight(&notices, 116)
		h.superweapons(ui.Rect{X: supers.X, Y: top.Y, W: supers.W, H: supers.Bottom() - top.Y})
	}
	notices.W = min(notices.W, 440)
	return Layout{Notices: notices, Field: free}
}

// cornerMap cuts a phone's minimap from the top of a column, unless the panels have left no room for it.
func (h *HUD) cornerMap(column *ui.Rect) {
	if side := min(column.W, column.H); side >= 1.5*thumb && !h.frame.Chatting {
		h.minimap(cutTop(column, side))
	}
}

// bottomBars is the foot of a phone's screen. It makes way for a tool in hand.
func (h *HUD) bottomBars(free *ui.Rect) {
	if h.frame.Tool.Verb != sim.NoVerb || h.frame.Pinging {
		return
	}
	if !h.drawerOpen {
		h.compactSelectionPanel(free)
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
