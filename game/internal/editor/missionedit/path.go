// Package missionedit changes a mission.Document as an editor must: it finds a form by its path, keeps names and
// what refers to them together, and knows which values are cells of the map. It shows nothing. It imports
// sim/mission and what lies under that.
//
// Its functions change a document in place, so call them only within Changed.
package missionedit

import (
	"slices"

	"ironstep/sim/mission"
)

// Head stands for the [mission] table where a Section is wanted.
const Head = mission.Sections

// Path says where a form is: in one of a section's tables, and then down through lists of forms.
type Path struct {
	Section mission.Section
	Index   int
	Steps   []Step
}

// Step leads to one of the forms under a key.
type Step struct {
	Key   string
	Index int
}

// Into returns the path of a form within p's.
func (p Path) Into(key string, index int) Path {
	p.Steps = append(slices.Clip(p.Steps), Step{key, index})
	return p
}

// Table returns the path of the table that holds p's form.
func (p Path) Table() Path { return Path{Section: p.Section, Index: p.Index} }

// Parent returns the path of the form that holds p's, and the step from there. p must have Steps.
func (p Path) Parent() (Path, Step) {
	last := p.Steps[len(p.Steps)-1]
	p.Steps = p.Steps[:len(p.Steps)-1]
	return p, last
}

// Within reports whether p is outer, or leads on from it.
func (p Path) Within(outer Path) bool {
	return p.Section == outer.Section && p.Index == outer.Index && len(p.Steps) >= len(outer.Steps) && slices.Equal(p.Steps[:len(outer.Steps)], outer.Steps)
}

// Position returns the form's place in its list.
func (p Path) Position() int {
	if len(p.Steps) == 0 {
		return p.Index
	}
	return p.Steps[len(p.Steps)-1].Index
}

// At returns the path of another form of the same list.
func (p Path) At(position int) Path {
	if len(p.Steps) == 0 {
		return Path{Section: p.Section, Index: position}
	}
	parent, last := p.Parent()
	return parent.Into(last.Key, position)
}

// Node is a form, with where it is and what it may hold.
type Node struct {
	*mission.Form
	Path   Path
	Schema mission.Schema
}

// Find returns the form at p. Its Form is nil if there is none, as after an undo.
func Find(d *mission.Document, p Path) Node {
	n := Node{&d.Head, p.Table(), mission.HeadSchema()}
	if p.Section != Head {
		if p.Index >= len(d.Sections[p.Section]) {
			return Node{}
		}
		n.Form, n.Schema = &d.Sections[p.Section][p.Index], p.Section.Schema()
	}
	for _, step := range p.Steps {
		if step.Index >= len(n.Value(step.Key).Forms) {
			return Node{}
		}
		n = n.Child(step.Key, step.Index)
	}
	return n
}

// Key returns the one of the schema's that has a name, or else the zero Key.
func (n Node) Key(name string) (key mission.Key) {
	if i := slices.IndexFunc(n.Schema.Keys, func(k mission.Key) bool { return k.Name == name }); i >= 0 {
		key = n.Schema.Keys[i]
	}
	return key
}

// Child returns one of the forms under a key.
func (n Node) Child(key string, index int) Node {
	form := &n.Value(key).Forms[index]
	schema, _ := n.Key(key).Type.SchemaOf(form.Has)
	return Node{form, n.Path.Into(key, index), schema}
}

// Set puts a value under its key. An empty one removes the key, unless the form must have that.
func (n Node) Set(v mission.Value) {
	i := slices.IndexFunc(n.Values, func(old mission.Value) bool { return old.Key == v.Key })
	switch unwanted := len(v.Words)+len(v.Places)+len(v.Forms) == 0 && !n.Key(v.Key).Required; {
	case i >= 0 && unwanted:
		n.Values = slices.Delete(n.Values, i, i+1)
	case i >= 0:
		n.Values[i] = v
	case !unwanted:
		n.Values = append(n.Values, v)
	}
}

// SetWords is Set for a key that holds words.
func (n Node) SetWords(key string, words ...string) { n.Set(mission.Value{Key: key, Words: words}) }

// SetPlaces is Set for a key that holds places.
func (n Node) SetPlaces(key string, places ...mission.Place) {
	n.Set(mission.Value{Key: key, Places: places})
}

// Nodes yields every form of a document, each before those within it.
func Nodes(d *mission.Document) func(yield func(Node) bool) {
	return func(yield func(Node) bool) {
		more := Find(d, Path{Section: Head}).walk(yield)
		for s := range mission.Sections {
			for i := 0; more && i < len(d.Sections[s]); i++ {
				more = Find(d, Path{Section: s, Index: i}).walk(yield)
			}
		}
	}
}

func (n Node) walk(yield func(Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, v := range n.Values {
		for i := range v.Forms {
			if !n.Child(v.Key, i).walk(yield) {
				return false
			}
		}
	}
	return true
}
