package battle

import (
	"strconv"

	"ironstep/game/internal/kit/ui"
)

// pause halts a match for its player, and sets a skirmish's pace.
type pause struct {
	*state
	notices *notices
}

func (p *pause) allowed() bool { return !p.over() && !p.rewinds && (!p.online() || p.playing()) }

// local reports whether the match is one that this client alone can halt.
func (p *pause) local() bool { return p.allowed() && !p.online() }

// left returns how many more pauses a server will grant the player, who must be seated.
func (p *pause) left() int { return p.players[p.status.Seat].PausesLeft }

func (p *pause) toggle() {
	switch {
	case !p.allowed():
	case !p.online():
		_, paused := p.match.Pace()
		p.match.SetPaused(!paused)
	case !p.status.Paused && p.left() == 0:
		p.notices.refuse(p.T("cannot.no_pauses"))
	default:
		p.match.SetPaused(!p.status.Paused)
		if p.status.Paused && p.status.PausedBy != p.status.Seat {
			p.notices.tell(p.T("battle.resume_later"))
		}
	}
}

// end lifts the player's pause of a skirmish. A server keeps its own match's.
func (p *pause) end() {
	if !p.online() && !p.rewinds {
		p.match.SetPaused(false)
	}
}

// apply ends a pass: it halts a skirmish that a dialog covers.
func (p *pause) apply(covered bool) { p.match.SetHeld(covered && p.local()) }

// placeSpeeds offers the paces of a skirmish.
func (p *pause) placeSpeeds(r ui.Rect) {
	current, _ := p.match.Pace()
	speeds := []float64{0.5, 1, 1.5, 2, 4}
	p.u.Text(r.CutLeft(56), p.T("battle.speed"), ui.Style{Color: ui.Dim})
	for i, speed := range speeds {
		number := strconv.FormatFloat(speed, 'g', -1, 64)
		if p.u.Button("speed."+number, r.Column(i, len(speeds), 4), ui.Button{Label: number + "×", Size: 13, Selected: speed == current}) {
			p.match.SetSpeed(speed)
		}
	}
}
