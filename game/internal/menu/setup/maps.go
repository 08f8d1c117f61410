package setup

import (
	"cmp"
	"math/rand/v2"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/catalog"
	"ironstep/net/wire"
)

// mapPanel shows the chosen map, with its details beside or below it.
func (p *panels) mapPanel(r ui.Rect) {
	env, u, row := p.Env, p.Env.UI, p.Env.UI.RowHeight()
	_, _, random := catalog.ParseRandom(p.room.Map.Name)
	seeded := !p.online || (random || p.room.Map.Name == catalog.Plain) && p.room.OwnMap == "" && p.room.OwnRecord == ""
	var details ui.Rect
	if height := 52 + row; r.W > r.H*1.3 {
		p.mapPicture(r.CutLeft(min(r.H, r.W/2)))
		r.CutLeft(12)
		details = r
	} else {
		if seeded {
			height += row + 6
		}
		const leastPicture = 160
		if more := u.ParagraphHeight(r.W, p.aboutMap(), aboutStyle) + ui.Gap; r.H-height-more > leastPicture {
			height += more
		}
		p.mapPicture(r.CutTop(min(r.W, r.H-height-10)))
		r.CutTop(10)
		details = r
	}
	name, facts := cmp.Or(p.room.OwnMap, p.Env.Lang.MapName(p.room.Map.Name)), env.T("table.map_players", len(p.room.Seats))
	if save := p.room.Save; p.room.OwnRecord != "" {
		name, facts = cmp.Or(env.Lang.MapName(save.Map), env.T("table.saved_match")), env.T("table.saved_at", screen.Clock(save.Tick))
	} else if m := p.preview; m != nil {
		if p.room.OwnMap != "" {
			name = m.Name
		}
		facts += " · " + env.T("table.map_size", m.Size.X, m.Size.Y)
		if details.W > 250 {
			facts += " · " + env.T("theme."+m.Theme.String())
		}
	}
	u.Text(details.CutTop(24), name, ui.Style{Size: 18, Bold: true})
	u.Text(details.CutTop(20), facts, ui.Style{Size: 13, Color: ui.Dim})
	details.CutTop(ui.Gap)
	if p.owner() {
		if u.Button(p.id+".map", details.CutTop(row), ui.Button{Label: env.T("table.change_map"), Icon: ui.IconGlobe}) {
			p.Dialog = p.newMapDialog().place
		}
		if details.CutTop(6); seeded {
			p.seedRow(details.CutTop(row))
			details.CutTop(ui.Gap)
		}
	}
	if about := p.aboutMap(); u.ParagraphHeight(details.W, about, aboutStyle) <= details.H {
		u.Paragraph(details, about, aboutStyle)
	}
}

// aboutMap returns the chosen map's description, and the author of a player's own.
func (p *panels) aboutMap() string {
	switch m := p.preview; {
	case m == nil || p.room.OwnRecord != "":
		return ""
	case p.room.OwnMap == "":
		return p.Env.Lang.Or("map_note."+p.room.Map.Name, m.Description)
	}
	return p.Credit(&page.Study{Map: p.preview})
}

func (p *panels) mapPicture(r ui.Rect) {
	u := p.Env.UI
	u.Sunken(r)
	if p.room.OwnRecord != "" && p.preview == nil {
		p.Placeholder(r, page.IconFilm, p.Env.T("table.saved_match_note"))
		return
	} else if p.preview == nil {
		p.Placeholder(r, ui.IconFile, p.Env.T("table.owners_map"))
		return
	}
	r = p.Pictures.Map(u, r.Inset(4), p.preview)
	if p.room.OwnRecord != "" {
		return // a save's seats are not numbered as the map's starts are
	}
	p.hills.Mark(u, r, p.room, p.preview)
	for i, seat := range p.room.Seats[:min(len(p.room.Seats), len(p.preview.Starts))] {
		box := page.StartMark(r, p.preview, i)
		fill, ink, ring := ui.Night, ui.Dim, ui.Night
		if seat.Holder == wire.SeatBot || seat.Holder == wire.SeatHuman {
			fill = page.TeamColor(seat.Colour)
			ink = fill.Contrast()
		}
		if seat.Holder == wire.SeatHuman && seat.Member == p.you {
			ring = ui.White
		} else if seat.Holder == wire.SeatOpen || !p.online {
			response := u.Hit(p.id+".start_at"+strconv.Itoa(i), box)
			if ring = ring.Mix(ui.Accent, response.Glow); response.Clicked {
				p.send(&wire.Sit{Seat: i})
			} else if response.Tip {
				u.Tooltip(box, p.Env.T("table.sit"))
			}
		}
		page.DrawStart(u, box, i, ring, fill, ink)
	}
}

func (p *panels) seedRow(r ui.Rect) {
	env, u, id := p.Env, p.Env.UI, p.id+".seed"
	choice := p.room.Map
	if u.Button(id+".roll", r.CutRight(r.H), ui.Button{Icon: ui.IconDice, Tip: env.T("table.roll")}) {
		choice.Seed = rand.Uint64N(skirmish.MaxSeed)
	}
	r.CutRight(6)
	r.CutLeft(u.Text(r, env.T("table.seed"), ui.Style{Color: ui.Dim}) + ui.Gap)
	if !u.Focused(id) {
		p.seed = strconv.FormatUint(choice.Seed, 10)
	}
	edit := u.Field(id, r, &p.seed, ui.Field{Limit: 18, Digits: true})
	if seed, err := strconv.ParseUint(p.seed, 10, 64); edit.Changed && err == nil {
		choice.Seed = seed
	}
	if edit.Submitted {
		u.Focus("")
	}
	if choice != p.room.Map && p.room.OwnMap != "" {
		p.room.Map = choice // a skirmish's; a request would drop its file
	} else if choice != p.room.Map {
		p.send(&wire.SetMap{MapChoice: choice})
	}
}
