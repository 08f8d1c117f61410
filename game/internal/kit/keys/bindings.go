package keys

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxChords is how many chords one action can have.
const MaxChords = 2

// Bindings maps chords to actions. No chord belongs to two actions, unless just one is for watching.
type Bindings struct {
	// Layout names the keys. A chord is a place on the keyboard, whatever is printed there.
	Layout Layout
	chords [actionCount][]Chord
}

// Defaults returns the bindings of a new player.
func Defaults() *Bindings {
	var b Bindings
	for _, f := range families() {
		for i, texts := range f.defaults {
			a := f.first + Action(i)
			for text := range strings.FieldsSeq(texts) {
				c, err := Parse(text)
				if err != nil {
					panic(err)
				}
				b.chords[a] = append(b.chords[a], c)
			}
		}
	}
	return &b
}

// Load lays what Saved returned over the defaults. The bindings are always usable: an action
// whose entry cannot be read keeps its default, and the error names it. Unknown actions are ignored.
func Load(saved map[string][]string) (*Bindings, error) {
	b := Defaults()
	var problems []error
	for _, info := range All() {
		texts, ok := saved[info.Name]
		if !ok {
			continue
		}
		chords, err := parseAll(texts)
		if err != nil {
			problems = append(problems, fmt.Errorf("keys for %s: %w", info.Name, err))
			continue
		}
		b.chords[info.Action] = nil
		for slot, c := range chords {
			b.Bind(info.Action, slot, c)
		}
	}
	return b, errors.Join(problems...)
}

func parseAll(texts []string) ([]Chord, error) {
	if len(texts) > MaxChords {
		return nil, fmt.Errorf("%d keys are more than the %d allowed", len(texts), MaxChords)
	}
	chords := make([]Chord, len(texts))
	for i, text := range texts {
		var err error
		if chords[i], err = Parse(text); err != nil {
			return nil, err
		}
	}
	return chords, nil
}

// Saved returns the actions that differ from the defaults, by name.
func (b *Bindings) Saved() map[string][]string {
	saved := map[string][]string{}
	defaults := Defaults()
	for _, info := range All() {
		if slices.Equal(b.chords[info.Action], defaults.chords[info.Action]) {
			continue
		}
		texts := []string{}
		for _, c := range b.chords[info.Action] {
			texts = append(texts, c.String())
		}
		saved[info.Name] = texts
	}
	return saved
}

// Reset restores the default chords.
func (b *Bindings) Reset() { b.chords = Defaults().chords }

// Chords returns a's chords, which the caller must not change.
func (b *Bindings) Chords(a Action) []Chord { return b.chords[a] }

// Label names a's first chord for the player. It is empty when a has none.
func (b *Bindings) Label(a Action) string {
	if len(b.chords[a]) == 0 {
		return ""
	}
	return b.Layout.Label(b.chords[a][0])
}

// Bind makes c the chord in a's slot (below MaxChords). If another action had c, it loses it and is returned.
func (b *Bindings) Bind(a Action, slot int, c Chord) (loser Action, stolen bool) {
	owner, owned := b.owner(c, a.watching())
	if owned && owner == a {
		return 0, false
	}
	if owned {
		b.Unbind(owner, slices.Index(b.chords[owner], c))
	}
	if slot < len(b.chords[a]) {
		b.chords[a][slot] = c
	} else {
		b.chords[a] = append(b.chords[a], c)
	}
	return owner, owned
}

// Unbind empties a's slot.
func (b *Bindings) Unbind(a Action, slot int) {
	if slot < len(b.chords[a]) {
		b.chords[a] = slices.Delete(b.chords[a], slot, slot+1)
	}
}

// Action returns what c does. Shift also means "queue" or "five of them", so a chord with Shift
// that is not bound itself does what it does without.
func (b *Bindings) Action(c Chord) (Action, bool) {
	if a, ok := b.owner(c, false); ok || !c.Shift {
		return a, ok
	}
	c.Shift = false
	return b.owner(c, false)
}

// Watching returns the action for watching that c has, if any.
func (b *Bindings) Watching(c Chord) (Action, bool) { return b.owner(c, true) }

func (b *Bindings) owner(c Chord, watching bool) (Action, bool) {
	for a, chords := range b.chords {
		if Action(a).watching() == watching && slices.Contains(chords, c) {
			return Action(a), true
		}
	}
	return 0, false
}
