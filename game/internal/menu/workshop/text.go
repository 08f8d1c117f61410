package workshop

import (
	"errors"
	"strconv"
	"time"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen/handout"
	"ironstep/net/catalog"
	"ironstep/sim/rules"
)

// checkAfter is how long the typing must pause before the text is read again.
const checkAfter = 400 * time.Millisecond

// textPage edits a file's text, beside what is wrong with it or what it comes to. Every change is saved.
type textPage struct {
	*Workshop
	kind     catalog.Kind
	document *mine.Document
	area     ui.TextArea
	status   string // of the last save
	unsaved  bool

	checked string        // the text that study is of
	due     time.Duration // when it is to be read again
	study   *page.Study
	sound   *page.Study // the latest that could be read, whose picture stays while a mistake is mended
	view    int         // the tab, on a small screen
}

// The tabs.
const (
	textView = iota
	resultView
)

func (w *Workshop) newTextPage(item mine.Item) *textPage {
	p := &textPage{Workshop: w, kind: item.Kind, document: w.Env.Files.Open(item), area: ui.TextArea{Text: item.Text, Limit: catalog.MaxFileBytes}}
	p.check()
	return p
}

// Name implements page.Page.
func (*textPage) Name() string { return "text" }

// check reads the text, unless that has been done, and returns what it has found.
func (p *textPage) check() *page.Study {
	if p.study != nil && p.checked == p.area.Text {
		return p.study
	}
	if file, err := p.kind.File([]byte(p.area.Text)); err == nil {
		p.study = p.Study(file)
	} else {
		p.study = &page.Study{File: file}
		errors.As(err, &p.study.Errors)
	}
	if p.checked, p.area.Marks = p.area.Text, map[int]ui.Color{}; p.study.Errors == nil {
		p.sound = p.study
	}
	for _, warning := range p.study.Warnings {
		p.area.Marks[warning.Line] = ui.Accent
	}
	for _, fault := range p.study.Errors {
		p.area.Marks[fault.Line] = ui.Bad
	}
	return p.study
}

func (p *textPage) save() {
	env := p.Env
	p.due = env.UI.In.Now + checkAfter
	p.document.Save(p.area.Text, func(err error) {
		if p.status = env.T("mine.saved"); err != nil {
			if p.status = env.T("mine.not_saved", handout.Explain(env, err)); !p.unsaved {
				env.UI.Notify(p.status, ui.Bad)
			}
		}
		p.unsaved = err != nil
	})
}

func (p *textPage) setText(text string) {
	p.area.Text = text
	p.save()
	p.check()
}

// Take implements page.Taker: a file of the same kind replaces the text, which can be had back.
func (p *textPage) Take(file catalog.File) bool {
	if file.Kind != p.kind {
		return false
	}
	before := p.area.Text
	p.setText(file.Text)
	p.Env.UI.Offer(p.Env.T("mine.replaced"), p.Env.T("mine.undo"), func() { p.setText(before) })
	return true
}

// Update implements page.Page.
func (p *textPage) Update() {
	env, u := p.Env, p.Env.UI
	if u.In.Now >= p.due {
		p.check()
	}
	f := p.Frame("text.back", env.T("mine."+string(p.kind)), true)
	p.header(f.Header)
	if f.Body.W < 800 || f.Body.H < 360 {
		p.tabs(f.Body)
	} else {
		p.result(p.Panel(f.Body.CutRight(page.SideWidth), ""))
		f.Body.CutRight(p.Gap())
		p.editText(p.Panel(f.Body, ""))
	}
	if style := (ui.Style{Color: ui.Dim}); !f.Footer.Empty() {
		if p.unsaved {
			style.Color = ui.Bad
		}
		u.Text(f.Footer.Pad(ui.Gap, 0), p.status, style)
	}
	try := ui.Button{Label: env.T("mine.try"), Icon: ui.IconPlay, Look: ui.Primary, Size: 17, Disabled: p.study.Errors != nil}
	switch {
	case u.Button("text.try", f.Action, try) && p.check().Errors == nil:
		p.play(p.study.File)
	case f.Back && p.unsaved:
		p.Dialog = p.askToLeave
	case f.Back:
		p.showAmong(p.kind)
	}
}

