// Package portrait draws whole models on the CPU, for icons and the contact sheet. It imports model and bake.
package portrait

import (
	"image"
	"image/color"
	"math"

	"ironstep/render/internal/bake"
	"ironstep/render/internal/model"
)

// Studio takes portraits, and reuses its memory from one to the next.
type Studio struct{ baker bake.Baker }

// A portrait is a three-quarter view, with the front toward the sun.
const (
	portraitPitch  = 58 * math.Pi / 180
	unitFacing     = 142 * math.Pi / 180
	buildingFacing = 30 * math.Pi / 180
)

// fill is how much of its picture a model takes. One smaller than leastSize cells takes less.
const fill, leastSize = 0.92, 0.05

// portraitShot frames a model. Buildings, which have the most facings, have their fronts to the south.
func portraitShot(m *model.Model, scale float32) bake.Shot {
	shot := bake.Shot{Facing: unitFacing, Pitch: portraitPitch, Scale: scale, Grounded: !m.Airborne}
	if m.Facings > 32 {
		shot.Facing = buildingFacing
	}
	return shot
}

// showcase is the pose that tells most about a model: loaded, and joined to its neighbours.
func showcase(upgrades model.Upgrades) model.Pose {
	pose := model.Pose{Upgrades: upgrades}
	pose.Amount[model.Fill], pose.Amount[model.East], pose.Amount[model.West] = 1, 1, 1
	return pose
}

func (s *Studio) shoot(shot bake.Shot) {
	s.baker.Start(shot)
	s.baker.Step(math.MaxInt)
}

// Icon returns a model as large as fits a clear square of that side.
func (s *Studio) Icon(m *model.Model, upgrades model.Upgrades, team color.RGBA, side int) *image.RGBA {
	icon := image.NewRGBA(image.Rect(0, 0, side, side))
	s.portray(icon, m, showcase(upgrades), team)
	return icon
}

// Turned is Icon for a model that has made a part of a turn from there, and is at work. Its scale is the same
// at every facing.
func (s *Studio) Turned(m *model.Model, turn float32, team color.RGBA, side int) *image.RGBA {
	const beats = 4 // of its legs and drums, in a turn
	pose, beat := showcase(0), turn*beats
	pose.Amount[model.Stride], _ = model.Sincos(2 * math.Pi * beat)
	pose.Amount[model.Work] = beat - float32(int(beat))
	s.baker.Mesh.BuildWhole(m, pose)
	shot := portraitShot(m, 1)
	rise, run := model.Sincos(shot.Pitch)
	var radius, height, reach float32 = leastSize, m.Height * rise, 0
	for _, part := range m.Parts {
		radius = max(radius, part.Radius+model.Vec{X: part.Pivot.X, Y: part.Pivot.Y}.Len())
	}
	for _, p := range s.baker.Mesh.Points {
		reach = max(reach, p.Len())
	}
	size := max(2*radius, height+2*radius*run, reach) // only a piece that flies far off makes the last count
	shot.Facing, shot.Scale = shot.Facing+2*math.Pi*turn, fill*float32(side)/size
	s.shoot(shot)
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	s.drawBody(picture, image.Pt(side/2, (side+int(height*shot.Scale))/2), team)
	return picture
}

// portray draws a model as large as fits dst.
func (s *Studio) portray(dst *image.RGBA, m *model.Model, pose model.Pose, team color.RGBA) {
	s.baker.Mesh.BuildWhole(m, pose)
	shot := portraitShot(m, 1)
	sin, cos := model.Sincos(shot.Facing)
	rise, run := model.Sincos(shot.Pitch)
	left, top, right, bottom := float32(1e9), float32(1e9), float32(-1e9), float32(-1e9)
	for _, p := range s.baker.Mesh.Points {
		p = p.Turn(sin, cos)
		y := p.Y*run - p.Z*rise
		left, top, right, bottom = min(left, p.X), min(top, y), max(right, p.X), max(bottom, y)
	}
	area := dst.Bounds()
	shot.Scale = fill * min(float32(area.Dx())/max(right-left, leastSize), float32(area.Dy())/max(bottom-top, leastSize))
	s.shoot(shot)
	middle := area.Min.Add(area.Size().Div(2))
	s.drawBody(dst, middle.Sub(image.Pt(int((left+right)/2*shot.Scale), int((top+bottom)/2*shot.Scale))), team)
}

// drawBody composites the last picture taken, with its foot at a pixel.
func (s *Studio) drawBody(dst *image.RGBA, foot image.Point, team color.RGBA) {
	body := &s.baker.Body
	corner := foot.Sub(image.Pt(int(body.FootX), int(body.FootY)))
	tint := model.Vec{X: float32(team.R), Y: float32(team.G), Z: float32(team.B)}.Mul(1.0 / 255)
	area := image.Rect(0, 0, body.W, body.H).Add(corner).Intersect(dst.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			src := body.Pix[4*((y-corner.Y)*body.W+x-corner.X):]
			c := bake.Tint(model.Vec{X: float32(src[0]), Y: float32(src[1]), Z: float32(src[2])}, tint)
			alpha := float32(src[3])
			out := dst.Pix[dst.PixOffset(x, y):]
			for i, v := range [...]float32{c.X, c.Y, c.Z, max(alpha, c.X, c.Y, c.Z)} {
				out[i] = byte(min(v+float32(out[i])*(1-alpha/255)+0.5, 255))
			}
		}
	}
}
