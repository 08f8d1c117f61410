package model

// Construction and wrecks are made from a model's own solids, so that every model has both.

func bounds(points []Vec) (low, high Vec) {
	low, high = points[0], points[0]
	for _, p := range points {
		low = Vec{min(low.X, p.X), min(low.Y, p.Y), min(low.Z, p.Z)}
		high = Vec{max(high.X, p.X), max(high.Y, p.Y), max(high.Z, p.Z)}
	}
	return low, high
}

// builtHeight is how far construction has risen. It starts slowly, since most of a building is low.
func (m *Mesh) builtHeight() float32 {
	t := 1 - m.pose.Unbuilt
	return 0.05 + m.model.Height*t*(0.35+0.65*t)
}

// cutOff flattens a solid at the height built so far, and reports whether any of it is built.
func (m *Mesh) cutOff(points []Vec) bool {
	height := m.builtHeight()
	if low, _ := bounds(points); low.Z >= height {
		return false
	}
	for i, p := range points {
		if p.Z > height {
			points[i].Z = height + (p.Z-height)*0.01 // a slight slope keeps the faces in order
		}
	}
	return true
}

// markCut lights up the faces that cutOff flattened.
func (m *Mesh) markCut(faces []Face) {
	height := m.builtHeight()
	for i := range faces {
		f := &faces[i]
		if min(m.Points[f.Corners[0]].Z, m.Points[f.Corners[1]].Z, m.Points[f.Corners[2]].Z) >= height {
			f.Material = &m.weld
		}
	}
}

// ruin knocks a solid askew and down, and reports whether it survived. Tall models collapse the most.
func (m *Mesh) ruin(points []Vec) bool {
	low, high := bounds(points)
	seed := m.solids * 16
	middle, size := low.Add(high).Mul(0.5), high.Sub(low).Len()
	if low.Z > 0.15 && Scatter(seed) > 0.3 || high.Z < 0.1 && size > 1 {
		return false // blown away, or a building's pad, which would hide the scorched ground
	}
	tilt := min(30, 9/max(size, 0.01))
	jolt := Vec{Scatter(seed + 1), Scatter(seed + 2), 0}.Mul(min(middle.Z*0.25, 0.3))
	squash := min(0.75, 0.8/max(m.model.Height, 0.01))
	f := stretch(Vec{1, 1, squash}).of(shift(middle.Add(jolt))).
		of(rotation(Vec{Scatter(seed + 3), Scatter(seed + 4), Scatter(seed + 5)}.Mul(tilt))).of(shift(middle.Mul(-1)))
	for i, p := range points {
		points[i] = f.point(p).Add(shake(p).Mul(min(size*0.075, 0.17)))
		points[i].Z = max(points[i].Z, 0)
	}
	return true
}
