package editor

import (
	"math/rand/v2"
	"strconv"

	"ironstep/assets"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen/handout"
	"ironstep/net/catalog"
	"ironstep/sim/rules"
)

// opening is the dialog that asks what to start from.
type opening struct {
	*Screen
	tab int

	blank  blank
	fields sizeFields

	style     int // an index into catalog.RandomNames
	players   int
	seed      uint64
	generated *rules.Map // by those three, or nil

	missions []mine.Item           // the built-in ones
	previews map[string]*rules.Map // of files, by text; nil for one that does not open
}

// seeds bounds those that the dialog picks, to keep the maps' names short.
const seeds = 100_000

func (s *Screen) askToOpen(kind catalog.Kind) {
	s.endStroke()
	s.env.Files.Refresh()
	o := &opening{
		Screen: s, blank: usualBlank(), fields: newSizeFields(usualBlank().size),
		players: 2, seed: rand.Uint64N(seeds), previews: map[string]*rules.Map{},
	}
	o.blank.mission = kind == catalog.MissionFile
	s.shell.Dialog = o.update
}

func (o *opening) update() (closed bool) {
	env, u, before := o.env, o.u, o.work
	forms := []func(*ui.Form){o.placeBlank, o.placeBuiltIn, o.placeRandom, o.placeOwn}
	var tabs []ui.Tab
	for _, id := range [...]string{"blank", "built_in", "random", "own"} {
		tabs = append(tabs, ui.Tab{ID: id, Label: env.T("editor.open." + id)})
	}
	closed = u.Dialog("open", env.T("editor.open.title"), 640, 520, func(r ui.Rect) {
		u.Tabs("open.tab", r.CutTop(u.RowHeight()), tabs, &o.tab)
		r.CutTop(12)
		u.Form("open."+tabs[o.tab].ID, r, forms[o.tab])
	})
	return closed || o.work != before || o.shell.Picking()
}

func (o *opening) placeStart(f *ui.Form, id string, ok bool) bool {
	return o.u.Button(id, f.Space(o.u.RowHeight()), ui.Button{Label: o.env.T("editor.open.start"), Look: ui.Primary, Disabled: !ok})
}

func (o *opening) placeBlank(f *ui.Form) {
	var ok bool
	o.blank.size, ok = o.placeSize(f, "open.blank", &o.fields)
	o.chooseTheme(f, &o.blank.theme)
	f.Toggle("mission", o.env.T("editor.open.as_mission"), &o.blank.mission)
	if o.placeStart(f, "open.blank.start", ok) {
		o.startBlank(o.blank)
	}
	f.Note(o.env.T("editor.open.advice"))
}

// placeMaps places a tile for each of n maps, and returns the index of one that is chosen, or -1.
// It asks for a map only when its tile is in sight.
func (o *opening) placeMaps(f *ui.Form, n int, describe func(i int) (id, name string), picture func(i int) *rules.Map) int {
	const leastWidth, height = 112, 132
	chosen := -1
	placeTiles(f, n, max(1, int(f.Width()/leastWidth)), height, func(i int, r ui.Rect) {
		t := tile{picture: func(r ui.Rect, _ ui.Color) {
			if r.Intersect(o.u.Screen).Empty() {
				return
			}
			if m := picture(i); m != nil {
				o.shell.Pictures.Map(o.u, r, m)
			} else {
				o.u.Icon(ui.IconWarning, r.Centered(32, 32), ui.Dim)
			}
		}}
		if t.id, t.name = describe(i); o.placeTile(r, t) {
			chosen = i
		}
	})
	return chosen
}

func (o *opening) placeBuiltIn(f *ui.Form) {
	maps := o.shell.Maps()
	describe := func(i int) (id, name string) { return "open.map." + maps[i].ID, o.env.Lang.MapName(maps[i].Name) }
	if i := o.placeMaps(f, len(maps), describe, func(i int) *rules.Map { return maps[i].Map }); i >= 0 {
		o.Import([]byte(maps[i].Source))
	}
	if o.missions == nil {
		for _, id := range assets.MissionIDs() {
			file, _ := catalog.MissionFile.File(assets.Mission(id)) // it is the game's own
			o.missions = append(o.missions, mine.Item{File: file})
		}
	}
	f.Heading(o.env.T("editor.open.missions"))
	if i := o.placeFiles(f, "open.mission.", o.missions); i >= 0 {
		o.open(o.missions[i])
	}
}

func (o *opening) placeRandom(f *ui.Form) {
	const pictureHeight = 220
	env, u, names := o.env, o.u, catalog.RandomNames()
	var styles []ui.Option
	for _, name := range names {
		styles = append(styles, ui.Option{ID: name, Label: env.Lang.MapName(name)})
	}
	changed := f.Choice("style", env.T("editor.open.style"), styles, &o.style, false)
	changed = chooseNumber(f, "players", env.T("editor.open.players"), []int{2, 4, 8}, &o.players) || changed
	if u.Button("open.random.again", f.Row(env.T("editor.open.seed")), ui.Button{Icon: ui.IconDice, Label: strconv.FormatUint(o.seed, 10)}) {
		changed, o.seed = true, rand.Uint64N(seeds)
	}
	if changed || o.generated == nil {
		var err error
		if o.generated, err = (catalog.Match{Rules: o.rules, Players: o.players, Seed: o.seed}).Map(names[o.style]); err != nil {
			o.seed = rand.Uint64N(seeds) // the next pass tries that
		}
	}
	if o.placeStart(f, "open.random.start", o.generated != nil) {
		o.Import([]byte(o.generated.Source))
	}
	if r := f.Space(pictureHeight); o.generated != nil {
		o.shell.Pictures.Map(u, r, o.generated)
	}
}

func (o *opening) placeOwn(f *ui.Form) {
	env, u, items := o.env, o.u, o.env.Files.Items(catalog.MapFile, catalog.MissionFile)
	if u.Button("open.file", f.Space(u.RowHeight()), ui.Button{Icon: handout.IconImport, Label: env.T("editor.open.file")}) {
		o.shell.PickFile(env.T("files.map"), handout.Extension, func(file platform.File) { o.Import(file.Data) })
	}
	if len(items) == 0 {
		f.Note(env.T("editor.open.none"))
	}
	if i := o.placeFiles(f, "open.own.", items); i >= 0 {
		o.open(items[i])
	}
}

// placeFiles is placeMaps for maps and missions that have yet to be read.
func (o *opening) placeFiles(f *ui.Form, prefix string, items []mine.Item) int {
	describe := func(i int) (id, name string) { return prefix + strconv.Itoa(i), items[i].Name }
	return o.placeMaps(f, len(items), describe, func(i int) *rules.Map { return o.preview(items[i].Text) })
}

func (o *opening) preview(text string) *rules.Map {
	m, tried := o.previews[text]
	if !tried {
		if doc, _, err := o.read(text); err == nil {
			m = &doc.Draft().Map
			m.Source = text
		}
		o.previews[text] = m
	}
	return m
}
