// Package watch is the match screen's part for whoever only watches: a spectator, a player who is
// out of the match, and anyone who opens a replay. It has the timeline, the standings, the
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
	Host func(seat int, level string)
	// Share copies a link to it.
	Share func()
}

// Shared is what a viewer has in common with the rest of the match screen.
type Shared struct {
	Seats     *hud.Seats
	Remark    *hud.Remark
	Rig       *rig.Rig
	Selection *command.Selection
}

// Viewer is an onlooker's controls.
type Viewer struct {
	hud.Tiles
	Shared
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
	spoilers spoilers
	cast     cast
	observed rules.Tick
	camera   cameraman
	dialog   func() (closed bool)
	chart    string     // the tab of the graphs that was last chosen
	compared []sim.Seat // the order of a ledger's columns
}

// New returns the viewer of a match that has loaded. A spectator starts with the director on.
func New(env *screen.Env, match *session.Match, shared Shared, ways Ways) *Viewer {
	v := &Viewer{Tiles: hud.NewTiles(env), Shared: shared, u: env.UI, match: match, ways: ways, view: match.View()}
	v.observed = v.view.Tick
	v.line, v.rewinds = match.Timeline()
	if match.Status().Seat == wire.NoSeat {
		v.camera.direct()
	}
	return v
}

// Observe is given every tick that is played. It reports whether the view has jumped to another moment.
func (v *Viewer) Observe(view *fog.View) (jumped bool) {
	jumped = v.reach(view.Tick, 1)
	if v.camera.mode == directed {
		v.camera.director.observe(view)
	}
	return jumped
}

// reach notes the tick shown. To be anywhere but step ticks on is to have jumped.
func (v *Viewer) reach(tick, step rules.Tick) (jumped bool) {
	if jumped = v.rewinds && tick != v.observed+step; jumped {
		v.camera.director.forget()
	}
	v.observed = tick
	return jumped
}

// Read follows the match's Update, and reports what Observe does.
func (v *Viewer) Read(now time.Duration) (jumped bool) {
	v.line, v.rewinds = v.match.Timeline()
	v.noteProgress()
	if v.rewinds && (now >= v.readAt || len(v.series) == 0) {
		v.marks, v.series, v.readAt = v.match.Marks(), v.match.Series(), now+historyEvery
	}
	return v.reach(v.view.Tick, 0)
}

// Action returns the action for watching that this pass's key press has, if any.
func (v *Viewer) Action() (keys.Action, bool) {
	if press := v.u.In.Event; press.Kind == input.KeyDown && !v.u.Busy() {
		return v.Keys.Watching(screen.Chord(press))
	}
	return 0, false
}

// Do carries out a key or a button, and reports whether it was the viewer's.
func (v *Viewer) Do(a keys.Action) bool {
	switch a {
	case keys.Director:
		v.toggleDirector()
	case keys.Follow:
		v.toggleFollow()
	default:
		return v.rewinds && (v.doPlayback(a) || v.doLook(a) || v.doCast(a))
	}
	return true
}

func (v *Viewer) doLook(a keys.Action) bool {
	seat, asSeat := a.Index(keys.SeeAs, keys.Seats)
	switch {
	case asSeat:
		v.seeAs(sim.Seat(seat))
	case a == keys.SeeAll:
		v.seeAs(fog.Everything)
	case a == keys.Graphs:
		v.dialog = v.graphsDialog
	case a == keys.TakeControl:
		v.offerSeats()
	default:
		return false
	}
	return true
}

func (v *Viewer) seeAs(from fog.Viewpoint) {
	v.match.SetViewpoint(from)
	v.camera.director.forget()
}

