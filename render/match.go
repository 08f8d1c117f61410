package render

import (
	"ironstep/fog"
	"ironstep/render/internal/crossing"
	"ironstep/render/internal/figure"
	"ironstep/render/internal/fx"
	"ironstep/render/internal/model"
	"ironstep/render/internal/softfog"
	"ironstep/render/internal/symbol"
	"ironstep/render/internal/terrain"
	"ironstep/sim/rules"
)

// match is what a renderer keeps for one map and one set of rules.
type match struct {
	rules *rules.Rules
	place *rules.Map
	seat  fog.Viewpoint
	tick  rules.Tick

	amending amending
	land     *terrain.Land
	bridges  *crossing.Set
	softFog  *softfog.Field
	effects  *fx.Effects
	cast     *figure.Cast
	looks    []symbol.Look // by kind
	widest   float64       // the greatest radius at which a symbol is picked, in cells

	scenery      [3][]*model.Model // variants, by terrain.Species
	ore, richOre []*model.Model
}

// follow returns the match that v belongs to, rid of all that v cannot know of.
func (r *Renderer) follow(v *fog.View) *match {
	m := r.match
	if m == nil || m.place != v.Map || m.rules != v.Rules {
		r.forget()
		m = newMatch(v, r.figures)
		r.match = m
	}
	if v.Seat != m.seat || v.Tick < m.tick {
		m.reset()
	}
	m.seat, m.tick = v.Seat, v.Tick
	return m
}

func (r *Renderer) forget() {
	if r.match != nil {
		r.match.softFog.Dispose()
		r.match = nil
	}
}

func newMatch(v *fog.View, figures *figure.Painter) *match {
	land, bridges := terrain.New(v.Map), crossing.New(v.Map)
	themed := func(prop string) []*model.Model { return figures.Props(prop + "." + land.Theme.Name) }
	return &match{
		rules: v.Rules, place: v.Map,
		land: land, bridges: bridges, softFog: softfog.New(v.Map), effects: fx.New(land, bridges), cast: figure.NewCast(figures, v.Rules, land.Theme.Name),
		looks: looksOf(v.Rules), widest: widestOf(v.Rules),
		scenery: [...][]*model.Model{terrain.Tree: themed("tree"), terrain.Rock: themed("rock"), terrain.Bush: themed("bush")},
		ore:     figures.Props("ore"), richOre: figures.Props("rich_ore"),
	}
}

func (m *match) reset() {
	m.effects.Reset()
	m.softFog.Reset()
}
