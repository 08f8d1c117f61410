package battle

import (
	"cmp"
	"slices"
	"time"

	"ironstep/fog"
	"ironstep/game/internal/battle/guide"
	"ironstep/game/internal/battle/watch"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/sound"
	"ironstep/net/wire"
	"ironstep/sim"
)

// resultDelay lets the player see the last blow land.
const resultDelay = 1500 * time.Millisecond

// phase is how far the match has come for the player.
type phase uint8

const (
	inPlay     phase = iota
	knockedOut       // while others play on
	ended
)

// result is the panel that tells how the match went.
type result struct {
	*state
	options *Options
	viewer  *watch.Viewer
	scores  *scores
	ratings ratingCards
	guide   *guide.Guide // nil outside a mission

	phase     phase
	reached   phase         // the furthest, from which the player may have rewound
	from      time.Duration // when it appears
	firstFrom time.Duration // when it first appeared in the furthest phase
	hidden    bool          // the player has put it aside
	word      Word
}

// follow brings the result up when the player is knocked out, and again when the match ends. It
// reports whether either has just happened for the first time.
func (r *result) follow() (news bool) {
	phase := inPlay
	if r.over() {
		phase = ended
	} else if r.seated() && r.view.Players[r.status.Seat].Defeated {
		phase = knockedOut
	}
	if phase == r.phase {
		return false
	}
	news = phase > r.reached
	r.phase, r.from, r.hidden = phase, r.now+resultDelay, phase == knockedOut && !news
	if news {
		r.announce()
		r.reached, r.firstFrom = phase, r.from
	}
	return news
}

// announce does what happens only once in each phase.
func (r *result) announce() {
	if r.won() {
		r.Sound.Play(sound.Victory)
	} else if r.seated() && r.reached == inPlay {
		r.Sound.Play(sound.Defeat)
	}
	if r.phase != ended {
		return
	}
	r.match.SetViewpoint(fog.Everything)
	if r.options.Ended != nil && r.seated() && r.view.Outcome.Winner != 0 {
		r.word = r.options.Ended(r.won())
	}
}

// unseen reports whether the result is coming or on show, and has not been put aside.
func (r *result) unseen() bool { return r.phase != inPlay && !r.hidden }

// awaited reports whether the player has only just won or lost, and has yet to be told.
func (r *result) awaited() bool { return r.seated() && r.now < r.firstFrom }

// update places the result or, if it has been put aside, the button that brings it back.
func (r *result) update(field ui.Rect) {
	u := r.u
	switch {
	case r.phase == inPlay || r.now < r.from:
	case r.hidden && r.phase == knockedOut && r.rewinds: // the timeline and the graphs say it all
	case r.hidden:
		foot := field.CutBottom(u.RowHeight())
		r.hidden = !u.Button("result.show", foot.Centered(160, foot.H), ui.Button{Label: r.T("battle.results"), Look: ui.Primary})
	default:
		dismissed := u.Modal(func() { u.Fade(4*(r.now-r.from).Seconds(), r.panel) })
		r.hidden = r.hidden || dismissed
	}
}

// verdict returns the result in a word or two, and its colour.
func (r *result) verdict() (string, ui.Color) {
	outcome := r.view.Outcome
	switch {
	case r.debriefs() && !r.seated():
		return r.guide.Verdict()
	case r.won():
		return r.T("result.victory"), ui.Accent
	case outcome.Over && outcome.Winner == 0:
		return r.T("result.draw"), ui.Info
	case r.over() && !outcome.Over:
		return r.T("result.ended"), ui.Info
	case r.seated():
		return r.T("result.defeat"), ui.Bad
	}
	var winners []sim.Seat
	for i := range r.view.Players {
		if r.view.Players[i].Team == outcome.Winner {
			winners = append(winners, sim.Seat(i))
		}
	}
	if len(winners) == 1 {
		return r.T("result.winner", r.seats.Name(winners[0])), r.seats.Color(winners[0])
	}
	return r.T("result.winner", r.T("hud.team", outcome.Winner)), ui.Accent
}

func (r *result) choices() []choice {
	look := choice{"look", ui.Button{Label: r.T("result.look")}, func() { r.hidden = true }}
	if !r.over() {
		look.button.Label = r.T("result.watch")
	}
	choices := []choice{{"leave", ui.Button{Label: cmp.Or(r.options.LeaveLabel, r.T("battle.leave"))}, r.options.Leave}, look}
	switch {
	case r.debriefs() && r.options.Rematch != nil:
		choices = append(choices, r.retries()...)
	case r.options.Ended != nil && !r.won():
		choices = append(choices, choice{"rematch", ui.Button{Label: r.T("gauntlet.retry")}, r.options.Rematch})
	case r.options.Rematch != nil && (r.over() || !r.online()):
		choices = append(choices, choice{"rematch", ui.Button{Label: r.T("result.rematch")}, r.options.Rematch})
	case r.mayEnd():
		choices = append(choices, choice{"rematch", ui.Button{Label: r.T("result.end_match")}, r.options.Rematch})
	}
	if next := r.options.Next; next.Go != nil && r.won() {
		choices = append(choices, choice{"next", ui.Button{Label: next.Label}, next.Go})
	}
	if again := r.options.Again; again.Go != nil && r.over() {
		choices = append(choices, choice{"again", ui.Button{Label: again.Label}, again.Go})
	}
	if len(choices) == 2 { // with nothing to go on to, leaving is the way forward
		slices.Reverse(choices)
	}
	if r.rewinds {
		choices = slices.Insert(choices, 1, choice{"replay", ui.Button{Label: r.T("result.replay"), Icon: watch.IconReplay}, r.viewer.Replay})
	}
	choices[len(choices)-1].button.Look = ui.Primary
	return choices
}

