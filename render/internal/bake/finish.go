package bake

import "ironstep/render/internal/model"

// haloStep is the side, in pixels, of a sample of the halo: about a twentieth of a cell.
func (b *Baker) haloStep() int { return max(1, int(b.shot.Scale/22+0.5)) }

func (b *Baker) addHalo(x, y int, glow model.Vec) {
	step := b.haloStep()
	i := y/step*b.halo[0].w + x/step
	glow = glow.Mul(1 / float32(step*step))
	b.halo[0].depth[i] += glow.X
	b.halo[1].depth[i] += glow.Y
	b.halo[2].depth[i] += glow.Z
}

func (b *Baker) spreadHalo() {
	if b.glows {
		for i := range b.halo {
			b.halo[i].blur()
			b.halo[i].blur()
		}
	}
}

// finishRows inks the outline and the edges where one piece stands before another, adds the halo, and
// stores the pixels.
func (b *Baker) finishRows(from, to int) (work int) {
	const ink, crease, haloStrength = 0.5, 0.38, 0.7
	w, step := b.Body.W, float32(b.haloStep())
	gap := 0.03 + 2.2/b.shot.Scale // a smaller step in depth is only a slope
	for y := max(from, 1); y < min(to, b.Body.H-1); y++ {
		for x := 1; x < w-1; x++ {
			i := y*w + x
			px := b.pixels[i]
			var beside, behind float32
			for _, j := range [...]int{i - 1, i + 1, i - w, i + w} {
				other := &b.pixels[j]
				beside = clamp(other.cover, beside, 1)
				behind = clamp((other.depth-px.depth)/gap-1, behind, 1)
			}
			colour := px.colour.Mul(1 - crease*behind)
			if b.glows {
				hx, hy := (float32(x)+0.5)/step-0.5, (float32(y)+0.5)/step-0.5
				halo := model.Vec{X: b.halo[0].at(hx, hy), Y: b.halo[1].at(hx, hy), Z: b.halo[2].at(hx, hy)}.Mul(haloStrength)
				colour = colour.Add(model.Vec{X: halo.X * (1 - colour.X), Y: halo.Y * (1 - colour.Y), Z: halo.Z * (1 - colour.Z)})
			}
			out := b.Body.Pix[4*i:][:4]
			out[0], out[1], out[2], out[3] = store(colour.X), store(colour.Y), store(colour.Z), store(mix(px.cover, 1, ink*beside))
		}
	}
	return (to - from) * w * workPerPixel
}

func store(v float32) byte { return byte(clamp(v, 0, 1)*255 + 0.5) }
