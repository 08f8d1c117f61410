package mission

import (
	"slices"
	"strconv"
	"strings"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
	"ironstep/sim/rules"
)

const (
	format = 1
	// maxStoredBytes leaves room for what the writer adds to a file of MaxFileBytes.
	maxStoredBytes = 4 * MaxFileBytes
)

// Parse reads a mission file, and checks its shape and its map. Document.Check does the rest. Its error is a rules.Problems.
func Parse(data []byte) (*Document, error) {
	return parse(data, tomlfile.Limits{Bytes: MaxFileBytes, Parts: maxParts}, true)
}

// ParseStored reads the Source of a Mission, which a match carries. It passes over unknown keys and does not lint
// the map, so that what one release took opens in all later ones. Its error is a rules.Problems.
func ParseStored(data []byte) (*Document, error) {
	return parse(data, tomlfile.Limits{Bytes: maxStoredBytes, Parts: 2 * maxParts}, false)
}

func parse(data []byte, limits tomlfile.Limits, lint bool) (*Document, error) {
	f, err := tomlfile.Open(data, limits)
	if err != nil {
		return nil, err
	}
	if err := f.Format(format); err != nil {
		return nil, err
	}
	d := readTables(f)
	switch {
	case !f.Has("map"):
	case lint:
		d.Map = rules.ReadMap(f)
	default:
		d.Map = rules.ReadStoredMap(f)
	}
	if lint {
		f.RefuseUnknownKeys()
	}
	if err := f.Err(); err != nil {
		return nil, err
	}
	return d, nil
}

// readTables reads all but the map.
func readTables(f *tomlfile.File) *Document {
	d := &Document{Head: readForm(f.Sub(headSchema.Name), headSchema)}
	for s, schema := range sectionSchemas {
		for _, t := range f.Named(schema.Name, schema.Most) {
			form := readForm(t, schema)
			form.ID = t.Key
			d.Sections[s] = append(d.Sections[s], form)
		}
	}
	return d
}

func readForm(t *tomlfile.Table, schema Schema) Form {
	form := Form{Line: t.Line("")}
	for _, key := range schema.Keys {
		if t.Has(key.Name) {
			form.Values = append(form.Values, readValue(t, key))
		}
	}
	return form
}

func readValue(t *tomlfile.Table, key Key) Value {
	v := Value{Key: key.Name, Line: t.Line(key.Name)}
	switch key.Type {
	case Flag:
		v.Words = []string{strconv.FormatBool(t.Bool(key.Name))}
	case Prose:
		v.Words = []string{t.Prose(key.Name, maxProse)}
	case Listing:
		text, _ := t.String(key.Name)
		v.Words = []string{text}
	case Pair:
		x, y := t.Pair(key.Name, 0, rules.MaxMapSide)
		v.Places = []Place{{Cell: fixed.Cell{X: x, Y: y}}}
	case Where:
		for _, spot := range t.Spots(key.Name, key.Most, rules.MaxMapSide-1) {
			v.Places = append(v.Places, Place{fold(spot.Name), fixed.Cell{X: spot.X, Y: spot.Y}})
		}
	case Conditions, Actions, Members, Options:
		v.Forms = readForms(t, key)
	default:
		what := "a name in quotes"
		if key.Type == Number || key.Type == Amount {
			what = `a whole number, a time such as "2:30", or a list of three of those`
		}
		for _, word := range t.Words(key.Name, key.Most, what) {
			v.Words = append(v.Words, fold(word))
		}
	}
	return v
}

func readForms(parent *tomlfile.Table, key Key) (forms []Form) {
	for _, t := range parent.Tables(key.Name, key.Most) {
		keys := t.Keys()
		schema, known := key.Type.SchemaOf(func(name string) bool { return slices.Contains(keys, name) })
		if !known {
			t.Fail("", "%s", unknownClause(key.Type, keys))
			t.Abandon()
			continue
		}
		forms = append(forms, readForm(t, schema))
	}
	return forms
}

// unknownClause says what is wrong with a condition or an action that has none of the keys by which they are known.
func unknownClause(t Type, keys []string) string {
	var names []string
	for _, s := range t.Schemas() {
		names = append(names, s.Name)
	}
	what := "this is no action"
	if t == Conditions {
		what = "this is no condition"
	}
	for _, key := range keys[:min(len(keys), maxWay)] {
		if hint := tomlfile.Hint(key, names); hint != "" && len(key) > len("kind") {
			return what + hint
		}
	}
	return what + "; it needs one of " + strings.Join(names, ", ")
}
