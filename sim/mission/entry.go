package mission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ironstep/sim/internal/script"
	"ironstep/sim/internal/tomlfile"
	"ironstep/sim/rules"
)

const (
	maxProblems = 50
	idLetters   = "abcdefghijklmnopqrstuvwxyz0123456789_"
)

func isID(word string) bool {
	return word != "" && len(word) <= tomlfile.MaxName && strings.Trim(word, idLetters) == ""
}

// report gathers mistakes or warnings, each once.
type report rules.Problems

func (r *report) add(p rules.Problem) {
	p.Line = max(p.Line, 1)
	if len(*r) < maxProblems && !slices.ContainsFunc(*r, func(q rules.Problem) bool { return q.Line == p.Line && q.Cause == p.Cause }) {
		*r = append(*r, p)
	}
}

func (r report) sorted() rules.Problems {
	slices.SortStableFunc(r, func(a, b rules.Problem) int { return cmp.Compare(a.Line, b.Line) })
	return rules.Problems(r)
}

// entry is a form that is being compiled. Its methods report what is wrong, and then return a harmless value.
type entry struct {
	*Form
	c      *compiler
	schema Schema
	label  string // how messages name it

	code, subjectName string // of the problems that it reports
}

// enter checks that a form has all the keys that it must, and no more values than it may.
func (c *compiler) enter(f *Form, schema Schema, label string) entry {
	e := entry{Form: f, c: c, schema: schema, label: label}
	for _, key := range schema.Keys {
		switch v := f.Value(key.Name); {
		case key.Required && v.length() == 0:
			e.as("missing", "").fail(key.Name, "is missing")
		case v.length() > key.Most:
			e.fail(key.Name, "has %d entries, and the limit is %d", v.length(), key.Most)
		case key.Type.graded() && f.Has(key.Name) && v.length() != 1 && v.length() != int(Difficulties):
			e.fail(key.Name, "must be one value, or three: for easy, normal and hard")
		case key.Type == NewName && slices.ContainsFunc(v.Words, func(word string) bool { return !isID(word) }):
			e.failID(key.Name)
		case key.Type == OneOf:
			e.findAll(key.Name, key.Choices)
		}
	}
	return e
}

func (e entry) problem(key, format string, args ...any) rules.Problem {
	where := strings.TrimSuffix(e.label+"."+key, ".")
	return rules.Problem{Line: e.Value(key).Line, Cause: where + ": " + fmt.Sprintf(format, args...), Code: e.code, Subject: e.subjectName}
}

// as returns e for reporting a mistake that an editor's forms can make, and so words in the player's language.
func (e entry) as(code, subject string) entry {
	e.code, e.subjectName = code, subject
	return e
}

// fail reports a mistake in the value of key, or with "" in the form as a whole.
func (e entry) fail(key, format string, args ...any) {
	e.c.problems.add(e.problem(key, format, args...))
}

func (e entry) failID(key string) {
	e.fail(key, "an id is 1 to %d lower-case letters, digits and underscores", tomlfile.MaxName)
}

// forms returns the forms under a key.
func (e entry) forms(key string) (entries []entry) {
	k := e.schema.Keys[slices.IndexFunc(e.schema.Keys, func(k Key) bool { return k.Name == key })]
	forms := e.Value(key).Forms
	for i := range forms {
		if schema, ok := k.Type.SchemaOf(forms[i].Has); ok {
			entries = append(entries, e.c.enter(&forms[i], schema, e.label+"."+key))
		} else {
			e.fail(key, "%s", unknownClause(k.Type, nil))
		}
	}
	return entries
}

// find returns the index in names of a word under key, or None.
func (e entry) find(key, word string, names []string) int32 {
	const fewNames = 10
	i := slices.Index(names, word)
	switch {
	case i >= 0 || len(e.c.problems) >= maxProblems:
	case len(names) > 0 && len(names) <= fewNames:
		e.as("undefined", word).fail(key, "%.50q is not one of %s", word, strings.Join(names, ", "))
	default:
		e.as("undefined", word).fail(key, "%.50q is not defined%s", word, tomlfile.Hint(word, names))
	}
	return int32(i)
}

// findAll returns the index of each word under key that is among names.
func (e entry) findAll(key string, names []string) (indexes []int32) {
	for _, word := range e.Value(key).Words {
		if i := e.find(key, word, names); i != script.None {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// ref returns the index of the table of a section that key names, or None.
func (e entry) ref(key string, s Section) int32 {
	if found := e.findAll(key, e.c.ids[s]); len(found) > 0 {
		return found[0]
	}
	return script.None
}

// graded returns the word under key that holds at this difficulty, and whether there is one.
func (e entry) graded(key string) (string, bool) {
	words := e.Value(key).Words
	if len(words) == 0 {
		return "", false
	}
	return words[min(int(e.c.Difficulty), len(words)-1)], true
}

// amount returns the expression under key, or absent.
func (e entry) amount(key string, absent script.Expr) script.Expr {
	word, ok := e.graded(key)
	if !ok {
		return absent
	}
	expr, err := exprParser{counters: e.c.ids[Counters], constants: e.c.constants()}.parse(word)
	if err != nil {
		e.fail(key, "%v", err)
	}
	return expr
}

// number returns the number under key, which must lie from lo to hi, or absent.
func (e entry) number(key string, absent, lo, hi int32) int32 {
	expr := e.amount(key, nil)
	switch n, fixed := expr.Fixed(); {
	case expr == nil:
	case !fixed:
		e.fail(key, "must be a number that does not change during the mission")
	case n < lo || n > hi:
		e.fail(key, "is %d; it must be from %d to %d", n, lo, hi)
	default:
		return n
	}
	return absent
}

// applies reports whether the form holds at this difficulty.
func (e entry) applies() bool {
	return !e.Has("on") || slices.Contains(e.Value("on").Words, e.c.Difficulty.String())
}

// text returns the text that key names, or nil.
func (e entry) text(key string) *Text {
	if texts := e.texts(key); len(texts) > 0 {
		return texts[0]
	}
	return nil
}

func (e entry) texts(key string) (texts []*Text) {
	for _, i := range e.findAll(key, e.c.ids[Texts]) {
		texts = append(texts, &e.c.Texts[i])
	}
	return texts
}

// ownText is text for a key that by default names the text with the form's own id. If there is none it returns nil.
func (e entry) ownText(key string) *Text {
	if i := slices.Index(e.c.ids[Texts], e.ID); i >= 0 && !e.Has(key) {
		return &e.c.Texts[i]
	}
	return e.text(key)
}

// neededText is ownText for a text that must exist.
func (e entry) neededText(key string) *Text {
	t := e.ownText(key)
	if t == nil && !e.Has(key) {
		e.as("no_text", "").fail("", "needs a text: add %s to [text], or name another with %s", keyText(e.ID), key)
	}
	return t
}
