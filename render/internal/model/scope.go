package model

import (
	"fmt"
	"slices"
)

// scope is what has been declared up to some line. Materials and definitions carry over from file to file.
type scope struct {
	look        string
	materials   []*namedMaterial
	definitions []*definition

	// The rest is nil for the game's own files.
	lender    *lender // has what a mod does not declare itself
	allowance *allowance
}

// declaration is a name that has been given to something, and the text that did it.
type declaration struct {
	name, look string // the look "" serves every look
	text       string
}

type namedMaterial struct {
	declaration
	*Material
}

// definition is a reusable piece.
type definition struct {
	declaration
	read func() (*node, error)
}

// material returns the latest of a name: the look's own, or else the one that all looks share, or else nil.
func (s scope) material(name string) *Material {
	for _, look := range [...]string{s.look, ""} {
		for _, m := range slices.Backward(s.materials) {
			if m.name == name && m.look == look {
				return m.Material
			}
		}
	}
	if s.lender != nil {
		return s.lender.material(name, s.look)
	}
	return nil
}

// piece returns the latest definition of a name.
func (s scope) piece(name string) (*definition, error) {
	for _, d := range slices.Backward(s.definitions) {
		if d.name == name {
			return d, nil
		}
	}
	if s.lender != nil {
		if d := s.lender.piece(name, s.look); d != nil {
			return d, nil
		}
	}
	return nil, fmt.Errorf("%q is not defined", name)
}
