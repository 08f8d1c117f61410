package bake

import (
	"encoding/binary"

	"ironstep/render/internal/model"
)

// light is what shading needs to know of the sun and the sky, in the mesh's axes.
type light struct {
	sun, view, half, fill model.Vec

	// shadows holds, for each spot of ground, the height of the highest thing between it and the sun.
	shadows     grid
	shadowAt    layout
	shadowScale float32 // samples a cell

	// relief is the mesh's height from above, blurred. A point below it lies in a nook.
	relief     grid
	reliefAt   layout
	reliefStep float32 // cells a sample

	// contact is how much the ground is darkened by what stands on it, laid out as relief is but upside down.
	contact grid
}

const (
	shadowBlock   = 3   // shadow samples along a side of a pixel of the shadow's picture
	shadowSamples = 190 // at most, across the mesh's reach
	reliefSamples = 16  // across the mesh's reach
)

// aimLight measures the relief, and leaves the points laid out for the shadows to be drawn.
func (b *Baker) aimLight() (work int) {
	l := &b.light
	sin, cos := model.Sincos(b.shot.Pitch)
	l.sun = b.toMesh(model.Vec{X: -ShadowU, Y: -ShadowV, Z: 1}).Unit()
	l.view = b.toMesh(model.Vec{Y: sin, Z: cos})
	l.half = l.sun.Add(l.view).Unit()
	l.fill = b.toMesh(model.Vec{X: -0.15, Y: 0.9, Z: 0.35}).Unit()

	reach := float32(0.01)
	for _, p := range b.Mesh.Points {
		reach = clamp(p.Dot(p), reach, 1e9)
	}
	reach = sqrt(reach)

	l.reliefStep = reach / reliefSamples
	k, up := 1/l.reliefStep, model.Vec{Z: 1}
	l.reliefAt = layout{x: b.toMesh(model.Vec{X: k}), y: b.toMesh(model.Vec{Y: k}), depth: up}
	b.samples = l.reliefAt.fit(b.samples, b.Mesh.Points, 1, 3)
	l.relief.reset(l.reliefAt.w, l.reliefAt.h, 0, 0)
	work = l.relief.draw(b.samples, b.Mesh.Faces)
	l.relief.blur()
	l.relief.blur()
	if b.shot.Grounded {
		work += b.measureContact()
	}

	k = min(2*b.shot.Scale, shadowSamples/reach)
	l.shadowScale = k
	l.shadowAt = layout{
		x: b.toMesh(model.Vec{X: k, Z: k * ShadowU}), y: b.toMesh(model.Vec{Y: k, Z: k * ShadowV}), depth: up,
	}
	b.samples = l.shadowAt.fit(b.samples, b.Mesh.Points, shadowBlock, 2+ceil(2.5*l.reliefStep*k/shadowBlock))
	l.shadows.reset(l.shadowAt.w, l.shadowAt.h, 0, empty)
	return work + 8*len(l.relief.depth) + len(l.shadows.depth)/2
}

// measureContact finds the mesh's underside, while the points are laid out for the relief.
func (b *Baker) measureContact() (work int) {
	l := &b.light
	// Seen in a mirror from below, the faces that look down are the ones turned to the viewer.
	for i, s := range b.samples {
		b.samples[i] = model.Vec{X: s.X, Y: float32(l.reliefAt.h-1) - s.Y, Z: 1 - s.Z/(3*l.reliefStep)}
	}
	l.contact.reset(l.reliefAt.w, l.reliefAt.h, 0, 0)
	work = l.contact.draw(b.samples, b.Mesh.Faces)
	l.contact.blur()
	l.contact.blur()
	return work + 4*len(l.contact.depth)
}

// sunlit returns how much of the sun reaches a point with normal n, from 0 to 1.
func (l *light) sunlit(p, n model.Vec) float32 {
	texel := 1 / l.shadowScale
	p = p.Add(n.Mul(1.3 * texel))
	x, y := l.shadowAt.place(p)
	return l.shadows.under(x, y, p.Z+0.6*texel)
}

// skylit returns how much of the sky a point with normal n sees, from 0 to 1.
func (l *light) skylit(p, n model.Vec) float32 {
	above := l.relief.at(l.reliefAt.place(p.Add(n.Mul(1.6*l.reliefStep)))) - p.Z
	nook := 1 - 0.62*clamp(above/(2*l.reliefStep), 0, 1)
	return nook * (0.62 + 0.38*clamp(p.Z/(4*l.reliefStep)+n.Z, 0, 1))
}

// finishShadow softens the shadows into the Shadow sprite, and darkens the ground where the mesh stands.
func (b *Baker) finishShadow() (work int) {
	l, s := &b.light, &b.Shadow
	s.size(&l.shadowAt, shadowBlock, l.shadowScale/shadowBlock)
	b.soft.reset(s.W, s.H, 0, 0)
	for y := range l.shadows.h {
		row, heights := b.soft.depth[y/shadowBlock*s.W:][:s.W], l.shadows.depth[y*l.shadows.w:]
		for x := range row {
			const share = 1.0 / (shadowBlock * shadowBlock)
			block := (*[shadowBlock]float32)(heights[x*shadowBlock:])
			if block[0] > empty {
				row[x] += share
			}
			if block[1] > empty {
				row[x] += share
			}
			if block[2] > empty {
				row[x] += share
			}
		}
	}
	b.soft.blur()
	toRelief := 1 / (s.Scale * l.reliefStep)
	for y := 1; y < s.H-1; y++ {
		v := float32(l.reliefAt.h-1) - ((float32(y)+0.5-s.FootY)*toRelief - l.reliefAt.originY)
		touches := b.shot.Grounded && v > 0 && v < float32(l.reliefAt.h-1)
		soft, out := b.soft.depth[y*s.W:][:s.W-1], s.Pix[4*y*s.W:]
		for x := 1; x < len(soft); x++ {
			cover := clamp(1.2*soft[x], 0, 1)
			if u := (float32(x)+0.5-s.FootX)*toRelief - l.reliefAt.originX; touches && cover < 1 && u > 0 && u < float32(l.reliefAt.w-1) {
				cover = mix(cover, 1, clamp(1.5*l.contact.at(u, v)-0.05, 0, 0.9))
			}
			binary.LittleEndian.PutUint32(out[4*x:], uint32(cover*255+0.5)*0x01010101)
		}
	}
	return len(l.shadows.depth) + workPerPixel*s.W*s.H
}
