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
)

// chat is the state of the match's chat.
type chat struct {
	open, team bool
	text       string
	seen       int // lines of the room's, counted from its start
	started    bool
	recent     []recentLine
}

type recentLine struct {
	wire.Chat
	at time.Duration
}

func (s *Screen) openChat(team bool) {
	if s.match.Room() == nil {
		return
	}
	s.chat.open, s.chat.team = !s.chat.open, team
	if s.chat.open {
		s.hud.Drawer = false
		s.u.Focus("chat.text")
	}
}

// updateChat returns the part of the field above or below the chat.
func (s *Screen) updateChat(field ui.Rect) (rest ui.Rect) {
	room, c := s.match.Room(), &s.chat
	if room == nil {
		return field
	}
	lines, total := room.Chat()
	if c.started { // what was said in the lobby is no news
		for _, line := range lines[max(0, len(lines)-(total-c.seen)):] {
			c.recent = append(c.recent, recentLine{line, s.now()})
			if !s.Muted[line.From] {
				s.Sound.Play(sound.Message)
			}
		}
	}
	c.seen, c.started = total, true
	c.recent = slices.DeleteFunc(c.recent, func(l recentLine) bool { return s.now()-l.at > chatShownFor || s.Muted[l.From] })
	c.recent = c.recent[max(0, len(c.recent)-chatShown):]

	column := field
	column.W = min(column.W, chatWidth)
	switch {
	case !c.open:
		s.recentChat(&column)
	case hud.Phone(s.u): // where its keyboard will not cover it
		s.chatPanel(column.CutTop(min(column.H, 220, s.u.Safe.H*0.4)), lines)
	default:
		s.chatPanel(column.CutBottom(min(column.H, 220)), lines)
	}
	field.Y, field.H = column.Y, column.H
	return field
}

// said returns a line of chat as it is shown.
func (s *Screen) said(line wire.Chat) (string, ui.Style) {
	key, style := [...]string{wire.ToAll: "talk.line", wire.ToTeam: "talk.team_line", wire.ToSpectators: "talk.spectator_line"}[line.To], ui.Style{Size: 13}
	if line.Seat >= 0 && line.Seat < len(s.players) {
		style.Color = s.inkOf(sim.Seat(line.Seat)).Mix(ui.White, 0.55)
	}
	return s.T(key, line.Name, line.Text), style
}

func (s *Screen) recentChat(r *ui.Rect) {
	u := s.u
	for _, line := range slices.Backward(s.chat.recent) {
		text, style := s.said(line.Chat)
		width := min(u.Measure(text, style)+1, r.W-16)
		height := u.ParagraphHeight(width, text, style) + 8
		if height > r.H/2 {
			return
		}
		at := r.CutBottom(height)
		r.CutBottom(2)
		at.W = width + 16
		u.Fade((chatShownFor - s.now() + line.at).Seconds(), func() {
			u.Fill(at, ui.Surface.Alpha(0.8))
			u.Paragraph(at.Pad(8, 4), text, style)
		})
	}
}

func (s *Screen) chatPanel(r ui.Rect, lines []wire.Chat) {
	u, c := s.u, &s.chat
	hud.Backing(u, r)
	r = r.Inset(6)
	row := r.CutBottom(u.RowHeight())
	r.CutBottom(6)
	s.chatLog(r, lines)

	audience := s.T("talk.all")
	if c.team {
		audience = s.T("talk.team")
	}
	switched := s.status.Seat != wire.NoSeat && u.Button("chat.team", row.CutLeft(64), ui.Button{Label: audience, Size: 13, Selected: c.team})
	closed := u.Button("chat.close", row.CutRight(row.H), ui.Button{Icon: ui.IconClose, Look: ui.Ghost})
	sent := u.Button("chat.send", row.CutRight(row.H), ui.Button{Icon: ui.IconSend})
	hint := s.T("talk.hint")
	if s.status.Seat == wire.NoSeat && !s.over() {
		hint = s.T("watch.chat_hint")
	}
	edit := u.Field("chat.text", row.Pad(4, 0), &c.text, ui.Field{Hint: hint, Limit: wire.MaxChatRunes, Tabs: true})
	c.team = c.team != (switched || edit.Tabbed)
	if sent || edit.Submitted {
		if strings.TrimSpace(c.text) != "" && !s.match.Room().Do(&wire.Say{Team: c.team, Text: c.text}) {
			s.refuse(s.T("cannot.offline"))
			return
		}
		c.text, closed = "", true
	}
	if closed || edit.Cancelled {
		c.open = false
		u.Focus("")
	}
}

// chatLog lists all that has been said. Beside each line of another's is a button to mute them;
// of someone muted, only their name and that button are left.
func (s *Screen) chatLog(r ui.Rect, lines []wire.Chat) {
	const button, scrollBar = 30, 14
	u, width := s.u, r.W-button-scrollBar
	_, you := s.match.Room().State()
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
		e.text, e.style = s.said(line)
		if s.Muted[line.From] {
			if slices.ContainsFunc(entries, func(e entry) bool { return e.From == line.From }) {
				continue
			}
			e.text, e.style.Color = s.T("talk.muted", line.Name), ui.Faint
		}
		e.height = u.ParagraphHeight(width, e.text, e.style) + 6
		entries, total = append(entries, e), total+e.height
	}
	u.Log("chat.log", r, total, func(r ui.Rect) {
		for i, e := range entries {
			at := r.CutTop(e.height)
			mute := ui.Button{Icon: ui.IconSound, Look: ui.Ghost, Tip: s.T("talk.mute", e.Name)}
			if s.Muted[e.From] {
				mute.Icon, mute.Tip = ui.IconMute, s.T("talk.unmute", e.Name)
			}
			if corner := at.CutRight(button); e.From != you && u.Button("chat.mute."+strconv.Itoa(i), corner.CutTop(24), mute) {
				s.Muted[e.From] = !s.Muted[e.From]
			}
			u.Paragraph(ui.Rect{X: at.X + 2, Y: at.Y + 3, W: width, H: at.H}, e.text, e.style)
		}
	})
}
