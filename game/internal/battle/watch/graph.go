package watch

import (
	"math"
	"slices"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// measure is what a graph shows.
type measure struct {
	id string
	// of returns a seat's value at the last of some points.
	of func(points []session.Point, seat int) rules.Credits
}

func measures() [3]measure {
	return [...]measure{
		{"income", income},
		{"army", func(p []session.Point, seat int) rules.Credits { return p[len(p)-1].Seats[seat].Army }},
		{"losses", func(p []session.Point, seat int) rules.Credits { return p[len(p)-1].Seats[seat].Lost }},
	}
}

// income is smoothed over a few points, since loads of ore come in lumps.
func income(points []session.Point, seat int) (sum rules.Credits) {
	recent := points[max(len(points)-4, 0):]
	for _, p := range recent {
		sum += p.Seats[seat].Income / rules.Credits(len(recent))
	}
	return sum
}

// TabsHeight is what Graphs takes above its content.
const TabsHeight = 40

// Graphs shows the match so far in tabs: first summary, unless that is nil, then the ledgers, and then the graphs.
func (v *Viewer) Graphs(r ui.Rect, summary func(ui.Rect)) {
	tabs := []ui.Tab{{ID: "summary", Label: v.T("graph.summary")}, {ID: "builds", Label: v.T("ledger.builds")}, {ID: "units", Label: v.T("ledger.units")}}
	bodies := []func(ui.Rect){summary, v.builds, v.units}
	plots := measures()
	for _, m := range plots {
		tabs = append(tabs, ui.Tab{ID: m.id, Label: v.T("graph." + m.id)})
		bodies = append(bodies, func(r ui.Rect) { v.plot(r, m, true) })
	}
	first := 0
	if summary == nil {
		tabs, bodies = tabs[1:], bodies[1:]
		first = len(tabs) - len(plots)
	}
	tab := slices.IndexFunc(tabs, func(t ui.Tab) bool { return t.ID == v.chart })
	if tab < 0 {
		tab = first
	}
	if v.u.Tabs("graph", r.CutTop(TabsHeight-gap), tabs, &tab) {
		v.chart = tabs[tab].ID
	}
	r.CutTop(gap)
	bodies[tab](r)
}

// Armies puts a small graph of the armies in room that is left over, if there is enough.
func (v *Viewer) Armies(r ui.Rect) {
	if r.CutTop(gap); r.H >= 90 && len(v.series) > 0 {
		v.u.Heading(r.CutTop(18), v.T("graph.army"))
		v.plot(r.CutTop(min(r.H, 190)), measures()[1], false)
	}
}

func (v *Viewer) graphsDialog() (closed bool) {
	return v.u.Dialog("graphs", v.T("key.graphs"), 760, 480, func(r ui.Rect) { v.Graphs(r, nil) })
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that is at least x.
func roundStep(x float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, step := range [...]float64{power, 2 * power, 5 * power} {
			if step >= x {
				return step
			}
		}
	}
}

func upTo(points []session.Point, last rules.Tick) []session.Point {
	n, _ := slices.BinarySearchFunc(points, last+1, func(p session.Point, tick rules.Tick) int { return int(p.Tick - tick) })
	return points[:n]
}

// plot draws a line for each seat up to the moment shown, so that a replay does not tell its end. A full
// one has a legend, which reads off the values under the pointer.
func (v *Viewer) plot(r ui.Rect, m measure, full bool) {
	u, points := v.u, upTo(v.series, v.view.Tick)
	small := ui.Style{Size: 10, Color: ui.Dim, Tabular: true, Align: ui.Right}
	if len(points) < 2 {
		u.Sunken(r)
		u.Text(r, v.T("graph.too_soon"), ui.Style{Size: 12, Color: ui.Faint, Align: ui.Center})
		return
	}
	var legend, caption ui.Rect
	if seats := len(points[0].Seats); full {
		caption = r.CutTop(20)
		legend = r.CutBottom(float64((seats+legendColumns(r)-1)/legendColumns(r)) * 20)
	}
	clocks := r.CutBottom(18)
	r.CutTop(ui.Gap)
	r.CutLeft(38)
	r.CutRight(gap)
	axis := rail{r, points[0].Tick, points[len(points)-1].Tick}

	most := rules.Credits(1000)
	for i, p := range points {
		for seat := range p.Seats {
			most = max(most, m.of(points[:i+1], seat))
		}
	}
	step := roundStep(float64(most) / max(2, r.H/30))
	top := math.Ceil(float64(most)/step) * step
	y := func(value float64) float64 { return r.Bottom() - r.H*max(value, 0)/top }
	u.Fill(r, ui.Well)
	for value := step; value <= top; value += step {
		u.Fill(ui.Rect{X: r.X, Y: y(value), W: r.W, H: 1}, ui.Edge.Alpha(0.6))
		u.Text(ui.Rect{X: r.X - 38, Y: y(value) - 6, W: 34, H: 12}, strconv.FormatFloat(value/1000, 'f', -1, 64)+"k", small)
	}
	v.timeAxis(axis, clocks)

	line := make([]ui.Point, len(points))
	for seat := range points[0].Seats {
		for i, p := range points {
			line[i] = ui.Point{X: axis.x(p.Tick), Y: y(float64(m.of(points[:i+1], seat)))}
		}
		for i := range line[1:] { // apart, since a sharp turn would make a long spike of a joint
			u.Line(line[i], line[i+1], 2, v.Seats.Color(sim.Seat(seat)))
		}
	}
	if !full {
		return
	}
	if response := u.Drag("graph.plot", r); response.Hover || response.Held {
		points = upTo(points, axis.tick(u.In.Pos.X)+5*rules.TicksPerSecond) // the nearest, as they come every ten
		u.Fill(ui.Rect{X: axis.x(points[len(points)-1].Tick), Y: r.Y, W: 1, H: r.H}, ui.White.Alpha(0.5))
	}
	read := points[len(points)-1]
	for seat := range read.Seats {
		u.Disc(ui.Point{X: axis.x(read.Tick), Y: y(float64(m.of(points, seat)))}, 3.5, v.Seats.Color(sim.Seat(seat)))
	}
	caption.CutRight(u.Text(caption, screen.Clock(read.Tick), ui.Style{Size: 12, Bold: true, Tabular: true, Align: ui.Right}) + ui.Gap)
	u.Text(caption, v.T("graph_note."+m.id), ui.Style{Size: 12, Color: ui.Dim})
	v.legend(legend, m, points)
}

// timeAxis writes round times under a plot.
func (v *Viewer) timeAxis(axis rail, r ui.Rect) {
	const width = 44
	seconds := float64(axis.last-axis.first) / rules.TicksPerSecond / max(1, axis.W/(1.5*width))
	step := rules.Tick(60*roundStep(seconds/60)) * rules.TicksPerSecond
	if seconds <= 20 {
		step = rules.Tick(10*roundStep(seconds/10)) * rules.TicksPerSecond
	}
	for tick := (axis.first/step + 1) * step; tick <= axis.last; tick += step {
		x := axis.x(tick)
		v.u.Fill(ui.Rect{X: x, Y: axis.Y, W: 1, H: axis.H}, ui.Edge.Alpha(0.35))
		if x+width/2 <= r.Right() && x-width/2 >= axis.X {
			v.u.Text(ui.Rect{X: x - width/2, Y: r.Y, W: width, H: r.H}, screen.Clock(tick), ui.Style{Size: 10, Color: ui.Dim, Align: ui.Center})
		}
	}
}

func legendColumns(r ui.Rect) int { return min(max(int(r.W/140), 2), 4) }

func (v *Viewer) legend(r ui.Rect, m measure, points []session.Point) {
	u, n := v.u, min(legendColumns(r), max(len(points[0].Seats), 3))
	for i := range points[0].Seats {
		at := ui.Rect{X: r.X, Y: r.Y + 20*float64(i/n), W: r.W, H: 20}.Column(i%n, n, 14)
		u.Fill(at.CutLeft(12).Centered(12, 3), v.Seats.Color(sim.Seat(i)))
		at.CutLeft(6)
		value, style := brief(m.of(points, i)), ui.Style{Size: 12, Bold: true, Tabular: true}
		name := at.CutLeft(min(at.W-48, u.Measure(v.Seats.Name(sim.Seat(i)), ui.Style{Size: 12})+ui.Gap))
		v.name(name, v.Seats.Name(sim.Seat(i)), ui.Style{Size: 12, Color: ui.Dim})
		u.Text(at, value, style)
	}
}
