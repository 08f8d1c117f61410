package page

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
)

// Tell shows a message until the player closes it.
func (s *Shell) Tell(title, text string) {
	s.Dialog = func() bool { return s.showMessage(title, text, s.Env.T("menu.ok")) }
}

// Wait shows what is under way until ended says that it is over. The player can cancel it meanwhile.
func (s *Shell) Wait(title, text string, ended func() bool, cancel func()) {
	s.Dialog = func() bool {
		if !ended() && s.showMessage(title, text, s.Env.T("menu.cancel")) {
			cancel()
		}
		return ended()
	}
}

func (s *Shell) showMessage(title, text, answer string) (closed bool) {
	u := s.Env.UI
	w := min(520, u.Safe.W-2*ui.Gap)
	height := u.ParagraphHeight(w-44, text, ui.Style{})
	return u.Dialog("message", title, w, ui.DialogChrome+height+16+u.RowHeight(), func(r ui.Rect) {
		buttons := r.CutBottom(u.RowHeight())
		r.CutBottom(15)
		closed = u.Button("message.ok", buttons.CutRight(120), ui.Button{Label: answer, Look: ui.Primary}) ||
			u.In.TakeKey(ebiten.KeyEnter)
		u.Scroll("message.text", r, height, func(r ui.Rect) { u.Paragraph(r, text, ui.Style{}) })
	}) || closed
}
