package forms

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ironstep/game/internal/editor/missionedit"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// field is one key of the form on a page. Its widgets are mission.KEY, and in a list mission.KEY2 and so on.
type field struct {
	*Panel
	form *ui.Form
	node missionedit.Node
	key  mission.Key
}

const (
	smallButton = 30
	smallGap    = 3
)

func (f field) place() {
	switch f.key.Type {
	case mission.Flag:
		f.placeFlag()
	case mission.Number, mission.Amount, mission.Level:
		f.placeGraded()
	case mission.Prose:
		f.placeProse()
	case mission.Listing:
		f.placeRules()
	case mission.NewName:
		f.placeNewNames()
	case mission.TextName:
		f.placeTexts()
	case mission.Pair:
		f.placePair()
	case mission.Where:
		f.placePlaces()
	case mission.Conditions, mission.Actions, mission.Members, mission.Options:
		f.placeForms()
	default:
		f.placeNames()
	}
}

func (f field) id(index int) string {
	if index == 0 {
		return "mission." + f.key.Name
	}
	return "mission." + f.key.Name + strconv.Itoa(index+1)
}

func (f field) value() mission.Value { return f.node.Value(f.key.Name) }
func (f field) label() string        { return f.keyName(f.node, f.key) }

// row takes one for an entry of a list. Only the first is labelled.
func (f field) row(index int) ui.Rect {
	if index > 0 {
		return f.form.Row("")
	}
	return f.form.Row(f.label())
}

// setWords replaces the key's words. field is the one that they were typed into, or empty.
func (f field) setWords(field string, words ...string) {
	f.change(field, f.node.Path, func(_ *mission.Document, n missionedit.Node) { n.SetWords(f.key.Name, words...) })
}

// sideButton takes room for a small button from the right of r.
func (f field) sideButton(id string, r *ui.Rect, b ui.Button) bool {
	at := r.CutRight(smallButton)
	r.CutRight(smallGap)
	at.H = min(at.H, f.u.RowHeight())
	return f.u.Button(id, at, b)
}

func (f field) placeFlag() {
	on := f.node.Flag(f.key.Name)
	switch changed := f.u.Toggle(f.id(0), f.form.Space(f.u.RowHeight()), f.label(), &on); {
	case changed && (on || f.key.Required):
		f.setWords("", strconv.FormatBool(on))
	case changed:
		f.setWords("")
	}
}

const iconGraded ui.Icon = "l 6 19 6 15; l 12 19 12 10; l 18 19 18 5"

// placeGraded places a number or a level, or one for each difficulty.
func (f field) placeGraded() {
	words, r := f.value().Words, f.row(0)
	graded := len(words) > 1
	split := ui.Button{Icon: iconGraded, Look: ui.Ghost, Tip: f.text("do", "graded"), Selected: graded, Disabled: len(words) == 0}
	switch clicked := f.sideButton(f.id(0)+".graded", &r, split); {
	case clicked && graded:
		f.setWords("", words[len(words)/2])
	case clicked:
		f.setWords("", slices.Repeat(words, int(mission.Difficulties))...)
	}
	for i := range max(len(words), 1) {
		if graded {
			r = f.form.Row("    " + f.text("word", mission.Difficulty(i).String()))
		}
		word, changed := f.placeAmount(f.id(i), r, entry(words, i), graded)
		switch field := f.id(i); {
		case !changed:
		case f.key.Type == mission.Level && word == "":
			f.setWords("")
		case f.key.Type == mission.Level:
			f.setWords("", replaced(words, i, word)...)
		case word == "" && !graded:
			f.setWords(field)
		default:
			f.setWords(field, replaced(words, i, word)...)
		}
	}
}

func (f field) placeAmount(id string, r ui.Rect, word string, needed bool) (string, bool) {
	const longest = 200
	if f.key.Type == mission.Level {
		return f.placeChoice(id, r, word, f.options(), !needed)
	}
	typed, changed := f.placeField(id, r, word, ui.Field{Limit: longest, Hint: f.hint(f.node, f.key)})
	return strings.ToLower(strings.TrimSpace(typed)), changed
}

// entry returns one of a list, or the zero value past its end.
func entry[T any](list []T, i int) (item T) {
	if i < len(list) {
		item = list[i]
	}
	return item
}

// replaced returns a copy of a list with another i-th entry, which may be one past its end.
func replaced[T any](list []T, i int, item T) []T {
	return slices.Concat(list[:min(i, len(list))], []T{item}, list[min(i+1, len(list)):])
}

func without[T any](list []T, i int) []T {
	return slices.Concat(list[:min(i, len(list))], list[min(i+1, len(list)):])
}

