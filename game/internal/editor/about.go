package editor

import (
	"slices"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/sim/rules"
)

// placeAbout is the panel of what a map says of itself, its size and its file.
func (s *Screen) placeAbout(f *ui.Form) {
	env, u, about := s.env, s.u, s.doc.About()
	field := func(name string, text *string, limit int) {
		id := "editor.map." + name
		f.Heading(env.T(id))
		edit := u.Field(id, f.Space(u.FieldHeight(f.Width(), *text)), text, ui.Field{Limit: limit, Wraps: true})
		if edit.Submitted {
			u.Focus("")
		}
		if edit.Changed {
			s.typeInto(id, func() { s.doc.SetAbout(about) })
		}
	}
	if !s.isMission() { // which has these among its forms
		field("name", &about.Name, rules.MaxMapName)
		field("author", &about.Author, rules.MaxAuthor)
		field("description", &about.Description, rules.MaxDescription)
	}
	if s.chooseTheme(f, &about.Theme) {
		s.edit(func() { s.doc.SetAbout(about) })
	}
	size := s.doc.Bounds().Max
	s.placeCommand("resize", f.Row(env.T("editor.map.size")), func(b *ui.Button) { b.Label = env.T("table.map_size", size.X, size.Y) })

	f.Heading(env.T("editor.map.file"))
	f.Note(env.T("editor.map.kept"))
	for _, id := range [...]string{"share", "export", "duplicate"} {
		b, do := s.button(id)
		if s.labelled(id)(&b); u.Button("editor.map."+id, f.Space(u.RowHeight()), b) {
			do()
		}
	}
}

func (s *Screen) chooseTheme(f *ui.Form, theme *rules.Theme) bool {
	var options []ui.Option
	for t := range rules.Snow + 1 {
		options = append(options, ui.Option{ID: t.String(), Label: s.env.T("theme." + t.String())})
	}
	return choose(f, "theme", s.env.T("editor.map.theme"), options, theme)
}

// choose is Form.Choice for a value that numbers its options.
func choose[T ~uint8 | ~int32](f *ui.Form, name, label string, options []ui.Option, value *T) bool {
	index := int(*value)
	changed := f.Choice(name, label, options, &index, false)
	*value = T(index)
	return changed
}

// chooseNumber is Form.Choice among some numbers.
func chooseNumber(f *ui.Form, name, label string, numbers []int, value *int) bool {
	var options []ui.Option
	for _, n := range numbers {
		options = append(options, ui.Option{ID: strconv.Itoa(n), Label: strconv.Itoa(n)})
	}
	index := slices.Index(numbers, *value)
	changed := f.Choice(name, label, options, &index, false)
	*value = numbers[index]
	return changed
}
