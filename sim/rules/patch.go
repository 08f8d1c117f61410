package rules

import (
	"errors"
	"slices"

	"ironstep/sim/internal/tomlfile"
)

// standardName is the one value of `extends`.
const standardName = "standard"

// resolvedComment opens a Source that is not what its author wrote.
const resolvedComment = "A mod, with all that it takes from the standard rules."

// group is a kind of entry that a patch can add, copy, change and remove.
type group struct {
	key   string
	limit int
	first string // the key that no new entry can do without, if there is one
}

var groups = [...]group{
	{"faction", maxFactions, ""},
	{"weapon", maxWeapons, "delivery"},
	{"ability", MaxAbilities, "effect"},
	{"kind", MaxKinds, "class"},
	{"upgrade", MaxUpgrades, "at"},
}

// sections are the tables of which there is one each.
var sections = [...]string{"start", "economy", "terrain", "veterans"}

// maxWithout is the most keys that one table of a patch takes away.
const maxWithout = 64

// ParseOver is Parse for a file that may be a patch: one that says `extends = "standard"`, and has only what
// differs from the rules whose text is standard. Problems name the patch's own lines.
func ParseOver(data, standard []byte) (*Rules, error) {
	f, err := open(data, rulesFormat, maxRulesParts)
	if err != nil {
		return nil, err
	}
	if !f.Has("extends") {
		return read(f, true)
	}
	base, err := open(standard, rulesFormat, maxRulesParts)
	if err != nil {
		return nil, err
	}
	p := patcher{file: f, patch: f.Tree(), whole: base.Tree().Inherited()}
	if p.apply(); !f.Sound() {
		return nil, f.Err()
	}
	return p.resolve()
}

// patcher lays a patch over the standard rules.
type patcher struct {
	file         *tomlfile.File
	patch, whole *tomlfile.Node
	edits        []edit
	copied       int // bytes
}

// edit is an entry that the patch names, or that has gone with one.
type edit struct {
	group, id string
	line      int
	removed   bool
}

func (p *patcher) apply() {
	p.file.Choice("extends", []string{standardName})
	p.patch.Drop("extends")
	p.whole.Drop("name")
	for _, key := range sections {
		if p.file.Has(key) {
			p.takeKeysAway(p.file.Sub(key), p.whole.Find(key))
			p.patch.Find(key).Drop("without")
		}
	}
	for _, g := range groups {
		if p.whole.Find(g.key) == nil {
			p.whole.Keys = append(p.whole.Keys, &tomlfile.Node{Key: g.key})
		}
		for _, t := range p.file.Named(g.key, 2*g.limit) { // as many may go as come
			if p.copied <= MaxFileBytes {
				p.applyEntry(g, t)
			}
		}
		p.patch.Drop(g.key)
	}
	p.whole.Merge(p.patch)
	p.remove()
}

func (p *patcher) applyEntry(g group, t *tomlfile.Table) {
	entries, change := p.whole.Find(g.key), p.patch.Find(g.key).Find(t.Key)
	entry, removed := entries.Find(t.Key), t.Bool("remove")
	change.Drop("remove")
	p.edits = append(p.edits, edit{g.key, t.Key, change.Line, removed})
	switch hint := tomlfile.Hint(t.Key, keysOf(entries)); {
	case !change.IsTable():
		return // which Named has reported
	case removed && entry == nil:
		t.Fail("remove", "the standard rules have no such %s%s", g.key, hint)
		return
	case removed && len(change.Keys) > 0:
		t.Fail(change.Keys[0].Key, "a %s that is removed has no other keys", g.key)
	case t.Has("from"):
		entry = p.copyEntry(g, t, entries)
	case entry == nil && g.first != "" && !t.Has(g.first):
		t.Fail("", "the standard rules have no such %s, and a new one needs `from` or `%s`%s", g.key, g.first, hint)
	}
	p.takeKeysAway(t, entry)
	change.Drop("from", "without")
	entries.Merge(&tomlfile.Node{Keys: []*tomlfile.Node{change}})
}

func keysOf(table *tomlfile.Node) (keys []string) {
	for _, k := range table.All() {
		keys = append(keys, k.Key)
	}
	return keys
}

// copyEntry starts t's entry as a copy of another. It takes that one's looks, and not its name.
func (p *patcher) copyEntry(g group, t *tomlfile.Table, entries *tomlfile.Node) *tomlfile.Node {
	i := t.Choice("from", keysOf(entries))
	if i < 0 {
		return nil
	}
	source := entries.Keys[i]
	if p.copied += len(source.Inline()); p.copied > MaxFileBytes {
		t.Fail("from", "the copies come to more than the limit of %d KiB", MaxFileBytes>>10)
		return nil
	}
	entry, codes := source.Inherited(), languages
	entry.Key = t.Key
	entry.Drop(append(codes[:], "name", "description")...)
	if g.key == "kind" && entry.Find("model") == nil {
		entry.Keys = append(entry.Keys, tomlfile.Text("model", source.Key))
	}
	if at := slices.Index(keysOf(entries), t.Key); at >= 0 {
		entries.Keys[at] = entry
	} else {
		entries.Keys = append(entries.Keys, entry)
	}
	return entry
}

func (p *patcher) takeKeysAway(t *tomlfile.Table, from *tomlfile.Node) {
	for _, path := range t.Strings("without", maxWithout) {
		if !t.Failed() && !from.Drop(path) {
			t.Fail("without", "there is no key %.50q to take away%s", path, tomlfile.Hint(path, keysOf(from)))
		}
	}
}

// resolve reads the patched rules from their text, as whoever gets them from a match will.
func (p *patcher) resolve() (*Rules, error) {
	text, origins := p.whole.Write(resolvedComment)
	r, err := Parse([]byte(text))
	if problems, ok := errors.AsType[Problems](err); ok {
		for i, problem := range problems {
			problems[i] = p.blame(problem, origins[min(problem.Line, len(origins))-1])
		}
		return nil, tomlfile.InOrder(problems)
	} else if err != nil {
		return nil, err
	}
	r.Original = p.file.Text
	for i, line := range r.Models.kindLines {
		r.Models.kindLines[i] = origins[line-1].Key.Line
	}
	if key := p.whole.Find("models").Find("text"); key != nil {
		r.Models.Line = stringLine(r.Original, key.Line)
	}
	return r, nil
}