// placeChoice places a list of options by their ids. A word that is not among them is shown all the same.
func (f field) placeChoice(id string, r ui.Rect, word string, options []ui.Option, optional bool) (chosen string, changed bool) {
	const none = "-" // no id has one
	if optional || word == "" {
		options = slices.Insert(options, 0, ui.Option{ID: none, Label: "—", Quiet: true})
	}
	index := slices.IndexFunc(options, func(o ui.Option) bool { return o.ID == cmp.Or(word, none) })
	if index < 0 {
		index, options = len(options), append(options, ui.Option{ID: word, Label: word, Icon: ui.IconWarning})
	}
	changed = f.u.Choice(id, r, options, &index, false)
	return strings.TrimPrefix(options[index].ID, none), changed
}

// The ids of the options that do something, which no name can have.
const (
	optionNew  = "+new"
	optionCell = "+cell"
	optionPick = "+pick"
)

// entries returns how many rows a list of so many takes: one more, while there is room.
func (f field) entries(n int) int { return min(n+1, f.key.Most) }

func (f field) placeNames() {
	words, options := f.value().Words, f.options()
	section, ofSection := missionedit.SectionOf(f.key.Type)
	if ofSection {
		options = f.withNew(options, section)
	}
	for i := range f.entries(len(words)) {
		r := f.row(i)
		if named := missionedit.Named(f.host.Mission(), section, entry(words, i)); ofSection && named.Form != nil && f.openButton(f.id(i), &r) {
			f.then = func() { f.visit(named) }
		}
		switch word, changed := f.placeChoice(f.id(i), r, entry(words, i), options, !f.key.Required || len(words) > 1); {
		case !changed:
		case word == optionNew:
			f.addTable(section, func(d *mission.Document, id string) {
				missionedit.Find(d, f.node.Path).SetWords(f.key.Name, replaced(words, i, id)...)
			})
		case word == "":
			f.setWords("", without(words, i)...)
		default:
			f.setWords("", replaced(words, i, word)...)
		}
	}
}

func (f field) withNew(options []ui.Option, s mission.Section) []ui.Option {
	if len(f.host.Mission().Sections[s]) >= s.Schema().Most {
		return options
	}
	return slices.Insert(options, 0, ui.Option{ID: optionNew, Label: f.newName(s), Icon: ui.IconPlus})
}

func (f field) openButton(id string, r *ui.Rect) bool {
	return f.sideButton(id+".open", r, ui.Button{Icon: ui.IconNext, Look: ui.Ghost, Tip: f.text("do", "open")})
}

