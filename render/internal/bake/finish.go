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

// haloRow returns the halo along a row of pixels, a sample apart.
func (b *Baker) haloRow(y int) []model.Vec {
	red, green, blue := &b.halo[0], &b.halo[1], &b.halo[2]
	down := clamp((float32(y)+0.5)/float32(b.haloStep())-0.5, 0, float32(red.h)-1.001)
	upper, lower, t := int(down)*red.w, (int(down)+1)*red.w, down-float32(int(down))
	b.glowRow = resize(b.glowRow, red.w)
	for x := range b.glowRow {
		b.glowRow[x] = model.Vec{
			X: mix(red.depth[upper+x], red.depth[lower+x], t),
			Y: mix(green.depth[upper+x], green.depth[lower+x], t),
			Z: mix(blue.depth[upper+x], blue.depth[lower+x], t),
		}
	}
	return b.glowRow
}

// finishRows inks the outline and the edges where one piece stands before another, adds the halo, and
// stores the pixels.
func (b *Baker) finishRows(from, to int) (work int) {
	const ink, crease, haloStrength = 0.68, 0.42, 0.7
	w, perStep := b.Body.W, 1/float32(b.haloStep())
	perGap := 1 / (0.03 + 2.2/b.shot.Scale) // a smaller step in depth is only a slope
	for y := max(from, 1); y < min(to, b.Body.H-1); y++ {
		above, row, below, out := b.pixels[(y-1)*w:][:w], b.pixels[y*w:][:w], b.pixels[(y+1)*w:][:w], b.Body.Pix[4*y*w:]
		var glow []model.Vec
		if b.glows {
			glow = b.haloRow(y)
		}
		for x := 1; x < w-1; x++ {
			px, left, right, up, down := &row[x], &row[x-1], &row[x+1], &above[x], &below[x]
			beside := larger(larger(left.cover, right.cover), larger(up.cover, down.cover))
			colour := px.colour
			if px.cover > 0 {
				nearest := larger(larger(left.depth, right.depth), larger(up.depth, down.depth))
				colour = colour.Mul(1 - crease*clamp((nearest-px.depth)*perGap-1, 0, 1))
			}
			if glow != nil {
				along := larger((float32(x)+0.5)*perStep-0.5, 0)
				i := int(along)
				t := along - float32(i)
				halo := glow[i].Mul(haloStrength * (1 - t)).Add(glow[i+1].Mul(haloStrength * t))
				colour = colour.Add(model.Vec{X: halo.X * (1 - colour.X), Y: halo.Y * (1 - colour.Y), Z: halo.Z * (1 - colour.Z)})
			}
			if beside > 0 || colour != (model.Vec{}) || px.cover > 0 {
				*(*[4]byte)(out[4*x:]) = [4]byte{store(colour.X), store(colour.Y), store(colour.Z), store(mix(px.cover, 1, ink*beside))}
			}
		}
	}
	return (to - from) * w * workPerPixel
}

func store(v float32) byte { return byte(clamp(v, 0, 1)*255 + 0.5) }
