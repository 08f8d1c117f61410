package workshop

import (
	"cmp"
	"slices"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen/handout"
	"ironstep/net/catalog"
)

// filePage shows one file, the player's own or a shared one, with all that can be done with it.
type filePage struct {
	*Workshop
	item   mine.Item
	server string // that a link has led to, or empty
}

// ShowFile goes to a file's page. server is where it has come from, or empty.
func (w *Workshop) ShowFile(item mine.Item, server string) { w.Show(&filePage{w, item, server}) }

// Name implements page.Page.
func (*filePage) Name() string { return "file" }

func (p *filePage) leave() {
	p.Host.LeaveLink()
	p.showAmong(p.item.Kind)
}

// action is a button of the page.
type action struct {
	id string
	ui.Button
	do func()
}

func (p *filePage) actions(draft bool) (list []action) {
	env, file := p.Env, p.item.File
	add := func(id string, icon ui.Icon, disabled bool, do func()) {
		list = append(list, action{id, ui.Button{Label: env.T("mine." + id), Icon: icon, Disabled: disabled}, do})
	}
	if server := cmp.Or(p.server, env.Server); server != "" {
		add("host", ui.IconPeople, draft, func() { p.Host.HostFile(file, server) })
	}
	add("edit", ui.IconPencil, false, func() {
		p.Host.LeaveLink()
		p.edit(p.item)
	})
	if file.Kind != catalog.ModFile {
		add("edit_text", ui.IconFile, false, func() {
			p.Host.LeaveLink()
			p.Show(p.newTextPage(p.item))
		})
	}
	add("share", handout.IconShare, draft, func() { p.share(file) })
	add("export", handout.IconExport, false, func() { handout.Export(env, file.Text) })
	if p.item.Key == "" {
		add("keep", ui.IconPlus, false, func() { p.Keep(file, nil) })
	} else {
		add("rename", ui.IconFile, false, p.askForName)
		add("delete", handout.IconDelete, false, func() { p.Dialog = p.askToDelete })
	}
	return list
}

// Update implements page.Page.
func (p *filePage) Update() {
	const sideWidth = 220
	env, u := p.Env, p.Env.UI
	if kept, ok := env.Files.Holding(p.item.Text); ok && p.item.Key == "" {
		p.item = kept
	}
	study := p.Study(p.item.File)
	draft := study.Errors != nil
	f := p.Frame("file.back", env.T("mine."+string(p.item.Kind)), true)
	actions, columns := p.actions(draft), 1
	var side ui.Rect
	if u.Portrait() {
		columns = 2
		side = f.Body.CutBottom(float64((len(actions)+1)/2)*(u.RowHeight()+6) + 2*p.Gap() - 2)
		f.Body.CutBottom(p.Gap())
	} else {
		side = f.Body.CutRight(sideWidth)
		f.Body.CutRight(p.Gap())
	}
	p.Overview("file.about", p.Panel(f.Body, ""), study)
	u.Form("file.actions", p.Panel(side, ""), func(form *ui.Form) {
		for line := range slices.Chunk(actions, columns) {
			row := form.Space(u.RowHeight())
			for i, a := range line {
				if u.Button("file."+a.id, row.Column(i, len(line), 6), a.Button) {
					a.do()
				}
			}
		}
	})
	if u.Button("file.play", f.Action, ui.Button{Label: env.T("mine.play"), Icon: ui.IconPlay, Look: ui.Primary, Size: 17, Disabled: draft}) {
		p.play(p.item.File)
	} else if f.Back {
		p.leave()
	}
}
