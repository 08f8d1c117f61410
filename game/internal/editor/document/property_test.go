package document

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ironstep/game/internal/editor/missionedit"
	"ironstep/net/catalog"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

var standard = catalog.Standard()

func anyCell(t *rapid.T, d *Document) fixed.Cell {
	size := d.Bounds().Max
	near := func(side int32) int32 { // the axis and the edges are where faults hide
		return rapid.OneOf(rapid.Int32Range(-2, side+1), rapid.Int32Range(side/2-2, side/2+1)).Draw(t, "place")
	}
	return fixed.Cell{X: near(size.X), Y: near(size.Y)}
}

func anyArea(t *rapid.T, d *Document) fixed.Rect { return Between(anyCell(t, d), anyCell(t, d)) }

// edits returns every kind of edit that keeps the symmetry.
func edits(t *rapid.T, d *Document) []func() {
	material := func() Material { return Material(rapid.IntRange(0, int(Materials)-1).Draw(t, "material")) }
	brush := func() Brush { return Brush{rapid.Int32Range(1, 6).Draw(t, "brush"), rapid.Bool().Draw(t, "square")} }
	handle := func(s *Selection) {
		for range rapid.IntRange(1, 3).Draw(t, "changes") {
			rapid.SampledFrom([]func(){s.Turn, s.FlipAcross, s.FlipDown, func() { s.MoveTo(anyCell(t, d)) }}).Draw(t, "change")()
		}
	}
	place := func() {
		thing := rapid.SampledFrom([]Thing{
			{Sort: Start}, {Sort: Neutral, Kind: "house"}, {Sort: Neutral, Kind: "wall"}, {Sort: Unit, Kind: "light_tank", Player: Nearest},
		}).Draw(t, "thing")
		thing.At = anyCell(t, d)
		_ = d.Place(thing)
	}
	selected := func(use func(*Selection)) func() {
		return func() {
			if s := d.Select(anyArea(t, d)); s != nil {
				use(s)
			}
		}
	}
	return []func(){
		place, place, place,
		func() { d.Paint(brush().Line(anyCell(t, d), anyCell(t, d)), material()) },
		func() { d.Paint(anyArea(t, d).Cells, material()) },
		func() { d.Paint(Ellipse(anyArea(t, d)), material()) },
		func() { d.Paint(d.Region(anyCell(t, d)), material()) },
		func() { _ = d.LayBridge(anyCell(t, d), anyCell(t, d), brush().Size) },
		func() {
			_ = d.Scatter(Brush{Size: 1}.Line(anyCell(t, d), anyCell(t, d)), Thing{Sort: Neutral, Kind: "house"})
		},
		func() { d.Erase(anyArea(t, d)) },
		func() {
			if len(d.things) > 0 {
				_ = d.Move(rapid.SampledFrom(d.things).Draw(t, "moved"), anyCell(t, d))
			}
		},
		selected(handle), selected((*Selection).Delete),
		selected(func(s *Selection) { handle(d.Paste(s.Copy(), anyCell(t, d))) }),
		func() {
			d.SetAbout(About{Name: rapid.String().Draw(t, "name"), Description: rapid.String().Draw(t, "text"), Theme: rules.Snow})
		},
	}
}

// mirrors gives the images that each symmetry must have, apart from the package's own table.
func mirrors(s Symmetry, size fixed.Cell) []func(x, y int32) (int32, int32) {
	right, bottom := size.X-1, size.Y-1
	var (
		half     = func(x, y int32) (int32, int32) { return right - x, bottom - y }
		across   = func(x, y int32) (int32, int32) { return right - x, y }
		down     = func(x, y int32) (int32, int32) { return x, bottom - y }
		diagonal = func(x, y int32) (int32, int32) { return y, x }
		anti     = func(x, y int32) (int32, int32) { return bottom - y, right - x }
		quarter  = func(x, y int32) (int32, int32) { return bottom - y, x }
	)
	return map[Symmetry][]func(x, y int32) (int32, int32){
		HalfTurn: {half}, LeftRight: {across}, TopBottom: {down}, Diagonal: {diagonal}, AntiDiagonal: {anti},
		TwoMirrors: {across, down}, QuarterTurns: {quarter}, EightWays: {across, diagonal},
	}[s]
}

