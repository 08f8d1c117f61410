package model

import (
	"errors"
	"maps"
	"slices"
	"sync"
)

// Mod is the models that a set of rules brings.
type Mod struct {
	// Library has the game's own models and the mod's, which replace any of their names.
	Library *Library
	Models  []*Model // the mod's, in the order of its text
	Lines   []int    // on which each of them is declared
	// Borrowed is a file of the materials and pieces that the mod uses and does not declare.
	Borrowed string
}

// ReadMod reads a mod's text as its author wrote it, which may use the game's own materials and pieces.
// Without a Mod it returns at least one fault.
func ReadMod(text string) (*Mod, []*Fault) { return readMod(standard().declared, text) }

func standard() *Library {
	library, err := Load()
	if err != nil {
		panic(err) // the models are part of the program
	}
	return library
}

func faultOf(err error) *Fault {
	fault, _ := errors.AsType[*Fault](err) // all errors of reading are
	for {
		inner, nested := errors.AsType[*Fault](fault.Cause) // of a piece that the line uses
		if !nested {
			return fault
		}
		fault = inner
	}
}

func readMod(from scope, text string) (*Mod, []*Fault) {
	base, x := standard(), newIndexer()
	x.library.Parts, x.lender, x.allowance = base.Parts, &lender{from, map[*declaration]bool{}}, new(allowance)
	if err := x.file("models", text); err != nil {
		return nil, []*Fault{faultOf(err)}
	}
	own := x.library
	if err := admitCounts(own.entries, own.Parts-base.Parts); err != nil {
		return nil, []*Fault{err}
	}
	var faults []*Fault
	note := func(err error) {
		if err != nil && !slices.Contains(faults, faultOf(err)) {
			faults = append(faults, faultOf(err))
		}
	}
	for _, d := range x.definitions {
		_, err := d.read()
		note(err)
	}
	mod := &Mod{Library: &Library{Parts: own.Parts, entries: slices.Concat(base.entries, own.entries), named: maps.Clone(base.named)}}
	maps.Copy(mod.Library.named, own.named)
	for _, e := range own.entries {
		m, err := e.read()
		note(err)
		mod.Models, mod.Lines = append(mod.Models, m), append(mod.Lines, e.line)
	}
	if faults != nil {
		return nil, faults
	}
	mod.Borrowed = x.lender.text()
	return mod, nil
}

// OpenMod reads a mod as a match carries it. It takes nothing from the game's own files but what is in
// borrowed, so it looks the same however those change. It returns nil if there is no text, or a fault.
func OpenMod(text, borrowed string) *Mod {
	if text == "" {
		return nil
	}
	latest.Lock()
	defer latest.Unlock()
	if latest.text != text || latest.borrowed != borrowed {
		latest.text, latest.borrowed, latest.mod = text, borrowed, nil
		x := newIndexer()
		if x.allowance = new(allowance); x.file("borrowed", borrowed) == nil {
			latest.mod, _ = readMod(x.scope, text)
		}
	}
	return latest.mod
}

// latest is the mod that was last opened, which a match's renderer and its icons both ask for.
var latest struct {
	sync.Mutex
	text, borrowed string
	mod            *Mod
}

// With returns the game's own models and those that a match carries, if it has any that can be read.
func With(text, borrowed string) *Library {
	if mod := OpenMod(text, borrowed); mod != nil {
		return mod.Library
	}
	return standard()
}
