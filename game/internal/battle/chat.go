package battle

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/sound"
	"ironstep/net/wire"
	"ironstep/sim"
)

const (
	chatShownFor = 10 * time.Second
	chatShown    = 4 // lines, while the panel is shut
	chatWidth    = 420
	chatHeight   = 220
)

// chat shows what is said in the match's room, and takes what the player says. A match with no room has none.
type chat struct {
	*state
	notices *notices

	open, team bool
	text       string
	// private means that the line being typed was begun under the promise that only spectators read it.
	private bool
	seen    int // lines of the room's, counted from its start
	recent  []recentLine
}

type recentLine struct {
	wire.Chat
	at time.Duration
}

func newChat(s *state, notices *notices) *chat {
	c := &chat{state: s, notices: notices}
	if s.online() {
		_, c.seen = s.match.Room().Chat() // what was said in the lobby is no news
	}
	return c
}

// toggle opens the panel, for all or for the team, or shuts it. It reports whether it is open.
func (c *chat) toggle(team bool) bool {
	if c.open, c.team = !c.open && c.online(), team && c.seated(); c.open {
		c.u.Focus("chat.text")
	}
	return c.open
}

// listen takes in the lines that have come since the last frame, and lets old ones go.
func (c *chat) listen() {
	if !c.online() {
		return
	}
	lines, total := c.match.Room().Chat()
	for _, line := range lines[max(0, len(lines)-(total-c.seen)):] {
		c.recent = append(c.recent, recentLine{line, c.now})
		if !c.Muted[line.From] {
			c.Sound.Play(sound.Message)
		}
	}
	c.seen = total
	c.recent = slices.DeleteFunc(c.recent, func(l recentLine) bool { return c.now-l.at > chatShownFor || c.Muted[l.From] })
	c.recent = c.recent[max(0, len(c.recent)-chatShown):]
}

// place returns the part of the field above or below the chat.
func (c *chat) place(field ui.Rect) (rest ui.Rect) {
	column := field
	column.W = min(column.W, chatWidth)
	switch {
	case !c.open:
		c.placeRecent(&column)
	case hud.Phone(c.u): // where its keyboard will not cover it
		c.placePanel(column.CutTop(min(column.H, chatHeight, c.u.Safe.H*0.4)))
	default:
		c.placePanel(column.CutBottom(min(column.H, chatHeight)))
	}
	field.Y, field.H = column.Y, column.H
	return field
}

// said returns a line of chat as it is shown.
func (c *chat) said(line wire.Chat) (string, ui.Style) {
	key, style := [...]string{wire.ToAll: "talk.line", wire.ToTeam: "talk.team_line", wire.ToSpectators: "talk.spectator_line"}[line.To], ui.Style{Size: 13}
	if line.Seat >= 0 && line.Seat < len(c.players) {
		style.Color = c.seats.Color(sim.Seat(line.Seat)).Mix(ui.White, 0.55)
	}
	return c.T(key, line.Name, line.Text), style
}

func (c *chat) placeRecent(r *ui.Rect) {
	u := c.u
	for _, line := range slices.Backward(c.recent) {
		text, style := c.said(line.Chat)
		width := min(u.Measure(text, style)+1, r.W-16)
		height := u.ParagraphHeight(width, text, style) + 8
		if height > r.H/2 {
			return
		}
		at := r.CutBottom(height)
		r.CutBottom(2)
		at.W = width + 16
		u.Fade((chatShownFor - c.now + line.at).Seconds(), func() {
			u.Fill(at, ui.Surface.Alpha(0.8))
			u.Paragraph(at.Pad(8, 4), text, style)
		})
	}
}

func (c *chat) placePanel(r ui.Rect) {
	u := c.u
	hud.Backing(u, r)
	r = r.Inset(6)
	row := r.CutBottom(u.RowHeight())
	r.CutBottom(6)
	c.placeLog(r)

	audience := c.T("talk.all")
	if c.team {
		audience = c.T("talk.team")
	}
	switched := c.seated() && u.Button("chat.team", row.CutLeft(64), ui.Button{Label: audience, Size: 13, Selected: c.team})
	closed := u.Button("chat.close", row.CutRight(row.H), ui.Button{Icon: ui.IconClose, Look: ui.Ghost})
	sent := u.Button("chat.send", row.CutRight(row.H), ui.Button{Icon: ui.IconSend})
	hint := c.T("talk.hint")
	if c.private = c.private && c.text != "" || c.rewinds && !c.over(); c.private && !c.team {
		hint = c.T("watch.chat_hint")
	}
	edit := u.Field("chat.text", row.Pad(4, 0), &c.text, ui.Field{Hint: hint, Limit: wire.MaxChatRunes, Tabs: true})
	c.team = c.team != (switched || edit.Tabbed) && c.seated()
	if sent || edit.Submitted {
		if strings.TrimSpace(c.text) != "" && !c.match.Room().Do(c.say()) {
			c.notices.refuse(c.T("cannot.offline"))
			return
		}
		c.text, closed = "", true
	}
	if closed || edit.Cancelled {
		c.open = false
		u.Focus("")
	}
}

// say returns the line that has been typed, for the audience that the player was shown.
func (c *chat) say() *wire.Say {
	say := &wire.Say{Team: c.team, Text: c.text}
	if c.team {
		say.For = wire.ToTeam
	} else if c.private {
		say.For = wire.ToSpectators
	}
	return say
}

// placeLog lists all that has been said. Beside each line of another's is a button to mute them;
// of someone muted, only their name and that button are left.
func (c *chat) placeLog(r ui.Rect) {
	const button, scrollBar = 30, 14
	u, width := c.u, r.W-button-scrollBar
	lines, _ := c.match.Room().Chat()
	_, you := c.match.Room().State()
	type entry struct {
		wire.Chat
		text   string
		style  ui.Style
		height float64
	}
	var entries []entry
	total := 0.0
	for _, line := range lines {
		e := entry{Chat: line}
		e.text, e.style = c.said(line)
		if c.Muted[line.From] {
			if slices.ContainsFunc(entries, func(e entry) bool { return e.From == line.From }) {
				continue
			}
			e.text, e.style.Color = c.T("talk.muted", line.Name), ui.Faint
		}
		e.height = u.ParagraphHeight(width, e.text, e.style) + 6
		entries, total = append(entries, e), total+e.height
	}
	u.Log("chat.log", r, total, func(r ui.Rect) {
		for i, e := range entries {
			at := r.CutTop(e.height)
			mute := ui.Button{Icon: ui.IconSound, Look: ui.Ghost, Tip: c.T("talk.mute", e.Name)}
			if c.Muted[e.From] {
				mute.Icon, mute.Tip = ui.IconMute, c.T("talk.unmute", e.Name)
			}
			if corner := at.CutRight(button); e.From != you && u.Button("chat.mute."+strconv.Itoa(i), corner.CutTop(24), mute) {
				c.Muted[e.From] = !c.Muted[e.From]
			}
			u.Paragraph(ui.Rect{X: at.X + 2, Y: at.Y + 3, W: width, H: at.H}, e.text, e.style)
		}
	})
}
