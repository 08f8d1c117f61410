package workshop

import (
	"slices"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen/handout"
	"ironstep/net/catalog"
)

// kinds has a tab each.
var kinds = []catalog.Kind{catalog.MapFile, catalog.ModFile, catalog.MissionFile}

const iconLink ui.Icon = "l 9 8 3 8 3 16 9 16; l 15 8 21 8 21 16 15 16; l 8 12 16 12"

type listPage struct{ *Workshop }

// ShowList goes to the list of the player's files.
func (w *Workshop) ShowList() {
	w.Env.Files.Refresh()
	w.Show(listPage{w})
}

// showAmong goes to the list at the tab of a kind.
func (w *Workshop) showAmong(kind catalog.Kind) {
	w.tab = max(slices.Index(kinds, kind), 0)
	w.ShowList()
}

// Name implements page.Page.
func (listPage) Name() string { return "files" }

// Update implements page.Page.
func (p listPage) Update() {
	env, u := p.Env, p.Env.UI
	f := p.Frame("files.back", env.T("title.files"), true)
	if p.HeaderButton(&f.Header, "files.import", handout.IconImport, env.T("mine.import")) {
		p.pick(p.Import)
	}
	if p.HeaderButton(&f.Header, "files.link", iconLink, env.T("mine.open_link")) {
		p.askForLink()
	}
	u.Panel(f.Body)
	var tabs []ui.Tab
	for _, kind := range kinds {
		tabs = append(tabs, ui.Tab{ID: string(kind), Label: env.T("mine.all_" + string(kind))})
	}
	strip := f.Body.CutTop(44).Pad(ui.Gap, 0)
	u.Tabs("files.tab", strip.CutLeft(min(strip.W, 380)), tabs, &p.tab)
	if !u.Compact() && !u.In.Touch {
		u.Text(strip.Pad(ui.Gap, 0), env.T("mine.drop"), ui.Style{Size: 12, Color: ui.Dim, Align: ui.Right})
	}
	kind := kinds[p.tab]
	p.list(f.Body.Inset(p.Gap()), kind)
	if u.Button("files.new", f.Action, ui.Button{Label: env.T("mine.new_" + string(kind)), Icon: ui.IconPlus, Look: ui.Primary, Size: 17}) {
		p.create(kind)
	} else if f.Back {
		p.Back()
	}
}

func (p listPage) list(r ui.Rect, kind catalog.Kind) {
	const rowHeight = 76
	env, items := p.Env, p.Env.Files.Items(kind)
	switch {
	case len(items) > 0:
		env.UI.Scroll("files.list."+string(kind), r, rowHeight*float64(len(items)), func(list ui.Rect) {
			for i, item := range items {
				if row := list.CutTop(rowHeight); !row.Intersect(r).Empty() {
					row.CutBottom(6)
					p.row(row, "files."+strconv.Itoa(i), item)
				}
			}
		})
	case env.Files.Err() != nil:
		p.Placeholder(r, ui.IconWarning, env.T("mine.unavailable", env.Files.Err()))
	case env.Files.Listed():
		p.Placeholder(r, page.IconMod, env.T("mine.no_"+string(kind)))
	}
}

// row leads to a file's own page. Where there is room, it has the buttons that are used most.
func (p listPage) row(r ui.Rect, id string, item mine.Item) {
	const roomy, buttonWidth = 600, 110
	env, u, study := p.Env, p.Env.UI, p.Glance(item.File)
	response, name, facts := u.Hit(id, r), p.FileName(item.File), ""
	u.Describe(name, false, false)
	u.Fill(r, ui.Raised.Alpha(0.4+0.4*response.Glow))
	if response.Clicked {
		p.ShowFile(item, "")
	}
	r = r.Inset(6)
	buttons := r.Centered(r.W, u.RowHeight())
	button := func(name string, icon ui.Icon, disabled bool) bool {
		defer buttons.CutRight(4)
		return u.Button(id+"."+name, buttons.CutRight(buttonWidth), ui.Button{Label: env.T("mine." + name), Icon: icon, Disabled: disabled})
	}
	draft := study == nil || study.Errors != nil
	if r.W >= roomy {
		if button("play", ui.IconPlay, draft) {
			p.play(item.File)
		}
		if button("edit", ui.IconPencil, false) {
			p.edit(item)
		}
		if button("share", handout.IconShare, draft) {
			p.share(item.File)
		}
	} else {
		u.Icon(ui.IconNext, buttons.CutRight(18), ui.Dim)
	}
	r.W = buttons.W - ui.Gap
	p.Thumbnail(r.CutLeft(r.H), study)
	r.CutLeft(10)
	style := ui.Style{Size: 13, Color: ui.Dim}
	if study != nil {
		if name, facts = p.Title(study), p.Facts(study); draft {
			style.Color = ui.Bad
		}
	}
	u.Text(r.Row(0, 3, 0), name, ui.Style{Size: 15, Bold: true})
	u.Text(r.Row(1, 3, 0), facts, style)
	u.Text(r.Row(2, 3, 0), item.Saved.Local().Format("2006-01-02 15:04"), ui.Style{Size: 12, Color: ui.Faint})
}
