package workshop

import (
	"strings"

	"ironstep/assets"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen/handout"
	"ironstep/net/catalog"
	"ironstep/net/ws"
	"ironstep/sim/outline"
)

// template is a text to start a file from, or with none the editor. Its texts are template.ID and template.ID_note.
type template struct{ id, text string }

func templates(kind catalog.Kind) []template {
	if kind == catalog.ModFile {
		return []template{{"price", assets.PriceMod}, {"unit", assets.UnitMod}, {"whole", string(assets.Rules())}}
	}
	return []template{{"draw", ""}, {"raid", assets.RaidMission}}
}

func (w *Workshop) startFrom(t template, kind catalog.Kind) {
	if t.text == "" {
		w.EditMap(mine.Item{File: catalog.File{Kind: kind}})
		return
	}
	file, _ := kind.File([]byte(t.text)) // it is the game's own
	w.Show(w.newTextPage(mine.Item{File: file}))
}

// create starts a new file of a kind.
func (w *Workshop) create(kind catalog.Kind) {
	if kind == catalog.MapFile {
		w.startFrom(template{}, kind)
		return
	}
	const width, cardHeight = 460, 68
	env, u, list := w.Env, w.Env.UI, templates(kind)
	w.Dialog = func() (chosen bool) {
		return u.Dialog("new", env.T("mine.new_"+string(kind)), width, ui.DialogChrome+(cardHeight+6)*float64(len(list)), func(r ui.Rect) {
			u.Form("new.list", r, func(f *ui.Form) {
				for _, t := range list {
					if w.templateCard(f.Space(cardHeight), t) {
						w.startFrom(t, kind)
						chosen = true
					}
				}
			})
		}) || chosen
	}
}

func (w *Workshop) templateCard(r ui.Rect, t template) (clicked bool) {
	u, title := w.Env.UI, w.Env.T("template."+t.id)
	response := u.Hit("new."+t.id, r)
	u.Describe(title, false, false)
	ink := u.Face(r, ui.Button{}, response)
	r = r.Pad(12, 6)
	u.Text(r.CutTop(22), title, ui.Style{Bold: true, Color: ink})
	u.Paragraph(r, w.Env.T("template."+t.id+"_note"), ui.Style{Size: 12, Color: ui.Dim})
	return response.Clicked
}

// ask opens a dialog with one field. accept reports whether the answer will do.
func (w *Workshop) ask(id, title, text string, field ui.Field, accept func(string) bool) {
	u := w.Env.UI
	u.Focus(id + ".text")
	w.Dialog = func() (done bool) {
		return u.Dialog(id, title, 520, ui.DialogChrome+u.RowHeight(), func(r ui.Rect) {
			pressed := u.Button(id+".ok", r.CutRight(80), ui.Button{Label: w.Env.T("menu.ok"), Look: ui.Primary})
			r.CutRight(ui.Gap)
			edit := u.Field(id+".text", r, &text, field)
			done = edit.Cancelled || (pressed || edit.Submitted) && accept(strings.TrimSpace(text))
		}) || done
	}
}

func (w *Workshop) askForLink() {
	const maxLinkRunes = 300
	w.ask("link", w.Env.T("mine.open_link"), "", ui.Field{Hint: "https://…/f/…", Limit: maxLinkRunes}, func(typed string) bool {
		link, err := ws.ParseFileLink(typed)
		if err != nil {
			w.Env.UI.Notify(w.Env.T("mine.bad_link"), ui.Bad)
		} else if w.Reach(&link.Server, link.String()) {
			w.Host.OpenLink(link)
		}
		return err == nil
	})
}

func (p *filePage) askForName() {
	env := p.Env
	p.ask("rename", env.T("mine.rename"), p.item.Name, ui.Field{Limit: outline.MaxName}, func(name string) bool {
		if name == "" {
			return false
		}
		env.Files.Rename(p.item.Key, name, func(item mine.Item, err error) {
			if err != nil {
				env.UI.Notify(env.T("mine.not_kept", handout.Explain(env, err)), ui.Bad)
			} else {
				p.item = item
			}
		})
		return true
	})
}

func (p *filePage) askToDelete() (closed bool) {
	env := p.Env
	yes, closed := env.UI.Ask("delete", ui.Question{Title: env.T("mine.delete"), Text: env.T("mine.delete_ask", p.FileName(p.item.File)), Back: env.T("menu.back")})
	if yes {
		env.Files.Delete(p.item.Key, func(err error) {
			if err != nil {
				env.UI.Notify(env.T("mine.not_deleted", err), ui.Bad)
			}
		})
		p.leave()
	}
	return closed
}
