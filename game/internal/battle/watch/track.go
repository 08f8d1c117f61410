package watch

import (
	"math"
	"slices"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// markSide is the size of a mark's icon, and so how close two may stand.
const markSide = 14

// scrub is a press on the track.
type scrub struct {
	held   bool
	from   float64 // where it began
	loose  bool    // it has moved, or began beside no mark
	sought rules.Tick
}

// rail maps ticks to places along the track.
type rail struct {
	ui.Rect
	first, last rules.Tick
}

func (r rail) x(tick rules.Tick) float64 {
	if r.last == r.first {
		return r.X
	}
	return r.X + r.W*min(max(float64(tick-r.first)/float64(r.last-r.first), 0), 1)
}

func (r rail) tick(x float64) rules.Tick {
	return r.first + rules.Tick(math.Round(min(max((x-r.X)/r.W, 0), 1)*float64(r.last-r.first)))
}

// pins returns the marks that have room for an icon. Defeats come first, then superweapons, then
// the dearest battles.
func (r rail) pins(marks []session.Mark) (pins []session.Mark) {
	byRank := slices.SortedStableFunc(slices.Values(marks), func(a, b session.Mark) int {
		if a.Kind != b.Kind {
			return int(b.Kind) - int(a.Kind)
		}
		return int(b.Weight - a.Weight)
	})
	for _, mark := range byRank {
		if _, crowded := r.pinAt(pins, r.x(mark.Tick), markSide+1); !crowded {
			pins = append(pins, mark)
		}
	}
	return pins
}

func (r rail) pinAt(pins []session.Mark, x, reach float64) (nearest session.Mark, ok bool) {
	for _, pin := range pins {
		if d := math.Abs(r.x(pin.Tick) - x); d < reach {
			nearest, ok, reach = pin, true, d
		}
	}
	return nearest, ok
}

// track is the timeline between its two clocks: a rail to scrub along, under the marks.
func (v *Viewer) track(r ui.Rect) {
	u, line := v.u, v.line
	clock := ui.Style{Size: 12, Bold: true, Tabular: true, Align: ui.Center}
	width := u.Measure(screen.Clock(max(v.trackEnd(), 10*60*rules.TicksPerSecond)), clock) + 10
	under := func(r ui.Rect) ui.Rect { return r.CutBottom(30) }
	u.Text(under(r.CutLeft(width)), screen.Clock(line.At), clock)
	clock.Color, clock.Bold = ui.Dim, false
	if !v.hidesEnd() {
		u.Text(under(r.CutRight(width)), screen.Clock(line.Last), clock)
	} else if v.Tool(r.CutRight(hud.TransportRow), hud.Tool{Action: keys.Reveal, Name: "reveal", Icon: ui.IconEye, Label: "?:??"}) {
		v.doPlayback(keys.Reveal)
	}

	response := u.Drag("watch.timeline", r)
	u.Describe(screen.Clock(line.At), false, false)
	rail := rail{ui.Rect{X: r.X + 8, Y: r.Bottom() - 18, W: r.W - 16, H: 6}, line.First, v.trackEnd()}
	pins := rail.pins(v.shownMarks())
	pin, onPin := rail.pinAt(pins, u.In.Pos.X, markSide*0.75)
	onPin = onPin && u.In.Pos.Y < rail.Y-3 && (!v.scrub.held || !v.scrub.loose)
	v.work(response, rail, pin, onPin)

	v.paintRail(rail, pins, response.Glow)
	if response.Hover || response.Held {
		tick, text := rail.tick(u.In.Pos.X), ""
		if onPin {
			tick, text = pin.Tick, "  "+v.markText(pin)
		}
		u.Fill(ui.Rect{X: rail.x(tick) - 0.5, Y: rail.Y - 3, W: 1, H: rail.H + 6}, ui.White.Alpha(0.7))
		u.Tooltip(ui.Rect{X: rail.x(tick), Y: r.Y - gap, H: r.H}, screen.Clock(tick)+text)
	}
}

// work follows a press: on a mark it goes there, and anywhere else, or once it moves, it scrubs.
func (v *Viewer) work(response ui.Response, rail rail, pin session.Mark, onPin bool) {
	s, x := &v.scrub, v.u.In.Pos.X
	if response.Pressed {
		*s = scrub{from: x, loose: !onPin, sought: -1}
		if onPin {
			v.visit(pin)
		}
	}
	released := s.held && v.u.In.Released(input.Left)
	if s.held = response.Held; !s.held && !released {
		return
	}
	s.loose = s.loose || math.Abs(x-s.from) > input.Slop
	if tick := rail.tick(x); s.loose && tick != s.sought {
		s.sought = tick
		v.seek(tick)
	}
}

func (v *Viewer) paintRail(r rail, pins []session.Mark, glow float64) {
	u, head := v.u, ui.Point{X: r.x(v.line.At), Y: r.Center().Y}
	u.Fill(r.Rect, ui.Edge)
	u.Fill(ui.Rect{X: r.X, Y: r.Y, W: head.X - r.X, H: r.H}, ui.Accent.Alpha(0.85))
	for _, mark := range v.shownMarks() {
		if from := r.x(mark.Tick); mark.Kind == wire.MarkBattle {
			u.Fill(ui.Rect{X: from, Y: r.Bottom() + 2, W: max(2, r.x(mark.Until)-from), H: 3}, ui.Bad)
		}
	}
	for _, pin := range pins {
		icon, color := ui.IconFlag, v.Seats.Color(pin.Seat)
		switch pin.Kind {
		case wire.MarkBattle:
			icon, color = hud.VerbLook(sim.AttackMove)
		case wire.MarkSuperweapon:
			icon, _ = hud.VerbLook(sim.Superweapon)
		}
		x := r.x(pin.Tick)
		u.Icon(icon, ui.Rect{X: x - markSide/2, Y: r.Y - markSide - 7, W: markSide, H: markSide}, color)
		u.Fill(ui.Rect{X: x - 0.5, Y: r.Y - 5, W: 1, H: 5}, color)
	}
	u.Disc(head, 8+glow, ui.Night)
	u.Disc(head, 6+glow, ui.Accent.Mix(ui.White, 0.3+0.5*glow))
	if turn := 1.5 * u.In.Now.Seconds(); v.line.Seeking {
		u.Arc(head, 10, turn, turn+0.6, 2, ui.White)
	}
}
