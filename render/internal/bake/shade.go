package bake

import (
	"slices"

	"ironstep/render/internal/model"
)

// pixel is a shaded pixel before outlines and glow.
type pixel struct {
	colour       model.Vec // premultiplied
	cover, depth float32
}

// shadeRows rasterises a band of the picture, and shades each face once in each pixel that it touches.
func (b *Baker) shadeRows(from, to int) (work int) {
	n, g := b.across, &b.band
	g.reset(b.camera.w, (to-from)*n, from*n, empty)
	g.face = slices.Grow(g.face[:0], len(g.depth))[:len(g.depth)]
	work = g.draw(b.samples, b.Mesh.Faces[:b.Mesh.Shown]) + 2*len(g.depth)
	share, depths, faces, stride := 1/float32(n*n), g.depth, g.face, g.w
	var hits [9]struct{ face, x, y, count int32 }
	for y := from; y < to; y++ {
		row := b.pixels[y*b.Body.W:][:b.Body.W]
		for x := range row {
			found, nearest := 0, float32(empty)
			for sy := range n {
				start := ((y-from)*n+sy)*stride + x*n
				for sx, depth := range depths[start : start+n] {
					if depth == empty {
						continue
					}
					nearest = larger(depth, nearest)
					face, k := faces[start+sx], 0
					for k < found && hits[k].face != face {
						k++
					}
					hit := &hits[k]
					if k == found {
						hit.face, hit.x, hit.y, hit.count = face, 0, 0, 0
						found++
					}
					hit.x, hit.y, hit.count = hit.x+int32(sx), hit.y+int32(sy), hit.count+1
				}
			}
			px := &row[x]
			px.depth = nearest
			for _, hit := range hits[:found] {
				count := float32(hit.count)
				colour, glow := b.shade(&b.Mesh.Faces[hit.face], float32(x*n)+float32(hit.x)/count, float32(y*n)+float32(hit.y)/count)
				weight := count * share
				px.colour, px.cover = px.colour.Add(colour.Mul(weight)), px.cover+weight
				if glow != (model.Vec{}) {
					b.addHalo(x, y, glow.Mul(weight))
				}
			}
			work += found * workPerShade
		}
	}
	return work
}

// shade returns the stored colour of a face at a sample, and the light that it gives off.
func (b *Baker) shade(f *model.Face, x, y float32) (colour, glow model.Vec) {
	s0, s1, s2 := b.samples[f.Corners[0]], b.samples[f.Corners[1]], b.samples[f.Corners[2]]
	inverse := 1 / ((s1.X-s0.X)*(s2.Y-s0.Y) - (s1.Y-s0.Y)*(s2.X-s0.X))
	w1 := ((x-s0.X)*(s2.Y-s0.Y) - (y-s0.Y)*(s2.X-s0.X)) * inverse
	w2 := ((y-s0.Y)*(s1.X-s0.X) - (x-s0.X)*(s1.Y-s0.Y)) * inverse
	weigh := func(a, b, c model.Vec) model.Vec { return a.Mul(1 - w1 - w2).Add(b.Mul(w1)).Add(c.Mul(w2)) }
	points := b.Mesh.Points
	p := weigh(points[f.Corners[0]], points[f.Corners[1]], points[f.Corners[2]])
	n := weigh(f.Normals[0], f.Normals[1], f.Normals[2])
	n = n.Mul(1 / sqrt(n.Dot(n)+1e-12))

	m, l := f.Material, &b.light
	albedo := m.Colour
	if m.Pattern != model.Plain {
		albedo = albedo.Mul(pattern(m, p, n, 1/b.shot.Scale))
	}
	team, gloss, shine := m.Team, m.Gloss, m.Glow
	if f.Char > 0 {
		grey := (albedo.X + albedo.Y + albedo.Z) / 3
		albedo = model.Vec{X: 0.034, Y: 0.027, Z: 0.022}.Add(model.Vec{X: 0.8, Y: 0.62, Z: 0.48}.Mul(grey * (1 - f.Char)))
		burn := noise(p.X*5, (p.Y+p.Z)*5) + 0.5*noise(p.X*17, (p.Y-p.Z)*17)
		albedo = albedo.Mul(1 + 0.45*burn)
		team, gloss, shine = false, 0.25, 0
		if burn < -0.85 && p.Z > 0.08 {
			albedo, shine = model.Vec{X: 0.6, Y: 0.1, Z: 0.01}, 0.7 // embers
		}
	}

	var sun, glint float32
	if facing := n.Dot(l.sun); facing > 0 {
		lit := l.sunlit(p, n)
		sun = lit * facing
		h := clamp(n.Dot(l.half), 0, 1)
		h *= h
		h *= h
		h *= h
		glint = lit * gloss * h * h * h * 0.75
	}
	sky := l.skylit(p, n)
	ambient, fill := sky*(0.68+0.32*n.Z), sky*clamp(n.Dot(l.fill), 0, 1)
	edge := 1 - clamp(n.Dot(l.view), 0, 1)
	glint += gloss * sky * (0.008 + 0.1*edge*edge*edge)

	// A warm sun, a cool sky, and a neutral fill from the camera that keeps near walls readable.
	r := 1.85*sun + 0.20*ambient + 0.34*fill
	g := 1.42*sun + 0.27*ambient + 0.30*fill
	bl := 0.88*sun + 0.40*ambient + 0.27*fill
	if team {
		tone := develop(albedo.X * mix(g*1.1+0.05, 1.3, shine))
		white := clamp(0.55*glint+0.25*shine*albedo.X*albedo.X, 0, 0.8)
		tone = mix(tone, 1, white)
		return model.Vec{X: tone, Y: white, Z: tone}, model.Vec{X: 1, Z: 1}.Mul(shine * albedo.X)
	}
	// A glint takes some of the surface's hue, so that dark glass stays blue and brass stays yellow.
	tinge := albedo.Mul(0.7 * glint / (clamp(albedo.X, clamp(albedo.Y, albedo.Z, 1), 1) + 0.001))
	// What glows is brightest, almost white, where it faces the viewer.
	facing := (1 - edge) * (1 - edge)
	own, core := 0.9+0.9*facing, 0.3*glint+0.16*shine*shine*facing*facing*albedo.Y
	colour = model.Vec{
		X: develop(albedo.X*mix(r, own, shine) + tinge.X + core),
		Y: develop(albedo.Y*mix(g, own, shine) + (tinge.Y+core)*0.92),
		Z: develop(albedo.Z*mix(bl, own, shine) + (tinge.Z+core)*0.82),
	}
	// Anything pinker than grey would be taken for team colour.
	colour.Y = clamp(colour.Y, clamp(colour.X, 0, colour.Z), 1)
	return colour, albedo.Mul(shine)
}

// develop turns linear light into a stored value, rolling off the highlights.
func develop(light float32) float32 {
	const knee = 0.6
	if light > knee {
		over := light - knee
		light = knee + (1-knee)*over/(over+0.33)*1.12
	}
	return sqrt(clamp(light, 0, 1))
}
