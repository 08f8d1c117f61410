package model

import "slices"

// Mesh is triangles, with the foot of a part's pivot as the origin. Building one reuses its memory.
type Mesh struct {
	Points []Vec
	Faces  []Face
	// Shown is how many of Faces are the part's own. The rest belong to the turrets above it, and only
	// cast shadows.
	Shown int

	pose    Pose
	model   *Model
	solids  uint32
	casting bool
	normals []Vec
	weld    Material
}

// Face is a triangle whose corners run from +x toward +y when it faces up.
type Face struct {
	Corners  [3]int32
	Normals  [3]Vec
	Material *Material
	Char     float32 // 0 to 1: how burnt it is
}

// Build replaces the mesh with one frame of a part.
func (m *Mesh) Build(part *Part, frame int) {
	m.reset(part.Model, part.Pose(frame))
	foot := m.frame(Vec{X: -part.Pivot.X, Y: -part.Pivot.Y})
	m.group(&part.root, foot)
	m.Shown = len(m.Faces)
	if part == part.Model.Parts[0] && !m.pose.Wreck {
		m.casting = true
		for _, above := range part.Model.Parts[1:] {
			if above.Spin == 0 {
				m.group(&above.root, foot)
			}
		}
	}
}

// BuildWhole replaces the mesh with all of a model's parts, facing forward.
func (m *Mesh) BuildWhole(model *Model, pose Pose) {
	m.reset(model, pose)
	for _, part := range model.Parts {
		m.group(&part.root, m.frame(Vec{}))
	}
	m.Shown = len(m.Faces)
}

// frame scales the model, and puts its origin at a point.
func (m *Mesh) frame(at Vec) frame {
	k := m.model.scale
	return shift(at).of(m.foundering()).of(stretch(Vec{k, k, k}))
}

func (m *Mesh) reset(model *Model, pose Pose) {
	m.Points, m.Faces = m.Points[:0], m.Faces[:0]
	m.model, m.pose, m.solids, m.casting = model, pose, 0, false
	m.weld = Material{Colour: Vec{0.75, 0.75, 0.75}, Team: true, Glow: 0.35, Pattern: Windows, Size: 0.2}
}

func (m *Mesh) group(g *node, parent frame) {
	for _, n := range g.children {
		// A barrel points anywhere, so its shadow cannot be part of the hull's picture.
		if m.casting && len(n.motions) > 0 || !n.shows(m.model, &m.pose) {
			continue
		}
		local := n.place(&m.pose)
		for i := range n.copies() {
			f := parent.of(n.copy(i)).of(local)
			if n.solid == nil {
				m.group(n, f)
			} else {
				m.add(n.solid, m.model.palette[n.material], f)
			}
		}
	}
}

func (m *Mesh) add(s *solid, material *Material, f frame) {
	m.solids++
	first := len(m.Points)
	for _, p := range s.points {
		m.Points = append(m.Points, f.point(p))
	}
	face, firstFace := Face{Material: material}, len(m.Faces)
	kept := true
	switch {
	case m.pose.Wreck:
		kept = m.ruin(m.Points[first:])
		face.Char = 0.8 + 0.19*Scatter(m.solids*7)
	case m.pose.Sunk > 0:
		face.Char = 0.55 + 0.3*Scatter(m.solids*7)
	case m.pose.Unbuilt > 0:
		kept = m.cutOff(m.Points[first:])
	}
	if !kept {
		m.Points = m.Points[:first]
		return
	}
	m.skin(s, first, face, f.mirrored())
	if m.pose.Unbuilt > 0 {
		m.markCut(m.Faces[firstFace:])
	}
	if m.model.Afloat {
		m.cutAtWaterline(first, firstFace)
	}
}

// skin adds the faces of a solid whose points start at first.
func (m *Mesh) skin(s *solid, first int, face Face, mirrored bool) {
	n, bands := s.sides, len(s.points)/s.sides-1
	index := func(ring, side int) int { return first + ring*n + side%n }
	sign := float32(1)
	if mirrored {
		sign = -1
	}
	triangle := func(a, b, c int, na, nb, nc Vec) {
		if mirrored {
			b, c, nb, nc = c, b, nc, nb
		}
		face.Corners, face.Normals = [3]int32{int32(a), int32(b), int32(c)}, [3]Vec{na, nb, nc}
		m.Faces = append(m.Faces, face)
	}
	flat := func(a, b, c int) {
		normal := m.Points[b].Sub(m.Points[a]).cross(m.Points[c].Sub(m.Points[a]))
		if normal.Dot(normal) > 1e-14 {
			normal = normal.Unit().Mul(sign)
			triangle(a, b, c, normal, normal, normal)
		}
	}
	if s.smooth {
		m.normals = slices.Grow(m.normals[:0], bands*n)
		for i := range bands * n {
			a, b, c, d := index(i/n, i), index(i/n, i+1), index(i/n+1, i+1), index(i/n+1, i)
			m.normals = append(m.normals, m.Points[c].Sub(m.Points[a]).cross(m.Points[d].Sub(m.Points[b])).Unit().Mul(sign))
		}
	}
	for band := range bands {
		for side := range n {
			a, b, c, d := index(band, side), index(band, side+1), index(band+1, side+1), index(band+1, side)
			if !s.smooth {
				flat(a, b, c)
				flat(a, c, d)
				continue
			}
			na, nc := m.blend(n, band, band-1, side), m.blend(n, band, band+1, side+1)
			triangle(a, b, c, na, m.blend(n, band, band-1, side+1), nc)
			triangle(a, c, d, na, nc, m.blend(n, band, band+1, side))
		}
	}
	if m.Points[index(0, 0)].Sub(m.Points[index(bands, 0)]).Len() < 1e-5 {
		return // a hoop closes on itself
	}
	for side := 1; side < n-1; side++ {
		flat(index(0, 0), index(0, side+1), index(0, side))
		flat(index(bands, 0), index(bands, side), index(bands, side+1))
	}
}

// blend returns the normal of a band at the edge before a side, rounded into the next band unless they
// meet at a crease.
func (m *Mesh) blend(sides, band, next, side int) Vec {
	const creaseCosine = 0.8
	edge := func(band int) Vec {
		return m.normals[band*sides+side%sides].Add(m.normals[band*sides+(side+sides-1)%sides])
	}
	own := edge(band)
	if next >= 0 && next*sides < len(m.normals) && m.normals[band*sides].Dot(m.normals[next*sides]) > creaseCosine {
		return own.Add(edge(next))
	}
	return own
}
