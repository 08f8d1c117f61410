package setup

import (
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/net/ws"
)

// sharing hands a room's links to the player's friends: by the clipboard, or as a QR code.
type sharing struct {
	*page.Shell
	asking    platform.Task[ws.Addresses]
	addresses ws.Addresses

	copying platform.Task[error]
	copied  string
	code    ui.QRCode
}

func newSharing(shell *page.Shell, server string, fetch func(string) (ws.Addresses, error)) sharing {
	return sharing{Shell: shell, asking: platform.Start(func() ws.Addresses {
		addresses, _ := fetch(server) // an earlier release does not answer, and links then keep the address in use
		return addresses
	})}
}

// place puts the buttons in a page's header.
func (s *sharing) place(r ui.Rect, room ws.Link) {
	const gap = 6
	env, u := s.Env, s.Env.UI
	if addresses, ok := s.asking.Poll(); ok {
		s.addresses = addresses
	}
	room.Watch = false
	link, reachable := s.addresses.Share(room)
	r = r.Centered(r.W, u.RowHeight())
	invite := ui.Button{Label: env.T("lobby.copy_link"), Icon: ui.IconCopy}
	width := u.ButtonWidth(invite)
	if width > r.W-2*(r.H+gap) {
		invite.Label, invite.Tip, width = "", invite.Label, r.H
	}
	next := func(width float64) ui.Rect {
		defer r.CutLeft(gap)
		return r.CutLeft(width)
	}
	if u.Button("lobby.copy", next(width), invite) {
		s.copy(link)
	}
	if u.Button("lobby.qr", next(r.H), ui.Button{Icon: ui.IconQRCode, Tip: env.T("lobby.qr")}) {
		s.Dialog = func() bool { return s.showCode(room) }
	}
	if u.Button("lobby.copy_watch", next(r.H), ui.Button{Icon: ui.IconEye, Tip: env.T("lobby.copy_watch_link")}) {
		s.copy(ws.Link{Server: link.Server, Code: link.Code, Watch: true})
	}
	if r.CutLeft(ui.Gap); u.Measure(link.String(), ui.Style{}) < r.W {
		u.Text(r, link.String(), ui.Style{Color: ui.Dim})
	}
	switch err, done := s.copying.Poll(); {
	case err != nil:
		s.Tell(env.T("lobby.copy_link"), env.T("lobby.copy_failed", s.copied, err))
	case done && reachable:
		u.Notify(env.T("lobby.copied", s.copied), ui.Good)
	case done:
		u.Notify(env.T("lobby.copied_local", s.copied), ui.Info)
	}
}

// copy works in a browser too, which runs the new goroutine before its handler of the click returns.
func (s *sharing) copy(link ws.Link) {
	s.copied = link.String()
	s.copying = platform.Start(func() error { return platform.Copy(link.String()) })
}

// showCode is the dialog of the QR code or, for a link that no phone could open, of what to do about that.
func (s *sharing) showCode(room ws.Link) (closed bool) {
	const width, chrome = 360, 32
	env, u := s.Env, s.Env.UI
	link, reachable := s.addresses.Share(room)
	note, side, style := link.String(), 300.0, ui.Style{Align: ui.Center}
	if !reachable {
		note, side, style = env.T("lobby.local_only"), 0, ui.Style{}
	}
	height := u.ParagraphHeight(min(width, u.Safe.W-2*ui.Gap)-chrome, note, style)
	return u.Dialog("qr", env.T("lobby.qr_title"), width, ui.DialogChrome+side+ui.Gap+height, func(r ui.Rect) {
		u.Paragraph(r.CutBottom(height), note, style)
		if r.CutBottom(ui.Gap); reachable {
			s.code.Draw(u, r, link.String())
		}
	})
}
