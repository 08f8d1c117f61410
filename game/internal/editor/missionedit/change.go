package missionedit

import (
	"slices"

	"ironstep/sim/mission"
)

// Changed returns what a change makes of d, which stays as it is. If nothing has changed that is d itself, and
// otherwise it shares with d the tables that have not, so a long history of them costs little.
func Changed(d *mission.Document, change func(*mission.Document)) *mission.Document {
	next := clone(d)
	change(next)
	same := equal(next.Head, d.Head)
	for s, tables := range next.Sections {
		old := d.Sections[s]
		if slices.EqualFunc(tables, old, equal) {
			next.Sections[s] = old
			continue
		}
		same = false
		for i := range min(len(tables), len(old)) {
			if equal(tables[i], old[i]) {
				tables[i] = old[i]
			}
		}
	}
	if same {
		return d
	}
	return next
}

func clone(d *mission.Document) *mission.Document {
	next := &mission.Document{Head: cloneForm(d.Head), Map: d.Map}
	for s, tables := range d.Sections {
		next.Sections[s] = cloneForms(tables)
	}
	return next
}

func cloneForms(forms []mission.Form) (clones []mission.Form) {
	for _, f := range forms {
		clones = append(clones, cloneForm(f))
	}
	return clones
}

func cloneForm(f mission.Form) mission.Form {
	f.Values = slices.Clone(f.Values)
	for i, v := range f.Values {
		f.Values[i] = mission.Value{Key: v.Key, Words: slices.Clone(v.Words), Places: slices.Clone(v.Places), Forms: cloneForms(v.Forms)}
	}
	return f
}

func equal(a, b mission.Form) bool {
	return a.ID == b.ID && slices.EqualFunc(a.Values, b.Values, func(v, w mission.Value) bool {
		return v.Key == w.Key && slices.Equal(v.Words, w.Words) && slices.Equal(v.Places, w.Places) && slices.EqualFunc(v.Forms, w.Forms, equal)
	})
}

// List returns the forms among which p's stands, and how many there may be. The head stands in none.
func List(d *mission.Document, p Path) (forms []mission.Form, most int) {
	if len(p.Steps) > 0 {
		path, last := p.Parent()
		parent := Find(d, path)
		return parent.Value(last.Key).Forms, parent.Key(last.Key).Most
	}
	if p.Section == Head {
		return nil, 0
	}
	return d.Sections[p.Section], p.Section.Schema().Most
}

func setList(d *mission.Document, p Path, forms []mission.Form) {
	if len(p.Steps) == 0 {
		d.Sections[p.Section] = forms
		return
	}
	parent, last := p.Parent()
	Find(d, parent).Set(mission.Value{Key: last.Key, Forms: forms})
}

// Remove takes a form out, with the texts that only it has used.
func Remove(d *mission.Document, p Path) {
	DropUnusedTexts(d, func() {
		forms, _ := List(d, p)
		setList(d, p, slices.Delete(forms, p.Position(), p.Position()+1))
	})
}

// Swap exchanges a form with the one at another position of its list, and returns where it then is.
func Swap(d *mission.Document, p Path, position int) Path {
	forms, _ := List(d, p)
	forms[p.Position()], forms[position] = forms[position], forms[p.Position()]
	return p.At(position)
}

// Duplicate puts a copy after a form, whose list must have room, and returns its path. The copy has texts of its own.
func Duplicate(d *mission.Document, p Path) Path {
	Find(d, p).nameOwnText(d)
	forms, _ := List(d, p)
	twin := cloneForm(forms[p.Position()])
	if twin.ID != "" {
		twin.ID = freeID(d, twin.ID)
	}
	p = p.At(p.Position() + 1)
	setList(d, p, slices.Insert(forms, p.Position(), twin))
	Find(d, p).walk(func(n Node) bool {
		for _, v := range n.Values {
			for i, id := range v.Words {
				if n.Key(v.Key).Type == mission.TextName {
					v.Words[i] = copyText(d, id)
				}
			}
		}
		return true
	})
	return p
}
