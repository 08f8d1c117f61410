package cups

import (
	"slices"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/net/record"
	"ironstep/net/ws"
)

// The sizes of a bracket. A screen that cannot give each round leastWidth lists the rounds one under another.
const (
	cardHeight, cardGap, mostSlot = 56.0, 8.0, 120.0
	leastWidth, mostWidth, branch = 132.0, 280.0, 10.0
)

// draw fills the page's main panel, under whatever a function puts on top.
func (p *cupPage) draw(r ui.Rect, top func(*ui.Form)) {
	c := p.cup
	p.Env.UI.Form("cup.draw", r, func(f *ui.Form) {
		switch top(f); {
		case c.Kind == ws.Series:
			p.scoreboard(f, &c.Rounds[0][0], 24)
			p.games(f, &c.Rounds[0][0])
			if !c.Over() {
				p.reservations(f)
			}
		case c.Rounds == nil:
			p.entrants(f)
		case r.W/float64(len(c.Rounds)) >= leastWidth:
			p.tree(f)
		default:
			p.column(f)
		}
	})
}

// column lists the rounds that have begun, the latest first, and leaves out the byes.
func (p *cupPage) column(f *ui.Form) {
	worth := func(pairing ws.Pairing) bool {
		first, second := pairing.Sides[0], pairing.Sides[1]
		return met(&pairing) || first.Pending && second.Seats != nil || second.Pending && first.Seats != nil
	}
	for i, round := range slices.Backward(p.cup.Rounds) {
		if slices.ContainsFunc(round, worth) {
			f.Heading(p.roundName(p.cup.Cup, i))
		}
		for j, pairing := range round {
			if worth(pairing) {
				p.card(f.Space(cardHeight), i, j)
			}
		}
	}
}

func (p *cupPage) tree(f *ui.Form) {
	u, rounds := p.Env.UI, p.cup.Rounds
	const line = ui.Faint
	heads, first := f.Space(22), float64(len(rounds[0]))
	area := f.Space(first * min(max((f.Spare()-cardGap)/first, cardHeight+cardGap), mostSlot))
	area.W = min(area.W, mostWidth*float64(len(rounds)))
	for i, round := range rounds {
		column := area.Column(i, len(rounds), 2*branch)
		u.Text(ui.Rect{X: column.X, Y: heads.Y, W: column.W, H: heads.H}, p.roundName(p.cup.Cup, i), ui.Style{Size: 12, Bold: true, Color: ui.Accent})
		for j := range round {
			slot := column.Row(j, len(round), 0)
			middle := slot.Center().Y
			if i > 0 {
				u.Fill(ui.Rect{X: slot.X - branch, Y: middle, W: branch, H: 1}, line)
				u.Fill(ui.Rect{X: slot.X - branch, Y: middle - slot.H/4, W: 1, H: slot.H/2 + 1}, line)
			}
			if len(round) > 1 {
				u.Fill(ui.Rect{X: slot.Right(), Y: middle, W: branch, H: 1}, line)
			}
			if card := slot.Centered(slot.W, cardHeight); f.InView(card) {
				p.card(card, i, j)
			}
		}
	}
}

// card shows a pairing, and opens its dialog.
func (p *cupPage) card(r ui.Rect, round, index int) {
	u, pairing := p.Env.UI, &p.cup.Rounds[round][index]
	if met(pairing) {
		response := u.Hit("cup.pairing"+strconv.Itoa(pairing.Number), r)
		u.Describe(p.sideName(p.cup.Cup, pairing.Sides[0])+" "+p.sideName(p.cup.Cup, pairing.Sides[1]), false, pairing.Room != "")
		if u.Face(r, ui.Button{}, response); response.Clicked {
			p.showPairing(round, index)
		}
	} else {
		u.Sunken(r)
	}
	if pairing.Room != "" {
		u.Outline(r, ui.Corner, 1.5, ui.Accent)
	}
	for side := range pairing.Sides {
		p.side(r.Pad(8, 4).Row(side, 2, 0), pairing, side, 13)
	}
}

// side shows a line of a pairing: who, and their score.
func (p *cupPage) side(r ui.Rect, pairing *ws.Pairing, side int, size float64) {
	u, s := p.Env.UI, pairing.Sides[side]
	style := ui.Style{Size: size, Bold: s.Won, Color: ui.Ink}
	if len(s.Seats) == 0 || s.Forfeit || pairing.Sides[1-side].Won {
		style.Color = ui.Dim
	}
	figure := ui.Style{Size: size, Bold: true, Color: style.Color, Align: ui.Right, Tabular: true}
	switch {
	case s.Forfeit:
		figure.Color, figure.Size = ui.Bad, max(size*0.6, 11)
		r.CutRight(u.Text(r, p.Env.T("cup.forfeit"), figure) + 6)
	case met(pairing):
		if s.Won {
			figure.Color = ui.Good
		}
		r.CutRight(u.Text(r, strconv.Itoa(s.Score), figure) + 6)
	}
	if slices.Contains(s.Seats, seatOf(p.cup.Cup, p.me)) {
		style.Color = ui.Accent
	}
	u.Text(r, p.sideName(p.cup.Cup, s), style)
}

