package menu

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/sound"
	"ironstep/net/wire"
)

// talk is the state of the lobby's chat.
type talk struct {
	typed          string
	team           bool
	read           int // how many lines there had been when the panel was last in sight
	heard, present int // lines and people at the last pass

	// rows is the log wrapped for width, when there had been total lines.
	rows         []chatRow
	width        float64
	total, muted int
}

// chatRow is one row of a wrapped line. The first one has the sender.
type chatRow struct {
	sender, text string
	seat         int
	indent       float64
	team         bool
}

// listen sounds a new line or a newcomer.
func (p *lobby) listen() {
	t := &p.talk
	lines, total := p.remote.Chat()
	present := p.room.Spectators
	for _, s := range p.room.Seats {
		if s.Holder == wire.SeatHuman {
			present++
		}
	}
	if present > t.present || total > t.heard && lines[len(lines)-1].From != p.you && !p.env.Muted[lines[len(lines)-1].From] {
		p.env.Sound.Play(sound.Message)
	}
	t.heard, t.present, p.unread = total, present, total > t.read
}

func (p *lobby) chatPanel(r ui.Rect) {
	env, u, t := p.env, p.env.UI, &p.talk
	entry := r.CutBottom(u.RowHeight())
	r.CutBottom(ui.Gap)
	p.chatLog(r)

	audience := ui.Button{Label: env.T("lobby.to_all"), Tip: env.T("lobby.audience"), Disabled: p.room.SeatOf(p.you) == wire.NoSeat}
	if t.team = t.team && !audience.Disabled; t.team {
		audience.Label, audience.Selected = env.T("lobby.to_team"), true
	}
	switched := u.Button("lobby.audience", entry.CutLeft(62), audience)
	entry.CutLeft(6)
	send := u.Button("lobby.send", entry.CutRight(entry.H), ui.Button{Icon: ui.IconSend, Tip: env.T("lobby.send")})
	entry.CutRight(6)
	edit := u.Field("lobby.chat", entry, &t.typed, ui.Field{Hint: env.T("lobby.say"), Limit: wire.MaxChatRunes, Tabs: true})
	t.team = t.team != (switched || edit.Tabbed)
	if (send || edit.Submitted) && strings.TrimSpace(t.typed) != "" && p.remote.Do(&wire.Say{Team: t.team, Text: t.typed}) {
		t.typed = ""
	}
	if !u.Busy() && u.In.Mods == 0 && u.In.TakeKey(ebiten.KeyEnter) {
		u.Focus("lobby.chat")
	}
}

func (p *lobby) chatLog(view ui.Rect) {
	u, t := p.env.UI, &p.talk
	p.wrapChat(view.W - 12)
	if len(t.rows) == 0 {
		u.Paragraph(view, p.env.T("lobby.quiet"), ui.Style{Color: ui.Faint})
		return
	}
	height := ui.Style{}.LineHeight()
	u.Log("lobby.log", view, height*float64(len(t.rows)), func(log ui.Rect) {
		for _, row := range t.rows {
			r := log.CutTop(height)
			if r.Intersect(view).Empty() {
				continue
			}
			sender, text := ui.Style{Bold: true, Color: ui.Dim}, ui.Style{}
			if row.seat != wire.NoSeat && row.seat < len(p.room.Seats) {
				sender.Color = teamColor(p.room.Seats[row.seat].Colour).Mix(ui.White, 0.3)
			}
			if row.team {
				text.Color = ui.Good
			}
			u.Text(r.CutLeft(row.indent), row.sender, sender)
			u.Text(r, row.text, text)
		}
	})
}

// wrapChat wraps the log again if it has changed.
func (p *lobby) wrapChat(width float64) {
	u, t := p.env.UI, &p.talk
	lines, total := p.remote.Chat()
	muted := 0
	for _, on := range p.env.Muted {
		if on {
			muted++
		}
	}
	if t.read = total; t.width == width && t.total == total && t.muted == muted {
		return
	}
	t.rows, t.width, t.total, t.muted = t.rows[:0], width, total, muted
	for _, line := range lines {
		if p.env.Muted[line.From] {
			continue
		}
		row := chatRow{sender: line.Name, seat: line.Seat, team: line.To == wire.ToTeam}
		if row.team {
			row.sender = p.env.T("lobby.team_sender", line.Name)
		}
		row.indent = min(u.Measure(row.sender, ui.Style{Bold: true})+ui.Gap, width/2)
		for row.text = range u.Lines(width-row.indent, line.Text, ui.Style{}) {
			t.rows = append(t.rows, row)
			row.sender = ""
		}
	}
}