func checkSymmetry(t *rapid.T, d *Document) {
	m := d.Draft()
	for _, mirror := range mirrors(d.Symmetry(), m.Size) {
		for c := range m.Bounds().Cells {
			var image fixed.Cell
			image.X, image.Y = mirror(c.X, c.Y)
			here, found := d.ThingAt(c)
			there, foundThere := d.ThingAt(image)
			if m.Tile(c) != m.Tile(image) || m.At(c) != m.At(image) || found != foundThere || here.Sort != there.Sort || here.Kind != there.Kind {
				t.Fatalf("under %v, %v is unlike %v in\n%s", d.Symmetry(), c, image, d.Text())
			}
		}
	}
}

// checkFile saves and opens d, and holds its live checks to those of the game.
func checkFile(t *rapid.T, d *Document) {
	text := d.Text()
	draft, mended, err := rules.ParseDraft([]byte(text))
	if err != nil || mended != nil {
		t.Fatalf("%v, %v, in\n%s", err, mended, text)
	}
	if opened := New(draft, standard); opened.Text() != text || !slices.Equal(opened.things, d.things) ||
		!slices.Equal(draft.Terrain, d.Draft().Terrain) || !slices.Equal(draft.Bridges, d.Draft().Bridges) {
		t.Fatalf("it opens as %v\n%s\nand not %v\n%s", opened.things, opened.Text(), d.things, text)
	}
	if _, err := (catalog.Match{Rules: standard}).ParseMap([]byte(text)); (err == nil) != (d.Draft().Lint(standard) == nil) {
		t.Fatalf("the game says %v, and the editor %v, of\n%s", err, d.Draft().Lint(standard), text)
	}
}

// missionEdits returns those that only a mission has.
func missionEdits(t *rapid.T, d *Document) []func() {
	place := func() {
		kind := rapid.SampledFrom([]string{"wall", "power_plant", "rifleman"}).Draw(t, "kind")
		_ = d.Scatter(Brush{Size: 1}.Line(anyCell(t, d), anyCell(t, d)), Thing{Sort: Member, Kind: kind, Player: rapid.IntRange(0, 2).Draw(t, "force")})
	}
	// onForm edits any form of the mission but its head.
	onForm := func(edit func(*mission.Document, missionedit.Node)) func() {
		return func() {
			d.EditMission(func(m *mission.Document) {
				if nodes := slices.Collect(missionedit.Nodes(m))[1:]; len(nodes) > 0 {
					edit(m, rapid.SampledFrom(nodes).Draw(t, "form"))
				}
			})
		}
	}
	return []func(){
		place, place,
		func() {
			if len(d.pieces) > 0 {
				_ = d.Move(ThingOf(rapid.SampledFrom(d.pieces).Draw(t, "piece")), anyCell(t, d))
			}
		},
		func() { _ = d.SetArea(rapid.IntRange(0, len(d.Areas())).Draw(t, "area"), anyArea(t, d)) },
		onForm(func(m *mission.Document, n missionedit.Node) { missionedit.Remove(m, n.Path) }),
		onForm(func(m *mission.Document, n missionedit.Node) {
			if list, most := missionedit.List(m, n.Path); len(list) < most {
				missionedit.Duplicate(m, n.Path)
			} else if id := missionedit.AsID(rapid.String().Draw(t, "id")); missionedit.CanRename(m, n.Path.Table(), id) {
				missionedit.Rename(m, n.Path.Table(), id)
			}
		}),
		onForm(func(m *mission.Document, n missionedit.Node) {
			key := rapid.SampledFrom(n.Schema.Keys).Draw(t, "key")
			if schemas := key.Type.Schemas(); schemas != nil && len(n.Value(key.Name).Forms) < key.Most {
				missionedit.AddForm(m, standard, n.Path, key.Name, rapid.SampledFrom(schemas).Draw(t, "schema"))
			} else if key.Type == mission.TextName {
				missionedit.Write(m, n.Path, key.Name, 0, "zh", rapid.String().Draw(t, "words"))
			} else if s := mission.Section(rapid.IntRange(0, int(mission.Sections)-1).Draw(t, "section")); len(m.Sections[s]) < s.Schema().Most {
				missionedit.Add(m, standard, s)
			}
		}),
	}
}

