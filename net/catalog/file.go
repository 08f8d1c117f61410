package catalog

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ironstep/sim/mission"
	"ironstep/sim/outline"
	"ironstep/sim/rules"
)

// Kind is what a file that players make is for.
type Kind string

// The kinds. They are stored, and never change.
const (
	MapFile     Kind = "map"
	ModFile     Kind = "mod" // rules, whole or as a patch
	MissionFile Kind = "mission"
)

// MaxFileBytes is the size of the largest file of any Kind.
const MaxFileBytes = mission.MaxFileBytes

// ErrUnknownKind is the error for a file that has no Kind.
var ErrUnknownKind = errors.New("it is not a map, a mod or a mission")

// File is a map, a mod or a mission as its author wrote it. It need not be valid.
type File struct {
	Kind Kind
	Name string // the one that its text gives, or empty
	Text string // in UTF-8, with no byte order mark, carriage returns or trailing spaces
}

// Identify tells a file's kind by its headings, and so works on one that does not parse.
func Identify(data []byte) (File, error) {
	o, err := outline.Read(data, MaxFileBytes)
	if err != nil {
		return File{}, err
	}
	kind := KindOf(o)
	if kind == "" {
		return File{}, ErrUnknownKind
	}
	return kind.describe(o), nil
}

// KindOf returns the kind that a file's headings show, or "". A scenario has none.
func KindOf(o outline.Outline) Kind {
	switch {
	case o.Has("mission"):
		return MissionFile
	case o.Has("ticks", "player", "spawn", "order"):
		return ""
	case o.Has("map"):
		return MapFile
	case o.Has("extends", "start", "economy", "veterans", "faction", "weapon", "kind", "upgrade", "ability", "models"):
		return ModFile
	}
	return ""
}

// File is Identify for data whose kind is known.
func (k Kind) File(data []byte) (File, error) {
	o, err := outline.Read(data, MaxFileBytes)
	return k.describe(o), err
}

func (k Kind) describe(o outline.Outline) File {
	name := []rune(o.String(k.table(), "name"))
	return File{Kind: k, Name: string(name[:min(len(name), outline.MaxName)]), Text: o.Text}
}

// table returns the table in which a file of the kind has its name.
func (k Kind) table() string {
	if k == ModFile {
		return ""
	}
	return string(k)
}

// Renamed returns the file with another name in its text.
func (f File) Renamed(name string) (File, error) {
	o, err := outline.Read([]byte(f.Text), MaxFileBytes)
	if err != nil {
		return f, err
	}
	text, err := o.WithString(f.Kind.table(), "name", strings.TrimSpace(name))
	if err != nil {
		return f, err
	}
	return f.Kind.File([]byte(text))
}

// Check returns why the file cannot be played, as a rules.Problems, or nil. A map must suit the standard rules,
// but for the buildings and units that only a mod has.
func (f File) Check() error {
	var err error
	switch f.Kind {
	case MapFile:
		err = checkMap([]byte(f.Text))
	case ModFile:
		_, err = ParseRules([]byte(f.Text))
	case MissionFile:
		_, err = ParseMission([]byte(f.Text))
	default:
		err = rules.Problems{{Line: 1, Cause: ErrUnknownKind.Error()}}
	}
	return err
}

func checkMap(data []byte) error {
	m, err := rules.ParseMap(data)
	if err != nil {
		return err
	}
	standard := Standard()
	m.Neutrals = slices.DeleteFunc(m.Neutrals, func(n rules.Neutral) bool { return standard.Kind(n.Kind) == nil })
	m.Units = slices.DeleteFunc(m.Units, func(u rules.Unit) bool { return standard.Kind(u.Kind) == nil })
	return m.Check(standard)
}

// FileID names a text by its content: the first half of its SHA-256.
type FileID [sha256.Size / 2]byte

// IDOf returns a text's id.
func IDOf(text string) FileID {
	sum := sha256.Sum256([]byte(text))
	return FileID(sum[:len(FileID{})])
}

// String returns 32 hexadecimal digits.
func (id FileID) String() string { return hex.EncodeToString(id[:]) }

// ParseFileID reads what String gives, in either case.
func ParseFileID(typed string) (FileID, error) {
	raw, err := hex.DecodeString(strings.TrimSpace(typed))
	if err != nil || len(raw) != len(FileID{}) {
		return FileID{}, fmt.Errorf("%.50q is not a file's id, which is %d hexadecimal digits", typed, 2*len(FileID{}))
	}
	return FileID(raw), nil
}
