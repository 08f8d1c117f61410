// Package watch is the match screen's part for whoever only watches: a spectator, a player who is
// out of the match, and anyone who opens a replay. It has the timeline, the table of players, the
// director, the graphs and the way into a seat. It imports hud, rig, command and session.
package watch

import (
	"cmp"
	"time"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	gap = 4
	// historyEvery is how often the marks and the graphs are read again.
	historyEvery = time.Second
)

// Ways are what can be done with the moment shown. Each that is nil has no button.
type Ways struct {
	// Play goes on from it as a skirmish, in a seat, against bots of a level.
	Play func(seat int, level string)
	// Host opens a room that goes on from it.
	Host func()
}

// Stage is the rest of the match screen, as a booth works it.
type Stage struct {
	HUD       *hud.HUD
	Seats     hud.Match // for their names and colours
	Rig       *rig.Rig
	Selection *command.Selection
	// Jumped is called when the view has gone to another moment, before any of its events are shown.
	Jumped func()
}

// Booth is an onlooker's controls. It is a hud.Booth.
type Booth struct {
	hud.Words
	Stage
	u     *ui.UI
	match *session.Match
	ways  Ways

	view *fog.View
	// line means something only if rewinds. A player who is out while the team fights on has none.
	line    session.Timeline
	rewinds bool
	marks   []session.Mark
	series  []session.Point
	readAt  time.Duration // when those two are due

	paused   bool
	scrub    scrub
	observed rules.Tick
	camera   cameraman
	dialog   func() (closed bool)
	chart    int // the tab of the graphs
}

// New returns the booth of a match that has loaded. A spectator starts with the director on.
func New(env *screen.Env, match *session.Match, stage Stage, ways Ways) *Booth {
	b := &Booth{Words: hud.Words{Env: env}, Stage: stage, u: env.UI, match: match, ways: ways, view: match.View()}
	b.observed = b.view.Tick
	if match.Status().Seat == wire.NoSeat {
		b.camera.direct()
	}
	b.Read()
	return b
}

// Observe is given every tick that is played.
func (b *Booth) Observe(v *fog.View) {
	b.reach(v.Tick, 1)
	if b.camera.mode == directed {
		b.camera.director.observe(v)
	}
}

// reach notes the tick shown. To be anywhere but step ticks on is to have jumped.
func (b *Booth) reach(tick, step rules.Tick) {
	if b.rewinds && tick != b.observed+step {
		b.camera.director.forget()
		b.Jumped()
	}
	b.observed = tick
}

// Read follows the match's Update.
func (b *Booth) Read() {
	b.line, b.rewinds = b.match.Timeline()
	if now := b.u.In.Now; b.rewinds && (now >= b.readAt || len(b.series) == 0) {
		b.marks, b.series, b.readAt = b.match.Marks(), b.match.Series(), now+historyEvery
	}
	b.reach(b.view.Tick, 0)
}

// Rewinds reports whether the match can be watched at will: the player has no part in it any more.
func (b *Booth) Rewinds() bool { return b.rewinds }

// Action returns the action for watching that this pass's key press has, if any.
func (b *Booth) Action() (keys.Action, bool) {
	if press := b.u.In.Event; press.Kind == input.KeyDown && !b.u.Busy() {
		return b.Keys.Watching(screen.Chord(press))
	}
	return 0, false
}

// Do carries out a key or a button, and reports whether it was the booth's.
func (b *Booth) Do(a keys.Action) bool {
	switch a {
	case keys.Director:
		b.toggleDirector()
	case keys.Follow:
		b.toggleFollow()
	default:
		return b.rewinds && (b.doPlayback(a) || b.doLook(a))
	}
	return true
}

func (b *Booth) doLook(a keys.Action) bool {
	seat, asSeat := a.Index(keys.SeeAs, keys.Seats)
	switch {
	case asSeat:
		b.seeAs(sim.Seat(seat))
	case a == keys.SeeAll:
		b.seeAs(fog.Everything)
	case a == keys.Graphs:
		b.dialog = b.graphsDialog
	case a == keys.TakeControl:
		b.offerSeats()
	default:
		return false
	}
	return true
}

func (b *Booth) seeAs(from fog.Viewpoint) {
	b.match.SetViewpoint(from)
	b.camera.director.forget()
}

