package hud

import (
	"math"
	"time"
	"unicode"

	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const restTime = 450 * time.Millisecond

// Tiles places buttons in the HUD's style. It has no state.
type Tiles struct {
	Words
	u *ui.UI
}

// NewTiles returns the tiles of an environment.
func NewTiles(env *screen.Env) Tiles { return Tiles{Words{env}, env.UI} }

// Tool is the button of an action. Name is the action's, in ids and translations.
type Tool struct {
	Action             keys.Action
	Name               string
	Icon               ui.Icon
	Label              string
	Selected, Disabled bool
}

// Tool places an action's button, and reports whether it was clicked.
func (ts Tiles) Tool(r ui.Rect, tool Tool) bool {
	t := ts.keyed(tool.Action, tool.Name, tool.Icon)
	t.label, t.selected, t.disabled = tool.Label, tool.Selected, tool.Disabled
	return ts.tile(r, t).Clicked
}

// tile is a button of the HUD: an icon, perhaps over a short label, with its key in the corner.
type tile struct {
	id       string
	icon     ui.Icon
	tint     ui.Color // of the icon; 0 for the button's ink
	label    string
	title    string // of the tooltip
	help     string
	key      string
	selected bool
	disabled bool
}

// keyed returns the tile of an action whose name, in ids and translations, is name.
func (ts Tiles) keyed(a keys.Action, name string, icon ui.Icon) tile {
	return tile{id: "do." + name, icon: icon, title: ts.T("key." + name), help: ts.Lang.Or("help."+name, ""), key: ts.Keys.Label(a)}
}

// labelled is keyed, with the action's short label.
func (ts Tiles) labelled(a keys.Action, name string, icon ui.Icon) tile {
	t := ts.keyed(a, name, icon)
	t.label = ts.T("short." + name)
	return t
}

// press is u.Hit, except that a finger which rested for a tooltip does not click as it lifts.
func (ts Tiles) press(id string, r ui.Rect) ui.Response {
	response := ts.u.Hit(id, r)
	response.Clicked = response.Clicked && !ts.rested()
	return response
}

// rested reports whether a lone finger has lain still for long. As it lifts, that is judged by the
// events' own times, so a slow frame cannot turn a tap into a hold.
func (ts Tiles) rested() bool {
	fingers := ts.u.In.Fingers
	return len(fingers) == 1 && fingers[0].Rested > restTime
}

func (ts Tiles) tile(r ui.Rect, t tile) ui.Response {
	u := ts.u
	response := ts.press(t.id, r)
	u.Describe(t.title, t.disabled, t.selected)
	if t.disabled {
		response = ui.Response{Tip: response.Tip}
	}
	u.Plate(r, ui.Corner, ui.Surface, ui.Surface)
	ink := u.Face(r, ui.Button{Selected: t.selected, Disabled: t.disabled}, response)
	face, tint := r, ink
	if t.tint != 0 && !t.selected && !t.disabled {
		tint = t.tint
	}
	if t.label != "" {
		u.Text(face.Pad(2, 2).Row(2, 3, 0), t.label, ui.Style{Size: 10, Align: ui.Center, Color: ink.Alpha(0.9)})
		face.CutBottom(12)
	}
	capLeft := ts.keyCap(r, t.key)
	if t.icon != "" {
		icon := face.Centered(19, 19)
		if len([]rune(t.key)) > 2 {
			icon.X = min(icon.X, capLeft-icon.W) // a long cap would reach into it
		}
		u.Icon(t.icon, icon, tint)
	}
	if response.Tip {
		ts.tip(r, t.title, t.key, []tipLine{{text: t.help}})
	}
	return response
}

// button is a tile that does an action.
func (h *HUD) button(r ui.Rect, a keys.Action, t tile) {
	if h.tile(r, t).Clicked {
		h.ask(Do{a})
	}
}

// keyCap writes a key in the top right corner of r, unless it is too long or the player uses fingers.
// It returns where the text begins.
func (ts Tiles) keyCap(r ui.Rect, key string) (left float64) {
	runes := []rune(key)
	if key == "" || ts.u.In.Touch || Phone(ts.u) {
		return r.Right()
	}
	style := ui.Style{Size: 9, Bold: true, Color: ui.Dim, Align: ui.Right}
	if !unicode.In(runes[0], unicode.Letter, unicode.Digit) {
		style.Size = 13 // a comma would be a speck
	}
	if len(runes) > 2 && ts.u.Measure(key, style) >= r.W/2-10 {
		return r.Right()
	}
	line := ui.Rect{X: r.X, Y: r.Y + 3, W: r.W - 4, H: 10}
	return line.Right() - ts.u.Text(line, key, style)
}

// tipLine is a paragraph of a tooltip. One with no text takes no room.
type tipLine struct {
	text  string
	color ui.Color
}

// tip shows a titled tooltip for the widget at anchor. Those of the sidebar stand beside it, so
// that they hide none of it.
func (ts Tiles) tip(anchor ui.Rect, title, key string, lines []tipLine) {
	const titleHeight, widest = 22, 250
	u := ts.u
	head, body := ui.Style{Bold: true}, ui.Style{Size: 12, Color: ui.Dim}
	if u.In.Touch {
		key = ""
	}
	width, height := u.Measure(title, head)+1, float64(titleHeight)
	if key != "" {
		width += u.Measure(key, body) + 18
	}
	for _, line := range lines {
		width = max(width, min(u.Measure(line.text, body)+1, widest))
	}
	for _, line := range lines {
		height += u.ParagraphHeight(width, line.text, body)
	}
	if edge := World(u).Right(); anchor.X > edge {
		anchor = ui.Rect{X: edge - width/2 - 18, Y: anchor.Y + height + 20}
	}
	u.Card(anchor, width, height, func(r ui.Rect) {
		row := r.CutTop(titleHeight)
		u.Text(row, title, head)
		u.Text(row, key, ui.Style{Size: 12, Bold: true, Color: ui.Accent, Align: ui.Right})
		for _, line := range lines {
			style := body
			if line.color != 0 {
				style.Color = line.color
			}
			r.CutTop(u.Paragraph(r, line.text, style))
		}
	})
}

// Backing draws the ground of something that floats over the battlefield, and keeps clicks off it.
func Backing(u *ui.UI, r ui.Rect) {
	u.Block(r)
	u.Plate(r, ui.Corner, ui.Surface, ui.Surface)
	u.Outline(r, ui.Corner, 1, ui.Edge)
}

// Meter draws a bar that is filled to a fraction of its width.
func Meter(u *ui.UI, r ui.Rect, fraction float64, color ui.Color) {
	u.Fill(r, ui.Black.Alpha(0.55))
	r.W *= min(max(fraction, 0), 1)
	u.Fill(r, color)
}

// HealthColor returns the colour of a health bar that is filled to a fraction.
func HealthColor(fraction float64) ui.Color {
	switch {
	case fraction > 0.5:
		return ui.Good
	case fraction > 0.25:
		return 0xffd23fff
	}
	return ui.Bad
}

// Pulse swings between 0 and 1 about once a second, for what wants attention.
func Pulse(now time.Duration) float64 { return 0.5 + 0.5*math.Sin(now.Seconds()*6) }

func (h *HUD) portrait(r ui.Rect, k *rules.Kind, owner sim.Seat, tint ui.Color) {
	h.seats.Portrait(h.u, r, h.view, k, owner, tint)
}

// badge writes a count on a small plate at the top left of r.
func badge(u *ui.UI, r ui.Rect, text string, color ui.Color) {
	style := ui.Style{Size: 11, Bold: true, Color: ui.Night, Align: ui.Center}
	plate := ui.Rect{X: r.X, Y: r.Y, W: max(17, u.Measure(text, style)+8), H: 16}
	u.Plate(plate, 5, color, color)
	u.Text(plate, text, style)
}
