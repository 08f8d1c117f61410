package handout

import (
	"context"
	"errors"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/net/catalog"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

// Dialog shares one file, and shows its link or why there is none.
type Dialog struct {
	env     *screen.Env
	text    string
	sending platform.Task[outcome]
	outcome
	copying platform.Task[error]
	code    ui.QRCode
}

type outcome struct {
	link      string
	reachable bool // from another machine
	err       error
}

var errNoServer = errors.New("there is no server")

// Share starts to put a text on the player's server. The dialog must then be updated until it is closed.
func Share(env *screen.Env, text string) *Dialog {
	server := env.Server
	return &Dialog{env: env, text: text, sending: platform.Start(func() outcome { return send(server, text) })}
}

func send(server, text string) outcome {
	file, err := catalog.Identify([]byte(text))
	if err == nil {
		err = file.Check()
	}
	if err == nil && server == "" {
		err = errNoServer
	}
	if err != nil {
		return outcome{err: err}
	}
	link, err := ws.ShareFile(context.Background(), server, file.Text)
	if err != nil {
		return outcome{err: err}
	}
	addresses, _ := ws.FetchAddresses(server) // without them the link keeps the address in use
	public, reachable := addresses.Share(ws.Link{Server: server})
	link.Server = public.Server
	return outcome{link: link.String(), reachable: reachable}
}

// refusals has the key of the text for each status with which a server turns a file down.
var refusals = map[int]string{
	403: "share.off", 404: "share.off", 405: "share.off", 410: "share.removed", 422: "share.refused", 429: "share.too_fast", 507: "share.full",
}

// ExplainLink says in the player's language why a shared file has not come.
func ExplainLink(env *screen.Env, link ws.FileLink, err error) string {
	status, refused := errors.AsType[*ws.StatusError](err)
	switch {
	case errors.Is(err, ws.ErrNotFound):
		return env.T("share.missing")
	case refused && (status.Status == 403 || status.Status == 410):
		return env.T(refusals[status.Status])
	case errors.Is(err, catalog.ErrUnknownKind):
		return Explain(env, err)
	}
	return env.T("share.unreachable", link.Server)
}

func (d *Dialog) note() string {
	env := d.env
	status, refused := errors.AsType[*ws.StatusError](d.err)
	_, invalid := errors.AsType[rules.Problems](d.err)
	switch {
	case d.sending != nil:
		return env.T("share.sending")
	case d.err == nil && d.reachable:
		return env.T("share.done")
	case d.err == nil:
		return env.T("share.done") + "\n" + env.T("lobby.local_only")
	case invalid || errors.Is(d.err, catalog.ErrUnknownKind):
		return env.T("share.invalid", Explain(env, d.err))
	case errors.Is(d.err, errNoServer):
		return env.T("share.no_server") + "\n" + env.T("share.send_file")
	case refused && refusals[status.Status] != "":
		return env.T(refusals[status.Status]) + "\n" + env.T("share.send_file")
	}
	return env.T("share.unreachable", env.Server) + "\n" + env.T("share.send_file")
}

// Update places the dialog, and reports that the player has closed it.
func (d *Dialog) Update() (closed bool) {
	const widest, margins, codeSide = 560, 32, 200
	env, u := d.env, d.env.UI
	d.poll()
	width, note := min(widest, u.Safe.W-2*ui.Gap), d.note()
	height := u.ParagraphHeight(width-margins, note, ui.Style{}) + 2*ui.Gap + u.RowHeight()
	linkHeight := u.ParagraphHeight(width-margins-2*ui.Gap, d.link, linkStyle) + 2*ui.Gap
	if d.link != "" {
		height += linkHeight + ui.Gap
	}
	if d.reachable {
		height += codeSide + ui.Gap
	}
	return u.Dialog("share", env.T("share.title"), width, ui.DialogChrome+height, func(r ui.Rect) {
		d.buttons(r.CutBottom(u.RowHeight()))
		r.CutBottom(ui.Gap)
		r.CutTop(u.Paragraph(r, note, ui.Style{}) + ui.Gap)
		if d.link != "" {
			d.showLink(r.CutTop(linkHeight))
		}
		if r.CutTop(ui.Gap); d.reachable && r.H > codeSide/2 {
			d.code.Draw(u, r, d.link)
		}
	})
}

var linkStyle = ui.Style{Size: 13, Color: ui.Accent}

func (d *Dialog) showLink(r ui.Rect) {
	u := d.env.UI
	u.Sunken(r)
	if u.Hit("share.link", r).Clicked {
		d.copy()
	}
	u.Describe(d.link, false, false)
	u.Paragraph(r.Inset(ui.Gap), d.link, linkStyle)
}

func (d *Dialog) buttons(r ui.Rect) {
	env, u := d.env, d.env.UI
	export := ui.Button{Label: env.T("mine.export"), Icon: IconExport}
	if d.err != nil {
		export.Look = ui.Primary
	} else if u.Button("share.copy", r.Column(1, 2, ui.Gap), ui.Button{Label: env.T("lobby.copy_link"), Icon: ui.IconCopy, Look: ui.Primary, Disabled: d.link == ""}) {
		d.copy()
	}
	if d.err == nil {
		r = r.Column(0, 2, ui.Gap)
	}
	if u.Button("share.export", r, export) {
		Export(env, d.text)
	}
}

// copy works in a browser too, which runs the new goroutine before its handler of the click returns.
func (d *Dialog) copy() {
	link := d.link
	d.copying = platform.Start(func() error { return platform.Copy(link) })
}

func (d *Dialog) poll() {
	if sent, done := d.sending.Poll(); done {
		d.outcome = sent
	}
	if err, done := d.copying.Poll(); err != nil {
		d.env.UI.Notify(d.env.T("lobby.copy_failed", d.link, err), ui.Bad)
	} else if done {
		d.env.UI.Notify(d.env.T("lobby.copied", d.link), ui.Good)
	}
}
