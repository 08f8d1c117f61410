// Package battle is the match screen. It joins a session's views to the renderer and the HUD, and
// the player's input to orders. It reads only a fog.View, and changes a match only by orders.
//
// Screen runs the parts in order and carries messages between them. Each part has one job and its own
// state, and holds the parts that it uses; none holds the Screen.
package battle

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/guide"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/picture"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/battle/tutorial"
	"ironstep/game/internal/battle/watch"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/render"
)

// The zoom at which a match starts, in UI units a cell.
const largeZoom, phoneZoom = 44, 30

// Screen shows one match.
type Screen struct {
	env      *screen.Env
	match    *session.Match
	renderer *render.Renderer
	options  Options

	// While state is nil the match is loading, and no part exists.
	*state

	// What the player does.
	cmd      *command.Commander
	rig      *rig.Rig
	controls *controls
	pointer  *pointer
	outbox   *outbox
	pause    *pause
	store    *store

	// What the player sees, from the ground up.
	distance distance
	marks    *marks
	overlay  *overlay
	minimap  picture.Minimap
	hud      *hud.HUD
	viewer   *watch.Viewer
	guide    *guide.Guide    // nil outside a mission
	coach    *tutorial.Coach // nil outside the tutorial
	chat     *chat
	banner   *banner
	notices  *notices
	scores   *scores
	result   *result
	sale     *sale
	menu     *menu
}

// New returns the screen of a match, which may still be loading. The screen uses the renderer
// until it is closed, and updates the match.
func New(env *screen.Env, match *session.Match, renderer *render.Renderer, options Options) *Screen {
	renderer.Reset()
	return &Screen{env: env, match: match, renderer: renderer, options: options}
}

func (s *Screen) loaded() bool { return s.state != nil }

// assemble makes the parts, for the first view.
func (s *Screen) assemble(now time.Duration) {
	if s.options.Complete != nil {
		s.options.Complete(&s.options)
	}
	st := newState(s.env, s.match, now)
	zoom := float64(largeZoom)
	if hud.Phone(st.u) {
		zoom = phoneZoom
	}
	s.state = st
	s.notices = &notices{state: st}
	s.outbox = &outbox{state: st, notices: s.notices}
	s.sale = &sale{state: st, Outbox: s.outbox}
	s.cmd = &command.Commander{Out: s.sale}
	s.rig = rig.New(st.view.Map, st.opening(), zoom, s.options.Flat)
	if st.view.Options.GrandBattle > 0 {
		s.rig.Survey(hud.World(st.u))
	}
	s.hud = hud.New(s.env, st.view, &st.seats)
	shared := watch.Shared{Seats: &st.seats, Remark: &s.notices.remark, Rig: s.rig, Selection: &s.cmd.Selection}
	s.viewer = watch.New(s.env, s.match, shared, s.options.Ways)
	s.controls = &controls{state: st, cmd: s.cmd, rig: s.rig, hud: s.hud, renderer: s.renderer, notices: s.notices}
	s.pointer = &pointer{state: st, cmd: s.cmd, rig: s.rig, hud: s.hud, renderer: s.renderer, controls: s.controls, outbox: s.outbox}
	s.pause = &pause{state: st, notices: s.notices}
	s.store = &store{state: st, rig: s.rig, groups: &s.cmd.Groups}
	s.marks = &marks{state: st, cmd: s.cmd, rig: s.rig, pointer: s.pointer, outbox: s.outbox, notices: s.notices}
	s.overlay = &overlay{state: st, cmd: s.cmd, rig: s.rig, renderer: s.renderer, pointer: s.pointer}
	s.chat = newChat(st, s.notices)
	s.banner = &banner{state: st, viewer: s.viewer, pause: s.pause}
	s.scores = &scores{state: st, viewer: s.viewer}
	s.result = &result{state: st, options: &s.options, viewer: s.viewer, scores: s.scores, ratings: ratingCards{state: st, source: s.options.Ratings}}
	s.menu = &menu{
		state: st, options: &s.options, cmd: s.cmd, pause: s.pause, notices: s.notices,
		owner: ownerDialog{state: st, notices: s.notices}, gifts: giftDialog{state: st, cmd: s.cmd, notices: s.notices},
	}
	s.assembleMission()
	s.store.restore()
}

// Name implements screen.Screen.
func (s *Screen) Name() string {
	if s.loaded() && s.over() {
		return "result"
	}
	return "match"
}

// Advance implements screen.Screen. It plays the ticks that are due, and tells the parts how the match stands.
func (s *Screen) Advance(now time.Duration) {
	s.match.SetPrediction(s.env.Settings.Prediction)
	if !s.loaded() {
		if s.match.View() == nil {
			s.match.Update(s.renderer.Observe)
			return
		}
		if s.env.UI.Screen.Empty() {
			return // the first zoom depends on the window's size, which the UI learns in its first pass
		}
		s.assemble(now)
	}
	s.now = now
	s.match.Update(s.observe)
	if s.viewer.Read(now) {
		s.forget()
	}
	before := s.players
	s.read()
	s.cmd.See(s.view, s.seat)
	s.notices.followRoom(before)
	s.chat.listen()
	s.scores.observe(s.view)
	if s.result.follow() {
		s.menu.resume()
		s.cmd.PutDown()
	}
	s.store.save()
}

