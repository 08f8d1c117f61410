package guide

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/story"
	"ironstep/sim"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

const (
	leastWidth, trackerWidth = 200, 320
	// newsTicks is how long an objective that has just changed is lit up, and a closed one stays in the list.
	newsTicks = 8 * rules.TicksPerSecond
	// hurryTicks is the time left at which a clock turns red.
	hurryTicks = 30 * rules.TicksPerSecond
	// phoneGoals is how many objectives a phone lists. Held sideways it lists one fewer.
	phoneGoals        = 2
	signWidth, rowPad = 28, 6

	// IconJournal stands for the objectives and all that has been said.
	IconJournal ui.Icon = "d 5 6 1.7; l 10 6 20 6; d 5 12 1.7; l 10 12 20 12; d 5 18 1.7; l 10 18 20 18"
	iconClock   ui.Icon = "c 12 12 9; l 12 7 12 12 15.5 14.5"
)

// tracker lists the objectives, timers and counts at the top of the notices.
type tracker struct {
	*scene
	visits int     // of markers, so that each click goes to the next
	right  float64 // its edge, as last placed
}

// row is a line of the tracker: a goal's, or else one with an icon.
type row struct {
	goal        story.Goal
	icon        ui.Icon
	text, value string
	color       ui.Color // of the value
	bar         ui.Color // of the part that is filled
	filled      float64  // from 0 to 1
}

func countdown(left rules.Tick) (string, ui.Color) {
	color := ui.Ink
	if left < hurryTicks {
		color = ui.Bad.Mix(ui.White, 0.2)
	}
	return screen.Clock(left + rules.TicksPerSecond - 1), color
}

func share(have, want int32) string {
	if want == 0 {
		return strconv.Itoa(int(have))
	}
	return strconv.Itoa(int(have)) + "/" + strconv.Itoa(int(want))
}

func (t *tracker) fresh(g story.Goal) bool { return t.view.Tick-g.Since < newsTicks }

func (t *tracker) goalRows() (rows []row) {
	for _, g := range story.Goals(t.view) {
		if g.State != mission.Open && !t.fresh(g) {
			continue
		}
		r := row{goal: g, text: g.Words(t.Env), color: ui.Ink}
		if !t.fresh(g) { // by now its colour says whether it is optional
			r.text = story.Say(t.Env, g.Text)
		}
		if g.State == mission.Open && g.Timed {
			r.value, r.color = countdown(g.Left)
		}
		if g.State == mission.Open && g.Want > 1 {
			r.value = strings.TrimSpace(share(g.Have, g.Want) + "  " + r.value)
		}
		rows = append(rows, r)
	}
	if hud.Phone(t.u) { // which has room for the most urgent; the journal has the rest
		urgency := func(r row) int {
			news := t.fresh(r.goal) && r.goal.Since > rules.TicksPerSecond
			return slices.Index([]bool{news && r.goal.State == mission.Open, news, r.goal.Timed, len(r.goal.Markers) > 0, true}, true)
		}
		slices.SortStableFunc(rows, func(a, b row) int { return urgency(a) - urgency(b) })
		most := phoneGoals
		if !t.u.Portrait() {
			most--
		}
		rows = rows[:min(len(rows), most)]
	}
	return rows
}

// figureRows returns those of the timers, the counters and the score.
func (t *tracker) figureRows() (rows []row) {
	state := &t.view.Mission
	for _, timer := range state.Timers {
		r := row{icon: iconClock, text: story.Say(t.Env, timer.Text)}
		r.value, r.color = countdown(timer.Left)
		rows = append(rows, r)
	}
	for _, c := range state.Counters {
		r := row{icon: ui.IconFlag, text: story.Say(t.Env, c.Text), value: share(c.Value, c.Of), color: ui.Ink}
		if c.Of > 0 {
			r.bar, r.filled = ui.Accent, min(max(float64(c.Value)/float64(c.Of), 0), 1)
		}
		if c.Team != 0 {
			r.text, r.bar = t.team(sim.Team(c.Team))
		}
		rows = append(rows, r)
	}
	if state.Scored {
		r := row{icon: ui.IconCrown, value: share(state.Score, 0), color: ui.Accent}
		if !hud.Phone(t.u) {
			r.text = t.T("mission.score")
		}
		rows = append(rows, r)
	}
	return rows
}

