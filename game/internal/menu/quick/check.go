package quick

import (
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
)

// deafTime is how long a ready check takes no answer, so that a click meant for a battle does not give one.
const deafTime = 600 * time.Millisecond

// Answer is what the player says to a ready check.
type Answer uint8

// The answers.
const (
	NoAnswer Answer = iota
	Accepts
	Declines
)

// Check is the ready check. Its zero value is ready.
type Check struct {
	offer   uint64
	since   time.Duration
	seconds int // that the offer had at first
}

// Place puts the check of an offer above all else. Call it before the screen's Update, so that it has the keys first.
// kept says that a skirmish is under way, and will be saved.
func (c *Check) Place(env *screen.Env, s session.SearchStatus, kept bool) (answer Answer) {
	u := env.UI
	if c.offer != s.Offer {
		*c = Check{s.Offer, u.In.Now, max(s.SecondsLeft, 1)}
		u.Focus("")
	}
	u.Modal(func() { // a second, to lie above a dialog of the screen's
		u.Modal(func() {
			u.Fill(u.Screen, ui.Night.Alpha(0.75))
			answer = c.panel(env, s, kept)
			u.In.TakeKey(ebiten.KeyEscape) // which is too easily pressed to decline by
		})
	})
	if u.In.Now-c.since < deafTime {
		return NoAnswer
	}
	return answer
}

func (c *Check) panel(env *screen.Env, s session.SearchStatus, kept bool) (answer Answer) {
	u, note, centred := env.UI, env.T("quick.accepted", s.Accepted, s.Mode.Players()), ui.Style{Size: 13, Color: ui.Dim, Align: ui.Center}
	if kept {
		note += "\n" + env.T("quick.kept")
	}
	r := u.Safe.Inset(ui.Gap).Centered(400, 310)
	u.Glow(r.Inset(-4), 24, ui.Accent.Alpha(0.25))
	u.Plate(r, 12, ui.Night, ui.Night)
	u.Panel(r)
	r = r.Inset(16)
	u.Text(r.CutTop(36), env.T("quick.found"), ui.Style{Size: 26, Bold: true, Caps: true, Color: ui.Accent, Align: ui.Center})
	what := env.T("quick.offer", env.T("quick.mode."+string(s.Mode)))
	if s.Level != "" {
		what = env.T("quick.offer_coop", env.T("level."+s.Level))
	}
	u.Text(r.CutTop(24), what, ui.Style{Size: 15, Align: ui.Center})
	buttons := r.CutBottom(48)
	r.CutBottom(ui.Gap)
	u.Paragraph(r.CutBottom(u.ParagraphHeight(r.W, note, centred)), note, centred)
	left := max(float64(c.seconds)-(u.In.Now-c.since).Seconds(), 0)
	u.Circle(r.Center(), 34, 4, ui.Edge)
	u.Arc(r.Center(), 34, 0, left/float64(c.seconds), 4, ui.Accent)
	u.Text(r, strconv.Itoa(s.SecondsLeft), ui.Style{Size: 26, Bold: true, Tabular: true, Align: ui.Center})

	if u.Button("ready.decline", buttons.CutLeft(120), ui.Button{Label: env.T("quick.decline")}) {
		answer = Declines
	}
	buttons.CutLeft(ui.Gap)
	accept := ui.Button{Label: env.T("quick.accept"), Icon: ui.IconCheck, Look: ui.Primary, Size: 17}
	if s.Stage != wire.StageOffered {
		accept = ui.Button{Label: env.T("quick.waiting_for_others"), Disabled: true}
	}
	if u.Button("ready.accept", buttons, accept) || answer == NoAnswer && u.In.TakeKey(ebiten.KeyEnter) {
		answer = Accepts
	}
	return answer
}

// Reminder shows at the top edge of any screen that a search goes on. It takes no input.
func Reminder(env *screen.Env, s session.SearchStatus) {
	u, style := env.UI, ui.Style{Size: 11, Bold: true, Tabular: true}
	text := env.T("quick.mode."+string(s.Mode)) + " · " + Doing(env, s)
	r := ui.Rect{X: u.Safe.X, Y: u.Safe.Y, W: u.Safe.W, H: 18}.Centered(u.Measure(text, style)+34, 18)
	u.Plate(r, 4, ui.Night.Alpha(0.9), ui.Night.Alpha(0.9))
	u.Outline(r, 4, 1, ui.Accent.Alpha(0.6))
	spinner(u, r.CutLeft(24).Center(), 5)
	u.Text(r, text, style)
}

// Gathering is the page between the ready check and the match.
type Gathering struct {
	*page.Shell
	Room  func() (*wire.Room, wire.MemberID)
	Leave func()
}

// Name implements page.Page.
func (*Gathering) Name() string { return "connecting" }

// Update implements page.Page.
func (g *Gathering) Update() {
	env, u := g.Env, g.Env.UI
	f := g.Frame("connecting.cancel", env.T("title.quick"), false)
	r := f.Body.Centered(f.Body.W, 124)
	spinner(u, r.CutTop(60).Center(), 18)
	u.Text(r.CutTop(36), env.T("quick.gathering"), ui.Style{Size: 16, Align: ui.Center})
	if room, _ := g.Room(); room != nil {
		u.Text(r, env.Lang.MapName(room.Map.Name), ui.Style{Color: ui.Dim, Align: ui.Center})
	}
	if f.Back && !f.Escaped {
		g.Leave()
	}
}
