package setup

import (
	"cmp"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/net/catalog"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

// FetchFile gets one of a room's own files from its server. It blocks.
type FetchFile func(ws.Link, catalog.FileID) (string, error)

const refetchAfter = 3 * time.Second

// roomFile follows a room's own map, rules or mission, as its owner changes them.
type roomFile struct {
	id    catalog.FileID
	study *page.Study // nil until it has come
	task  platform.Task[*page.Study]
	due   time.Duration // the next try, after one has failed
}

// follow returns the file that has an id, or nil while it is on its way. fetch returns nil if it fails.
func (f *roomFile) follow(id catalog.FileID, now time.Duration, fetch func() *page.Study) *page.Study {
	if f.id != id {
		*f = roomFile{id: id}
	}
	if study, done := f.task.Poll(); done {
		f.study, f.due = study, now+refetchAfter
	}
	if id != (catalog.FileID{}) && f.study == nil && f.task == nil && now >= f.due {
		f.task = platform.Start(fetch)
	}
	return f.study
}

// followFiles fetches what the room is to play on and by. They are read as the match will read them.
func (p *Lobby) followFiles() {
	ids, link, now := p.room.Files, p.remote.Link(), p.Env.UI.In.Now
	get := func(kind catalog.Kind, id catalog.FileID) (catalog.File, error) {
		text, err := p.fetch(link, id)
		if err != nil {
			return catalog.File{}, err
		}
		return kind.File([]byte(text))
	}
	p.ownMap.follow(ids.Map, now, func() *page.Study {
		file, err := get(catalog.MapFile, ids.Map)
		if err != nil {
			return nil
		}
		m, err := rules.ParseStoredMap([]byte(file.Text))
		if err != nil {
			return nil
		}
		return &page.Study{File: file, Map: m}
	})
	p.ownMission.follow(ids.Mission, now, func() *page.Study {
		file, err := get(catalog.MissionFile, ids.Mission)
		if err != nil {
			return nil
		}
		return page.NewStudy(file)
	})
	p.mod = p.ownRules.follow(cmp.Or(ids.Mod, ids.Rules), now, func() *page.Study {
		file, err := get(catalog.ModFile, ids.Rules)
		if err != nil {
			return nil
		}
		r, err := rules.ParseStored([]byte(file.Text))
		if err == nil && ids.Mod != (catalog.FileID{}) {
			file, err = get(catalog.ModFile, ids.Mod)
		}
		if err != nil {
			return nil
		}
		return &page.Study{File: file, Rules: r, Differences: page.NewDifferences(r)}
	})
}

// announceFiles puts a button for each of the room's own files where nobody can miss it.
func (p *Lobby) announceFiles(r *ui.Rect) {
	type notice struct {
		id    string
		study *page.Study
		ui.Button
	}
	var notices []notice
	if p.room.OwnMap != "" && p.room.OwnRecord == "" {
		notices = append(notices, notice{"map", p.ownMap.study, ui.Button{Label: p.room.OwnMap, Icon: ui.IconGlobe}})
	}
	if p.room.OwnRules != "" {
		notices = append(notices, notice{"rules", p.mod, ui.Button{Label: p.room.OwnRules, Icon: page.IconMod}})
	}
	if p.room.Mission.Title != "" && p.room.Mission.ID == "" {
		notices = append(notices, notice{"mission", p.ownMission.study, ui.Button{Label: p.room.Mission.Title, Icon: ui.IconFile}})
	}
	if notices == nil {
		return
	}
	u := p.Env.UI
	row := r.CutTop(u.RowHeight())
	r.CutTop(p.Gap())
	for i, n := range notices {
		cell := row.Column(i, len(notices), ui.Gap)
		if n.Disabled, n.Selected = n.study == nil, true; !n.Disabled {
			if n.Label = p.Title(n.study) + " · " + p.Facts(n.study); u.ButtonWidth(n.Button) > cell.W {
				n.Label = p.Title(n.study)
			}
		}
		u.Plate(cell, ui.Corner, ui.Surface, ui.Surface)
		if u.Button("lobby.own_"+n.id, cell, n.Button) {
			p.show(n.study)
		}
	}
}
