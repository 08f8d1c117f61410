package cups

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

const (
	daysOffered, defaultMaps = 28, 3
	timeStep                 = 15 * time.Minute
)

// formPage edits the terms of a new cup, or of one that the player runs.
type formPage struct {
	*Desk
	cup      *ws.Cup // nil for a new one
	terms    ws.CupTerms
	nameless bool
	sending  platform.Task[reply]
}

func newForm(d *Desk, kind ws.CupKind) *formPage {
	p := &formPage{Desk: d, nameless: d.Env.Settings.Name == "", terms: ws.CupTerms{Kind: kind, Players: 8, BestOf: 1, FinalBestOf: 3, WaitMinutes: 5, Public: true}}
	if kind == ws.Series {
		p.terms = ws.CupTerms{Kind: kind, Players: 2, BestOf: 3, WaitMinutes: 15}
	}
	p.fitMaps()
	return p
}

func editForm(d *Desk, cup *ws.Cup) *formPage {
	p := &formPage{Desk: d, cup: cup, terms: cup.CupTerms}
	p.terms.Maps, p.terms.Reserved = slices.Clone(cup.Maps), slices.Clone(cup.Reserved)
	return p
}

// Name implements page.Page.
func (*formPage) Name() string { return "cup_terms" }

// Update implements page.Page.
func (p *formPage) Update() {
	env, u := p.Env, p.Env.UI
	title, action := env.T("cup.new_knockout"), env.T("cup.create")
	if p.cup != nil {
		title, action = env.T("cup.edit"), env.T("cup.save")
	} else if p.terms.Kind == ws.Series {
		title = env.T("cup.new_series")
	}
	f := p.Frame("terms.back", title, true)
	if f.Body.W < 760 {
		u.Form("terms", p.Panel(f.Body, ""), func(f *ui.Form) { p.basics(f); p.details(f) })
	} else {
		u.Form("terms", p.Panel(f.Body.Column(0, 2, p.Gap()), ""), p.basics)
		u.Form("terms.more", p.Panel(f.Body.Column(1, 2, p.Gap()), ""), p.details)
	}
	if u.Button("terms.ok", f.Action, ui.Button{Label: action, Icon: ui.IconCheck, Look: ui.Primary, Size: 17, Disabled: p.sending != nil}) {
		p.submit()
	}
	switch r, answered := p.sending.Poll(); {
	case r.err != nil:
		p.Tell(title, p.explain(r.err))
	case answered:
		p.ShowCup(ws.CupLink{Server: env.Server, ID: r.cup.ID})
	case f.Back && p.cup != nil:
		p.ShowCup(ws.CupLink{Server: env.Server, ID: p.cup.ID})
	case f.Back:
		p.ShowList()
	}
}

func (p *formPage) defaultTitle() string {
	if p.terms.Kind == ws.Series {
		return p.Env.T("cup.series_of", p.Env.Name())
	}
	return p.Env.T("cup.knockout_of", p.Env.Name())
}

func (p *formPage) submit() {
	order := ws.CupOrder{Verb: ws.CupMake, Terms: p.terms}
	order.Terms.Title = cmp.Or(strings.TrimSpace(p.terms.Title), p.defaultTitle())
	order.Terms.Maps, order.Terms.Reserved = slices.Clone(p.terms.Maps), slices.Clone(p.terms.Reserved)
	if p.cup != nil {
		order.Verb, order.Cup = ws.CupEdit, p.cup.ID
	}
	p.sending = p.send(order)
}

// pick takes a row with a list of rising numbers, which a value from elsewhere joins, and reports a change.
func pick(f *ui.Form, name, title string, value *int, values []int, label func(int) string, locked bool) bool {
	i, listed := slices.BinarySearch(values, *value)
	if !listed {
		values = slices.Insert(values, i, *value)
	}
	var options []ui.Option
	for _, v := range values {
		options = append(options, ui.Option{ID: strconv.Itoa(v), Label: label(v)})
	}
	changed := f.Choice(name, title, options, &i, locked)
	*value = values[i]
	return changed
}

func (p *formPage) field(id string, r ui.Rect, text *string, hint string, limit int) (changed bool) {
	edit := p.Env.UI.Field(id, r, text, ui.Field{Hint: hint, Limit: limit})
	if edit.Submitted {
		p.Env.UI.Focus("")
	}
	return edit.Changed
}

func (p *formPage) basics(f *ui.Form) {
	env, t := p.Env, &p.terms
	started := p.cup != nil && p.cup.State != ws.CupGathering
	worded := func(key string) func(int) string { return func(n int) string { return env.T(key, n) } }
	p.field("terms.title", f.Row(env.T("cup.title")), &t.Title, p.defaultTitle(), ws.MaxTitleRunes)
	if p.nameless && p.field("terms.name", f.Row(env.T("settings.name")), &env.Settings.Name, env.T("settings.name_hint"), wire.MaxNameRunes) {
		env.Save()
	}
	lengths := []int{1, 3, 5, 7, ws.MaxBestOf}
	if t.Kind == ws.Series {
		versus := func(n int) string { return env.T("cup.team_size", n/2) }
		if pick(f, "players", env.T("cup.teams"), &t.Players, []int{2, 4, 6, 2 * ws.MaxTeamSize}, versus, p.cup != nil && p.cup.Taken() > 0 || started) {
			p.fitMaps()
		}
		pick(f, "best_of", env.T("cup.length"), &t.BestOf, lengths, worded("cup.best_of"), started)
	} else {
		t.FinalBestOf = cmp.Or(t.FinalBestOf, t.BestOf)
		pick(f, "players", env.T("cup.players"), &t.Players, []int{ws.MinCupPlayers, 6, 8, 12, 16, 24, ws.MaxCupPlayers}, worded("cup.up_to"), started)
		pick(f, "best_of", env.T("cup.length"), &t.BestOf, lengths, worded("cup.best_of"), started)
		pick(f, "final", env.T("cup.final"), &t.FinalBestOf, lengths, worded("cup.best_of"), started)
	}
	if !started {
		p.start(f)
	}
	pick(f, "wait", env.T("cup.wait"), &t.WaitMinutes, []int{2, 5, 10, 15, 30, ws.MaxWaitMinutes}, worded("cup.minutes"), false)
	pick(f, "delay", env.T("table.delay"), &t.DelaySeconds, []int{0, 30, wire.MaxDelaySecs}, func(seconds int) string {
		if seconds == 0 {
			return env.T("table.no_delay")
		}
		return env.T("table.seconds", seconds)
	}, false)
	f.Toggle("public", env.T("cup.listed"), &t.Public)
}