// Tools implements hud.Booth.
func (b *Booth) Tools() []hud.Tool {
	tools := []hud.Tool{
		{Action: keys.Director, Name: "director", Icon: iconDirector, Selected: b.camera.mode == directed},
		{Action: keys.Follow, Name: "follow", Icon: ui.IconTarget, Selected: b.camera.mode == following},
		{Action: keys.Graphs, Name: "graphs", Icon: iconGraph, Disabled: !b.rewinds},
		{Action: keys.TakeControl, Name: "take_control", Icon: ui.IconFlag, Disabled: !b.mayTakeControl()},
	}
	for i := range tools {
		tools[i].Label = b.T("short." + tools[i].Name)
	}
	return tools
}

// Finish ends a pass: it places the booth's dialog, and sets playback going or halts it. covered says
// that a menu is open, which halts all but a server's match.
func (b *Booth) Finish(covered bool) {
	if b.dialog != nil && b.dialog() {
		b.dialog = nil
	}
	if b.rewinds {
		covered = (covered || b.dialog != nil) && (b.match.Room() == nil || !b.line.Live)
		b.match.SetPaused(b.paused || b.scrub.held || covered)
	}
}

// Busy reports whether a dialog of the booth's is open.
func (b *Booth) Busy() bool { return b.dialog != nil }

// Standstill says why playback does not move, if that is not the viewer's own doing.
func (b *Booth) Standstill() string {
	switch line := b.line; {
	case !b.rewinds:
	case line.Err != nil && b.match.IsReplay():
		return b.T("watch.unplayable")
	case line.Err != nil:
		return b.T("watch.no_history")
	case line.Delay > 0 && line.Last == line.First:
		return b.T("watch.starts_later", int(line.Delay.Seconds()))
	}
	return ""
}

// Behind reports whether the past is shown, to which the live match's pauses and waits mean nothing.
func (b *Booth) Behind() bool { return b.rewinds && (!b.line.Live || b.match.Room() == nil) }

// Badge implements hud.Booth.
func (b *Booth) Badge(r ui.Rect) {
	title, color, notes, tip := b.badge()
	u, head, foot := b.u, ui.Style{Size: 12, Bold: true, Caps: true, Color: color}, ui.Style{Size: 10, Color: ui.Dim}
	r.W = min(r.W, max(u.Measure(title, head)+12, u.Measure(notes, foot))+18)
	hud.Backing(u, r)
	if u.Hit("watch.badge", r).Tip && tip != "" {
		u.Tooltip(r, tip)
	}
	u.Describe(title, false, false)
	if r = r.Pad(8, 0); notes != "" {
		r = r.Centered(r.W, 30)
		u.Text(r.CutBottom(13), notes, foot)
	}
	u.Disc(ui.Point{X: r.X + 4, Y: r.Center().Y}, 3.5, color)
	r.CutLeft(12)
	u.Text(r, title, head)
}

func (b *Booth) badge() (title string, color ui.Color, notes, tip string) {
	note := func(text, why string) {
		if notes != "" {
			notes += " · "
		}
		notes, tip = notes+text, cmp.Or(tip, why)
	}
	line := b.line
	switch {
	case !b.rewinds:
		title, color = b.T("hud.defeated"), ui.Dim
		note(b.T("watch.team_only"), b.T("watch.team_only_tip"))
	case !line.Ongoing:
		title, color = b.T("watch.replay"), ui.Info
	case line.Live:
		title, color = b.T("watch.live"), ui.Bad
	default:
		title, color = b.T("watch.behind", hud.Clock(line.Last-line.At)), ui.Accent
	}
	if line.Approximate {
		note(b.T("watch.approximate"), b.T("record.approximate"))
	}
	if line.Truncated {
		note(b.T("watch.cut"), b.T("record.cut", hud.Clock(line.Last)))
	}
	if line.Delay > 0 {
		note(b.T("watch.delayed", int(line.Delay.Seconds())), b.T("watch.delayed_tip"))
	}
	if room := b.match.Room(); room != nil && b.rewinds {
		if state, _ := room.State(); state.Spectators > 0 {
			note(b.T("watch.audience", state.Spectators), "")
		}
	}
	return title, color, notes, tip
}
