package setup

import (
	"strconv"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/screen/handout"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// use plays on or by one of the player's own files.
func (p *panels) use(file catalog.File) {
	p.load(session.UploadKind(file.Kind), p.FileName(file), []byte(file.Text))
}

// Take implements page.Taker.
func (p *panels) Take(file catalog.File) bool {
	usable := (p.online || file.Kind != catalog.MissionFile) && p.room != nil && p.owner()
	if usable {
		p.Keep(file, nil)
		p.use(file)
	}
	return usable
}

// pick uses a file that the player chooses, and keeps it if it is sound.
func (p *panels) pick(kind wire.FileKind, headingKey string) {
	p.PickFile(p.Env.T(headingKey), handout.Extension, func(picked platform.File) {
		if len(picked.Data) == 0 || len(picked.Data) > rules.MaxFileBytes {
			p.Tell(p.Env.T("files.failed"), p.Env.T("files.size", picked.Name, rules.MaxFileBytes>>10))
			return
		}
		file, err := catalog.Identify(picked.Data)
		if err != nil || p.Study(file).Errors != nil || !p.Take(file) {
			p.load(kind, picked.Name, picked.Data) // which tells what is wrong
		}
	})
}

// rulesRow offers the standard rules and the player's mods, and leads to what the chosen one changes.
func (p *panels) rulesRow(r ui.Rect) {
	env, u, list := p.Env, p.Env.UI, actionList{}
	mods, own := env.Files.Items(catalog.ModFile), p.room.OwnRules != ""
	if !p.owner() {
		mods = nil
	}
	if !own || p.owner() {
		list.add(ui.Option{ID: "standard", Label: env.T("table.standard_rules")}, !own, func() { p.load(wire.FileRules, "", nil) })
	}
	listed := false
	for i, item := range mods {
		chosen := own && p.mod != nil && p.mod.Text == item.Text
		list.add(ui.Option{ID: "mod" + strconv.Itoa(i), Label: p.FileName(item.File), Icon: page.IconMod}, chosen, func() { p.use(item.File) })
		listed = listed || chosen
	}
	if own && !listed {
		name := p.room.OwnRules
		if p.mod != nil {
			name = p.Title(p.mod)
		}
		list.add(ui.Option{ID: "own", Label: name, Icon: page.IconMod}, true, nil)
	}
	if p.owner() {
		list.add(ui.Option{ID: "file", Label: env.T("table.own_file"), Icon: ui.IconFolder}, false, func() { p.pick(wire.FileRules, "files.rules") })
	}
	if p.mod != nil && !p.online { // a lobby has its own way there, in plain sight
		if u.Button(p.id+".changes", r.CutRight(r.H), ui.Button{Icon: ui.IconEye, Tip: p.Facts(p.mod)}) {
			p.show(p.mod)
		}
		r.CutRight(4)
	}
	list.place(u, p.id+".options.rules", r)
}

// show opens a dialog on a file that the match is to have, from which the player can keep it.
func (p *panels) show(study *page.Study) {
	const width, height, buttonWidth = 720, 640, 240
	env, u := p.Env, p.Env.UI
	p.Dialog = func() bool {
		return u.Dialog("own", env.T("mine."+string(study.Kind)), width, height, func(r ui.Rect) {
			buttons := r.CutBottom(u.RowHeight())
			r.CutBottom(ui.Gap)
			p.Overview("own.about", r, study)
			p.KeepButton("own.keep", buttons.CutRight(buttonWidth), study.File)
		})
	}
}
