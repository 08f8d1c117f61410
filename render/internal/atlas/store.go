package atlas

import (
	"image"
	"slices"

	"ironstep/render/internal/bake"
)

// A reserved place holds a body and its shadow side by side.
const reserveWidth, reserveHeight = 80, 40

func (a *Atlas) reservedArea(part int) image.Rectangle {
	across := a.size.X / reserveWidth
	return image.Rect(0, 0, reserveWidth, reserveHeight).Add(image.Pt(part%across*reserveWidth, part/across*reserveHeight))
}

func packedSize(b *bake.Baker) image.Point {
	return image.Pt(b.Body.W+b.Shadow.W, max(b.Body.H, b.Shadow.H))
}

// fillReserve bakes a part as large as fits its reserved place.
func (a *Atlas) fillReserve(k key, shot bake.Shot) *Picture {
	place := a.reservedArea(k.part.ID)
	for shot.Scale = reserveHeight / 2 / k.part.Span; ; shot.Scale *= 0.8 {
		a.bakeNow(k, shot)
		if area := (image.Rectangle{Max: packedSize(&a.quick)}).Add(place.Min); area.In(place) {
			a.albums[k.part.ID].reserve = a.write(k, shot, &a.quick, area)
			return a.albums[k.part.ID].reserve
		}
	}
}

// replace stores a picture in place of the key's old one, and reports whether there was room.
func (a *Atlas) replace(k key, shot bake.Shot, b *bake.Baker, spared int) bool {
	s, album := a.slot(k), &a.albums[k.part.ID]
	area, ok := a.findRoom(packedSize(b), spared)
	old := s.own
	if old != nil && (ok || shot.Scale < old.Body.Scale) {
		a.evict(album, func(p *Picture) bool { return p == old })
		if !ok {
			area, ok = a.space.take(packedSize(b))
		}
	}
	if !ok {
		return false
	}
	s.own = a.write(k, shot, b, area)
	album.pictures = append(album.pictures, s.own)
	return true
}

// findRoom evicts ever younger pictures until there is room, but none drawn in this frame or the spared
// frames before it.
func (a *Atlas) findRoom(size image.Point, spared int) (image.Rectangle, bool) {
	area, ok := a.space.take(size)
	for age := 4096; !ok && age > 0; age /= 4 {
		for i := range a.albums {
			a.evict(&a.albums[i], func(p *Picture) bool { return a.frame-p.used >= age+spared })
		}
		area, ok = a.space.take(size)
	}
	return area, ok
}

func (a *Atlas) capacity() int { return a.size.X * (a.size.Y - a.top) }

// sweep clears a band of rows between frames, for when a few pictures in use pin every shelf. It declines if the
// texture is truly full, which shows in the demand or in sweep after sweep.
func (a *Atlas) sweep(rows int) bool {
	if a.demand > a.capacity()*3/5 || a.swept > a.size.Y-a.top {
		return false
	}
	rows = shelfHeight(rows)
	if a.sweepAt < a.top || a.sweepAt+rows > a.size.Y {
		a.sweepAt = a.top
	}
	from, to := a.space.shelfTop(a.sweepAt), a.sweepAt+rows
	for i := range a.albums {
		a.evict(&a.albums[i], func(p *Picture) bool { return p.area.Min.Y >= from && p.area.Min.Y < to })
	}
	a.sweepAt, a.swept = a.sweepAt+rows, a.swept+rows
	return true
}

func (a *Atlas) evict(from *album, goes func(*Picture) bool) {
	from.pictures = slices.DeleteFunc(from.pictures, func(p *Picture) bool {
		if !goes(p) {
			return false
		}
		a.space.give(p.area)
		a.slot(p.key).own = nil
		return true
	})
}

func (a *Atlas) write(k key, shot bake.Shot, b *bake.Baker, area image.Rectangle) *Picture {
	stride := 4 * area.Dx()
	a.pix = slices.Grow(a.pix[:0], stride*area.Dy())[:stride*area.Dy()]
	clear(a.pix)
	place := func(s *bake.Sprite, x int) Region {
		for y := range s.H {
			copy(a.pix[y*stride+4*x:], s.Pix[4*y*s.W:][:4*s.W])
		}
		return Region{float32(area.Min.X + x), float32(area.Min.Y), float32(s.W), float32(s.H), s.FootX, s.FootY, s.Scale}
	}
	p := &Picture{
		Body: place(&b.Body, 0), Shadow: place(&b.Shadow, b.Body.W), Facing: shot.Facing, Pitch: shot.Pitch,
		key: k, pose: k.part.Pose(k.frame), area: area, used: a.frame,
	}
	a.texture.Write(area, a.pix)
	return p
}
