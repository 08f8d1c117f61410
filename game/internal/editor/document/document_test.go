package document

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func cell(x, y int32) fixed.Cell { return fixed.Cell{X: x, Y: y} }

func opened(t *testing.T, text []byte) *Document {
	t.Helper()
	draft, mended, err := rules.ParseDraft(text)
	if err != nil || mended != nil {
		t.Fatal(err, mended)
	}
	return New(draft, standard)
}

func drawn(t *testing.T, s Symmetry, rows string) *Document {
	t.Helper()
	d := opened(t, []byte("[map]\nterrain = '''\n"+strings.Join(strings.Fields(rows), "\n")+"'''"))
	d.SetSymmetry(s)
	return d
}

func rowsOf(d *Document) string {
	return strings.Join(strings.Fields(strings.Split(d.Text(), `"""`)[1]), " ")
}

func TestEveryBuiltInMapPassesThroughUnchanged(t *testing.T) {
	for _, name := range assets.MapNames() {
		d, file := opened(t, assets.Map(name)), string(assets.Map(name))
		if d.Text() != file || d.Draft().Lint(standard) != nil || d.Symmetry() == NoSymmetry {
			t.Errorf("%s opens changed, with the faults %v, or without its symmetry: %v", name, d.Draft().Lint(standard), d.Symmetry())
		}
		d.Select(d.Bounds()).Delete()
		if d.Undo(); d.Text() != file {
			t.Errorf("%s does not come back", name)
		}
	}
}

func TestEditsDrawWhatTheyShould(t *testing.T) {
	thin := Brush{Size: 1}
	for name, c := range map[string]struct {
		symmetry Symmetry
		from, to string
		edit     func(*Document)
	}{
		"on an odd axis":  {LeftRight, "..... .....", "..T.. .T.T.", func(d *Document) { d.Paint(slices.Values([]fixed.Cell{{X: 2}, {X: 1, Y: 1}}), Forest) }},
		"by an even axis": {HalfTurn, ".... ....", ".T.. ..T.", func(d *Document) { d.Paint(cell(1, 0).Rect().Cells, Forest) }},
		"eight ways":      {EightWays, "..... ..... ..... ..... .....", ".~.~. ~...~ ..... ~...~ .~.~.", func(d *Document) { d.Paint(cell(1, 0).Rect().Cells, Water) }},
		"a line":          {NoSymmetry, ".... .... ....", "==.. .==. ..==", func(d *Document) { d.Paint(thin.Line(cell(0, 0), cell(3, 2)), Road) }},
		"a round brush":   {NoSymmetry, ".... .... .... ....", ".oo. oooo oooo .oo.", func(d *Document) { d.Paint(Brush{Size: 4}.Line(cell(1, 1), cell(1, 1)), Ore) }},
		"a fill":          {NoSymmetry, "..#. .#.. #...", "~~#. ~#.. #...", func(d *Document) { d.Paint(d.Region(cell(0, 0)), Water) }},
		"round a start":   {NoSymmetry, ".... .1.. ....", "...T .1.T ...T", func(d *Document) { d.Paint(d.Bounds().Cells, Forest) }},
		"raising":         {NoSymmetry, ".~/T", "^^^T", func(d *Document) { d.Paint(d.Bounds().Cells, High) }},
		"a bridge":        {NoSymmetry, "T~~~T T.~~T T~~.T .~~~.", "=+++= =+++= =+++= .~~~.", func(d *Document) { _ = d.LayBridge(cell(0, 1), cell(2, 1), 3) }},
		"the short way":   {NoSymmetry, "..... .~~~. .....", "..=.. .~+~. ..=..", func(d *Document) { _ = d.LayBridge(cell(2, 1), cell(2, 1), 1) }},
		"a turn":          {NoSymmetry, "... T#~ ...", ".T. .#. .~.", func(d *Document) { d.Select(Between(cell(0, 1), cell(2, 1))).Turn() }},
		"a copy":          {NoSymmetry, "T#...", "T#.#T", func(d *Document) { d.Paste(d.Select(Between(cell(0, 0), cell(1, 0))).Copy(), cell(3, 0)).FlipAcross() }},
		"a move over":     {NoSymmetry, "T#~.", ".#~T", func(d *Document) { s := d.Select(cell(0, 0).Rect()); s.MoveTo(cell(1, 0)); s.MoveTo(cell(9, 0)) }},
		"evening out":     {LeftRight, "~....... T.....1. ........", "........ .2....1. ........", (*Document).Symmetrize},
	} {
		d := drawn(t, c.symmetry, c.from)
		if c.edit(d); rowsOf(d) != c.to {
			t.Errorf("%s: got %s, want %s", name, rowsOf(d), c.to)
		}
	}
}

func TestABuildingLiesEvenlyAcrossAnAxisOrBesideIt(t *testing.T) {
	for _, c := range []struct {
		side, x int32
		want    []int32
		refusal error
	}{{16, 2, []int32{2, 12}, nil}, {16, 7, []int32{7}, nil}, {17, 6, []int32{6, 9}, nil}, {17, 7, nil, OnItsImage}, {16, 15, nil, OffTheMap}} {
		d := New(rules.NewDraft(cell(c.side, 16)), standard)
		d.SetSymmetry(LeftRight)
		err := d.Place(Thing{Sort: Neutral, Kind: "house", At: cell(c.x, 3)})
		var got []int32
		for _, n := range d.Draft().Neutrals {
			got = append(got, n.At.X)
		}
		if !errors.Is(err, c.refusal) || !slices.Equal(got, c.want) {
			t.Errorf("at %d of %d: got %v and %v", c.x, c.side, got, err)
		}
	}
}

func TestStartsKeepTheirNumbersAndTheirUnits(t *testing.T) {
	d := New(rules.NewDraft(cell(40, 40)), standard)
	d.SetSymmetry(HalfTurn)
	err := errors.Join(
		d.Place(Thing{At: cell(3, 3)}), d.Place(Thing{At: cell(3, 30)}),
		d.Place(Thing{Sort: Unit, Kind: "rifleman", At: cell(8, 30), Player: Nearest}), d.Move(d.things[1], cell(30, 33)),
	)
	m := d.Draft()
	if err != nil || !slices.Equal(m.Starts, []fixed.Cell{cell(9, 6), cell(30, 33), cell(3, 30), cell(36, 9)}) || m.Units[0].Start != 2 || m.Units[1].Start != 3 {
		t.Fatal(err, m.Starts, m.Units)
	}
	if d.Erase(cell(9, 6).Rect()); len(m.Starts) != 2 || m.Units[0].Start != 0 || m.Units[1].Start != 1 {
		t.Error(m.Starts, m.Units)
	}
}

func TestTheHistoryIsDeepAndBounded(t *testing.T) {
	d := New(rules.NewDraft(cell(64, 64)), standard)
	for c := range d.Bounds().Cells {
		d.Paint(c.Rect().Cells, Forest)
		d.Commit()
	}
	undone := 0
	for ; d.CanUndo(); undone++ {
		d.Undo()
	}
	if left := strings.Count(rowsOf(d), "T"); undone != MaxSteps || left != 64*64-MaxSteps {
		t.Errorf("%d steps were undone, which leave %d trees", undone, left)
	}
}
