package tutorial

import (
	"math"
	"slices"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/probe"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/story"
	"ironstep/game/internal/sound"
	"ironstep/sim"
	"ironstep/sim/mission"
)

// Coach shows the present lesson, and points at what to do next.
type Coach struct {
	hud.Words
	rig     *rig.Rig
	mission *mission.Mission
	send    func(sim.Order) bool
	lesson  lesson
	hint    hint
	marker  *ui.Point // where the hint's place is on screen, if it is in view
}

// NewCoach returns the coach of the tutorial m, which sends its signals as orders.
func NewCoach(env *screen.Env, m *mission.Mission, r *rig.Rig, send func(sim.Order) bool) *Coach {
	return &Coach{Words: hud.Words{Env: env}, mission: m, rig: r, send: send}
}

// MarkDone stores that the player needs the tutorial no more.
func MarkDone(env *screen.Env) {
	env.Settings.TutorialDone = true
	env.Save()
}

// Update places the coach's card at the top of the layout's notices, for one pass. It reports whether the
// player has ended the tutorial.
func (c *Coach) Update(s Scene, layout *hud.Layout) (ended bool) {
	if first := c.lesson.id == ""; c.lesson.follow(s) && !first {
		c.Sound.Play(sound.Ready)
	}
	lessons := c.mission.Objectives
	current := slices.IndexFunc(lessons, func(o mission.Objective) bool { return o.ID == c.lesson.id })
	if current < 0 {
		return false
	}
	var done bool
	s.outpost = c.mission.Seats[enemy].Start.Centre()
	c.hint, done = c.lesson.judge(s)
	skipped := c.card(&layout.Notices, current)
	if skipped && current == len(lessons)-1 {
		MarkDone(c.Env)
		return true
	}
	if (done || skipped) && !c.lesson.signalled {
		c.lesson.signalled = c.send(sim.Order{Verb: sim.Signal, Count: c.mission.Signal(c.lesson.id)})
	}
	c.marker = nil
	if r, ok := c.UI.Find(c.hint.widget); ok && c.hint.widget != "" {
		pulse := hud.Pulse(c.UI.In.Now)
		c.UI.Outline(r.Inset(-1), ui.Corner, 2, ui.White)
		c.UI.Outline(r.Inset(-3-3*pulse), ui.Corner+2, 3, ui.Accent.Alpha(1-0.5*pulse))
	}
	if c.hint.marked {
		c.mark(layout.Clear())
	}
	return false
}

func (c *Coach) card(column *ui.Rect, current int) (skipped bool) {
	const pad, headHeight = 10, 30
	u, lessonCount := c.UI, len(c.mission.Objectives)
	why, how := ui.Style{Size: 13, Color: ui.Dim}, ui.Style{Size: 14, Color: ui.Ink, Bold: true}
	if hud.Phone(u) {
		why.Size, how.Size = 12, 13
	}
	key, what := "tutorial.mouse."+c.hint.name, ""
	if u.In.Touch {
		key = "tutorial.touch." + c.hint.name
	}
	if c.hint.kind != nil {
		what = c.Kind(c.hint.kind)
	}
	whyText := c.T("tutorial.why." + c.lesson.id)
	if u.Safe.H < 480 && (u.Safe.W < 800 || c.hint.marked || c.hint.name == "place") {
		whyText = "" // it would cover what the player must see
	}
	howText := c.T(key, what, armySize, c.Keys.Label(keys.AttackMove))
	width := column.W - 2*pad
	r := column.CutTop(headHeight + u.ParagraphHeight(width, whyText, why) + u.ParagraphHeight(width, howText, how) + 2*pad + 4)
	column.CutTop(ui.Gap / 2)

	hud.Backing(u, r)
	u.Outline(r, ui.Corner, 1, ui.Accent.Alpha(0.6))
	for i := range lessonCount {
		color := ui.Edge
		if i <= current {
			color = ui.Accent
		}
		u.Fill(ui.Rect{X: r.X + pad, Y: r.Y + 4, W: width, H: 3}.Column(i, lessonCount, 3), color)
	}
	r = r.Pad(pad, 0)
	r.CutTop(pad - 2)
	head := r.CutTop(headHeight)
	skip := ui.Button{Label: c.T("tutorial.skip"), Look: ui.Ghost, Size: 12}
	if current == lessonCount-1 {
		skip.Label = c.T("tutorial.end")
	}
	head.W += pad / 2
	skipped = u.Button("tutorial.skip", head.CutRight(u.ButtonWidth(skip)-14), skip)
	u.Text(head, story.Say(c.Env, c.mission.Objectives[current].Text), ui.Style{Size: 14, Bold: true, Caps: true, Color: ui.Accent})
	r.CutTop(u.Paragraph(r, whyText, why) + 4)
	u.Paragraph(r, howText, how)
	return skipped
}

// mark rings the hint's place. If that is out of view, a button at the field's edge leads there.
func (c *Coach) mark(field ui.Rect) {
	u, at := c.UI, c.rig.OnScreen(c.hint.place)
	pulse := hud.Pulse(u.In.Now)
	if hud.World(u).Inset(28).Contains(at) && !u.Covers(at) {
		c.marker = &at
		u.Circle(at, 26+4*pulse, 8, ui.Black.Alpha(0.55))
		u.Circle(at, 26+4*pulse, 3, ui.White)
		along := ui.Point{Y: 1}
		if above := at.Sub(along.Mul(72)); u.Covers(above) || !hud.World(u).Contains(above) {
			along.Y = -1
		}
		c.arrow(at.Sub(along.Mul(52+6*pulse)), along, 15)
		return
	}
	inner := field.Centered(max(field.W-56, 1), max(field.H-56, 1))
	middle := inner.Center()
	away := at.Sub(middle)
	edge := middle.Add(away.Mul(min(1, inner.W/2/math.Abs(away.X), inner.H/2/math.Abs(away.Y))))
	if u.Hit("tutorial.look", ui.Rect{X: edge.X - 24, Y: edge.Y - 24, W: 48, H: 48}).Clicked {
		c.rig.Bring(c.hint.place, middle)
	}
	c.arrow(edge, away.Mul(1/max(away.Len(), 1)), 21+2*pulse)
}

// arrow draws a disc with an arrow on it, which points along a vector of length 1.
func (c *Coach) arrow(at, along ui.Point, radius float64) {
	along = along.Mul(radius)
	across := ui.Point{X: -along.Y, Y: along.X}.Mul(0.5)
	c.UI.Disc(at, radius+2, ui.Night)
	c.UI.Disc(at, radius, ui.Accent)
	c.UI.Line(at.Sub(along.Mul(0.6)), at, radius/3.5, ui.Night)
	c.UI.Polygon([]ui.Point{at.Add(along.Mul(0.65)), at.Add(across), at.Sub(across)}, ui.Night)
}

// Inspect tells scripts what the coach shows.
func (c *Coach) Inspect(r *probe.Report) {
	r.Facts["lesson"], r.Facts["hint"], r.Facts["pointed"] = c.lesson.id, c.hint.name, c.hint.widget
	if c.marker != nil {
		r.Things = append(r.Things, probe.Thing{Kind: "marker", Player: int(sim.Neutral), X: c.marker.X, Y: c.marker.Y})
	}
}
