package battle

import (
	"slices"
	"strconv"
	"time"

	"ironstep/fog"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/watch"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/sound"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// resultDelay lets the player see the last blow land.
const resultDelay = 1500 * time.Millisecond

// stage is how far the match has come for the player.
type stage uint8

const (
	playing    stage = iota
	knockedOut       // while others play on
	ended
)

// result is the state of the result screen.
type result struct {
	stage   stage
	reached stage         // the furthest, from which the player may have rewound
	from    time.Duration // when it appears
	hidden  bool          // the player has put it aside
}

func (s *Screen) won() bool {
	return s.status.Seat != wire.NoSeat && s.view.Outcome.Winner == s.view.Players[s.status.Seat].Team
}

// followStage brings the result up when the player is knocked out, and again when the match ends.
func (s *Screen) followStage() {
	r, seated := &s.result, s.status.Seat != wire.NoSeat
	now := playing
	if s.over() {
		now = ended
	} else if seated && s.view.Players[s.status.Seat].Defeated {
		now = knockedOut
	}
	if now == r.stage {
		return
	}
	before := r.reached
	r.stage, r.from, r.hidden = now, s.now()+resultDelay, false
	if now <= before {
		if now == knockedOut {
			r.hidden = true
		}
		return
	}
	r.reached = now
	s.menu = menu{}
	s.hud.PutDown()
	if s.won() {
		s.Sound.Play(sound.Victory)
	} else if seated && before == playing {
		s.Sound.Play(sound.Defeat)
	}
	if now != ended {
		return
	}
	s.match.SetViewpoint(fog.Everything)
	if s.coach != nil && s.won() {
		s.endTutorial()
	}
	if s.options.Won != nil && s.won() {
		s.options.Won()
	}
}

// verdict returns the result in a word or two, and its colour.
func (s *Screen) verdict() (string, ui.Color) {
	outcome := s.view.Outcome
	switch {
	case s.won():
		return s.T("result.victory"), ui.Accent
	case outcome.Over && outcome.Winner == 0:
		return s.T("result.draw"), ui.Info
	case s.over() && !outcome.Over:
		return s.T("result.ended"), ui.Info
	case s.status.Seat != wire.NoSeat:
		return s.T("result.defeat"), ui.Bad
	}
	var winners []sim.Seat
	for i := range s.view.Players {
		if s.view.Players[i].Team == outcome.Winner {
			winners = append(winners, sim.Seat(i))
		}
	}
	if len(winners) == 1 {
		return s.T("result.winner", s.name(winners[0])), s.inkOf(winners[0])
	}
	return s.T("result.winner", s.T("hud.team", outcome.Winner)), ui.Accent
}

func (s *Screen) resultChoices() []choice {
	look := choice{"look", ui.Button{Label: s.T("result.look")}, func() { s.result.hidden = true }}
	if !s.over() {
		look.button.Label = s.T("result.watch")
	}
	choices := []choice{{"leave", ui.Button{Label: s.T("battle.leave")}, s.options.Leave}, look}
	if s.options.Rematch != nil && (s.over() || s.match.Room() == nil) {
		choices = append(choices, choice{"rematch", ui.Button{Label: s.T("result.rematch")}, s.options.Rematch})
	}
	if next := s.options.Next; next.Go != nil && s.won() {
		choices = append(choices, choice{"next", ui.Button{Label: next.Label}, next.Go})
	}
	if len(choices) == 2 { // with nothing to go on to, leaving is the way forward
		slices.Reverse(choices)
	}
	if s.booth.Rewinds() && s.coach == nil {
		choices = slices.Insert(choices, 1, choice{"replay", ui.Button{Label: s.T("result.replay"), Icon: watch.IconReplay}, s.booth.Replay})
	}
	choices[len(choices)-1].button.Look = ui.Primary
	return choices
}

func (s *Screen) updateResult(field ui.Rect) {
	s.followStage()
	u, r := s.u, &s.result
	switch {
	case r.stage == playing || s.now() < r.from || s.menu.page != noPage || s.booth.Busy():
	case r.hidden && r.stage == knockedOut && s.booth.Rewinds(): // the timeline and the graphs say it all
	case r.hidden:
		foot := field.CutBottom(u.RowHeight())
		r.hidden = !u.Button("result.show", foot.Centered(160, foot.H), ui.Button{Label: s.T("battle.results"), Look: ui.Primary})
	default:
		dismissed := u.Modal(func() { u.Fade(4*(s.now()-r.from).Seconds(), s.resultPanel) })
		r.hidden = r.hidden || dismissed
	}
}

func (s *Screen) resultPanel() {
	const pad, rowHeight = 16, 30
	u, choices := s.u, s.resultChoices()
	headHeight, columns := 104.0, len(choices)
	if u.Safe.H < 480 {
		headHeight = 76
	}
	if u.Safe.W < 560 {
		columns = 2
	}
	buttonRows := (len(choices) + columns - 1) / columns
	buttonsHeight := float64(buttonRows)*(u.RowHeight()+ui.Gap) - ui.Gap
	tableHeight := float64(len(s.players)+1) * rowHeight
	bodyHeight, graphs := tableHeight, s.booth.Rewinds() && s.coach == nil
	if graphs {
		bodyHeight = watch.TabsHeight + max(tableHeight, 230)
	}
	u.Fill(u.Screen, ui.Night.Alpha(0.6))
	r := u.Safe.Inset(ui.Gap).Centered(720, headHeight+bodyHeight+buttonsHeight+2*pad)
	u.Glow(r.Inset(-4), 24, ui.Black.Alpha(0.5))
	u.Panel(r)

	verdict, color := s.verdict()
	head := r.CutTop(headHeight)
	u.Plate(head, 12, color.Alpha(0.22), color.Alpha(0))
	u.Fill(ui.Rect{X: head.Center().X - 60, Y: head.Y, W: 120, H: 3}, color)
	head = head.Pad(pad, headHeight/10)
	style := ui.Style{Size: headHeight * 0.36, Bold: true, Caps: true, Color: color, Align: ui.Center}
	style.Size *= min(1, head.W/u.Measure(verdict, style)) // a winner's name may be long
	u.Text(head.CutTop(head.H*0.68), verdict, style)
	under := s.Lang.MapName(s.view.Map.Name) + " · " + hud.Clock(s.view.Tick)
	if s.coach != nil && s.won() {
		under = s.T("result.tutorial")
	}
	u.Text(head, under, ui.Style{Size: 13, Color: ui.Dim, Align: ui.Center})

	r.CutBottom(pad)
	r = r.Pad(pad, 0)
	buttons := r.CutBottom(buttonsHeight)
	r.CutBottom(pad)
	summary := func(r ui.Rect) { u.Scroll("result.table", r, tableHeight, func(r ui.Rect) { s.table(r, rowHeight) }) }
	if graphs {
		s.booth.Graphs(r, func(r ui.Rect) {
			summary(r.CutTop(min(r.H, tableHeight+ui.Gap)))
			s.booth.Armies(r)
		})
	} else {
		summary(r)
	}
	for i, c := range choices {
		at := buttons.Row(i/columns, buttonRows, ui.Gap)
		if alone := i == len(choices)-1 && i%columns == 0; !alone {
			at = at.Column(i%columns, columns, ui.Gap)
		}
		if u.Button("result."+c.id, at, c.button) {
			c.do()
		}
	}
}

// table lists what each player has done, as far as the view knows.
func (s *Screen) table(r ui.Rect, rowHeight float64) {
	u := s.u
	columns := 4
	if r.W > 520 {
		columns = 6
	}
	row := func(r ui.Rect, name string, cells [6]string, style ui.Style) {
		r = r.Pad(ui.Gap, 0)
		u.Text(r.CutLeft(r.W*0.32), name, style)
		style.Align, style.Tabular, style.Bold = ui.Right, true, false
		for i, text := range cells[:columns] {
			u.Text(r.Column(i, columns, 2), text, style)
		}
	}
	headings := [...]string{s.T("result.earned"), s.T("result.built"), s.T("result.kills"), s.T("result.losses"), s.T("result.destroyed"), s.T("column.actions")}
	row(r.CutTop(rowHeight), s.T("result.player"), headings, ui.Style{Size: 12, Color: ui.Dim})
	for i := range s.view.Players {
		p, at := &s.view.Players[i], r.CutTop(rowHeight).Pad(0, 1)
		u.Fill(at, ui.Well)
		u.Fill(ui.Rect{X: at.X, Y: at.Y, W: 3, H: at.H}, s.inkOf(sim.Seat(i)))
		cells, style := [...]string{"–", "–", "–", "–", "–", "–"}, ui.Style{Size: 13, Bold: true}
		if stats := p.Stats; p.Friendly || s.view.Outcome.Over {
			actions := int64(stats.Orders) * 60 * rules.TicksPerSecond / int64(max(s.view.Tick, 1))
			cells = [...]string{
				hud.Amount(stats.Earned), strconv.Itoa(int(stats.Built)), strconv.Itoa(int(stats.Kills)), strconv.Itoa(int(stats.Losses)),
				hud.Amount(stats.Destroyed), strconv.FormatInt(actions, 10),
			}
		}
		if s.view.Outcome.Winner != p.Team && p.Defeated {
			style.Color = ui.Dim
		}
		row(at, s.name(sim.Seat(i)), cells, style)
	}
}
