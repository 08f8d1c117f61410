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

	entries  []*entry // in the order of their files
	named    map[string][]*entry
	declared scope // by the end of the last file
}

// entry is a model that may not have been read yet.
type entry struct {
	look string
	line int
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
	for _, d := range l.declared.definitions {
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

// Knows reports whether there is a model of that name in any look.
func (l *Library) Knows(name string) bool { return l.named[name] != nil }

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

// Fault is a mistake in a model file.
type Fault struct {
	File  string
	Line  int
	Cause error
}

func (f *Fault) Error() string { return fmt.Sprintf("%s: line %d: %v", f.File, f.Line, f.Cause) }

func (b block) fault(line int, err error) error { return &Fault{b.file, line, err} }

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
	x.library.declared = x.scope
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
		declared := declaration{l.name, x.look, b.text}
		switch known := x.scope; l.verb {
		case "look":
			if x.look = l.name; l.name == everyLook {
				x.look = ""
			}
		case "material":
			x.materials = append(x.materials, &namedMaterial{declared, readMaterial(l)})
		case "define":
			read := sync.OnceValues(func() (*node, error) { return readDefinition(body, known) })
			x.definitions, hasBody = append(x.definitions, &definition{declared, read}), true
		case "model":
			m, firstPart := readHead(l, x.look), x.library.Parts
			e := &entry{x.look, b.line, sync.OnceValues(func() (*Model, error) { return m, readBody(m, body, known, firstPart) })}
			x.library.entries, x.library.named[m.Name] = append(x.library.entries, e), append(x.library.named[m.Name], e)
			x.library.Parts, hasBody = firstPart+1+b.parts, true
		}
	})
	if err != nil || hasBody {
		return err
	}
	return body.read(func(l *line) { l.fail("%q outside a model or a definition", l.verb) })
}
