package menu

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"

	"ironstep/assets"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

type builtin struct {
	id string
	*rules.Map
}

// gallery holds the built-in maps, the smallest first, once they are wanted.
type gallery []*builtin

func (g *gallery) all() []*builtin {
	if *g == nil {
		for _, id := range assets.MapNames() {
			m, err := rules.ParseMap(assets.Map(id))
			if err != nil {
				panic("menu: built-in map " + id + ": " + err.Error())
			}
			*g = append(*g, &builtin{id: id, Map: m})
		}
		slices.SortStableFunc(*g, func(a, b *builtin) int {
			return cmp.Or(len(a.Starts)-len(b.Starts), len(a.Terrain)-len(b.Terrain))
		})
	}
	return *g
}

// mapPanel shows the chosen map, with its details beside or below it.
func (t *table) mapPanel(r ui.Rect) {
	env, u, row := t.env, t.env.UI, t.env.UI.RowHeight()
	seeded := !t.online || t.room.Map.Name == wire.RandomMap && t.room.OwnMap == "" && t.room.OwnRecord == ""
	var details ui.Rect
	if height := 52 + row; r.W > r.H*1.3 {
		t.mapPicture(r.CutLeft(min(r.H, r.W/2)))
		r.CutLeft(12)
		details = r
	} else {
		if seeded {
			height += row + 6
		}
		t.mapPicture(r.CutTop(min(r.W, r.H-height-10)))
		r.CutTop(10)
		details = r
	}
	name, facts := cmp.Or(t.room.OwnMap, t.env.Lang.MapName(t.room.Map.Name)), env.T("table.map_players", len(t.room.Seats))
	if t.room.OwnRecord != "" {
		name = env.T("table.saved_match")
	}
	if m := t.land; m != nil {
		facts += " · " + env.T("table.map_size", m.Size.X, m.Size.Y)
		if details.W > 250 {
			facts += " · " + env.T("theme."+m.Theme.String())
		}
	}
	u.Text(details.CutTop(24), name, ui.Style{Size: 18, Bold: true})
	u.Text(details.CutTop(20), facts, ui.Style{Size: 13, Color: ui.Dim})
	details.CutTop(ui.Gap)
	if !t.owner() {
		return
	}
	if u.Button(t.id+".map", details.CutTop(row), ui.Button{Label: env.T("table.change_map"), Icon: ui.IconGlobe}) {
		t.dialog = t.mapDialog
	}
	if details.CutTop(6); seeded {
		t.seedRow(details.CutTop(row))
	}
}

func (t *table) mapPicture(r ui.Rect) {
	u := t.env.UI
	u.Sunken(r)
	if t.room.OwnRecord != "" {
		t.placeholder(r, iconFilm, t.env.T("table.saved_match_note"))
		return
	} else if t.land == nil {
		t.placeholder(r, ui.IconFile, t.env.T("table.owners_map"))
		return
	}
	r = t.pictures.chart(u, r.Inset(4), t.land)
	radius := min(13, r.W/18)
	for i, seat := range t.room.Seats[:min(len(t.room.Seats), len(t.land.Starts))] {
		start, size := t.land.Starts[i], t.land.Size
		at := ui.Point{X: r.X + r.W*(float64(start.X)+0.5)/float64(size.X), Y: r.Y + r.H*(float64(start.Y)+0.5)/float64(size.Y)}
		box := ui.Rect{X: at.X, Y: at.Y}.Inset(-radius)
		fill, ink, ring := ui.Night, ui.Dim, ui.Night
		if seat.Holder == wire.SeatBot || seat.Holder == wire.SeatHuman {
			fill = teamColor(seat.Colour)
			ink = fill.Contrast()
		}
		if seat.Holder == wire.SeatHuman && seat.Member == t.you {
			ring = ui.White
		} else if seat.Holder == wire.SeatOpen || !t.online {
			response := u.Hit(t.id+".start_at"+strconv.Itoa(i), box)
			if ring = ring.Mix(ui.Accent, response.Glow); response.Clicked {
				t.send(&wire.Sit{Seat: i})
			} else if response.Tip {
				u.Tooltip(box, t.env.T("table.sit"))
			}
		}
		u.Disc(at, radius+2, ring)
		u.Disc(at, radius, fill)
		u.Text(box, strconv.Itoa(i+1), ui.Style{Size: max(11, radius+1), Bold: true, Color: ink, Align: ui.Center})
	}
}

