package page

import (
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
	"ironstep/render"
	"ironstep/sim/rules"
)

const (
	turnSteps, stepsPerSecond = 48, 10
	maxTurningSide            = 320 // pixels
)

// turning is the model that is being shown from all sides. Its pictures are made as its first turn needs them.
type turning struct {
	text   string // of the models
	table  *render.Turntable
	names  []string
	index  int
	side   int
	frames [turnSteps]*ebiten.Image
	step   float64
}

func (t *turning) forget() { t.frames, t.step = [turnSteps]*ebiten.Image{}, 0 }

// Turntable shows the models of a set of rules one at a time, turning. A drag turns it by hand.
func (s *Shell) Turntable(id string, r ui.Rect, set *rules.Rules) {
	u, t := s.Env.UI, &s.Pictures.turning
	if t.text != set.Models.Text {
		t.text, t.table = set.Models.Text, render.NewTurntable(set)
		t.names = t.table.Names()
		t.index = min(t.index, max(len(t.names)-1, 0))
		t.forget()
	}
	u.Plate(r, ui.Corner, ui.Raised.Mix(ui.Ink, 0.12), ui.Raised.Mix(ui.Night, 0.4))
	if len(t.names) == 0 {
		return
	}
	stage := r.Centered(min(r.W, r.H), min(r.W, r.H))
	if side := min(int(stage.W*u.Scale), maxTurningSide); side != t.side {
		t.side = side
		t.forget()
	}
	s.Pictures.turn(u, stage, u.Hit(id, r))
	u.Describe(t.names[t.index], false, false)
	caption := r.Inset(4)
	caption = caption.CutBottom(u.RowHeight())
	label := t.names[t.index]
	if len(t.names) > 1 {
		label += " " + strconv.Itoa(t.index+1) + "/" + strconv.Itoa(len(t.names))
		if u.Button(id+".next", caption.CutRight(caption.H), ui.Button{Icon: ui.IconNext, Tip: s.Env.T("mine.next_model")}) {
			t.index = (t.index + 1) % len(t.names)
			t.forget()
		}
	}
	u.Text(caption.Pad(ui.Gap, 0), label, ui.Style{Size: 12, Color: ui.Dim, Shadow: true})
}

func (p *Pictures) turn(u *ui.UI, stage ui.Rect, response ui.Response) {
	t := &p.turning
	next := t.step + min(u.In.Dt*stepsPerSecond, 1)
	if response.Held {
		next = turnSteps * (1 - min(max((u.In.Pos.X-stage.X)/stage.W, 0), 1))
	}
	if next >= turnSteps {
		next -= turnSteps
	}
	step := int(next)
	if t.frames[step] != nil {
		t.step = next
	} else if p.next == nil {
		p.next = func() {
			if t.index < len(t.names) {
				t.frames[step], t.step = t.table.Picture(t.index, float64(step)/turnSteps, render.TeamColor(0), t.side), float64(step)
			}
		}
		u.Redraw()
	}
	if frame := t.frames[int(t.step)]; frame != nil {
		u.Image(frame, stage, ui.White)
	}
}