func checkMissionFile(t *rapid.T, d *Document) {
	text := d.Text()
	m, draft, mended, err := mission.ParseDraft([]byte(text))
	if err != nil || mended != nil {
		t.Fatalf("%v, %v, in\n%s", err, mended, text)
	}
	if opened := NewMission(m, draft, standard); opened.Text() != text || len(opened.pieces) != len(d.pieces) {
		t.Fatalf("it opens as\n%s\nand not\n%s", opened.Text(), text)
	}
	missionedit.Check(d.mission, &d.Draft().Map, standard) // which must cope with whatever can be made
}

func anySize(t *rapid.T) fixed.Cell {
	side := rapid.Int32Range(MinSide, MinSide+7)
	size := fixed.Cell{X: side.Draw(t, "width"), Y: side.Draw(t, "height")}
	if rapid.Bool().Draw(t, "square map") {
		size.Y = size.X
	}
	return size
}

func TestRandomEditsKeepTheSymmetryTheHistoryAndTheFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := New(rules.NewDraft(anySize(t)), standard)
		if rapid.Bool().Draw(t, "mission") {
			d = NewMission(missionedit.FromMap(&d.Draft().Map, standard, "Win.", "en"), d.Draft(), standard)
		}
		d.SetSymmetry(Symmetry(rapid.IntRange(0, int(Symmetries)-1).Draw(t, "symmetry")))
		texts, at := []string{d.Text()}, 0 // after each step
		step := func(edit func()) {
			last := d.lastStep
			edit()
			if d.Commit(); d.lastStep != last && len(d.done) > at {
				texts, at = append(texts[:at+1], d.Text()), at+1
			} else if d.lastStep != last {
				texts = texts[:at+1] // a selection has come back to where it was
			}
		}
		edit := func(t *rapid.T) { step(rapid.SampledFrom(edits(t, d)).Draw(t, "edit")) }
		editMission := func(t *rapid.T) {
			if d.mission == nil {
				edit(t)
			} else {
				step(rapid.SampledFrom(missionEdits(t, d)).Draw(t, "edit"))
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"edit": edit, "edit again": editMission, "edit once more": editMission,
			"cancel": func(t *rapid.T) { d.Paint(anyArea(t, d).Cells, Water); d.Erase(anyArea(t, d)); d.Cancel() },
			"undo":   func(*rapid.T) { d.Undo(); at = max(at-1, 0) },
			"redo":   func(*rapid.T) { d.Redo(); at = min(at+1, len(texts)-1) },
			"resize": func(t *rapid.T) {
				if !d.symmetry.Suits(d.draft.Size) {
					t.Skip("a square would bring a symmetry that the map has not had")
				}
				step(func() {
					side := anySize(t).X
					d.Resize(fixed.Cell{X: side, Y: side}, anyCell(t, d))
					d.Symmetrize()
				})
			},
			"": func(t *rapid.T) {
				if d.Text() != texts[at] {
					t.Fatalf("step %d was\n%s\nand is now\n%s", at, texts[at], d.Text())
				}
				if d.mission != nil { // whose pieces are moved one by one
					checkMissionFile(t, d)
					return
				}
				checkSymmetry(t, d)
				checkFile(t, d)
			},
		})
		for d.CanUndo() {
			d.Undo()
		}
		if d.Text() != texts[0] {
			t.Fatalf("undoing all leaves\n%s", d.Text())
		}
	})
}
