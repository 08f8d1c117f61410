package model

// foundering returns the map that takes a sinking model down, stern first and heeling over.
func (m *Mesh) foundering() frame {
	const heel, rear = 24, 32 // degrees, by the end
	t := m.pose.Sunk
	if t == 0 {
		return shift(Vec{})
	}
	bow, _ := Sincos(rear * degree)
	depth := max(m.model.Height, m.model.Radius*bow+0.2)
	return shift(Vec{Z: -depth * t * t}).of(rotation(Vec{X: heel * t, Y: rear * t}))
}

// cutAtWaterline removes what lies under water of the solid whose points and faces start at these.
func (m *Mesh) cutAtWaterline(firstPoint, firstFace int) {
	whole := len(m.Faces)
	for i := firstFace; i < whole; i++ {
		face := m.Faces[i]
		var corners [4]int32
		var normals [4]Vec
		n := 0
		for j, corner := range face.Corners {
			p, q := m.Points[corner], m.Points[face.Corners[(j+1)%3]]
			if p.Z >= 0 {
				corners[n], normals[n] = corner, face.Normals[j]
				n++
			}
			if p.Z >= 0 != (q.Z >= 0) {
				t := p.Z / (p.Z - q.Z)
				cut := p.Add(q.Sub(p).Mul(t))
				corners[n], normals[n] = int32(len(m.Points)), face.Normals[j].Mul(1-t).Add(face.Normals[(j+1)%3].Mul(t))
				m.Points = append(m.Points, Vec{X: cut.X, Y: cut.Y})
				n++
			}
		}
		for j := 2; j < n; j++ {
			face.Corners, face.Normals = [3]int32{corners[0], corners[j-1], corners[j]}, [3]Vec{normals[0], normals[j-1], normals[j]}
			m.Faces = append(m.Faces, face)
		}
	}
	m.Faces = append(m.Faces[:firstFace], m.Faces[whole:]...)
	for i := firstPoint; i < len(m.Points); i++ {
		m.Points[i].Z = max(m.Points[i].Z, 0) // no face uses it, but it still counts for the picture's bounds
	}
}
