package mission

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Text writes d as a mission file, which Parse reads back to the same document.
func (d *Document) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "format = %d\n\n[%s]\n", format, headSchema.Name)
	writeTable(&b, &d.Head, headSchema)
	for s := range Texts {
		for _, form := range d.Sections[s] {
			fmt.Fprintf(&b, "\n[%s.%s]\n", s.Schema().Name, keyText(form.ID))
			writeTable(&b, &form, s.Schema())
		}
	}
	if len(d.Sections[Texts]) > 0 {
		fmt.Fprintf(&b, "\n[%s]\n", Texts.Schema().Name)
	}
	for _, form := range d.Sections[Texts] {
		fmt.Fprintf(&b, "%s = %s\n", keyText(form.ID), inlineText(&form, Texts.Schema()))
	}
	if d.Map != nil {
		_, table, _ := strings.Cut(d.Map.Text(), "\n") // all but the map's own format
		b.WriteString(table)
	}
	return b.String()
}

// pairs returns the keys that a form has, in the order of its schema, each with its value.
func pairs(f *Form, schema Schema, spread bool) (lines []string) {
	for _, key := range schema.Keys {
		if f.Has(key.Name) {
			lines = append(lines, key.Name+" = "+valueText(f.Value(key.Name), key, spread))
		}
	}
	return lines
}

func writeTable(b *strings.Builder, f *Form, schema Schema) {
	for _, line := range pairs(f, schema, true) {
		b.WriteString(line + "\n")
	}
}

func inlineText(f *Form, schema Schema) string {
	return "{ " + strings.Join(pairs(f, schema, false), ", ") + " }"
}

// valueText writes a value. With spread, each table of a list has a line of its own.
func valueText(v Value, key Key, spread bool) string {
	var items []string
	for _, word := range v.Words {
		items = append(items, wordText(word, key.Type))
	}
	for _, p := range v.Places {
		if p.Name != "" {
			items = append(items, quoted(p.Name))
		} else {
			items = append(items, fmt.Sprintf("[%d, %d]", p.Cell.X, p.Cell.Y))
		}
	}
	for _, form := range v.Forms {
		schema, _ := key.Type.SchemaOf(form.Has)
		items = append(items, inlineText(&form, schema))
	}
	switch {
	case len(items) == 1:
		return items[0]
	case spread && len(v.Forms) > 0:
		return "[\n  " + strings.Join(items, ",\n  ") + ",\n]"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func wordText(word string, t Type) string {
	n, err := strconv.ParseInt(word, 10, 64)
	switch {
	case t == Flag:
		return strconv.FormatBool(word == "true")
	case t == Listing:
		return "\"\"\"\n" + strings.ReplaceAll(escaped(word, "\n"), " \n", `\u0020`+"\n") + `"""`
	case (t == Number || t == Amount) && err == nil && strconv.FormatInt(n, 10) == word:
		return word
	}
	return quoted(word)
}

func keyText(id string) string {
	if isID(id) {
		return id
	}
	return quoted(id)
}

func quoted(text string) string { return `"` + escaped(text, "") + `"` }

// escaped returns text as it stands in a TOML string. The characters in bare are left as they are.
func escaped(text, bare string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case unicode.IsControl(r) && !strings.ContainsRune(bare, r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
