package missionedit

import (
	"cmp"
	"slices"

	"ironstep/sim/mission"
)

// ownTextKeys gives the key that, where a section's table lacks it, names the text with the table's own id.
var ownTextKeys = map[mission.Section]string{
	mission.Seats: "name", mission.Characters: "name", mission.Objectives: "text", mission.Choices: "text", mission.Medals: "text",
}

// TextIDs returns those of the texts that a key names.
func (n Node) TextIDs(d *mission.Document, key string) []string {
	if n.ID != "" && ownTextKeys[n.Path.Section] == key && !n.Has(key) && Named(d, mission.Texts, n.ID).Form != nil {
		return []string{n.ID}
	}
	return n.Value(key).Words
}

// nameOwnText writes out the name of a text that goes by the table's id, so that either can change.
func (n Node) nameOwnText(d *mission.Document) {
	if key := ownTextKeys[n.Path.Section]; n.ID != "" && key != "" {
		n.SetWords(key, n.TextIDs(d, key)...)
	}
}

// Words returns a text in a language, or else in the other, or "".
func Words(d *mission.Document, id, language string) string {
	if text := Named(d, mission.Texts, id); text.Form != nil {
		return cmp.Or(text.Word(language), text.Word("en"), text.Word("zh"))
	}
	return ""
}

// Write sets one language of the index-th text that a key names. One past the last is a new text, and one
// that is left with no words is named no more.
func Write(d *mission.Document, p Path, key string, index int, language, words string) {
	n := Find(d, p)
	ids := slices.Clone(n.TextIDs(d, key))
	if index == len(ids) {
		ids = append(ids, freeID(d, cmp.Or(Find(d, p.Table()).ID, key)+"_"))
	}
	if Named(d, mission.Texts, ids[index]).Form == nil {
		if len(d.Sections[mission.Texts]) == mission.Texts.Schema().Most {
			return
		}
		d.Sections[mission.Texts] = append(d.Sections[mission.Texts], mission.Form{ID: ids[index]})
	}
	text := Named(d, mission.Texts, ids[index])
	if text.SetProse(language, words); !slices.Equal(ids, n.TextIDs(d, key)) {
		n.SetWords(key, ids...)
	}
	if Words(d, ids[index], language) == "" {
		n.nameOwnText(d)
		n.SetWords(key, slices.Delete(slices.Clone(ids), index, index+1)...)
		if !usedTexts(d)[ids[index]] || n.ID == ids[index] {
			d.Sections[mission.Texts] = slices.Delete(d.Sections[mission.Texts], text.Path.Index, text.Path.Index+1)
		}
	}
}

// SetProse puts a line under a key, as a file can hold it. An empty one removes the key.
func (n Node) SetProse(key, typed string) {
	if words := mission.FitProse(typed); words != "" {
		n.SetWords(key, words)
	} else {
		n.SetWords(key)
	}
}

// copyText adds a text like another, and returns its id. If it cannot, it returns the other's.
func copyText(d *mission.Document, id string) string {
	text := Named(d, mission.Texts, id)
	if text.Form == nil || len(d.Sections[mission.Texts]) == mission.Texts.Schema().Most {
		return id
	}
	twin := cloneForm(*text.Form)
	twin.ID = freeID(d, id)
	d.Sections[mission.Texts] = append(d.Sections[mission.Texts], twin)
	return twin.ID
}

func usedTexts(d *mission.Document) map[string]bool {
	used := map[string]bool{}
	for n := range Nodes(d) {
		for _, key := range n.Schema.Keys {
			if key.Type == mission.TextName {
				for _, id := range n.TextIDs(d, key.Name) {
					used[id] = true
				}
			}
		}
	}
	return used
}

// DropUnusedTexts makes a change, and then removes the texts whose last use went with it.
func DropUnusedTexts(d *mission.Document, change func()) {
	before := usedTexts(d)
	change()
	after := usedTexts(d)
	d.Sections[mission.Texts] = slices.DeleteFunc(d.Sections[mission.Texts], func(f mission.Form) bool { return before[f.ID] && !after[f.ID] })
}
