package editor

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/kit/probe"
	"ironstep/sim/fixed"
)

// Inspect implements screen.Inspector. Three things of the kind "corner" are the map's top left, top right and
// bottom left, on low ground, from which a script can find any cell.
func (s *Screen) Inspect(r *probe.Report) {
	if s.resuming {
		return
	}
	size := s.doc.Bounds().Max
	for i, corner := range [...]fixed.Cell{{}, {X: size.X}, {Y: size.Y}} {
		at := s.low(corner.Corner())
		r.Things = append(r.Things, probe.Thing{ID: -1 - i, Kind: "corner", Player: -1, X: at.X, Y: at.Y})
	}
	things := slices.Clone(s.doc.Things())
	for _, p := range s.doc.Pieces() {
		things = append(things, document.ThingOf(p))
	}
	for i, t := range things {
		at := s.rig.OnScreen(s.doc.Footprint(t).Centre())
		thing := probe.Thing{ID: i + 1, Kind: t.Kind, Player: t.Player, X: at.X, Y: at.Y}
		switch t.Sort {
		case document.Start:
			thing.Kind = "start"
		case document.Neutral:
			thing.Player = -1
		}
		r.Things = append(r.Things, thing)
	}
	r.Facts["size"] = fmt.Sprintf("%dx%d", size.X, size.Y)
	r.Facts["map"] = fmt.Sprintf("%.8x", sha256.Sum256([]byte(s.doc.Text())))
	r.Facts["symmetry"] = s.doc.Symmetry().String()
	r.Facts["saved"] = strconv.FormatBool(s.revision == s.doc.Revision() && s.saveState() == "editor.saved")
	r.Facts["drawn"] = strconv.FormatBool(!s.config.Renderer.Behind())
	if s.checker.Fresh(s.doc) {
		r.Facts["errors"], r.Facts["warnings"] = strconv.Itoa(len(s.checker.Errors)), strconv.Itoa(len(s.checker.Warnings))
	}
	if s.trial != nil {
		r.Facts["wins"] = fmt.Sprint(s.trial.Wins)
	}
}
