package fx

import "ironstep/render/internal/paint"

// farThrift is how many times fewer particles effects take from far away.
const farThrift = 4

const (
	thinningTile  = 2  // cells
	thinningTiles = 64 // to a side, after which they repeat
)

// thinning lets each tile of the ground have one small effect at a time. It holds when each is free again.
type thinning [thinningTiles * thinningTiles]float32

// admit reports whether an effect may start, and if so gives it the tile for most of its life.
func (t *thinning) admit(at paint.Spot, born, life float64) bool {
	x, y := int(at.X/thinningTile)&(thinningTiles-1), int(at.Y/thinningTile)&(thinningTiles-1)
	free := &t[y*thinningTiles+x]
	if float32(born) < *free {
		return false
	}
	*free = float32(born + 0.7*life)
	return true
}