// place cuts the tracker from the top of a column, and reports whether the player has asked for the journal.
func (t *tracker) place(column *ui.Rect) (journal bool) {
	u, side := t.u, 30.0
	if u.In.Touch {
		side = 40
	}
	if column.H < side {
		return false
	}
	list := *column
	list.W = min(list.W, trackerWidth+side)
	button := list.CutLeft(side)
	list.CutLeft(ui.Gap / 2)
	journal = u.Button("mission.journal", button.CutTop(side), ui.Button{Icon: IconJournal, Tip: t.T("mission.journal_key", t.Keys.Label(keys.Journal))})
	rows, figures := t.goalRows(), t.figureRows()
	if !hud.Phone(u) {
		rows, figures = append(rows, figures...), nil
		widest := 0.0
		for _, r := range rows {
			widest = max(widest, t.width(r))
		}
		list.W = min(list.W, max(widest, leastWidth))
	}
	t.right = list.Right()
	for _, r := range rows {
		if !t.placeRow(&list, r) {
			break
		}
	}
	t.placeAbreast(&list, figures)
	column.CutTop(max(side, list.Y-column.Y) + ui.Gap/2)
	return journal
}

func (t *tracker) styles(r row) (text, value ui.Style) {
	text = ui.Style{Size: 13}
	if hud.Phone(t.u) {
		text.Size = 12
	}
	return text, ui.Style{Size: text.Size, Bold: true, Tabular: true, Align: ui.Right, Color: r.color}
}

// width returns what a row needs to stand on one line. Its figures are tabular, so a clock does not change it.
func (t *tracker) width(r row) float64 {
	text, value := t.styles(r)
	return signWidth + t.u.Measure(r.text, text) + t.u.Measure(r.value, value) + 2*rowPad + 1
}

// placeAbreast puts as many rows side by side as fit, so that a phone keeps its battlefield.
func (t *tracker) placeAbreast(list *ui.Rect, rows []row) {
	line := *list
	for _, r := range rows {
		width := min(t.width(r), list.W)
		if width > line.W {
			line = *list
		}
		cell := line.CutLeft(width)
		line.CutLeft(2)
		t.placeRow(&cell, r)
		list.CutTop(max(cell.Y-list.Y, 0))
	}
}

// placeRow cuts a row from the top of list, and reports whether there was room. A click on a goal shows where it is.
func (t *tracker) placeRow(list *ui.Rect, r row) bool {
	const pad, lead = rowPad, 4 // beside the text, and above and below it
	u := t.u
	style, value := t.styles(r)
	valueWidth := u.Measure(r.value, value) + pad
	height := u.ParagraphHeight(list.W-signWidth-valueWidth-pad, cmp.Or(r.text, "0"), style) + 2*lead
	if height > list.H {
		return false
	}
	at, ground := list.CutTop(height), ui.Surface
	list.CutTop(2)
	if g := r.goal; g.Objective != nil {
		ground = ground.Mix(g.Color(), 0.4*max(0, 1-float64(t.view.Tick-g.Since)/float64(newsTicks)))
		if len(g.Markers) > 0 {
			response := u.Hit("objective."+g.ID, at)
			u.Describe(r.text, false, false)
			if ground = ground.Mix(ui.White, 0.12*response.Glow); response.Clicked {
				t.rig.Jump(g.Markers[t.visits%len(g.Markers)].At)
				t.visits++
			}
		}
	}
	u.Fill(at, ground.Alpha(0.88))
	if r.bar != 0 {
		u.Fill(ui.Rect{X: at.X, Y: at.Y, W: 3 + (at.W-3)*r.filled, H: at.H}, r.bar.Alpha(0.5))
	}
	if sign := at.CutLeft(signWidth); r.goal.Objective != nil {
		r.goal.Badge(u, sign.Center(), 9)
	} else {
		u.Icon(r.icon, sign.Centered(15, 15), ui.Dim)
	}
	at.CutRight(pad)
	u.Text(at.CutRight(valueWidth), r.value, value)
	u.Paragraph(at.Pad(0, lead), r.text, style)
	return true
}