func (f field) placeNewNames() {
	const longest = 200
	typed, changed := f.placeField(f.id(0), f.row(0), strings.Join(f.value().Words, " "), ui.Field{Limit: longest})
	if !changed {
		return
	}
	names := []string{typed}
	if f.key.Most > 1 {
		names = strings.FieldsFunc(typed, func(r rune) bool { return r == ' ' || r == ',' })
	}
	for i := range names {
		names[i] = missionedit.AsID(names[i])
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	f.setWords(f.id(0), names[:min(len(names), f.key.Most)]...)
}

// proseRoom takes room for a text, which wraps within a width.
func (f field) proseRoom(text string, width float64) ui.Rect {
	return f.form.Space(f.u.FieldHeight(width, text))
}

func (f field) placeProse() {
	text := f.node.Word(f.key.Name)
	limit := cmp.Or(map[string]int{"name": rules.MaxMapName, "author": rules.MaxAuthor}[f.key.Name], mission.MaxProse)
	f.form.Heading(f.label())
	if typed, changed := f.placeField(f.id(0), f.proseRoom(text, f.form.Width()), text, ui.Field{Limit: limit, Wraps: true}); changed {
		f.change(f.id(0), f.node.Path, func(_ *mission.Document, n missionedit.Node) { n.SetProse(f.key.Name, typed) })
	}
}

// placeTexts places the words of the texts that a key names, in the language that is being written. Typing in the last field adds one.
func (f field) placeTexts() {
	const switchWidth = 72
	d, u := f.host.Mission(), f.u
	ids, head := f.node.TextIDs(d, f.key.Name), f.form.Space(26)
	if u.Button(f.id(0)+".language", head.CutRight(switchWidth), ui.Button{Label: f.language.Name(), Size: 12, Look: ui.Ghost, Tip: f.text("do", "language")}) {
		f.language = map[i18n.Language]i18n.Language{i18n.English: i18n.Chinese, i18n.Chinese: i18n.English}[f.language]
	}
	u.Heading(head, f.label())
	language := string(f.language)
	for i := range f.entries(len(ids)) {
		text, words, hint := missionedit.Named(d, mission.Texts, entry(ids, i)), "", f.text("do", "write")
		if text.Form != nil {
			words, hint = text.Word(language), missionedit.Words(d, text.ID, language)
		}
		r := f.proseRoom(words, f.form.Width()-smallButton-smallGap)
		if text.Form != nil && f.openButton(f.id(i), &r) {
			f.then = func() { f.visit(text) }
		}
		style := ui.Field{Limit: mission.MaxProse, Wraps: true, Hint: f.shorten(hint, r.W-3*ui.Gap, ui.Style{})}
		if typed, changed := f.placeField(f.id(i), r, words, style); changed {
			f.change(f.id(i), f.node.Path, func(d *mission.Document, n missionedit.Node) {
				missionedit.Write(d, n.Path, f.key.Name, i, language, typed)
			})
		}
	}
}

// placePair places two numbers: a cell, which can also be pointed to, or a size.
func (f field) placePair() {
	places, r := f.value().Places, f.row(0)
	pair := entry(places, 0).Cell
	set := func(n missionedit.Node, c fixed.Cell) { n.SetPlaces(f.key.Name, mission.Place{Cell: c}) }
	if f.key.Name != "size" && f.sideButton(f.id(0)+".pick", &r, ui.Button{Icon: ui.IconTarget, Tip: f.text("do", "pick")}) {
		f.then = func() {
			f.host.AskCell(func(d *mission.Document, c fixed.Cell) { set(missionedit.Find(d, f.node.Path), c) })
		}
	}
	for i, number := range [...]*int32{&pair.X, &pair.Y} {
		id, text := f.id(0)+[...]string{".x", ".y"}[i], ""
		if len(places) > 0 {
			text = strconv.Itoa(int(*number))
		}
		typed, changed := f.placeField(id, r.Column(i, 2, smallGap), text, ui.Field{Limit: 3, Digits: true})
		if !changed {
			continue
		}
		n, err := strconv.Atoi(typed)
		*number = int32(min(n, rules.MaxMapSide))
		f.change(id, f.node.Path, func(_ *mission.Document, n missionedit.Node) {
			if set(n, pair); err != nil && !f.key.Required {
				n.SetPlaces(f.key.Name)
			}
		})
	}
}

// placePlaces places a list in which each is an area, a tag or a cell.
func (f field) placePlaces() {
	places := f.value().Places
	options := slices.Concat([]ui.Option{{ID: optionPick, Label: f.text("do", "pick"), Icon: ui.IconTarget}}, f.withNew(f.options(), mission.Areas))
	for i := range f.entries(len(places)) {
		word, shown := entry(places, i).Name, options
		if i < len(places) && word == "" {
			word, shown = optionCell, slices.Concat([]ui.Option{{ID: optionCell, Label: placeText(places[i])}}, options)
		}
		set := func(d *mission.Document, p mission.Place) {
			missionedit.Find(d, f.node.Path).SetPlaces(f.key.Name, replaced(places, i, p)...)
		}
		switch word, changed := f.placeChoice(f.id(i), f.row(i), word, shown, !f.key.Required); {
		case !changed:
		case word == optionPick:
			f.then = func() { f.host.AskCell(func(d *mission.Document, c fixed.Cell) { set(d, mission.Place{Cell: c}) }) }
		case word == optionNew:
			f.addTable(mission.Areas, func(d *mission.Document, id string) { set(d, mission.Place{Name: id}) })
		case word == "":
			f.change("", f.node.Path, func(_ *mission.Document, n missionedit.Node) { n.SetPlaces(f.key.Name, without(places, i)...) })
		default:
			f.change("", f.node.Path, func(d *mission.Document, _ missionedit.Node) { set(d, mission.Place{Name: word}) })
		}
	}
}

// placeForms places a card for each form under a key, and the way to add one.
func (f field) placeForms() {
	forms, schemas, u := f.value().Forms, f.key.Type.Schemas(), f.u
	f.form.Heading(f.label())
	for i := range forms {
		f.placeCard(f.form, f.id(i), f.node.Child(f.key.Name, i))
	}
	if len(forms) >= f.key.Most {
		return
	}
	id, r, label := f.id(0)+".add", f.form.Space(u.RowHeight()), f.text("add", typeNames[f.key.Type])
	add := func(s mission.Schema) {
		f.create(func(d *mission.Document) missionedit.Path {
			return missionedit.AddForm(d, f.host.Rules(), f.node.Path, f.key.Name, s)
		})
	}
	if f.key.Name == "has" {
		if u.Button(f.id(0)+".place", r.Column(0, 2, smallGap), ui.Button{Icon: ui.IconTarget, Label: f.text("add", "on_map"), Size: 13}) {
			f.then = func() { f.host.AskPieces(f.node.Path.Index) }
		}
		r = r.Column(1, 2, smallGap)
	}
	if len(schemas) == 1 {
		if u.Button(id, r, ui.Button{Icon: ui.IconPlus, Label: label, Size: 13}) {
			add(schemas[0])
		}
		return
	}
	options, chosen := []ui.Option{{ID: "-", Label: label, Icon: ui.IconPlus, Quiet: true}}, 0
	for _, s := range schemas {
		options = append(options, ui.Option{ID: s.Name, Label: f.text("clause", s.Name)})
	}
	if u.Choice(id, r, options, &chosen, false) {
		add(schemas[chosen-1])
	}
}
