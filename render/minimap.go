package render

import (
	_ "embed"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/render/internal/fx"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/softfog"
	"ironstep/render/internal/terrain"
	"ironstep/sim"
	"ironstep/sim/rules"
)

//go:embed minimap.kage
var minimapKage string

// chartScale returns the pixels a cell that make a map's chart at most 512 across.
func chartScale(m *rules.Map) int { return min(512/int(max(m.Size.X, m.Size.Y)), 6) }

// Preview returns a picture of a map from above, north up, with its ore, bridges and neutral buildings. It is
// a whole number of pixels a cell, and at most 512 across. It needs no display.
func Preview(m *rules.Map) *image.RGBA { return terrain.Chart(m, chartScale(m)) }

type minimap struct {
	of    *match
	stale map[image.Point]bool // the squares of the chart, of chartSquare cells, that the map has changed under
	chart *ebiten.Image
	scale int // the chart's pixels to a cell
	pass  *paint.Pass
	batch paint.Batch

	area         image.Rectangle
	cellW, cellH float64 // in pixels
	dotted       []uint8 // for each tile of dotTile pixels, the last owner with a unit's dot there, from 1
}

func (m *minimap) dispose() {
	if m.pass != nil {
		m.chart.Deallocate()
		m.pass.Dispose()
	}
}

// DrawMinimap stretches the whole map over area, north up: terrain, fog, ore
// and entities. A player sees hostile units on it only while a radar works.
func (r *Renderer) DrawMinimap(dst *ebiten.Image, area image.Rectangle, f Frame) {
	v, m, shown := f.View, &r.minimap, r.follow(f.View)
	softFog := shown.softFog
	if m.pass == nil {
		m.pass = paint.NewPass(ebiten.BlendSourceOver, softfog.Kage, minimapKage)
	}
	if needed := min(area.Dx()/int(v.Map.Size.X)+1, chartScale(v.Map)); m.of != shown || m.scale < needed {
		paint.Free(m.chart)
		m.of, m.scale, m.stale = shown, needed, map[image.Point]bool{}
		m.chart = ebiten.NewImageFromImage(shown.land.Chart(v.Map, image.Rectangle{Max: shown.land.Size}, m.scale))
	}
	if !shown.amending.busy {
		m.mend(r.options.Still)
	}
	m.area, m.cellW, m.cellH = area, float64(area.Dx())/float64(v.Map.Size.X), float64(area.Dy())/float64(v.Map.Size.Y)
	softFog.Follow(v)

	m.batch.Reset()
	quad, scale := m.batch.Quad(), float32(m.scale)
	for i := range quad {
		x, y := float32(int32(i&1)*v.Map.Size.X), float32(int32(i>>1)*v.Map.Size.Y)
		quad[i] = ebiten.Vertex{
			DstX: float32(area.Min.X + i&1*area.Dx()), DstY: float32(area.Min.Y + i>>1*area.Dy()),
			SrcX: x * scale, SrcY: y * scale, Custom0: x, Custom1: y, Custom2: scale / float32(m.cellW),
		}
	}
	for i := range v.Ore {
		if ore := &v.Ore[i]; ore.Amount > 0 {
			at, left := paint.At(ore.Cell.Centre()), float64(ore.Amount)/float64(v.Rules.Economy.OrePerCell)
			m.dot(at, m.cellW/2+0.5, m.cellH/2+0.5, terrain.OreColor(ore.Rich), (0.4+0.6*left)*softFog.Light(at, 1), false)
		}
	}
	m.addEntities(&f)
	m.pass.Set("Fraction", f.Fraction)
	m.pass.Draw(&r.stage, dst.SubImage(area).(*ebiten.Image), &m.batch, m.chart, softFog.Image())
}

const (
	chartSquare = 8    // cells
	chartBudget = 4096 // pixels drawn again in a frame
)

