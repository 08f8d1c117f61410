package setup

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/catalog"
	"ironstep/net/wire"
)

// mapStarts are the numbers of starts for which there are maps. Each has a tab.
var mapStarts = [...]int{2, 4, 8}

// mapDialog lists the maps for one number of players, each with its picture and description.
type mapDialog struct {
	*panels
	tab int // an index into mapStarts
}

// newMapDialog opens on the maps with as many starts as the present one.
func (p *panels) newMapDialog() *mapDialog {
	return &mapDialog{p, max(slices.IndexFunc(mapStarts[:], func(starts int) bool { return starts >= len(p.room.Seats) }), 0)}
}

// mapCard is one entry of the map dialog.
type mapCard struct {
	id, facts, about string
	choice           wire.MapChoice
	picture          func(ui.Rect)
}

func (d *mapDialog) cards() (cards []mapCard) {
	env, u, starts, seed := d.Env, d.Env.UI, mapStarts[d.tab], d.room.Map.Seed
	for _, b := range d.Maps() {
		if len(b.Starts) == starts {
			cards = append(cards, mapCard{
				id: b.ID, facts: env.T("table.map_size", b.Size.X, b.Size.Y), about: env.Lang.Or("map_note."+b.ID, b.Description),
				choice: wire.MapChoice{Name: b.ID, Seed: seed, Players: starts}, picture: func(r ui.Rect) { d.Pictures.Map(u, r, b.Map) },
			})
		}
	}
	for _, name := range catalog.RandomNames() {
		cards = append(cards, mapCard{
			id: name + strconv.Itoa(starts), about: env.T("map_note." + name),
			choice: wire.MapChoice{Name: name, Seed: cmp.Or(seed, rand.Uint64N(skirmish.MaxSeed)), Players: starts},
			picture: func(r ui.Rect) {
				u.Sunken(r)
				u.Icon(ui.IconDice, r.Centered(40, 40), ui.Dim)
			},
		})
	}
	return cards
}

func (d *mapDialog) place() (closed bool) {
	const width, height, leastCardWidth = 1120, 700, 320
	env, u := d.Env, d.Env.UI
	return u.Dialog("maps", env.T("table.choose_map"), width, height, func(r ui.Rect) {
		closed = d.header(&r)
		cards, columns := d.cards(), max(1, int(r.W/leastCardWidth))
		tallest := 0.0
		for _, c := range cards {
			tallest = max(tallest, d.cardHeight(r.W/float64(columns)-2*ui.Gap, c)+ui.Gap)
		}
		rows := (len(cards) + columns - 1) / columns
		u.Scroll("maps.list"+strconv.Itoa(mapStarts[d.tab]), r, tallest*float64(rows), func(list ui.Rect) {
			for line := range slices.Chunk(cards, columns) {
				row := list.CutTop(tallest)
				row.CutBottom(ui.Gap)
				for i, c := range line {
					closed = d.card(row.Column(i, columns, ui.Gap), c) || closed
				}
			}
		})
	}) || closed
}

// header cuts the tabs and the button for a file from r, and reports whether that was pressed.
func (d *mapDialog) header(r *ui.Rect) (pressed bool) {
	const leastTabsWidth = 300
	env, u := d.Env, d.Env.UI
	file := ui.Button{Label: env.T("table.own_file"), Icon: ui.IconFolder, Selected: d.room.OwnMap != ""}
	row := r.CutTop(u.RowHeight())
	r.CutTop(ui.Gap)
	var button ui.Rect
	if width := u.ButtonWidth(file); row.W > width+leastTabsWidth {
		button = row.CutRight(width)
		row.CutRight(2 * ui.Gap)
	} else {
		button = r.CutBottom(u.RowHeight())
		r.CutBottom(ui.Gap)
	}
	var tabs []ui.Tab
	for _, starts := range mapStarts {
		tabs = append(tabs, ui.Tab{ID: strconv.Itoa(starts), Label: env.T("table.map_players", starts)})
	}
	u.Tabs("maps.for", row, tabs, &d.tab)
	if pressed = u.Button("maps.file", button, file); pressed {
		d.pick(wire.FileMap, "files.map")
	}
	return pressed
}

// The parts of a card, in UI units.
const cardPicture, cardTitle = 92, 22

var aboutStyle = ui.Style{Size: 12, Color: ui.Dim}

func (d *mapDialog) cardHeight(width float64, c mapCard) float64 {
	return 2*ui.Gap + max(cardPicture, cardTitle+d.Env.UI.ParagraphHeight(width-cardPicture-3*ui.Gap, c.about, aboutStyle))
}

func (d *mapDialog) card(r ui.Rect, c mapCard) (clicked bool) {
	u, now, name := d.Env.UI, d.room.Map, d.Env.Lang.MapName(c.choice.Name)
	chosen := d.room.OwnMap == "" && d.room.OwnRecord == "" && now.Name == c.choice.Name && len(d.room.Seats) == c.choice.Players
	response := u.Hit("maps."+c.id, r)
	u.Describe(name, false, chosen)
	ink := u.Face(r, ui.Button{Selected: chosen}, response)
	r = r.Inset(ui.Gap)
	c.picture(r.CutLeft(cardPicture).Centered(cardPicture, cardPicture))
	r.CutLeft(ui.Gap)
	title := r.CutTop(cardTitle)
	u.Text(title.CutRight(u.Measure(c.facts, aboutStyle)), c.facts, aboutStyle)
	u.Text(title, name, ui.Style{Bold: true, Color: ink})
	u.Paragraph(r, c.about, aboutStyle)
	if response.Clicked {
		d.send(&wire.SetMap{MapChoice: c.choice})
	}
	return response.Clicked
}
