package page

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/story"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
)

// Mission returns a built-in mission as it is at the normal difficulty, or nil. The first call parses it.
func (s *Shell) Mission(id string) *mission.Mission {
	m, known := s.missions[id]
	if !known {
		if doc, err := catalog.Mission(id); err == nil {
			m, _ = catalog.Compile(doc, mission.Terms{Difficulty: mission.Normal}) // a test compiles them all
		}
		if s.missions == nil {
			s.missions = map[string]*mission.Mission{}
		}
		s.missions[id] = m
	}
	return m
}

// Briefing shows a mission before it starts, alike for one player and in a lobby: its lines one by one over
// the ground that they speak of, and its objectives on a map.
type Briefing struct {
	*Shell
	Mission *mission.Mission

	opening *fog.View
	flyover flyover
	line    int
	lineAge float64
}

// Brief makes the briefing that of a mission. Its place among the lines is kept, as for another difficulty.
func (b *Briefing) Brief(m *mission.Mission) error {
	opening, err := session.Opening(m)
	if err == nil {
		b.Mission, b.opening, b.line = m, opening, max(min(b.line, len(m.Briefing)-1), 0)
	}
	return err
}

// Scene fills r with the ground, and the present line at its foot. A click, or an arrow key, turns to another.
func (b *Briefing) Scene(r ui.Rect) {
	env, u, lines := b.Env, b.Env.UI, b.Mission.Briefing
	size, pad, height := story.Large(u), b.Gap(), 0.0
	controls := u.RowHeight()
	for _, line := range lines { // the tallest, so that nothing jumps
		height = max(height, story.Spoken(env, line, 0).Height(u, r.W-3*pad-controls, size)+2*pad)
	}
	card := r.CutBottom(height)
	b.flyover.place(b.Shell, r, b.Mission, b.opening, b.subject())
	if len(lines) == 0 {
		return
	}
	u.Fill(card, ui.Surface)
	u.Outline(card, 0, 1, ui.Edge)
	for i := range lines {
		color := ui.Edge
		if i <= b.line {
			color = ui.Accent
		}
		u.Fill(ui.Rect{X: card.X, Y: card.Y, W: card.W, H: 3}.Column(i, len(lines), 3), color)
	}
	next := u.Hit("briefing.line", card).Clicked
	card = card.Inset(pad)
	button := ui.Button{Icon: ui.IconNext, Tip: env.T("campaign.go_on"), Selected: true}
	if b.line == len(lines)-1 {
		button = ui.Button{Icon: iconAgain, Tip: env.T("briefing.again")}
	}
	next = u.Button("briefing.next", card.CutRight(controls).Centered(controls, controls), button) || next
	card.CutRight(pad)
	b.lineAge += u.In.Dt
	u.Fade(0.3+4*b.lineAge, func() { story.Spoken(env, lines[b.line], 0).Draw(env, card, size) })
	if free := !u.Busy() && u.Ringed() == ""; next || free && (u.In.TakeKey(ebiten.KeyArrowRight) || u.In.TakeKey(ebiten.KeySpace)) {
		b.line, b.lineAge = (b.line+1)%len(lines), 0
	} else if free && u.In.TakeKey(ebiten.KeyArrowLeft) {
		b.line, b.lineAge = max(b.line-1, 0), 0
	}
}

const iconAgain ui.Icon = "a 12 13 7.5 -20 270; f 11 1 11 10 4.5 5.5"

// subject returns the place that the latest line has pointed at, or else where the player starts.
func (b *Briefing) subject() fixed.Vec {
	for i := min(b.line, len(b.Mission.Briefing)-1); i >= 0; i-- {
		if at := b.Mission.Briefing[i].At; at != nil {
			return at.Cells.Centre()
		}
	}
	return b.Mission.Seats[0].Start.Centre()
}

// Orders fills r with the objectives, the map that marks them, and the medals.
func (b *Briefing) Orders(r ui.Rect) {
	const leastMap, listsHeight = 150, 270
	env, u := b.Env, b.Env.UI
	u.Form("briefing.orders", r, func(f *ui.Form) {
		f.Heading(env.T("mission.objectives"))
		story.ListGoals(env, f, b.opening)
		size := b.Mission.Map.Size
		b.overview(f.Space(min(max(r.H-listsHeight, leastMap), math.Round(f.Width()*float64(size.Y)/float64(size.X)))))
		if best := env.Progress.Best[campaign.ScoreKey(b.Mission.ID, b.Mission.Difficulty)]; best > 0 {
			f.Paragraph(env.T("challenges.best", best), ui.Style{Size: 15, Bold: true, Color: ui.Accent})
		}
		if len(b.Mission.Medals) > 0 {
			story.Medals(env, f, b.Mission, env.Progress.Missions[b.Mission.ID])
		}
	})
}

func (b *Briefing) overview(r ui.Rect) {
	u, m := b.Env.UI, b.Mission
	r = b.Pictures.Map(u, r, m.Map)
	onMap := func(v fixed.Vec) ui.Point { return OnMap(r, m.Map, v) }
	for i := range b.opening.Entities {
		if e := &b.opening.Entities[i]; e.Owner >= 0 {
			u.Disc(onMap(e.Pos), 3, ui.Night)
			u.Disc(onMap(e.Pos), 2.2, TeamColor(m.Seats[e.Owner].Colour))
		}
	}
	u.Clip(r, func() {
		var corners [4]ui.Point
		for i, v := range b.flyover.camera.Footprint() {
			corners[i] = ui.Point{X: r.X, Y: r.Y}.Add(ui.Point(v).Mul(r.W / float64(m.Map.Size.X)))
		}
		u.Polyline(corners[:], true, 1.5, ui.White.Alpha(0.85))
	})
	for _, goal := range story.Goals(b.opening) {
		for _, marker := range goal.Markers {
			goal.Badge(u, onMap(marker.At), 9)
		}
	}
}

// ChooseDifficulty places a list of the difficulties, each with the metal of its medals.
func ChooseDifficulty(env *screen.Env, id string, r ui.Rect, current mission.Difficulty, locked bool) (chosen mission.Difficulty, changed bool) {
	all := []mission.Difficulty{mission.Easy, mission.Normal, mission.Hard}
	var options []ui.Option
	for _, d := range all {
		options = append(options, ui.Option{
			ID: d.String(), Label: env.T("difficulty." + d.String()), Tip: env.T("difficulty." + d.String() + "_note"), Swatch: story.MetalColor(campaign.MetalOf(d)),
		})
	}
	i := max(slices.Index(all, current), 0)
	changed = env.UI.Choice(id, r, options, &i, locked)
	return all[i], changed
}