// spoil notes that some cells no longer look as the chart has them.
func (m *minimap) spoil(cells image.Rectangle) {
	if m.of == nil {
		return
	}
	cells = cells.Intersect(image.Rectangle{Max: m.of.land.Size})
	for y := cells.Min.Y / chartSquare; y*chartSquare < cells.Max.Y; y++ {
		for x := cells.Min.X / chartSquare; x*chartSquare < cells.Max.X; x++ {
			m.stale[image.Pt(x, y)] = true
		}
	}
}

// mend draws some of the stale squares again, or all.
func (m *minimap) mend(all bool) {
	spent := 0
	for square := range m.stale {
		cells := image.Rectangle{square.Mul(chartSquare), square.Add(image.Pt(1, 1)).Mul(chartSquare)}
		part := m.of.land.Chart(m.of.place, cells.Intersect(image.Rectangle{Max: m.of.land.Size}), m.scale)
		m.chart.SubImage(part.Rect).(*ebiten.Image).WritePixels(part.Pix)
		delete(m.stale, square)
		if spent += part.Rect.Dx() * part.Rect.Dy(); spent >= chartBudget && !all {
			return
		}
	}
}

func (m *minimap) addEntities(f *Frame) {
	v := f.View
	radar := v.Seat == fog.Everything || v.Players[v.Seat].Radar
	least := max(float64(max(m.area.Dx(), m.area.Dy()))/170, 1.2)
	columns := m.area.Dx()/dotTile + 1
	m.dotted = append(m.dotted[:0], make([]uint8, columns*(m.area.Dy()/dotTile+1))...)
	for _, buildings := range [...]bool{true, false} {
		for i := range v.Entities {
			e := &v.Entities[i]
			if (e.Kind.Class == rules.Building) != buildings || !buildings && !radar && v.Hostile(e.Owner) {
				continue
			}
			if e.Span != nil {
				m.addBridge(e)
				continue
			}
			if !buildings && !m.claim(e, columns) {
				continue
			}
			w, h := fx.Girth(e.Kind), fx.Girth(e.Kind)
			if buildings {
				w, h = float64(e.Kind.Size.X)/2, float64(e.Kind.Size.Y)/2
			}
			m.dot(paint.At(e.Pos), max(w*m.cellW, least)+1, max(h*m.cellH, least)+1, f.colorOf(e.Owner), 1, true)
		}
	}
}

// dotTile is the pixels within which one dot stands for all of an owner's units.
const dotTile = 3

// claim reports whether a unit is the first of its owner's in its tile.
func (m *minimap) claim(e *fog.Entity, columns int) bool {
	x, y := int(paint.Cells(e.Pos.X)*m.cellW)/dotTile, int(paint.Cells(e.Pos.Y)*m.cellH)/dotTile
	tile, owner := &m.dotted[min(y*columns+x, len(m.dotted)-1)], uint8(e.Owner-sim.Neutral)+1
	first := *tile != owner
	*tile = owner
	return first
}

// addBridge covers a fallen bridge, which the chart shows whole, with water.
func (m *minimap) addBridge(e *fog.Entity) {
	const waterHue = 0x16507c
	if e.Fallen {
		half := paint.At(e.Span.Cells.Max.Corner()).Sub(paint.At(e.Pos))
		m.dot(paint.At(e.Pos), half.X*m.cellW, half.Y*m.cellH, paint.Hex(waterHue), 1, false)
	}
}

// dot adds a box that reaches so many pixels from a place, with a dark rim or none.
func (m *minimap) dot(at paint.Spot, w, h float64, c paint.Color, opacity float64, rim bool) {
	x, y, sharp := float64(m.area.Min.X)+at.X*m.cellW, float64(m.area.Min.Y)+at.Y*m.cellH, 1.0
	if !rim {
		sharp = 100
	}
	quad := m.batch.Quad()
	for i := range quad {
		u, v := float64(i&1*2-1), float64(i&2-1)
		quad[i] = ebiten.Vertex{
			DstX: float32(x + u*w), DstY: float32(y + v*h), ColorR: c[0], ColorG: c[1], ColorB: c[2], ColorA: float32(max(opacity, 0.01)),
			Custom0: float32(u), Custom1: float32(v), Custom2: float32(w * sharp), Custom3: float32(h * sharp),
		}
	}
}