func (p *cupPage) scoreboard(f *ui.Form, pairing *ws.Pairing, size float64) {
	r := f.Space(size * 4)
	p.Env.UI.Sunken(r)
	for side := range pairing.Sides {
		p.side(r.Pad(14, size/3).Row(side, 2, 0), pairing, side, size)
	}
}

// pairingOffers returns the buttons that lead to a pairing's games, and the organiser's to its score.
func (p *cupPage) pairingOffers(pairing *ws.Pairing) (list []offer) {
	env := p.Env
	for i, id := range pairing.Matches {
		list = append(list, offer{"pairing.game" + strconv.Itoa(i+1), ui.Button{Label: env.T("cup.game", i+1), Icon: page.IconFilm}, func() {
			if number, err := record.ParseID(id); err == nil {
				p.Host.WatchMatch(ws.MatchLink{Server: p.link.Server, ID: number})
			}
		}})
	}
	if pairing.Room != "" && p.cup.Kind == ws.Knockout { // a series has that as the page's action
		list = append(list, offer{"pairing.watch", ui.Button{Label: env.T("rooms.watch"), Icon: ui.IconEye, Look: ui.Primary}, func() { p.watch(pairing) }})
	}
	if p.organiser() && (p.cup.State == ws.CupRunning || p.cup.State == ws.CupFinished) {
		list = append(list, offer{"pairing.correct", ui.Button{Label: env.T("cup.correct"), Icon: ui.IconPencil}, func() { p.correct(*pairing) }})
	}
	return list
}

func (p *cupPage) games(f *ui.Form, pairing *ws.Pairing) {
	const buttonWidth = 150
	u, columns := p.Env.UI, max(int(f.Width()/buttonWidth), 2)
	if pairing.Corrected {
		f.Note(p.Env.T("cup.corrected"))
	}
	for offers := range slices.Chunk(p.pairingOffers(pairing), columns) {
		row := f.Space(u.RowHeight())
		for i, o := range offers {
			if u.Button(o.id, row.Column(i, columns, 6), o.Button) {
				o.do()
			}
		}
	}
}

func (p *cupPage) showPairing(round, index int) {
	const size, note = 18, 26
	u := p.Env.UI
	p.Dialog = func() bool {
		if p.cup.Cup == nil {
			return true
		}
		pairing := &p.cup.Rounds[round][index]
		height := ui.DialogChrome + 4*size + float64((len(p.pairingOffers(pairing))+1)/2)*(u.RowHeight()+6)
		if pairing.Corrected {
			height += note
		}
		title := p.roundName(p.cup.Cup, round) + " · " + p.Env.T("cup.best_of", pairing.BestOf)
		return u.Dialog("pairing", title, 420, height, func(r ui.Rect) {
			u.Form("pairing.rows", r, func(f *ui.Form) {
				p.scoreboard(f, pairing, size)
				p.games(f, pairing)
			})
		}) || !met(pairing)
	}
}

// correct opens the dialog in which the organiser sets a pairing's score.
func (p *cupPage) correct(pairing ws.Pairing) {
	const width, chrome = 440, 32
	env, u, wins := p.Env, p.Env.UI, pairing.BestOf/2+1
	score, note := [2]int{pairing.Sides[0].Score, pairing.Sides[1].Score}, env.T("cup.correct_note", wins)
	names := [2]string{p.sideName(p.cup.Cup, pairing.Sides[0]), p.sideName(p.cup.Cup, pairing.Sides[1])}
	var games []int
	for n := range wins + 1 {
		games = append(games, n)
	}
	p.Dialog = func() (done bool) {
		height := ui.DialogChrome + 3*(u.RowHeight()+6) + u.ParagraphHeight(min(width, u.Safe.W-2*ui.Gap)-chrome, note, ui.Style{Size: 13})
		return u.Dialog("correct", env.T("cup.correct"), width, height, func(r ui.Rect) {
			u.Form("correct.rows", r, func(f *ui.Form) {
				for side, name := range names {
					if pick(f, "side"+strconv.Itoa(side), name, &score[side], games, strconv.Itoa, false) && score[side] == wins {
						score[1-side] = min(score[1-side], wins-1)
					}
				}
				f.Note(note)
				if done = u.Button("correct.ok", f.Space(u.RowHeight()), ui.Button{Label: env.T("cup.set_score"), Look: ui.Primary}); done {
					p.order(ws.CupOrder{Verb: ws.CupCorrect, Pairing: pairing.Number, Score: score})
				}
			})
		}) || done
	}
}