// Needs returns what the HUD must place, or leave room for.
func (v *Viewer) Needs() hud.Watching {
	tools := []hud.Tool{
		{Action: keys.Director, Name: "director", Icon: iconDirector, Selected: v.camera.mode == directed},
		{Action: keys.Follow, Name: "follow", Icon: ui.IconTarget, Selected: v.camera.mode == following},
		{Action: keys.Graphs, Name: "graphs", Icon: iconGraph, Disabled: !v.rewinds},
		{Action: keys.TakeControl, Name: "take_control", Icon: ui.IconFlag, Disabled: !v.mayTakeControl()},
	}
	for i := range tools {
		tools[i].Label = v.T("short." + tools[i].Name)
	}
	return hud.Watching{Tools: tools, StandingsHeight: v.standingsHeight(), Transport: v.rewinds}
}

// Place fills the room that the HUD has left for the viewer.
func (v *Viewer) Place(l hud.Layout) {
	if !l.Standings.Empty() {
		v.placeStandings(l.Standings)
	}
	if !l.Badge.Empty() {
		v.placeBadge(l.Badge)
	}
	if !l.Transport.Empty() {
		v.placeTransport(l.Transport)
	}
}

// Finish ends a pass: it places the viewer's dialog, and sets playback going or halts it. covered says
// that a menu is open, which halts all but a server's match.
func (v *Viewer) Finish(covered bool) {
	if v.dialog != nil && v.dialog() {
		v.dialog = nil
	}
	if v.rewinds {
		covered = (covered || v.dialog != nil) && (v.match.Kind() != session.Live || !v.line.Live)
		v.match.SetPaused(v.paused || v.scrub.held || covered)
	}
}

// Busy reports whether a dialog of the viewer's is open.
func (v *Viewer) Busy() bool { return v.dialog != nil }

// Standstill says why playback does not move, if that is not the viewer's own doing.
func (v *Viewer) Standstill() string {
	switch line := v.line; {
	case !v.rewinds:
	case line.Err != nil && v.match.Kind() == session.Replay:
		return v.T("watch.unplayable")
	case line.Err != nil:
		return v.T("watch.no_history")
	case line.Delay > 0 && line.Last == line.First:
		return v.T("watch.starts_later", int(line.Delay.Seconds()))
	}
	return ""
}

// Behind reports whether the past is shown, to which the live match's pauses and waits mean nothing.
func (v *Viewer) Behind() bool { return v.rewinds && (!v.line.Live || v.match.Kind() != session.Live) }

// placeBadge tells what is being watched, from the left of r.
func (v *Viewer) placeBadge(r ui.Rect) {
	title, color, notes, tip := v.badge()
	u, head, foot := v.u, ui.Style{Size: 12, Bold: true, Caps: true, Color: color}, ui.Style{Size: 10, Color: ui.Dim}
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

func (v *Viewer) badge() (title string, color ui.Color, notes, tip string) {
	note := func(text, why string) {
		if notes != "" {
			notes += " · "
		}
		notes, tip = notes+text, cmp.Or(tip, why)
	}
	line := v.line
	switch {
	case !v.rewinds:
		title, color = v.T("hud.defeated"), ui.Dim
		note(v.T("watch.team_only"), v.T("watch.team_only_tip"))
	case !line.Ongoing:
		title, color = v.T("watch.replay"), ui.Info
	case line.Live:
		title, color = v.T("watch.live"), ui.Bad
	default:
		title, color = v.T("watch.behind", screen.Clock(line.Last-line.At)), ui.Accent
	}
	if line.Approximate {
		note(v.T("watch.approximate"), v.T("record.approximate"))
	}
	if line.Truncated {
		note(v.T("watch.cut"), v.T("record.cut", screen.Clock(line.Last)))
	}
	if line.Delay > 0 {
		note(v.T("watch.delayed", int(line.Delay.Seconds())), v.T("watch.delayed_tip"))
	}
	if room := v.match.Room(); room != nil && v.rewinds {
		if state, _ := room.State(); state.Spectators > 0 {
			note(v.T("watch.audience", state.Spectators), "")
		}
	}
	return title, color, notes, tip
}
