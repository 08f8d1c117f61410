package setup

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/sound"
	"ironstep/net/wire"
)

// chatState is the state of the lobby's chat.
type chatState struct {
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
func (p *Lobby) listen() {
	c := &p.chat
	lines, total := p.remote.Chat()
	present := p.room.Spectators
	for _, s := range p.room.Seats {
		if s.Holder == wire.SeatHuman {
			present++
		}
	}
	if present > c.present || total > c.heard && lines[len(lines)-1].From != p.you && !p.Env.Muted[lines[len(lines)-1].From] {
		p.Env.Sound.Play(sound.Message)
	}
	c.heard, c.present, p.unread = total, present, total > c.read
}

func (p *Lobby) placeChat(r ui.Rect) {
	env, u, c := p.Env, p.Env.UI, &p.chat
	entry := r.CutBottom(u.RowHeight())
	r.CutBottom(ui.Gap)
	p.chatLog(r)

	// One who loses their seat while typing for the team must choose another audience, or nobody reads it.
	seated := p.room.SeatOf(p.you) != wire.NoSeat
	c.team = c.team && (seated || c.typed != "")
	audience := ui.Button{Label: env.T("lobby.to_all"), Tip: env.T("lobby.audience"), Disabled: !seated && !c.team}
	if c.team {
		audience.Label, audience.Selected = env.T("lobby.to_team"), true
	}
	switched := u.Button("lobby.audience", entry.CutLeft(62), audience)
	entry.CutLeft(6)
	send := u.Button("lobby.send", entry.CutRight(entry.H), ui.Button{Icon: ui.IconSend, Tip: env.T("lobby.send")})
	entry.CutRight(6)
	edit := u.Field("lobby.chat", entry, &c.typed, ui.Field{Hint: env.T("lobby.say"), Limit: wire.MaxChatRunes, Tabs: true})
	c.team = c.team != (switched || edit.Tabbed && !audience.Disabled)
	if send || edit.Submitted {
		p.say(seated)
	}
	if !u.Busy() && u.In.Mods == 0 && u.In.TakeKey(ebiten.KeyEnter) {
		u.Focus("lobby.chat")
	}
}

func (p *Lobby) say(seated bool) {
	c := &p.chat
	say := &wire.Say{Text: c.typed}
	if c.team {
		say.Team, say.For = true, wire.ToTeam
	}
	switch {
	case strings.TrimSpace(c.typed) == "":
	case c.team && !seated:
		p.Env.UI.Notify(p.Env.T("lobby.no_team"), ui.Bad)
	case p.remote.Do(say):
		c.typed = ""
	}
}

func (p *Lobby) chatLog(view ui.Rect) {
	u, c := p.Env.UI, &p.chat
	p.wrapChat(view.W - 12)
	if len(c.rows) == 0 {
		u.Paragraph(view, p.Env.T("lobby.quiet"), ui.Style{Color: ui.Faint})
		return
	}
	height := ui.Style{}.LineHeight()
	u.Log("lobby.log", view, height*float64(len(c.rows)), func(log ui.Rect) {
		for _, row := range c.rows {
			r := log.CutTop(height)
			if r.Intersect(view).Empty() {
				continue
			}
			sender, text := ui.Style{Bold: true, Color: ui.Dim}, ui.Style{}
			if row.seat != wire.NoSeat && row.seat < len(p.room.Seats) {
				sender.Color = page.TeamColor(p.room.Seats[row.seat].Colour).Mix(ui.White, 0.3)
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
func (p *Lobby) wrapChat(width float64) {
	u, c := p.Env.UI, &p.chat
	lines, total := p.remote.Chat()
	muted := 0
	for _, on := range p.Env.Muted {
		if on {
			muted++
		}
	}
	if c.read = total; c.width == width && c.total == total && c.muted == muted {
		return
	}
	c.rows, c.width, c.total, c.muted = c.rows[:0], width, total, muted
	for _, line := range lines {
		if p.Env.Muted[line.From] {
			continue
		}
		row := chatRow{sender: line.Name, seat: line.Seat, team: line.To == wire.ToTeam}
		if row.team {
			row.sender = p.Env.T("lobby.team_sender", line.Name)
		}
		row.indent = min(u.Measure(row.sender, ui.Style{Bold: true})+ui.Gap, width/2)
		for row.text = range u.Lines(width-row.indent, line.Text, ui.Style{}) {
			c.rows = append(c.rows, row)
			row.sender = ""
		}
	}
}