// start offers the days to come, and the times of the chosen one that have not passed, by the local clock.
func (p *formPage) start(f *ui.Form) {
	const whenFull, evening = -1, 20
	env, t, now := p.Env, &p.terms, time.Now()
	onDay := func(ahead, minutes int) time.Time {
		return time.Date(now.Year(), now.Month(), now.Day()+ahead, 0, minutes, 0, 0, time.Local)
	}
	soonest := now.Add(timeStep).Truncate(timeStep)
	day, minutes, days := whenFull, evening*60, []int{whenFull}
	if at := time.Unix(t.Starts, 0); t.Starts != 0 {
		minutes = at.Hour()*60 + at.Minute()
		day = max(int(at.Sub(onDay(0, minutes)).Round(24*time.Hour).Hours())/24, 0)
	}
	for ahead := range daysOffered {
		days = append(days, ahead)
	}
	changed := pick(f, "day", env.T("cup.starts"), &day, days, func(ahead int) string {
		if named := []string{env.T("cup.when_full"), env.T("cup.today"), env.T("cup.tomorrow")}; ahead+1 < len(named) {
			return named[ahead+1]
		}
		return p.day(onDay(ahead, 0))
	}, false)
	if day == whenFull {
		t.Starts = 0
		return
	}
	var times []int
	for at := time.Duration(0); at < 24*time.Hour; at += timeStep {
		if !onDay(day, int(at.Minutes())).Before(soonest) {
			times = append(times, int(at.Minutes()))
		}
	}
	clock := func(minutes int) string { return onDay(day, minutes).Format("15:04") }
	if pick(f, "time", env.T("cup.time"), &minutes, times, clock, false) || changed {
		t.Starts = max(onDay(day, minutes).Unix(), soonest.Unix())
	}
}

// suitable returns the maps that the cup's games can be played on: the smallest first, and the random ones last.
func (p *formPage) suitable() (names []string) {
	for _, m := range p.Maps() {
		if len(m.Starts) >= p.seats() {
			names = append(names, m.ID)
		}
	}
	return append(names, catalog.RandomNames()...)
}

func (p *formPage) seats() int {
	if p.terms.Kind == ws.Series {
		return p.terms.Players
	}
	return 2
}

// fitMaps chooses the maps anew, and gives a series a label for each seat.
func (p *formPage) fitMaps() {
	if p.terms.Maps = p.suitable()[:defaultMaps]; p.terms.Kind == ws.Series {
		p.terms.Reserved = append(p.terms.Reserved, make([]string, p.seats())...)[:p.seats()]
	}
}

func (p *formPage) details(f *ui.Form) {
	env, u, t := p.Env, p.Env.UI, &p.terms
	if len(t.Reserved) > 0 {
		f.Heading(env.T("cup.reserved"))
	}
	for i := range t.Reserved {
		p.field("terms.seat"+strconv.Itoa(i), f.Row(env.T("table.team", 1+2*i/len(t.Reserved))), &t.Reserved[i], env.T("cup.reserved_hint"), wire.MaxNameRunes)
	}
	f.Heading(env.T("cup.maps"))
	names, dropped := p.suitable(), -1
	var options []ui.Option
	for _, name := range names {
		options = append(options, ui.Option{ID: name, Label: env.Lang.MapName(name)})
	}
	for i, name := range t.Maps {
		row, id := f.Space(u.RowHeight()), "terms.map"+strconv.Itoa(i)
		u.Text(row.CutLeft(22), strconv.Itoa(i+1), ui.Style{Bold: true, Color: ui.Dim})
		if u.Button(id+".drop", row.CutRight(row.H), ui.Button{Icon: ui.IconClose, Tip: env.T("cup.drop_map"), Disabled: len(t.Maps) == 1}) {
			dropped = i
		}
		row.CutRight(6)
		if chosen := max(slices.Index(names, name), 0); u.Choice(id, row, options, &chosen, false) {
			t.Maps[i] = names[chosen]
		}
	}
	add := ui.Button{Label: env.T("cup.add_map"), Icon: ui.IconPlus, Disabled: len(t.Maps) >= ws.MaxCupMaps}
	if u.Button("terms.add_map", f.Space(u.RowHeight()), add) {
		t.Maps = append(t.Maps, names[max(slices.IndexFunc(names, func(name string) bool { return !slices.Contains(t.Maps, name) }), 0)])
	} else if dropped >= 0 {
		t.Maps = slices.Delete(t.Maps, dropped, dropped+1)
	}
	f.Note(env.T("cup.maps_note"))
}
