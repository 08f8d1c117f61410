package picture

import (
	"ironstep/render"
	"ironstep/sim/rules"
)

// Portraits makes the pictures of one match's kinds as they are asked for. The zero value is ready.
type Portraits struct{ icons *render.Icons }

// Of returns the pictures of the match's rules.
func (p *Portraits) Of(r *rules.Rules) *render.Icons {
	if p.icons == nil {
		var err error
		if p.icons, err = render.NewIcons(r); err != nil {
			panic(err) // the models are part of the program
		}
	}
	return p.icons
}
