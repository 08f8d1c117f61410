package render

import (
	"ironstep/fog"
	"ironstep/render/internal/figure"
	"ironstep/render/internal/fx"
	"ironstep/render/internal/model"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/relief"
	"ironstep/render/internal/terrain"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// extra is a figure that is no entity.
type extra struct {
	figure.Figure
	floor float64 // the height of what it stands on
}

// addExtra adds a figure that is no entity, dimmed by the fog, unless that hides it.
func (s *solids) addExtra(r *Renderer, fig *figure.Figure, at paint.Spot, bias float64) {
	light := 1.0
	if !s.unlit {
		light = r.layout.Daylight(at)
	}
	if light < 0.02 {
		return
	}
	stand(fig, &r.stage, at)
	fig.Dim, fig.Fade = float32(1-light), max(fig.Fade, float32(1-paint.Clamp(light*3)))
	s.order.add(at, bias, fromExtras, len(s.extras))
	s.extras = append(s.extras, extra{*fig, at.Z})
}

func (s *solids) addRemains(r *Renderer, f *Frame, now float64) {
	r.match.effects.Remains(now, func(left *fx.Remains) {
		if !r.stage.Shows(r.stage.Project(left.At), shownReach) || s.order.builtOn(left.At) {
			return
		}
		age, faction := now-left.Born, rules.AnyFaction
		if left.Owner != sim.Neutral {
			faction = f.View.Players[left.Owner].Faction
		}
		fig := figure.Figure{Heading: float32(left.Heading), Team: f.colorOf(left.Owner), Fade: float32(left.Faded(age))}
		r.match.cast.Remains(&fig, left.Kind, faction, left.At.Cell(), float32(age))
		fig.Lift = float32(left.Height(age))
		if left.Sinks {
			if r.match.bridges.Decked(left.At) {
				return // out of sight under the deck
			}
			fig.Sink(float32(left.Sunk(age)))
		}
		// Units drive over remains, so those go well behind.
		s.addExtra(r, &fig, left.At.Up(r.match.land.Height(left.At)), -0.5-fx.Girth(left.Kind))
	})
}

// addFoxhole rings a unit with sandbags: one half behind it, and the other before.
func (s *solids) addFoxhole(r *Renderer, a *actor) {
	const madeFor, apart = 0.26, 0.07 // the largest radius that fits in it as modelled, and the depth between it and the unit
	for i, half := range r.figures.Props("foxhole") {
		fig := figure.Figure{Model: half, Scale: float32(max(fx.Girth(a.kind)/madeFor, 1))}
		s.addExtra(r, &fig, a.base(), apart*float64(2*i-1))
	}
}

// eachOre yields the ore that may show, with its place, the share of it that is left, and its own dice.
func (r *Renderer) eachOre(all []fog.Ore, yield func(ore *fog.Ore, at paint.Spot, left float64, dice paint.Dice)) {
	full := float64(r.match.rules.Economy.OrePerCell)
	for i := range all {
		ore := &all[i]
		at := paint.At(ore.Cell.Centre())
		if !r.stage.Shows(r.stage.Project(at), 1.5+relief.Rise) {
			continue
		}
		dice := paint.Seed(int(ore.Cell.X), int(ore.Cell.Y), 7)
		at = at.Add(paint.Spot{X: dice.Spread(0.25), Y: dice.Spread(0.25)})
		yield(ore, at, float64(ore.Amount)/full, dice)
	}
}

// glints reports whether ore glows and sparkles. From further away the backdrop has a stain in place of that.
func (f *Frame) glints() bool {
	const leastZoom = 16
	return !f.hasBackdrop() || !f.Symbols && f.Camera.Zoom >= leastZoom
}

func (s *solids) addOre(r *Renderer, ore *fog.Ore, at paint.Spot, left float64, dice paint.Dice) {
	terrain.AddWear(&r.stage, &s.shadows, at, 0.35, 0.35, 0.9)
	if ore.Amount == 0 {
		return
	}
	variants := r.match.ore
	if ore.Rich {
		variants = r.match.richOre
	}
	s.addExtra(r, &figure.Figure{
		Model: variant(variants, uint8(dice.Roll()*256)), Heading: float32(dice.Angle()),
		Scale: float32((0.4 + left) * dice.Range(0.8, 1.2)),
	}, at.Up(r.match.land.Height(at)), -0.4)
}

func variant(models []*model.Model, pick uint8) *model.Model { return models[int(pick)*len(models)>>8] }

func (s *solids) addScenery(r *Renderer, trifles bool) {
	m := r.match
	m.land.Props(&r.stage, func(props []terrain.Prop) {
		for i := range props {
			p := &props[i]
			if p.Trifle && (!trifles || s.order.builtOn(p.At)) {
				continue
			}
			fig := figure.Figure{Model: variant(m.scenery[p.Species], p.Variant), Heading: p.Heading, Scale: p.Scale}
			var bias float64
			if p.Trifle && !p.Perched { // units drive over it
				bias = -0.45
			}
			s.addExtra(r, &fig, p.At, bias)
		}
	})
	m.land.Blocks(&r.stage, func(blocks []terrain.Block) {
		for i := range blocks {
			if b := &blocks[i]; b.Wall {
				s.order.addWall(b.At, b.Holds, fromBlocks, len(s.blocks))
			} else {
				s.order.add(b.At, -0.3, fromBlocks, len(s.blocks))
			}
			s.blocks = append(s.blocks, &blocks[i])
		}
	})
}

func (s *solids) addGhost(r *Renderer, f *Frame, ghost Ghost) {
	at, faction := paint.At(ghost.Kind.FootprintAt(ghost.At).Centre()), rules.AnyFaction
	if f.View.Seat != fog.Everything {
		faction = f.View.Players[f.View.Seat].Faction
	}
	var fig figure.Figure
	r.match.cast.Still(&fig, ghost.Kind, faction, ghost.Kind.FootprintAt(ghost.At).Centre().Cell())
	stand(&fig, &r.stage, at)
	fig.Team, fig.Fade, fig.Flash = f.colorOf(f.View.Seat), 0.25, 0.1
	if ghost.Refused {
		fig.Team, fig.Fade = paint.Hex(hostileHue), 0.6
	}
	s.order.addAloft(at, fromExtras, len(s.extras))
	s.extras = append(s.extras, extra{fig, r.match.land.Relief.Node(int(at.X), int(at.Y)).Z})
}
