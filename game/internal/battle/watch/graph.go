package watch

import (
	"math"
	"slices"
	"strconv"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/session"
	"ironstep/game/internal/ui"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// measure is what a graph shows.
type measure struct {
	id string
	of func(session.Figures) rules.Credits
}

func measures() [3]measure {
	return [...]measure{
		{"income", func(f session.Figures) rules.Credits { return f.Income }},
		{"army", func(f session.Figures) rules.Credits { return f.Army }},
		{"losses", func(f session.Figures) rules.Credits { return f.Lost }},
	}
}

// TabsHeight is what Graphs takes above its content.
const TabsHeight = 40

// Graphs shows the match so far in tabs: first summary, unless that is nil, and then one for each graph.
func (b *Booth) Graphs(r ui.Rect, summary func(ui.Rect)) {
	tabs := []ui.Tab{{ID: "summary", Label: b.T("graph.summary")}}
	for _, m := range measures() {
		tabs = append(tabs, ui.Tab{ID: m.id, Label: b.T("graph." + m.id)})
	}
	skipped := 0
	if summary == nil {
		skipped = 1
	}
	tab := max(b.chart-skipped, 0)
	if b.u.Tabs("graph", r.CutTop(TabsHeight-gap), tabs[skipped:], &tab) {
		b.chart = tab + skipped
	}
	if r.CutTop(gap); tab+skipped == 0 {
		summary(r)
	} else {
		b.plot(r, measures()[tab+skipped-1], true)
	}
}

func (b *Booth) graphsDialog() (closed bool) {
	return b.u.Dialog("graphs", b.T("key.graphs"), 760, 480, func(r ui.Rect) { b.Graphs(r, nil) })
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

// past returns the points up to the moment shown, so that a replay's graphs do not tell its end.
func (b *Booth) past() []session.Point {
	n, _ := slices.BinarySearchFunc(b.series, b.view.Tick+1, func(p session.Point, tick rules.Tick) int { return int(p.Tick - tick) })
	return b.series[:n]
}

// plot draws a line for each seat. A full one has a legend, which reads off the values under the pointer.
func (b *Booth) plot(r ui.Rect, m measure, full bool) {
	u, points := b.u, b.past()
	small := ui.Style{Size: 10, Color: ui.Dim, Tabular: true, Align: ui.Right}
	if len(points) < 2 {
		u.Sunken(r)
		u.Text(r, b.T("graph.too_soon"), ui.Style{Size: 12, Color: ui.Faint, Align: ui.Center})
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
	for _, p := range points {
		for _, f := range p.Seats {
			most = max(most, m.of(f))
		}
	}
	step := roundStep(float64(most) / max(2, r.H/30))
	top := math.Ceil(float64(most)/step) * step
	y := func(value float64) float64 { return r.Bottom() - r.H*max(value, 0)/top }
	u.Fill(r, ui.Well)
	for value := 0.0; value <= top; value += step {
		u.Fill(ui.Rect{X: r.X, Y: y(value), W: r.W, H: 1}, ui.Edge.Alpha(0.6))
		u.Text(ui.Rect{X: r.X - 38, Y: y(value) - 6, W: 34, H: 12}, brief(rules.Credits(value)), small)
	}
	b.timeAxis(axis, clocks)

	line := make([]ui.Point, len(points))
	for seat := range points[0].Seats {
		for i, p := range points {
			line[i] = ui.Point{X: axis.x(p.Tick), Y: y(float64(m.of(p.Seats[seat])))}
		}
		for i := range line[1:] { // apart, since a sharp turn would make a long spike of a joint
			u.Line(line[i], line[i+1], 2, b.Seats.Color(sim.Seat(seat)))
		}
	}
	if !full {
		return
	}
	read := points[len(points)-1]
	if response := u.Drag("graph.plot", r); response.Hover || response.Held {
		tick := axis.tick(u.In.Pos.X)
		read = slices.MinFunc(points, func(p, q session.Point) int {
			return int(max(p.Tick-tick, tick-p.Tick) - max(q.Tick-tick, tick-q.Tick))
		})
		u.Fill(ui.Rect{X: axis.x(read.Tick), Y: r.Y, W: 1, H: r.H}, ui.White.Alpha(0.5))
	}
	for seat, f := range read.Seats {
		u.Disc(ui.Point{X: axis.x(read.Tick), Y: y(float64(m.of(f)))}, 3.5, b.Seats.Color(sim.Seat(seat)))
	}
	caption.CutRight(u.Text(caption, hud.Clock(read.Tick), ui.Style{Size: 12, Bold: true, Tabular: true, Align: ui.Right}) + ui.Gap)
	u.Text(caption, b.T("graph_note."+m.id), ui.Style{Size: 12, Color: ui.Dim})
	b.legend(legend, m, read)
}

// timeAxis writes round times under a plot.
func (b *Booth) timeAxis(axis rail, r ui.Rect) {
	const width = 44
	seconds := float64(axis.last-axis.first) / rules.TicksPerSecond / max(1, axis.W/(1.5*width))
	step := rules.Tick(60*roundStep(seconds/60)) * rules.TicksPerSecond
	if seconds <= 20 {
		step = rules.Tick(10*roundStep(seconds/10)) * rules.TicksPerSecond
	}
	for tick := (axis.first/step + 1) * step; tick <= axis.last; tick += step {
		x := axis.x(tick)
		b.u.Fill(ui.Rect{X: x, Y: axis.Y, W: 1, H: axis.H}, ui.Edge.Alpha(0.35))
		if x+width/2 <= r.Right() && x-width/2 >= axis.X {
			b.u.Text(ui.Rect{X: x - width/2, Y: r.Y, W: width, H: r.H}, hud.Clock(tick), ui.Style{Size: 10, Color: ui.Dim, Align: ui.Center})
		}
	}
}

func legendColumns(r ui.Rect) int { return min(max(int(r.W/140), 2), 4) }

func (b *Booth) legend(r ui.Rect, m measure, read session.Point) {
	u, n := b.u, min(legendColumns(r), max(len(read.Seats), 3))
	for i, f := range read.Seats {
		at := ui.Rect{X: r.X, Y: r.Y + 20*float64(i/n), W: r.W, H: 20}.Column(i%n, n, 14)
		u.Fill(at.CutLeft(12).Centered(12, 3), b.Seats.Color(sim.Seat(i)))
		at.CutLeft(6)
		value, style := brief(m.of(f)), ui.Style{Size: 12, Bold: true, Tabular: true}
		name := at.CutLeft(min(at.W-42, u.Measure(b.Seats.Name(sim.Seat(i)), ui.Style{Size: 12})+ui.Gap))
		b.name(name, b.Seats.Name(sim.Seat(i)), ui.Style{Size: 12, Color: ui.Dim})
		u.Hit("graph.seat"+strconv.Itoa(i), at)
		u.Describe(value, true, false)
		u.Text(at, value, style)
	}
}
