package guide

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen/story"
	"ironstep/game/internal/sound"
	"ironstep/sim/rules"
)

const (
	// A line stays for so long, and so much more for each byte: a Chinese character has three, and takes
	// about as long to read as three letters.
	lineSeconds, byteSeconds = 2.2, 0.055
	// With more than backlog lines waiting, each gets the part hurry of its time.
	backlog, hurry = 4, 0.6
	cardWidth      = 600
	// In a window lower than shortWindow, a card of full size over the orders would hide the middle of the battlefield.
	shortWindow = 760
)

// OpeningTicks is how late a player may come to a mission, and still see and hear it from its beginning.
const OpeningTicks = 3 * rules.TicksPerSecond

// dialogue shows what is said, a line at a time.
type dialogue struct {
	*scene
	heard int32      // the serial of the last line taken from the view
	queue []fog.Line // the first is on show
	age   float64    // seconds for which it has been
	since rules.Tick // the match's time when it was first shown
	begun bool       // its sound has been played
}

func (d *dialogue) restart() {
	*d = dialogue{scene: d.scene}
	if said := d.view.Mission.Dialogue; len(said) > 0 && d.view.Tick > OpeningTicks {
		d.heard = said[len(said)-1].Serial
	}
}

func (d *dialogue) brief() {
	for _, text := range d.mission.Briefing {
		d.queue = append(d.queue, fog.Line{Text: text})
	}
}

// listen takes in the view's new lines.
func (d *dialogue) listen() {
	for _, line := range d.view.Mission.Dialogue {
		if line.Serial > d.heard {
			d.heard, d.queue = line.Serial, append(d.queue, line)
		}
	}
}

func (d *dialogue) next() {
	if len(d.queue) > 0 {
		d.queue, d.age, d.begun = slices.Delete(d.queue, 0, 1), 0, false
	}
}

// place shows the present line at the foot of the field, and reports whether the player has asked to reread.
// A line that has no room, or is covered, waits.
func (d *dialogue) place(layout *hud.Layout) (reread bool) {
	const pad = 8
	if d.listen(); len(d.queue) == 0 || d.Covered {
		return false
	}
	u, speech := d.u, story.Spoken(d.Env, d.queue[0].Text, d.queue[0].N)
	size, button, width := story.Size{Portrait: 76, Text: 15}, 30.0, min(layout.Field.W, cardWidth)
	if u.Safe.H < shortWindow {
		size, button, width = story.Size{Portrait: 48, Text: 13}, 24, min(layout.Field.W, cardWidth*1.2)
	}
	if hud.Phone(u) {
		size, button = story.Small(), 0
		width = min(width, cardWidth, max(layout.Notices.W, layout.Field.W*0.62))
		if u.Portrait() {
			width = layout.Field.W
		}
	}
	height := max(speech.Height(u, width-2*pad-button, size), 2*button) + 2*pad
	if height > layout.Clear().H {
		return false
	}
	r := layout.Field.CutBottom(height).Centered(width, height)
	layout.Field.CutBottom(ui.Gap / 2)
	if !d.begun {
		d.begun, d.since = true, d.view.Tick
		d.Sound.Play(sound.Radio)
	}
	lasts := lineSeconds + byteSeconds*float64(len(speech.Words))
	if len(d.queue) > backlog && d.queue[0].Serial > 0 {
		lasts *= hurry
	}
	if d.age += u.In.Dt; len(d.queue) > 1 { // a line that others wait for keeps up with a match that has been sped up
		d.age = max(d.age, float64(d.view.Tick-d.since)/rules.TicksPerSecond)
	}
	u.Plate(r, ui.Corner, ui.Surface, ui.Surface)
	u.Outline(r, ui.Corner, 1, ui.Accent.Alpha(0.5))
	u.Fill(ui.Rect{X: r.X + pad, Y: r.Bottom() - 3, W: (r.W - 2*pad) * max(0, 1-d.age/lasts), H: 2}, ui.Accent.Alpha(0.6))
	// Under a mouse only the buttons take clicks, so that no order is lost to a line that has just appeared.
	skipped := (u.In.Touch || button == 0) && u.Hit("dialogue.card", r).Clicked
	r = r.Inset(pad)
	if buttons := r.CutRight(button); button > 0 {
		skip := ui.Button{Icon: ui.IconNext, Look: ui.Ghost, Tip: d.T("mission.skip", d.Keys.Label(keys.NextLine))}
		skipped = u.Button("dialogue.skip", buttons.CutTop(button), skip) || skipped
		reread = u.Button("dialogue.reread", buttons.CutBottom(button), ui.Button{Icon: ui.IconChat, Look: ui.Ghost, Tip: d.T("mission.reread")})
	}
	u.Fade(0.3+5*d.age, func() { speech.Draw(d.Env, r, size) })
	if skipped || d.age >= lasts {
		d.next()
	}
	return reread
}
