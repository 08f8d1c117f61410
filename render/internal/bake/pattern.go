package bake

import "ironstep/render/internal/model"

func abs(x float32) float32 {
	if x < 0 {
		return -x
	}
	return x
}

func hash(x, y int) float32 { return model.Scatter(uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77) }

// noise is smooth, with features one unit wide, from -1 to 1.
func noise(x, y float32) float32 {
	ix, iy := floor(x), floor(y)
	fx, fy := x-float32(ix), y-float32(iy)
	return mix(mix(hash(ix, iy), hash(ix+1, iy), fx), mix(hash(ix, iy+1), hash(ix+1, iy+1), fx), fy)
}

// stripe returns how much of a pixel, blur wide, lies within width/2 of a whole number.
func stripe(t, width, blur float32) float32 {
	distance := abs(t - float32(floor(t+0.5)))
	sharp := clamp((width/2-distance)/blur+0.5, 0, clamp(width/blur, 0, 1))
	return mix(sharp, width, clamp(blur*2.5-1, 0, 1)) // too fine to show: its average
}

// pattern returns the brightness that a material's pattern gives a point with normal n. Patterns are
// projected along the axis nearest the normal.
func pattern(m *model.Material, p, n model.Vec, cellsPerPixel float32) float32 {
	u, v := p.X, p.Y
	if side := abs(n.X) > abs(n.Y); side && abs(n.X) > abs(n.Z) {
		u, v = p.Y, p.Z
	} else if !side && abs(n.Y) > abs(n.Z) {
		v = p.Z
	}
	u, v = u/m.Size, v/m.Size
	blur := cellsPerPixel / m.Size
	switch m.Pattern {
	case model.Ribs:
		return 1.15 - 0.6*stripe(u, 0.4, blur)
	case model.Hazard:
		return 1 - 0.96*stripe(u+v, 0.5, blur*1.4)
	case model.Windows:
		return (0.85 + 0.3*hash(floor(u), floor(v))) * (1 - 0.95*stripe(u, 0.3, blur))
	case model.Grain:
		return 1 + 0.22*noise(u, v) + 0.12*noise(u*2.7, v*2.7)
	}
	u, v = u+0.5, v+0.37 // keeps seams off the model's axes, where faces often meet
	tone := (1 + 0.07*hash(floor(u), floor(v))) * (1 - 0.36*stripe(u, 0.05, blur)) * (1 - 0.36*stripe(v, 0.05, blur))
	if m.Pattern == model.Rivets {
		rivet := stripe(u*4+0.5, 0.3, blur*4) * stripe(v-0.13, 0.075, blur)
		tone *= (1 + 1.5*rivet) * (1 + 0.2*noise(u*1.7, v*1.1))
	}
	return tone
}