// observe is given every tick that is played.
func (s *Screen) observe(v *fog.View) {
	if s.viewer.Observe(v) {
		s.forget()
	}
	s.renderer.Observe(v)
	s.Sound.Hear(v, s.rig.Camera)
	s.notices.observe(v)
	if s.guide != nil {
		s.guide.Observe(v)
	}
	s.scores.observe(v)
}

// forget drops the effects and alerts of a moment from which the view has jumped away.
func (s *Screen) forget() {
	s.renderer.Reset()
	s.notices.feed.Restart(s.view)
	if s.guide != nil {
		s.guide.Restart()
	}
}

// Update implements screen.Screen.
func (s *Screen) Update() {
	if !s.loaded() {
		if placeLoading(s.env) {
			s.options.Leave()
		}
		return
	}
	s.now = s.u.In.Now
	s.outbox.beginPass()
	if s.viewer.Casting() {
		s.rig.Fit(s.u.Screen, s.u.Scale)
	} else {
		s.rig.Fit(hud.World(s.u), s.u.Scale)
	}
	if action, ok := s.action(); ok {
		s.do(action)
	}
	s.pointer.update()
	s.viewer.Aim(!s.playing())

	s.markGoals()
	s.overlay.place()
	layout := hud.Layout{Field: s.u.Safe}
	if s.viewer.Casting() {
		s.viewer.PlaceCast()
	} else {
		layout = s.placeHUD()
	}
	s.pointer.showCursor()

	if !s.menu.isOpen() && !s.viewer.Busy() {
		s.result.update(layout.Field)
	}
	s.sale.update()
	s.menu.update()
	if s.guide != nil {
		s.guide.Dialogs()
	}
	s.pause.apply(s.covered())
	s.viewer.Finish(s.menu.isOpen())
}

// placeHUD places the HUD, and the parts that it leaves room for.
func (s *Screen) placeHUD() hud.Layout {
	layout, intents := s.hud.Update(s.hudFrame())
	s.carryOut(intents)
	s.viewer.Place(layout)
	s.placeMission(&layout)
	s.pointer.clear = layout.Clear()
	s.placeMessages(layout)
	return layout
}

// covered reports whether a dialog lies over the battlefield.
func (s *Screen) covered() bool {
	return s.menu.isOpen() || s.sale.asking() || s.guide != nil && s.guide.Busy()
}

// hudFrame gathers what the HUD shows.
func (s *Screen) hudFrame() hud.Frame {
	f := hud.Frame{
		Selection: s.cmd, Groups: s.cmd.Groups, Tool: s.cmd.Tool, Pinging: s.cmd.Pinging,
		Pending: s.pointer.pending(), Waiting: s.outbox.waiting(), Flash: s.outbox.flash,
		Camera: s.rig.Camera, Flat: s.rig.Flat(), Minimap: &s.minimap, Dots: s.goalDots(),
		Alerts: s.notices.feed.Shown(s.now), Remark: s.notices.remark,
		Signal: s.signal(), Chat: s.online(), Chatting: s.chat.open,
	}
	if !s.playing() {
		f.Watching = s.viewer.Needs()
		// The timeline would appear under a pointer that is still giving orders.
		f.Watching.Transport = f.Watching.Transport && !s.result.awaited()
	}
	return f
}

// placeMessages shares the battlefield among the chat, the banner and the alerts.
func (s *Screen) placeMessages(layout hud.Layout) {
	rest := s.chat.place(layout.Field)
	layout.Notices.Y = max(layout.Notices.Y, rest.Y)
	layout.Notices.H = max(rest.Bottom()-layout.Notices.Y, 0)
	if s.over() {
		return
	}
	if !s.covered() {
		s.banner.place(&layout)
	}
	if !s.chat.open || !hud.Phone(s.u) {
		s.carryOut(s.hud.Alerts(layout.Notices))
	}
}

// Draw implements screen.Screen.
func (s *Screen) Draw(dst *ebiten.Image) {
	if s.loaded() {
		s.renderer.SetOptions(s.Settings.Rendering())
		s.paint(dst)
	}
}

func (s *Screen) paint(dst *ebiten.Image) {
	frame := s.frame()
	s.renderer.Draw(dst, frame)
	s.minimap.Draw(s.renderer, frame)
}

// frame describes the picture to draw now.
func (s *Screen) frame() render.Frame {
	s.marks.update()
	s.overlay.drawn = s.rig.Camera
	return render.Frame{
		View: s.view, Camera: s.rig.Camera, Fraction: s.match.Fraction(), Seconds: s.now.Seconds(),
		Colors: s.seats.Colors, Marks: s.marks.Marks, Symbols: s.distance.symbols(s.rig.Zoom(), len(s.view.Entities)),
	}
}

// Close implements screen.Screen.
func (s *Screen) Close() { s.minimap.Dispose() }
