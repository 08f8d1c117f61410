package pages

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ironstep/net/wire"
	"ironstep/net/ws"
)

func show(t *testing.T, path, languages string, write func(Page)) string {
	t.Helper()
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, path, nil)
	r.Header.Set("Accept-Language", languages)
	if write(Page{w, r, "https://play.test"}); w.Code == http.StatusInternalServerError {
		t.Fatal(w.Body)
	}
	return w.Body.String()
}

// duel returns a rated match in which every text that a player can choose is the same.
func duel(text string) ws.Match {
	return ws.Match{
		ID: "00000000000000ab", Map: text, Ticks: 6000, Rated: true, Queue: wire.Queue1v1, Over: true, Winner: new(1), Public: true, Replay: true,
		Players: []ws.MatchPlayer{
			{ID: "01", Name: text, Faction: text, Team: 1, Rating: 1500, Provisional: true, Change: 20},
			{Bot: text, Faction: "foundry", Team: 2, Colour: 1, Rating: 1700, Change: -20},
		},
	}
}

func allPages(text string) map[string]func(Page) {
	m := duel(text)
	list, standing := ws.MatchList{Matches: []ws.Match{m}, Next: m.ID}, []ws.Standing{{ID: "01", Name: text, Queue: wire.Queue1v1, Rank: 1, Provisional: true}}
	gathering := ws.Cup{
		ID: m.ID, CupTerms: ws.CupTerms{Kind: ws.Knockout, Title: text, Players: 4, BestOf: 1, Starts: 1e5, Maps: []string{"crossing"}},
		State: ws.CupGathering, Organiser: ws.CupSeat{Name: text}, Seats: []ws.CupSeat{{ID: "01", Name: text}, {}},
	}
	series := gathering
	series.Kind, series.State, series.Reserved, series.Winners = ws.Series, ws.CupFinished, []string{text, text}, []int{0}
	series.Rounds = [][]ws.Pairing{{{Sides: [2]ws.Side{{Seats: []int{0}, Won: true}, {Seats: []int{1}, Forfeit: true}}, Matches: []string{m.ID}, Corrected: true}}}
	return map[string]func(Page){
		"cup":     func(p Page) { p.Cup(gathering) },
		"series":  func(p Page) { p.Cup(series) },
		"cups":    func(p Page) { p.Cups(ws.CupList{Cups: []ws.Cup{gathering, series}}) },
		"match":   func(p Page) { p.Match(m) },
		"tags":    func(p Page) { _, _ = p.Writer.Write([]byte(p.MatchTags(m))) },
		"matches": func(p Page) { p.Matches(list) },
		"player":  func(p Page) { p.Player(ws.Player{ID: "01", Name: text, Ratings: standing}, list) },
		"ladder":  func(p Page) { p.Ladder(wire.Queue1v1, 2, ws.Ladder{Players: standing, More: true}) },
	}
}

func TestPlayersTextStaysTextInPagesAndTags(t *testing.T) {
	const markup, escaped = `"'></title><i x=1>&`, `&#34;&#39;&gt;&lt;/title&gt;&lt;i x=1&gt;&amp;`
	plain := allPages("PLAIN")
	for name, write := range allPages(markup) {
		for _, lang := range []string{"en", "zh"} {
			got, want := show(t, "/", lang, write), show(t, "/", lang, plain[name])
			if !strings.Contains(want, "PLAIN") || got != strings.ReplaceAll(want, "PLAIN", escaped) {
				t.Errorf("the %s in %s is\n%s", name, lang, got)
			}
		}
		if page := show(t, `/?x="><i>&lang=%22><i>`, "", write); strings.Contains(page, "<i>") {
			t.Errorf("the %s repeats its address as markup", name)
		}
	}
}

func TestAMatchsPageGivesNothingAwayOutsideItsResult(t *testing.T) {
	result := regexp.MustCompile(`(?s)<details class="card" id="result">.*</details>`)
	first := show(t, "/", "", func(p Page) { p.Match(duel("Ann")) })
	for want, change := range map[string]func(*ws.Match){
		"Victory for Bot": func(m *ws.Match) { m.Winner, m.Players[0].Change, m.Players[0].Presence = new(2), -20, "absent" },
		"lasted 61:01":    func(m *ws.Match) { m.Ticks, m.Pending, m.Players[0].Presence = 3661*20, true, "stood_in" },
		"A draw":          func(m *ws.Match) { m.Winner, m.Rated = nil, false },
		"not played to":   func(m *ws.Match) { m.Winner, m.Rated, m.Over = nil, false, false },
	} {
		m := duel("Ann")
		change(&m)
		page := show(t, "/", "", func(p Page) { p.Match(m) })
		if !strings.Contains(result.FindString(page), want) || result.ReplaceAllString(page, "") != result.ReplaceAllString(first, "") {
			t.Errorf("with %q the page is\n%s", want, page)
		}
	}
}

func TestPagesAreInTheReadersLanguage(t *testing.T) {
	for _, c := range []struct{ path, languages, want string }{
		{"/", "", "Crossing · Rated 1v1"}, {"/", "de, zh-TW;q=0.8, en;q=0.5", "渡口 · 1v1 排位赛"}, {"/", ";;", "Crossing"},
		{"/?lang=en", "zh", `href="/ladder?lang=en"`}, {"/?lang=ZH", "en", "熔炉"},
	} {
		if page := show(t, c.path, c.languages, allPages("Crossing")["match"]); !strings.Contains(page, c.want) {
			t.Errorf("%s for %q lacks %q", c.path, c.languages, c.want)
		}
	}
	for _, trouble := range []Trouble{NoMatch, NoCup, NoPlayer, NoPage, NoDatabase} {
		show(t, "/", "zh", func(p Page) { p.Trouble(http.StatusNotFound, trouble) })
	}
	en, zh := texts{}, texts{}
	if en.read(files, "files/text.en.toml") != nil || zh.read(files, "files/text.zh.toml") != nil ||
		!slices.Equal(slices.Sorted(maps.Keys(en)), slices.Sorted(maps.Keys(zh))) {
		t.Error("the two languages have different texts")
	}
}
