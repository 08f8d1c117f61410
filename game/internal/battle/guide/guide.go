// Package guide is what a mission tells the player during its match: the objectives and their markers, the
// dialogue, the camera's cues, a choice that is pending, the journal and the debriefing. It reads a fog.View,
// and gives no order but Choose.
package guide

import (
	"time"

	"ironstep/fog"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/probe"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/sound"
	"ironstep/sim"
	"ironstep/sim/mission"
)

// restTime is how long the player must have pressed nothing before the guide moves the camera or opens a dialog.
const restTime = 1500 * time.Millisecond

// Guide runs the parts that show one mission.
type Guide struct {
	*scene
	tracker  tracker
	dialogue dialogue
	cue      cue
	choice   choice
	journal  journal
	// The last pass left field open, but for the part that is listed on.
	field, listed ui.Rect
}

// scene is what the parts share.
type scene struct {
	hud.Words
	u       *ui.UI
	mission *mission.Mission
	view    *fog.View // the match refills it in place
	rig     *rig.Rig
	seats   *hud.Seats
	Pass
	actedAt time.Duration // when the player last pressed or held anything
}

// Pass is how the match screen stands in one pass.
type Pass struct {
	Playing bool // the player can give orders
	Coached bool // a coach shows the objectives instead
	Aiming  bool // a tool is in hand
	Covered bool // a dialog lies over the battlefield
}

// New returns the guide of a match that has loaded. With brief, the dialogue starts with the mission's briefing.
func New(env *screen.Env, m *mission.Mission, view *fog.View, r *rig.Rig, seats *hud.Seats, send func(sim.Order) bool, brief bool) *Guide {
	s := &scene{Words: hud.Words{Env: env}, u: env.UI, mission: m, view: view, rig: r, seats: seats, actedAt: -restTime}
	g := &Guide{scene: s, tracker: tracker{scene: s}, dialogue: dialogue{scene: s}, cue: cue{scene: s}, choice: choice{scene: s, send: send}, journal: journal{scene: s}}
	g.Restart()
	if brief {
		g.dialogue.brief()
	}
	return g
}

// Restart forgets what was under way, when the view has jumped to another moment. What was said before it is no news.
func (g *Guide) Restart() {
	g.dialogue.restart()
	g.cue = cue{scene: g.scene}
}

// Observe is given every tick that is played.
func (g *Guide) Observe(v *fog.View) {
	for _, e := range v.Events {
		switch e.Type {
		case sim.CameraCued:
			g.cue.ask(e.At)
		case sim.Offered:
			g.choice.offer()
		case sim.ObjectiveChanged:
			g.announce(v, &g.mission.Objectives[e.Amount])
		}
	}
}

func (g *Guide) announce(v *fog.View, changed *mission.Objective) {
	for _, o := range v.Mission.Objectives {
		switch {
		case o.ID != changed.ID || v.Outcome.Over || g.Coached:
		case o.State == mission.Done:
			g.Sound.Play(sound.Discovery)
		case o.State == mission.Failed:
			g.Sound.Play(sound.Warning)
		default:
			g.Sound.Play(sound.Message)
		}
	}
}

// Begin starts a pass, after the player has moved the camera and before anything is placed over the battlefield.
func (g *Guide) Begin(p Pass) {
	in := g.u.In
	pressing := in.Event.Kind != input.None || in.Wheel != (ui.Point{}) || len(in.Fingers) > 0 || in.Down(input.Left) || in.Down(input.Right) || in.Down(input.Middle)
	if g.Pass = p; pressing || p.Aiming || g.rig.Steered() {
		g.actedAt = in.Now
	}
	g.cue.update()
}

// resting reports that nothing which the player is doing could be spoilt.
func (s *scene) resting() bool { return s.u.In.Now-s.actedAt >= restTime && !s.Covered && !s.u.Busy() }

// Place takes room from the layout for the objectives and the dialogue.
func (g *Guide) Place(layout *hud.Layout) {
	g.listed = layout.Notices
	if !g.Coached && g.tracker.place(&layout.Notices) {
		g.journal.show(goalsTab)
	}
	g.choice.remind(&layout.Notices)
	if g.dialogue.place(layout) {
		g.journal.show(dialogueTab)
	}
	g.field, g.listed.W, g.listed.H = layout.Field, g.tracker.right-g.listed.X, layout.Notices.Y-g.listed.Y
	if hud.Phone(g.u) { // whose minimap stands beside the list
		g.field = layout.Clear()
	}
}

// Dialogs places the journal or the choice, if one is open.
func (g *Guide) Dialogs() {
	if g.journal.open {
		g.journal.place()
	} else {
		g.choice.place(len(g.dialogue.queue) > 0)
	}
}

// Busy reports that one of the guide's dialogs is open.
func (g *Guide) Busy() bool { return g.journal.open || g.choice.open }

// Do carries out a key's action, and reports whether it was the guide's.
func (g *Guide) Do(a keys.Action) bool {
	switch a {
	case keys.Journal:
		g.journal.show(g.journal.tab)
	case keys.NextLine:
		g.dialogue.next()
	default:
		return false
	}
	return true
}

// Inspect tells scripts which mission this is, and how its objectives stand.
func (g *Guide) Inspect(r *probe.Report) {
	r.Facts["mission"], r.Facts["difficulty"] = g.mission.ID, g.mission.Difficulty.String()
	for _, o := range g.view.Mission.Objectives {
		r.Facts["objective."+o.ID] = o.State.String()
	}
	if len(g.dialogue.queue) > 0 {
		r.Facts["line"] = g.dialogue.queue[0].Text.Key
	}
}
