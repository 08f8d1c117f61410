package guide

import (
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen/story"
	"ironstep/game/internal/sound"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// guardTime is how long a dialog that has opened by itself takes no answer: a click by then was meant for the battle.
const guardTime = 500 * time.Millisecond

// lastCall is the time left at which a choice opens over the dialogue.
const lastCall = 15 * rules.TicksPerSecond

// choice asks the player to pick one of the mission's options. It opens by itself once the player rests, and
// can be put aside; meanwhile a button leads to it.
type choice struct {
	*scene
	send func(sim.Order) bool

	open     bool
	seen     bool // this offer has been open
	answered bool // and the view has yet to show that
	openedAt time.Duration
}

func (c *choice) offer() {
	c.seen, c.answered = false, false
	c.Sound.Play(sound.Ready)
}

func (c *choice) pending() bool {
	return c.Playing && c.view.Mission.Choice.Prompt != nil && !c.answered
}

func (c *choice) show() { c.open, c.seen, c.openedAt = true, true, c.u.In.Now }

func (c *choice) title() string {
	if offer := c.view.Mission.Choice; offer.Timed {
		left, _ := countdown(offer.Left)
		return c.T("mission.choose") + " · " + left
	}
	return c.T("mission.choose")
}

// remind cuts the button from the top of a column.
func (c *choice) remind(column *ui.Rect) {
	if !c.pending() || c.open {
		return
	}
	u, button := c.u, ui.Button{Label: c.title(), Icon: ui.IconDice, Look: ui.Primary}
	r := ui.Rect{X: column.X, Y: column.Y, W: min(column.W, 220), H: u.RowHeight()}
	column.CutTop(r.H + ui.Gap/2)
	u.Outline(r.Inset(-2), ui.Corner, 2, ui.White.Alpha(hud.Pulse(u.In.Now)))
	if u.Button("choice.open", r, button) {
		c.show()
	}
}

// place holds the dialog back while lines that may lead up to it are being spoken, unless its time is running out.
func (c *choice) place(speaking bool) {
	const pad, numberWidth = 12, 30
	u, offer := c.u, c.view.Mission.Choice
	if offer.Prompt == nil {
		c.seen, c.answered = false, false
	}
	if c.pending() && !c.seen && c.resting() && (!speaking || offer.Timed && offer.Left < lastCall) {
		c.show()
	}
	if c.open = c.open && c.pending(); !c.open {
		return
	}
	width, style := min(480, u.Safe.W-2*ui.Gap), ui.Style{Size: 15, Bold: true}
	prompt := story.Spoken(c.Env, offer.Prompt, 0)
	heightOf := func(text string) float64 { return u.ParagraphHeight(width-44-numberWidth-2*pad, text, style) + 2*pad }
	height := prompt.Height(u, width-32, story.Small()) + ui.Gap
	for _, option := range offer.Options {
		height += heightOf(story.Say(c.Env, option.Text)) + ui.Gap
	}
	closed := u.Dialog("choice", c.title(), width, ui.DialogChrome+height, func(r ui.Rect) {
		u.Form("choice", r, func(f *ui.Form) {
			prompt.List(c.Env, f)
			for i, option := range offer.Options {
				text, number := story.Say(c.Env, option.Text), strconv.Itoa(i+1)
				r := f.Space(heightOf(text))
				response := u.Hit("choice."+number, r)
				u.Describe(text, false, false)
				u.Face(r, ui.Button{}, response)
				r = r.Inset(pad)
				u.Text(r.CutLeft(numberWidth), number, ui.Style{Size: 18, Bold: true, Color: ui.Accent})
				u.Paragraph(r, text, style)
				keyed := i < 9 && u.In.TakeKey(ebiten.KeyDigit1+ebiten.Key(i))
				if (response.Clicked || keyed) && u.In.Now-c.openedAt >= guardTime {
					c.answered = c.send(sim.Order{Verb: sim.Choose, Count: option.Number})
				}
			}
		})
	})
	c.open = !closed && !c.answered
}
