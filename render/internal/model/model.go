// Package model reads the low-poly models in assets/models and in mods, and turns a part in a pose into
// triangles. docs/art.md describes the format. It imports only assets.
package model

// Model is one unit, building or prop in one look.
type Model struct {
	Name, Look string
	Parts      []*Part // each lies above the ones before it, unless they are Inline
	Height     float32 // cells
	Radius     float32 // cells from the centre to the furthest point of the first part
	Cells      int     // along a side of the square that it stands on
	Facings    int     // pictures in a full turn
	Loose      bool    // looks much the same from all sides, so its picture need not turn with the camera
	Airborne   bool    // never touches the ground, so it has no contact shadow
	Afloat     bool    // lies in water, which hides all of it below z=0
	Inline     bool    // its parts after the first stand in a row from stern to bow, so the nearer hide the further
	Chimneys   []Vec
	Upgrades   []string // those that change its look; the i-th is bit i of a pose's Upgrades
	scale      float32  // of its solids as written
	palette    map[string]*Material
}

// Part is a piece of a model that turns as one, and so is pictured on its own.
type Part struct {
	ID       int
	Model    *Model
	Pivot    Vec     // its axis on the model; Z is the middle of its height
	Reach    float32 // cells from its foot to its furthest point
	Span     float32 // what its pictures are sized by: Reach, or in a mod a bound on that in any pose
	Radius   float32 // cells from its axis to its furthest point
	Aims     bool    // follows the turret's heading
	Spin     float32 // radians a second
	Muzzles  []Vec   // from its foot
	root     node
	channels []Channel // those that move it
	upgrades Upgrades  // those that change it
}

// Pattern is detail painted on a surface.
type Pattern uint8

// The patterns.
const (
	Plain   Pattern = iota
	Panels          // seams between plates of slightly different tones
	Rivets          // panels with a rivet in each corner
	Ribs            // corrugation, tracks and grilles
	Hazard          // dark diagonal stripes
	Windows         // panes between dark frames
	Grain           // mottling
)

// Material is how a surface takes light.
type Material struct {
	Colour  Vec     // linear red, green and blue
	Gloss   float32 // 0 to 1
	Glow    float32 // 0 to 1: light of its own
	Team    bool    // takes the owner's colour, at the brightness of Colour's red
	Pattern Pattern
	Size    float32 // cells in one repeat of the pattern
}

// measure fills in the sizes of a model and its parts from its shape at rest.
func (m *Model) measure(mesh *Mesh) {
	m.Cells = 1
	for i, part := range m.Parts {
		mesh.Build(part, 0)
		if len(mesh.Points) == 0 {
			continue
		}
		low, high := mesh.Points[0].Z, mesh.Points[0].Z
		for _, p := range mesh.Points {
			low, high = min(low, p.Z), max(high, p.Z)
			part.Reach, part.Radius = max(part.Reach, p.Len()), max(part.Radius, Vec{X: p.X, Y: p.Y}.Len())
			if i == 0 {
				m.Radius = part.Radius
				m.Cells = max(m.Cells, int(2*max(p.X, -p.X, p.Y, -p.Y)+0.5))
			}
		}
		part.Span = part.Reach
		part.Pivot.Z = (low + high) / 2
		m.Height = max(m.Height, high)
	}
}
