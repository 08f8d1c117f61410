package setup

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/sim/mapgen"
)

// mapStarts are the numbers of starts for which there are maps. Each has a tab.
var mapStarts = [...]int{2, 4, 8}

// mapDialog lists the maps for one number of players, each with its picture and description.
type mapDialog struct {
	*panels
	tab int // an index into mapStarts, or ownTab
}

// ownTab has the player's own maps.
const ownTab = len(mapStarts)

// newMapDialog opens on the maps with as many starts as the present one.
func (p *panels) newMapDialog() *mapDialog {
	if p.room.OwnMap != "" && len(p.Env.Files.Items(catalog.MapFile)) > 0 {
		return &mapDialog{p, ownTab}
	}
	return &mapDialog{p, max(slices.IndexFunc(mapStarts[:], func(starts int) bool { return starts >= len(p.room.Seats) }), 0)}
}

// mapCard is one entry of the map dialog.
type mapCard struct {
	id, name, facts, about string
	chosen                 bool
	picture                func(ui.Rect)
	choose                 func()
	file                   catalog.File // the player's own, which gives the picture and what it is about
}

// offering completes the card of a built-in or a random map.
func (d *mapDialog) offering(choice wire.MapChoice, c mapCard) mapCard {
	c.name, c.choose = d.Env.Lang.MapName(choice.Name), d.sender(&wire.SetMap{MapChoice: choice})
	c.chosen = d.room.OwnMap == "" && d.room.OwnRecord == "" && d.room.Map.Name == choice.Name && len(d.room.Seats) == choice.Players
	return c
}

// ownCards are of one height, so that a map is read only once its card is in view.
func (d *mapDialog) ownCards() (cards []mapCard) {
	for i, item := range d.Env.Files.Items(catalog.MapFile) {
		cards = append(cards, mapCard{
			id: "own" + strconv.Itoa(i), name: d.FileName(item.File), file: item.File, choose: func() { d.use(item.File) },
			chosen: d.room.OwnMap != "" && d.preview != nil && d.preview.Source == item.Text,
		})
	}
	return cards
}

func (d *mapDialog) cards() (cards []mapCard) {
	if d.tab == ownTab {
		return d.ownCards()
	}
	env, u, starts, seed := d.Env, d.Env.UI, mapStarts[d.tab], d.room.Map.Seed
	for _, b := range d.Maps() {
		if len(b.Starts) == starts {
			cards = append(cards, d.offering(wire.MapChoice{Name: b.ID, Seed: seed, Players: starts}, mapCard{
				id: b.ID, facts: env.T("table.map_size", b.Size.X, b.Size.Y), about: env.Lang.Or("map_note."+b.ID, b.Description),
				picture: func(r ui.Rect) { d.Pictures.Map(u, r, b.Map) },
			}))
		}
	}
	names := catalog.RandomNames()
	if d.grand() && starts <= mapgen.PlainPlayers {
		names = slices.Insert(names, 0, catalog.Plain)
	}
	for _, name := range names {
		choice := wire.MapChoice{Name: name, Seed: cmp.Or(seed, rand.Uint64N(skirmish.MaxSeed)), Players: starts}
		cards = append(cards, d.offering(choice, mapCard{
			id: name + strconv.Itoa(starts), about: env.T("map_note." + name),
			picture: func(r ui.Rect) {
				u.Sunken(r)
				u.Icon(ui.IconDice, r.Centered(40, 40), ui.Dim)
			},
		}))
	}
	return cards
}

func (d *mapDialog) place() (closed bool) {
	const width, height, leastCardWidth = 1120, 700, 320
	env, u := d.Env, d.Env.UI
	return u.Dialog("maps", env.T("table.choose_map"), width, height, func(r ui.Rect) {
		closed = d.header(&r)
		cards, columns := d.cards(), max(1, int(r.W/leastCardWidth))
		if len(cards) == 0 {
			d.Placeholder(r, ui.IconGlobe, env.T("mine.none_to_pick"))
		}
		tallest := 0.0
		for _, c := range cards {
			tallest = max(tallest, d.cardHeight(r.W/float64(columns)-2*ui.Gap, c)+ui.Gap)
		}
		rows := (len(cards) + columns - 1) / columns
		u.Scroll("maps.list"+strconv.Itoa(d.tab), r, tallest*float64(rows), func(list ui.Rect) {
			for line := range slices.Chunk(cards, columns) {
				row := list.CutTop(tallest)
				row.CutBottom(ui.Gap)
				for i, c := range line {
					closed = d.card(row.Column(i, columns, ui.Gap), c, !row.Intersect(r).Empty()) || closed
				}
			}
		})
	}) || closed
}

// header cuts the tabs and the button for a file from r, and reports whether that was pressed.
func (d *mapDialog) header(r *ui.Rect) (pressed bool) {
	const leastTabsWidth = 380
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
	u.Tabs("maps.for", row, append(tabs, ui.Tab{ID: "own", Label: env.T("mine.tab")}), &d.tab)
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

func (d *mapDialog) card(r ui.Rect, c mapCard, inView bool) (clicked bool) {
	u, name, chosen := d.Env.UI, c.name, c.chosen
	if c.file.Kind != "" {
		var study *page.Study
		if c.picture = func(r ui.Rect) { d.Thumbnail(r, study) }; inView {
			study = d.Glance(c.file)
		}
		if study != nil {
			c.about = d.Facts(study)
		}
	}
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
		c.choose()
	}
	return response.Clicked
}