func (t *table) seedRow(r ui.Rect) {
	env, u, id := t.env, t.env.UI, t.id+".seed"
	choice := t.room.Map
	if u.Button(id+".roll", r.CutRight(r.H), ui.Button{Icon: ui.IconDice, Tip: env.T("table.roll")}) {
		choice.Seed = rand.Uint64N(skirmish.MaxSeed)
	}
	r.CutRight(6)
	r.CutLeft(u.Text(r, env.T("table.seed"), ui.Style{Color: ui.Dim}) + ui.Gap)
	if !u.Focused(id) {
		t.seed = strconv.FormatUint(choice.Seed, 10)
	}
	edit := u.Field(id, r, &t.seed, ui.Field{Limit: 18, Digits: true})
	if seed, err := strconv.ParseUint(t.seed, 10, 64); edit.Changed && err == nil {
		choice.Seed = seed
	}
	if edit.Submitted {
		u.Focus("")
	}
	if choice != t.room.Map && t.room.OwnMap != "" {
		t.room.Map = choice // a skirmish's; a request would drop its file
	} else if choice != t.room.Map {
		t.send(&wire.SetMap{MapChoice: choice})
	}
}

// card is one entry of the map dialog.
type card struct {
	id, name, facts string
	picture         func(ui.Rect)
	chosen          bool
	choose          func()
}

func (t *table) cards() (cards []card) {
	env, u, now := t.env, t.env.UI, t.room.Map
	add := func(id string, choice wire.MapChoice, picture func(ui.Rect)) {
		chosen := t.room.OwnMap == "" && now.Name == choice.Name && (choice.Name != catalog.Random || now.Players == choice.Players)
		cards = append(cards, card{id, t.env.Lang.MapName(choice.Name), env.T("table.map_players", choice.Players), picture, chosen, t.sender(&wire.SetMap{MapChoice: choice})})
	}
	icon := func(icon ui.Icon) func(ui.Rect) {
		return func(r ui.Rect) {
			u.Sunken(r)
			u.Icon(icon, r.Centered(44, 44), ui.Dim)
		}
	}
	for _, b := range t.maps.all() {
		add(b.id, wire.MapChoice{Name: b.id, Seed: now.Seed, Players: len(b.Starts)}, func(r ui.Rect) { t.pictures.chart(u, r, b.Map) })
	}
	for _, players := range [...]int{2, 4, 8} {
		choice := wire.MapChoice{Name: catalog.Random, Seed: cmp.Or(now.Seed, rand.Uint64N(skirmish.MaxSeed)), Players: players}
		add("random"+strconv.Itoa(players), choice, icon(ui.IconDice))
	}
	own := card{"file", env.T("table.own_file"), t.room.OwnMap, icon(ui.IconFolder), t.room.OwnMap != "", func() { t.pick(wire.FileMap, "files.map") }}
	return append(cards, own)
}

func (t *table) mapDialog() (closed bool) {
	u, cards := t.env.UI, t.cards()
	tall := 484.0
	if u.Safe.W < 1016 {
		tall = 900
	}
	return u.Dialog("maps", t.env.T("table.choose_map"), 1000, tall, func(r ui.Rect) {
		columns := max(2, int(r.W/150))
		height := min(208, r.W/float64(columns)+46)
		u.Scroll("maps.list", r, height*float64((len(cards)+columns-1)/columns), func(list ui.Rect) {
			for line := range slices.Chunk(cards, columns) {
				row := list.CutTop(height)
				row.CutBottom(ui.Gap)
				for i, c := range line {
					closed = t.card(row.Column(i, columns, ui.Gap), c) || closed
				}
			}
		})
	}) || closed
}

func (t *table) card(r ui.Rect, c card) bool {
	u := t.env.UI
	response := u.Hit("maps."+c.id, r)
	u.Describe(c.name, false, c.chosen)
	ink := u.Face(r, ui.Button{Selected: c.chosen}, response)
	r = r.Inset(ui.Gap)
	u.Text(r.CutBottom(16), c.facts, ui.Style{Size: 12, Color: ui.Dim})
	u.Text(r.CutBottom(20), c.name, ui.Style{Bold: true, Color: ink})
	r.CutBottom(4)
	c.picture(r)
	if response.Clicked {
		c.choose()
	}
	return response.Clicked
}
