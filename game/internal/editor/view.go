package editor

import (
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/gesture"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/ui"
	"ironstep/render/camera"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Zooms, in UI units a cell.
const (
	leastZoom   = 0.5
	workingZoom = 24
	// backdropZoom is that below which it hardly shows whether a thing stands before a tree or behind it.
	backdropZoom = 20
)

// aim fits the camera to its part of the window. The first time, it shows the whole map.
func (s *Screen) aim() {
	s.rig.Fit(s.world, s.u.Scale)
	s.rig.Follow(s.relief, s.doc.Bounds().Max)
	s.rig.MinZoom = min(max(s.wholeZoom(), leastZoom), workingZoom/2)
	if !s.framed {
		s.showWhole()
	}
}

// wholeZoom returns the zoom at which the whole map fits the flat view, clear of what floats over it.
func (s *Screen) wholeZoom() float64 {
	room, size := s.clearRoom(), s.doc.Bounds().Max
	return min(room.W/float64(size.X), room.H/float64(size.Y))
}

func (s *Screen) clearRoom() ui.Rect {
	room := s.world.Inset(ui.Gap)
	if room.H > room.W || !s.u.Compact() {
		room.CutTop(floatingSide + ui.Gap)
	}
	if !s.u.Compact() {
		room.CutBottom(hintHeight)
	}
	return room
}

func (s *Screen) showWhole() {
	pose, middle := s.rig.Pose(), rig.Ground(s.doc.Bounds().Centre())
	pose.X, pose.Y, pose.Zoom, s.framed = middle.X, middle.Y, s.wholeZoom(), true
	s.rig.SetPose(pose)
	s.rig.Push(gesture.Motion{Drag: s.clearRoom().Center().Sub(s.world.Center())})
}

// beacon draws the eye to a cell for a while.
type beacon struct {
	at    fixed.Cell
	until time.Duration
}

const beaconTime = 2500 * time.Millisecond

// leadTo shows the cell of a problem and its form, if it has them.
func (s *Screen) leadTo(p rules.Problem) {
	if n := s.formOf(p); n.Form != nil {
		s.takeToolNamed("select")
		s.openForm(n.Path)
	}
	if p.Cell == nil {
		return
	}
	s.beacon = beacon{cellOf(p), s.now + beaconTime}
	pose, at := s.rig.Pose(), rig.Ground(s.beacon.at.Centre())
	pose.X, pose.Y, pose.Zoom = at.X, at.Y, max(pose.Zoom, workingZoom*3/4)
	s.rig.SetPose(pose)
}

func cellOf(p rules.Problem) fixed.Cell { return fixed.Cell{X: p.Cell[0], Y: p.Cell[1]} }

// fitMinimap gives the minimap's picture the pixels of r, or frees it if r is empty.
func (s *Screen) fitMinimap(r ui.Rect) {
	size := rig.PixelRect(r, s.u.Scale).Size()
	if s.minimap != nil && s.minimap.Bounds().Size() != size {
		s.minimap.Deallocate()
		s.minimap = nil
	}
	if s.minimap == nil && size.X > 0 && size.Y > 0 {
		s.minimap = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	}
}

// placeMinimap puts the minimap in the bottom left corner of room, unless the whole map is in view.
func (s *Screen) placeMinimap(room ui.Rect) {
	const side, closeEnough = 148, 1.3
	u, size := s.u, s.doc.Bounds().Max
	if u.Compact() || s.rig.Zoom() < closeEnough*s.wholeZoom() {
		s.fitMinimap(ui.Rect{})
		return
	}
	scale := side / float64(max(size.X, size.Y))
	r := ui.Rect{X: room.X, W: math.Round(scale * float64(size.X)), H: math.Round(scale * float64(size.Y))}
	r.Y = room.Bottom() - r.H
	if s.fitMinimap(r); s.minimap == nil {
		return
	}
	u.Fill(r.Inset(-2), ui.Night)
	u.Image(s.minimap, r, ui.White)
	corner := ui.Point{X: r.X, Y: r.Y}
	if u.Drag("editor.minimap", r).Held {
		s.rig.Jump(rig.Place(camera.Vec(u.In.Pos.Sub(corner).Mul(1 / scale))))
	}
	var frame []ui.Point
	for _, ground := range s.rig.Camera.Footprint() {
		frame = append(frame, corner.Add(ui.Point(ground).Mul(scale)))
	}
	u.Clip(r, func() { u.Polyline(frame, true, 1, ui.White) })
}