func (p *textPage) askToLeave() (closed bool) {
	env := p.Env
	yes, closed := env.UI.Ask("leave", ui.Question{Title: env.T("mine.leave"), Text: env.T("mine.leave_ask"), Back: env.T("menu.back")})
	if yes {
		p.showAmong(p.kind)
	}
	return closed
}

func (p *textPage) header(r ui.Rect) {
	env := p.Env
	if p.HeaderButton(&r, "text.share", handout.IconShare, env.T("mine.share")) {
		p.share(catalog.File{Text: p.area.Text})
	}
	if p.HeaderButton(&r, "text.export", handout.IconExport, env.T("mine.export")) {
		handout.Export(env, p.area.Text)
	}
	if p.HeaderButton(&r, "text.import", handout.IconImport, env.T("mine.replace")) {
		p.pick(func(file catalog.File) {
			if !p.Take(file) {
				p.Import(file)
			}
		})
	}
	if p.kind == catalog.ModFile && p.HeaderButton(&r, "text.reference", iconSearch, env.T("mine.standard")) {
		p.lookUp()
	}
}

func (p *textPage) tabs(r ui.Rect) {
	env, u := p.Env, p.Env.UI
	tabs := []ui.Tab{textView: {ID: "text", Label: env.T("mine.text")}, resultView: {ID: "result", Label: env.T("mine.result")}}
	if p.study.Errors != nil || p.study.Warnings != nil {
		tabs[resultView].Icon = ui.IconWarning
	}
	u.Panel(r)
	u.Tabs("text.tab", r.CutTop(42).Pad(ui.Gap, 0), tabs, &p.view)
	if r = r.Inset(ui.Gap); p.view == resultView {
		p.result(r)
		return
	}
	if p.study.Errors != nil { // below the text, so that it does not move under the finger
		first := p.study.Errors[0]
		p.problem("text.first", r.CutBottom(min(p.problemHeight(r.W, first), r.H/2)), first, ui.Bad)
		r.CutBottom(4)
	}
	p.editText(r)
}

func (p *textPage) editText(r ui.Rect) {
	if p.area.Place(p.Env.UI, "text.area", r) {
		p.save()
	}
}

// result lists the problems, and shows what the file comes to.
func (p *textPage) result(r ui.Rect) {
	const stageHeight = 200
	u := p.Env.UI
	u.Form("text.result", r, func(f *ui.Form) {
		if s := p.sound; s != nil && s.Rules != nil && s.Rules.Models.Text != "" {
			p.Turntable("text.model", f.Space(stageHeight), s.Rules)
		} else if s != nil && s.Map != nil {
			p.Pictures.Map(u, f.Space(stageHeight), s.Map)
		}
		p.problems(f, "errors", p.study.Errors, ui.Bad)
		p.problems(f, "warnings", p.study.Warnings, ui.Accent)
		if p.study.Errors == nil {
			f.Heading(p.Facts(p.study))
		}
		if p.study.Differences != nil {
			p.Differences(f, p.study.Differences)
		}
	})
}

func (p *textPage) problems(f *ui.Form, name string, list rules.Problems, ink ui.Color) {
	if list != nil {
		f.Heading(p.Env.T("mine." + name))
	}
	for i, problem := range list {
		p.problem("text."+name+strconv.Itoa(i), f.Space(p.problemHeight(f.Width(), problem)), problem, ink)
	}
}

var problemStyle = ui.Style{Size: 13}

func (p *textPage) problemText(problem rules.Problem) string {
	return p.Env.T("mine.on_line", problem.Line, problem.Cause)
}

func (p *textPage) problemHeight(width float64, problem rules.Problem) float64 {
	return p.Env.UI.ParagraphHeight(width-2*ui.Gap, p.problemText(problem), problemStyle) + 2*ui.Gap
}

// problem leads to its line.
func (p *textPage) problem(id string, r ui.Rect, problem rules.Problem, ink ui.Color) {
	u := p.Env.UI
	response := u.Hit(id, r)
	u.Describe(p.problemText(problem), false, false)
	u.Fill(r, ink.Alpha(0.14+0.12*response.Glow))
	u.Clip(r, func() { u.Paragraph(r.Inset(ui.Gap), p.problemText(problem), problemStyle) })
	if response.Clicked {
		p.view = textView
		p.area.GoTo(problem.Line)
	}
}
