package render

import (
	"math"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/symbol"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// symbols holds the units of a frame that shows them as symbols, those on the ground first.
type symbols struct {
	batch paint.Batch
	aloft []symbol.Symbol
}

func looksOf(r *rules.Rules) []symbol.Look {
	looks := make([]symbol.Look, len(r.Kinds))
	for i := range looks {
		looks[i] = symbol.Of(&r.Kinds[i])
	}
	return looks
}

func (s *symbols) gather(r *Renderer, f *Frame) {
	s.batch.Reset()
	s.aloft = s.aloft[:0]
	if !f.Symbols {
		return
	}
	l := &r.layout
	for _, id := range f.Marks.Selected {
		if a := l.find(id); a != nil && a.figure == nil {
			a.selected = true
		}
	}
	// Nearer, symbols grow more slowly than the ground, so that it shows between them.
	const fullSizeAt, growth = 7, 0.78
	colors, zoom, yaw := f.seatColors(), float32(fullSizeAt*math.Pow(r.stage.Zoom/fullSizeAt, growth)), float32(r.stage.Yaw)
	var sym symbol.Symbol
	for i := range l.actors {
		a, e := &l.actors[i], &f.View.Entities[i]
		if !a.shown || a.figure != nil {
			continue
		}
		at, look := r.stage.Project(a.base()), &r.match.looks[a.kind.Index]
		sym.X, sym.Y, sym.Radius, sym.Shape = float32(at.X), float32(at.Y), look.Radius*zoom, look.Shape
		sym.Heading = float32(e.Facing)*(2*math.Pi/float32(fixed.Turn)) - yaw
		sym.Team, sym.Health, sym.Selected = colors[e.Owner-sim.Neutral], float32(e.HP)/float32(a.kind.HP), a.selected
		sym.Opacity, sym.Flash = 1, r.hitFlash(e, f)
		if e.Cloaked {
			sym.Opacity = 0.5
		}
		if e.Altitude > 0 {
			s.aloft = append(s.aloft, sym)
		} else {
			symbol.Add(&s.batch, &sym)
		}
	}
	for i := range s.aloft {
		symbol.Add(&s.batch, &s.aloft[i])
	}
}

// hitFlash returns how much a unit is whitened by a hit that it has just taken.
func (r *Renderer) hitFlash(e *fog.Entity, f *Frame) float32 {
	const ticks, strength = 3, 0.35
	if f.View.Tick-e.HitAt >= ticks || e.HitAt == 0 || r.options.NoFlashes {
		return 0
	}
	return strength * float32(1-(float64(f.View.Tick-e.HitAt)+f.Fraction)/ticks)
}
