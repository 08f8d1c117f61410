package model

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"ironstep/assets"
)

// Library is a set of models. Each is read when it is first asked for, so those that a match never shows
// cost next to nothing. It is safe for concurrent use.
type Library struct {
	Parts int // every Part.ID is below this

	entries []*entry // in the order of their files
	named   map[string][]*entry
	pieces  []definition
}

// entry is a model that may not have been read yet.
type entry struct {
	look string
	read func() (*Model, error)
}

// Load returns the game's own models, which all callers share and none may change.
var Load = sync.OnceValues(load)

func load() (*Library, error) {
	names, err := fs.Glob(assets.Models, "models/*.model")
	if err != nil {
		return nil, err
	}
	x := newIndexer()
	for _, name := range names {
		text, err := assets.Models.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if err := x.file(name, string(text)); err != nil {
			return nil, err
		}
	}
	return x.library, nil
}

// All reads every model, and returns them in the order of their files, or the first fault in
// any model or definition.
func (l *Library) All() ([]*Model, error) {
	for _, d := range l.pieces {
		if _, err := d.read(); err != nil {
			return nil, err
		}
	}
	models := make([]*Model, len(l.entries))
	for i, e := range l.entries {
		var err error
		if models[i], err = e.read(); err != nil {
			return nil, err
		}
	}
	return models, nil
}

// Has reports whether there is a model of that name in that look.
func (l *Library) Has(name, look string) bool {
	return slices.ContainsFunc(l.named[name], func(e *entry) bool { return e.look == look })
}

// Variants returns the models of that name in that look. Failing that, it returns those in the first look
// that has the name, or nil. The models are part of the program, so a fault in one panics.
func (l *Library) Variants(name, look string) []*Model {
	all := l.named[name]
	if len(all) > 0 && !l.Has(name, look) {
		look = all[0].look
	}
	var found []*Model
	for _, e := range all {
		if e.look != look {
			continue
		}
		m, err := e.read()
		if err != nil {
			panic(err)
		}
		found = append(found, m)
	}
	return found
}

// block is a declaration and the lines that follow it, up to the next.
type block struct {
	file  string
	line  int // the number of its first
	text  string
	parts int // how many of its lines start a part
}

// blocks cuts a file before each declaration.
func blocks(file, text string) []block {
	all := []block{{file: file, line: 1}}
	number, start, offset := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		verb := strings.TrimSpace(line)
		if end := strings.IndexAny(verb, " \t#"); end >= 0 {
			verb = verb[:end]
		}
		switch verb {
		case "look", "material", "define", "model":
			all[len(all)-1].text, start = text[start:offset], offset
			all = append(all, block{file: file, line: number})
		case "part":
			all[len(all)-1].parts++
		}
		offset += len(line)
	}
	all[len(all)-1].text = text[start:]
	return all
}

// read calls statement for each line that is not blank, and stops at the first that it finds at fault.
func (b block) read(statement func(*line)) error {
	number := b.line - 1
	for text := range strings.Lines(b.text) {
		number++
		text, _, _ = strings.Cut(text, "#")
		if words := strings.Fields(text); len(words) > 0 {
			l := splitLine(words)
			statement(l)
			if err := l.done(); err != nil {
				return b.fault(number, err)
			}
		}
	}
	return nil
}

func (b block) fault(line int, err error) error {
	return fmt.Errorf("%s: line %d: %w", b.file, line, err)
}

// scope is what has been declared up to some line. Materials and definitions carry over from file to file.
type scope struct {
	look        string
	materials   []namedMaterial
	definitions []definition
}

type namedMaterial struct {
	name, look string // the look "" serves every look
	*Material
}

// definition is a reusable piece.
type definition struct {
	name string
	read func() (*node, error)
}

// palette returns the latest material of each name: the look's own, or else the one that all looks share.
func (s scope) palette() map[string]*Material {
	palette := map[string]*Material{}
	for _, look := range [...]string{"", s.look} {
		for _, m := range s.materials {
			if m.look == look {
				palette[m.name] = m.Material
			}
		}
	}
	return palette
}

// piece returns the latest definition of a name.
func (s scope) piece(name string) (*node, error) {
	for _, d := range slices.Backward(s.definitions) {
		if d.name == name {
			return d.read()
		}
	}
	return nil, fmt.Errorf("%q is not defined", name)
}

// indexer reads the declarations of files into one library.
type indexer struct {
	scope
	library *Library
}

func newIndexer() *indexer { return &indexer{library: &Library{named: map[string][]*entry{}}} }

func (x *indexer) file(name, text string) error {
	x.look = ""
	all, started := blocks(name, strings.TrimPrefix(text, "\ufeff")), false
	unversioned := fmt.Errorf("the file must start with \"version %d\"", formatVersion)
	err := all[0].read(func(l *line) {
		if started {
			l.fail("%q outside a model or a definition", l.verb)
		} else if l.verb != "version" || l.take(1)[0] != formatVersion {
			l.fail("%w", unversioned)
		}
		started = true
	})
	if err == nil && !started {
		err = all[0].fault(1, unversioned)
	}
	for i := 1; err == nil && i < len(all); i++ {
		err = x.declare(all[i])
	}
	x.library.pieces = x.definitions
	return err
}

// declare reads a block's first line. The rest of a model or a definition waits until it is needed.
func (x *indexer) declare(b block) error {
	head, body, hasBody := b, b, false
	head.text, body.text, _ = strings.Cut(b.text, "\n")
	body.line++
	err := head.read(func(l *line) {
		if l.name == "" {
			l.fail("%s needs a name", l.verb)
		}
		switch known := x.scope; l.verb {
		case "look":
			x.look = l.name
		case "material":
			x.materials = append(x.materials, namedMaterial{l.name, x.look, readMaterial(l)})
		case "define":
			read := sync.OnceValues(func() (*node, error) { return readDefinition(body, known) })
			x.definitions, hasBody = append(x.definitions, definition{l.name, read}), true
		case "model":
			m, firstPart := readHead(l, x.look), x.library.Parts
			e := &entry{x.look, sync.OnceValues(func() (*Model, error) { return m, readBody(m, body, known, firstPart) })}
			x.library.entries, x.library.named[m.Name] = append(x.library.entries, e), append(x.library.named[m.Name], e)
			x.library.Parts, hasBody = firstPart+1+b.parts, true
		}
	})
	if err != nil || hasBody {
		return err
	}
	return body.read(func(l *line) { l.fail("%q outside a model or a definition", l.verb) })
}