func (r *result) panel() {
	const pad, rowHeight, graphHeight = 16, 30, 330
	u, choices := r.u, r.choices()
	headHeight, columns := 104.0, len(choices)
	if u.Safe.H < 480 {
		headHeight = 76
	}
	if u.Safe.W < 560 {
		columns = 2
	}
	buttonRows := (len(choices) + columns - 1) / columns
	buttonsHeight := float64(buttonRows)*(u.RowHeight()+ui.Gap) - ui.Gap
	scoresHeight := float64(len(r.players)+1) * rowHeight
	ratingsHeight := r.ratings.height(min(u.Safe.W-2*ui.Gap, 720) - 2*pad)
	scoresHeight += ratingsHeight
	bodyHeight, graphs := scoresHeight, r.rewinds && !r.debriefs()
	if graphs {
		bodyHeight = watch.TabsHeight + max(scoresHeight, graphHeight)
	} else if r.debriefs() {
		bodyHeight = guide.DebriefHeight(u)
	}
	u.Fill(u.Screen, ui.Night.Alpha(0.6))
	area := u.Safe.Inset(ui.Gap).Centered(720, headHeight+bodyHeight+buttonsHeight+2*pad)
	u.Glow(area.Inset(-4), 24, ui.Black.Alpha(0.5))
	u.Panel(area)

	verdict, color := r.verdict()
	head := area.CutTop(headHeight)
	u.Plate(head, 12, color.Alpha(0.22), color.Alpha(0))
	u.Fill(ui.Rect{X: head.Center().X - 60, Y: head.Y, W: 120, H: 3}, color)
	side := float64(pad)
	if r.options.Share != nil && r.over() {
		corner := head.Inset(ui.Gap)
		corner = corner.CutTop(u.RowHeight())
		if u.Button("result.copy_link", corner.CutRight(corner.H), ui.Button{Icon: ui.IconCopy, Tip: r.T("result.share")}) {
			r.options.Share()
		}
		side += corner.H
	}
	head = head.Pad(side, headHeight/10)
	style := ui.Style{Size: headHeight * 0.36, Bold: true, Caps: true, Color: color, Align: ui.Center}
	style.Size *= min(1, head.W/u.Measure(verdict, style)) // a winner's name may be long
	u.Text(head.CutTop(head.H*0.68), verdict, style)
	length := r.view.Tick
	if r.phase == knockedOut {
		length = r.scores.played(sim.Seat(r.status.Seat))
	}
	under := r.Lang.MapName(r.view.Map.Name) + " · " + screen.Clock(length)
	if r.debriefs() {
		under = r.guide.Caption()
	}
	style = ui.Style{Size: 13, Color: ui.Dim, Align: ui.Center}
	if name, ok := r.wantsRematch(); ok {
		under, style.Color, style.Bold = r.T("result.rematch_asked", name), ui.Good, true
	}
	u.Text(head, under, style)

	area.CutBottom(pad)
	area = area.Pad(pad, 0)
	buttons := area.CutBottom(buttonsHeight)
	area.CutBottom(pad)
	_, _, wordHeight := r.word.measure(u, area.W)
	summary := func(area ui.Rect) {
		u.Scroll("result.table", area, wordHeight+scoresHeight, func(area ui.Rect) {
			r.word.place(r.Env, &area)
			r.ratings.place(area.CutTop(ratingsHeight))
			r.scores.place(area, rowHeight)
		})
	}
	switch {
	case graphs:
		r.viewer.Graphs(area, func(area ui.Rect) {
			summary(area.CutTop(min(area.H, wordHeight+scoresHeight+ui.Gap)))
			r.viewer.Armies(area)
		})
	case r.debriefs():
		r.guide.Debrief(area)
	default:
		summary(area)
	}
	for row := range buttonRows {
		r.offer(buttons.Row(row, buttonRows, ui.Gap), choices[row*columns:min((row+1)*columns, len(choices))])
	}
}

// offer places a row of buttons. They are of one width if their labels allow.
func (r *result) offer(row ui.Rect, choices []choice) {
	n := float64(len(choices))
	spare, widest := row.W-(n-1)*ui.Gap, 0.0
	even := spare / n
	for _, c := range choices {
		spare, widest = spare-r.u.ButtonWidth(c.button), max(widest, r.u.ButtonWidth(c.button))
	}
	for _, c := range choices {
		width := even
		if widest > even {
			width = r.u.ButtonWidth(c.button) + spare/n
		}
		if r.u.Button("result."+c.id, row.CutLeft(width), c.button) {
			c.do()
		}
		row.CutLeft(ui.Gap)
	}
}

// wantsRematch returns a player who has gone back to the room's lobby, and is ready there.
func (r *result) wantsRematch() (name string, ok bool) {
	if !r.online() {
		return "", false
	}
	room, you := r.match.Room().State()
	i := slices.IndexFunc(room.Seats, func(s wire.Seat) bool { return s.Ready && s.Member != you })
	if i < 0 || room.State != wire.RoomLobby {
		return "", false
	}
	return room.Seats[i].Name, true
}
