package fixed

// Vec is a point or an offset in cells: X runs east and Y south. Its methods
// are exact to the last bit for components within ±16,384 cells.
type Vec struct{ X, Y Num }

// Add returns v+u.
func (v Vec) Add(u Vec) Vec { return Vec{v.X + u.X, v.Y + u.Y} }

// Sub returns v-u.
func (v Vec) Sub(u Vec) Vec { return Vec{v.X - u.X, v.Y - u.Y} }

// Mul returns v scaled by n.
func (v Vec) Mul(n Num) Vec { return Vec{v.X.Mul(n), v.Y.Mul(n)} }

// Scale returns v×num/den with a single rounding.
func (v Vec) Scale(num, den Num) Vec {
	return Vec{Num(int64(v.X) * int64(num) / int64(den)), Num(int64(v.Y) * int64(num) / int64(den))}
}

// Right returns v turned a quarter turn to its right, as seen from above.
func (v Vec) Right() Vec { return Vec{-v.Y, v.X} }

// Dot returns the exact dot product, in Q32.32.
func (v Vec) Dot(u Vec) int64 { return int64(v.X)*int64(u.X) + int64(v.Y)*int64(u.Y) }

// Cross returns the exact cross product, which is positive when u points to the right of v.
func (v Vec) Cross(u Vec) int64 { return int64(v.X)*int64(u.Y) - int64(v.Y)*int64(u.X) }

// LenSq returns the exact square of the length, in Q32.32.
func (v Vec) LenSq() int64 { return v.Dot(v) }

// Len returns the length, rounded down.
func (v Vec) Len() Num { return Num(Sqrt(v.LenSq())) }

// DistSq returns the exact square of the distance to u, in Q32.32.
func (v Vec) DistSq(u Vec) int64 { return v.Sub(u).LenSq() }

// Dist returns the distance to u, rounded down.
func (v Vec) Dist(u Vec) Num { return v.Sub(u).Len() }

// Within reports whether u is at most r away.
func (v Vec) Within(u Vec, r Num) bool { return v.DistSq(u) <= r.Sq() }

// Resized returns a vector along v of length n. The zero vector stays zero.
func (v Vec) Resized(n Num) Vec {
	length := v.Len()
	if length == 0 {
		return v
	}
	return v.Scale(n, length)
}

// Toward returns v moved by at most step toward u.
func (v Vec) Toward(u Vec, step Num) Vec {
	if v.Within(u, step) {
		return u
	}
	return v.Add(u.Sub(v).Resized(step))
}

// Clamp returns the point nearest to v in the box with the corners lo and hi.
func (v Vec) Clamp(lo, hi Vec) Vec {
	return Vec{min(max(v.X, lo.X), hi.X), min(max(v.Y, lo.Y), hi.Y)}
}

// Cell returns the cell that holds v.
func (v Vec) Cell() Cell { return Cell{v.X.Floor(), v.Y.Floor()} }

// Cell is a square of the map by column and row, or a size in squares.
type Cell struct{ X, Y int32 }

// Add returns c+d.
func (c Cell) Add(d Cell) Cell { return Cell{c.X + d.X, c.Y + d.Y} }

// Sub returns c-d.
func (c Cell) Sub(d Cell) Cell { return Cell{c.X - d.X, c.Y - d.Y} }

// Rect returns the rectangle of c alone.
func (c Cell) Rect() Rect { return Rect{c, Cell{c.X + 1, c.Y + 1}} }

// Corner returns the north-west corner of c.
func (c Cell) Corner() Vec { return Vec{Int(c.X), Int(c.Y)} }

// Centre returns the middle of c.
func (c Cell) Centre() Vec { return Vec{Int(c.X) + Half, Int(c.Y) + Half} }

// DistSq returns the square of the distance to d, in cells.
func (c Cell) DistSq(d Cell) int32 { return (c.X-d.X)*(c.X-d.X) + (c.Y-d.Y)*(c.Y-d.Y) }

// Rect is the cells from Min up to, but not including, Max.
type Rect struct{ Min, Max Cell }

// Has reports whether c lies in r.
func (r Rect) Has(c Cell) bool {
	return c.X >= r.Min.X && c.X < r.Max.X && c.Y >= r.Min.Y && c.Y < r.Max.Y
}

// Grow returns r with n more cells on every side.
func (r Rect) Grow(n int32) Rect { return Rect{r.Min.Add(Cell{-n, -n}), r.Max.Add(Cell{n, n})} }

// Overlaps reports whether r and s share a cell.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Empty reports whether r has no cell.
func (r Rect) Empty() bool { return r.Min.X >= r.Max.X || r.Min.Y >= r.Max.Y }

// Size returns the cells along each side of r.
func (r Rect) Size() Cell { return r.Max.Sub(r.Min) }

// Intersect returns the cells that r and s share, which may be Empty.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{Cell{max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)}, Cell{min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y)}}
}

// Union returns the least rectangle that holds r and s.
func (r Rect) Union(s Rect) Rect {
	switch {
	case r.Empty():
		return s
	case s.Empty():
		return r
	}
	return Rect{Cell{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)}, Cell{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)}}
}

// Nearest returns the cell of r that is nearest to c.
func (r Rect) Nearest(c Cell) Cell {
	return Cell{min(max(c.X, r.Min.X), r.Max.X-1), min(max(c.Y, r.Min.Y), r.Max.Y-1)}
}

// Centre returns the middle of r.
func (r Rect) Centre() Vec { return r.Min.Add(r.Max).Corner().Mul(Half) }

// Cells yields the cells of r in reading order.
func (r Rect) Cells(yield func(Cell) bool) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if !yield(Cell{x, y}) {
				return
			}
		}
	}
}
