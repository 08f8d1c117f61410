package rules

import (
	"slices"

	"ironstep/sim/internal/tomlfile"
)

// Difference is one table in which two sets of rules differ.
type Difference struct {
	Group   string   `json:"group"`        // such as "economy", "kind" or "weapon"
	ID      string   `json:"id,omitempty"` // of an entry
	Added   bool     `json:"added,omitempty"`
	Removed bool     `json:"removed,omitempty"`
	Changes []Change `json:"changes,omitempty"` // every key of what is Added, and none of what is Removed
}

// Change is one key's value before and after: a word or a number, or the items of a list. One that is absent is empty.
type Change struct {
	Key string   `json:"key"` // dotted, within an inner table
	Old []string `json:"old"`
	New []string `json:"new"`
}

// Compare lists how r plays or names things differently from base, whether or not it was written as a patch.
// It leaves out what the files say of themselves, and their models.
func Compare(base, r *Rules) (list []Difference) {
	before, after := treeOf(base), treeOf(r)
	for _, key := range sections {
		if changes := compareKeys("", before.Find(key), after.Find(key)); changes != nil {
			list = append(list, Difference{Group: key, Changes: changes})
		}
	}
	for _, key := range [...]string{"faction", "kind", "weapon", "upgrade", "ability"} {
		for _, entry := range after.Find(key).All() {
			old := before.Find(key).Find(entry.Key)
			if changes := compareKeys("", old, entry); changes != nil || old == nil {
				list = append(list, Difference{Group: key, ID: entry.Key, Added: old == nil, Changes: changes})
			}
		}
		for _, old := range before.Find(key).All() {
			if after.Find(key).Find(old.Key) == nil {
				list = append(list, Difference{Group: key, ID: old.Key, Removed: true})
			}
		}
	}
	return list
}

func treeOf(r *Rules) *tomlfile.Node {
	f, err := open([]byte(r.Source), rulesFormat, maxRulesParts)
	if err != nil {
		panic("rules: a Source does not parse: " + err.Error())
	}
	return f.Tree()
}

// maxCompared is how many keys of one table are compared. Only stored rules, whose unknown keys are passed over, have more.
const maxCompared = 100

// compareKeys compares two tables, either of which may be nil.
func compareKeys(prefix string, before, after *tomlfile.Node) (changes []Change) {
	var seen []string
	for _, k := range slices.Concat(after.All(), before.All()) {
		if len(seen) == maxCompared || slices.Contains(seen, k.Key) {
			continue
		}
		seen = append(seen, k.Key)
		old, now := before.Find(k.Key), after.Find(k.Key)
		if k.IsTable() {
			changes = append(changes, compareKeys(prefix+k.Key+".", old, now)...)
		} else if !slices.Equal(old.Words(), now.Words()) {
			changes = append(changes, Change{Key: prefix + k.Key, Old: append([]string{}, old.Words()...), New: append([]string{}, now.Words()...)})
		}
	}
	return changes
}
