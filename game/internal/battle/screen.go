// Package battle is the match screen. It joins a session's views to the renderer and the HUD, and
// the player's input to orders; its own parts are the dialogs, the chat and the marks on the
// battlefield. It reads only a fog.View, and changes a match only by orders.
package battle

import (
	"cmp"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/battle/alert"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/gesture"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/battle/tutorial"
	"ironstep/game/internal/battle/watch"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/game/internal/sound"
	"ironstep/net/wire"
	"ironstep/render"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Options say how a match is shown, and where the screen's buttons lead.
type Options struct {
	Flat     bool    // start in the flat view
	Tutorial bool    // the match is tutorial.Game
	Speed    float64 // of a skirmish; 0 is the normal one

	Leave   func()
	Rematch func() // nil hides its button
	// Next is offered after a win, if its Go is set.
	Next Offer
	// Won, if set, is called once, when the player has won.
	Won func()

	// Save and Export each add a button to the menu, if set. Autosaved says that leaving loses nothing.
	Save, Export func()
	Autosaved    bool
	Ways         watch.Ways
}

// Offer is a button that leads on from a result.
type Offer struct {
	Label string
	Go    func()
}

// The zoom at which a match starts, in UI units a cell.
const largeZoom, phoneZoom = 44, 30

// Screen shows one match.
type Screen struct {
	hud.Words
	u        *ui.UI
	match    *session.Match
	renderer *render.Renderer
	options  Options

	// These are read from the session once a frame. Until view is set, the match is loading and
	// nothing below them exists.
	view    *fog.View
	status  session.Status
	players []session.Player

	cmd   command.Commander
	rig   *rig.Rig
	hud   *hud.HUD
	booth *watch.Booth
	feed  alert.Feed
	coach *tutorial.Coach // or nil
	art   art

	gestures  gesture.Reader
	pointer   pointer
	lastGroup groupPress
	pulses    []pulse
	marks     render.Marks
	clear     ui.Rect       // the part of the battlefield that the HUD left free
	drawn     camera.Camera // of the last frame, from which the renderer picks

	menu   menu
	result result
	chat   chat
	memory memory
}

// New returns the screen of a match, which may still be loading. The screen uses the renderer
// until it is closed, and updates the match.
func New(env *screen.Env, match *session.Match, renderer *render.Renderer, options Options) *Screen {
	options.Speed = cmp.Or(options.Speed, 1)
	match.SetSpeed(options.Speed)
	renderer.Reset()
	return &Screen{Words: hud.Words{Env: env}, u: env.UI, match: match, renderer: renderer, options: options}
}

// Name implements screen.Screen.
func (s *Screen) Name() string {
	if s.over() {
		return "result"
	}
	return "match"
}

func (s *Screen) over() bool { return s.view != nil && (s.view.Outcome.Over || s.status.Over) }

func (s *Screen) now() time.Duration { return s.u.In.Now }

// Update implements screen.Screen.
func (s *Screen) Update() {
	if s.view == nil {
		s.loading()
		return
	}
	s.agePulses()
	s.rig.Fit(hud.World(s.u), s.u.Scale)
	if action, ok := s.action(); ok {
		s.do(action)
	}
	s.point()
	s.booth.Aim(s.cmd.Seat() == command.Nobody)

	s.overlay()
	room := s.hud.Update(hud.Frame{View: s.view, Link: s.link(), Booth: s.booth, Chat: s.match.Room() != nil, Chatting: s.chat.open, Pending: s.pending()})
	s.teach(&room)
	s.clear = room.Clear()
	field := s.updateChat(room.Field)
	room.Notices.H = field.Bottom() - room.Notices.Y // alerts stop short of the chat and the banner
	if banner := s.banner(field); !banner.Intersect(room.Notices).Empty() {
		room.Notices.H = banner.Y - room.Notices.Y
	}
	if !s.over() && (!s.chat.open || !hud.Phone(s.u)) {
		s.hud.Alerts(room.Notices)
	}
	s.cursor()
	s.updateResult(room.Field)
	s.updateMenu()
	s.booth.Finish(s.menu.page != noPage)
}

// Advance implements screen.Screen. It plays the ticks that are due, and reads how the match stands.
func (s *Screen) Advance(time.Duration) {
	s.match.SetPrediction(s.Settings.Prediction)
	if s.view == nil && s.match.View() != nil {
		s.begin()
	}
	s.match.Update(s.observe)
	if s.view == nil {
		return
	}
	s.booth.Read()
	before := s.players
	s.status, s.players = s.match.Status(), s.match.Players()
	s.cmd.See(s.view, s.seat())
	s.heedRoom(before)
	s.remember()
}

// seat returns the seat that the player commands now.
func (s *Screen) seat() sim.Seat {
	if s.status.Seat == wire.NoSeat || s.over() || s.booth.Rewinds() || s.view.Players[s.status.Seat].Defeated {
		return command.Nobody
	}
	return sim.Seat(s.status.Seat)
}

// begin sets the screen up for the first view.
func (s *Screen) begin() {
	s.view, s.status, s.players = s.match.View(), s.match.Status(), s.match.Players()
	s.cmd.Out = outbox{s}
	zoom := float64(largeZoom)
	if hud.Phone(s.u) {
		zoom = phoneZoom
	}
	s.rig = rig.New(s.view.Map.Size, s.base(), zoom, s.options.Flat)
	s.hud = hud.New(s.Env, hudLink{s}, &s.cmd, s.rig, &s.feed)
	stage := watch.Stage{HUD: s.hud, Seats: hudLink{s}, Rig: s.rig, Selection: &s.cmd.Selection, Jumped: func() {
		s.renderer.Reset()
		s.feed.Restart(s.view)
	}}
	s.booth = watch.New(s.Env, s.match, stage, s.options.Ways)
	s.cmd.See(s.view, s.seat())
	if s.options.Tutorial {
		s.coach = tutorial.NewCoach(s.Env, s.rig)
	}
	s.recall()
}

// base returns the place of the viewpoint's headquarters, or else of whatever it has left.
func (s *Screen) base() fixed.Vec {
	seat := max(s.view.Seat, 0)
	at, best := s.view.Players[seat].Start.Centre(), -1
	for i := range s.view.Entities {
		e, worth := &s.view.Entities[i], 0
		if e.Kind.Makes[rules.StructureQueue] {
			worth = 2
		} else if sim.ExtendsBase(e.Kind) {
			worth = 1
		}
		if e.Owner == seat && worth > best {
			at, best = e.Pos, worth
		}
	}
	return at
}

// observe is given every tick that is played.
func (s *Screen) observe(v *fog.View) {
	if s.view == nil {
		s.renderer.Observe(v)
		return
	}
	s.booth.Observe(v)
	s.renderer.Observe(v)
	s.Sound.Hear(v, s.rig.Camera)
	seat := s.cmd.Seat()
	s.feed.Observe(v, seat, s.now(), s.alerted)
	for _, e := range v.Events {
		if e.Type != sim.Refused || e.Seat != seat {
			continue
		}
		var kind *rules.Kind
		if e.Kind != rules.NoKind {
			kind = &v.Rules.Kinds[e.Kind]
		}
		s.cmd.Out.Refuse(e.Verb, kind, e.Reason)
	}
}

func (s *Screen) alerted(a alert.Alert) {
	s.Sound.Play([...]sound.Cue{alert.News: sound.Message, alert.Good: sound.Ready, alert.Warning: sound.Warning, alert.Danger: sound.Alarm}[a.Topic.Tone()])
}

// teach runs the tutorial, if this is one.
func (s *Screen) teach(room *hud.Room) {
	if s.coach == nil || s.cmd.Seat() == command.Nobody {
		return
	}
	scene := tutorial.Scene{View: s.view, Cmd: &s.cmd, Pose: s.rig.Pose(), Tab: s.hud.Tab}
	if hud.Phone(s.u) && !s.hud.Drawer {
		scene.Tab = rules.NoQueue
	}
	progressed, skipped := s.coach.Update(scene, room)
	if progressed {
		s.Sound.Play(sound.Ready)
	}
	if skipped {
		s.endTutorial()
		s.options.Leave()
	}
}

func (s *Screen) endTutorial() {
	s.Settings.TutorialDone = true
	s.Save()
}

// Draw implements screen.Screen.
func (s *Screen) Draw(dst *ebiten.Image) {
	if s.view == nil {
		return
	}
	s.renderer.SetOptions(s.Settings.Rendering())
	s.paint(dst)
}

func (s *Screen) paint(dst *ebiten.Image) {
	frame := s.frame()
	s.renderer.Draw(dst, frame)
	s.art.drawMinimap(s.renderer, frame)
}

// frame describes the picture to draw now.
func (s *Screen) frame() render.Frame {
	s.mark()
	s.drawn = s.rig.Camera
	s.art.colors = s.art.colors[:0]
	for _, p := range s.players {
		s.art.colors = append(s.art.colors, p.Colour)
	}
	return render.Frame{
		View: s.view, Camera: s.drawn, Fraction: s.match.Fraction(), Seconds: s.now().Seconds(),
		Colors: s.art.colors, Marks: s.marks,
	}
}

// Close implements screen.Screen.
func (s *Screen) Close() { s.art.dispose() }
