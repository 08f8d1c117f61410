package pages

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"ironstep/game/bot"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

// view is what a template sees. Each page sets only the fields that it shows.
type view struct {
	texts
	Lang, Base string
	Style      template.CSS
	url        *url.URL

	Match   ws.Match
	List    ws.MatchList
	Player  ws.Player
	Ladder  ws.Ladder
	Queue   wire.Queue
	Number  int // of the ladder's page
	Cup     *ws.Cup
	Cups    []ws.Cup
	Trouble string
}

// With returns the view for a part that shows one match of a list.
func (v view) With(m ws.Match) view {
	v.Match = m
	return v
}

// Link returns a path with parameters, given as names and values in turn. It keeps the language that was asked for.
func (v view) Link(path string, parameters ...string) string {
	query := url.Values{}
	if v.url.Query().Has("lang") {
		query.Set("lang", v.Lang)
	}
	for pair := range slices.Chunk(parameters, 2) {
		query.Set(pair[0], pair[1])
	}
	return (&url.URL{Path: path, RawQuery: query.Encode()}).String()
}

// Here returns the link to this page with one parameter changed.
func (v view) Here(name, value string) string {
	query := v.url.Query()
	query.Set(name, value)
	return "?" + query.Encode()
}

// Turned returns the link to the ladder's page that lies some pages on.
func (v view) Turned(pages int) string { return v.Here("page", strconv.Itoa(v.Number+pages)) }

// Queues returns them all.
func (view) Queues() []wire.Queue { return []wire.Queue{wire.Queue1v1, wire.Queue2v2} }

// Name returns what to call a seat's player.
func (v view) Name(p ws.MatchPlayer) string {
	if p.Bot == "" {
		return cmp.Or(p.Name, v.texts["deleted"])
	}
	level := p.Bot
	if profile, err := bot.Parse(p.Bot); err == nil {
		level = v.texts["level."+profile.Level.String()]
	}
	return strings.ReplaceAll(v.texts["bot"], "{0}", level)
}

// Teams returns the match's players by rising team.
func (v view) Teams() (teams [][]ws.MatchPlayer) {
	byTeam := map[int][]ws.MatchPlayer{}
	for _, p := range v.Match.Players {
		byTeam[p.Team] = append(byTeam[p.Team], p)
	}
	for _, team := range slices.Sorted(maps.Keys(byTeam)) {
		teams = append(teams, byTeam[team])
	}
	return teams
}

func (v view) names(team []ws.MatchPlayer) string {
	all := make([]string, len(team))
	for i, p := range team {
		all[i] = v.Name(p)
	}
	return strings.Join(all, v.texts["and"])
}

// Versus returns the match's title.
func (v view) Versus() string {
	var sides []string
	for _, team := range v.Teams() {
		sides = append(sides, v.names(team))
	}
	return strings.Join(sides, v.texts["versus"])
}

// Kind returns the match's queue, or else that it was not rated. It is the same however the match has ended.
func (v view) Kind() (string, error) {
	if v.Match.Cup != "" {
		return v.T("cup_game")
	} else if v.Match.Queue == wire.Unrated {
		return v.T("unrated")
	}
	return v.T("rated", v.Match.Queue)
}

// Verdict says who has won the match.
func (v view) Verdict() (string, error) {
	if v.Match.Winner == nil {
		return v.T(v.Outcome(ws.MatchPlayer{}) + "_long")
	}
	return v.T("winner", v.names(slices.DeleteFunc(slices.Clone(v.Match.Players), func(p ws.MatchPlayer) bool { return p.Team != *v.Match.Winner })))
}

// Outcome returns the key of the text that says how the match went for one of its players.
func (v view) Outcome(p ws.MatchPlayer) string {
	switch m := v.Match; {
	case !m.Over:
		return "unfinished"
	case m.Winner == nil:
		return "draw"
	case *m.Winner == p.Team && p.Presence != "absent":
		return "won"
	}
	return "lost"
}

// Own returns the seat that the page's player had in the match.
func (v view) Own() ws.MatchPlayer {
	return v.Match.Players[max(slices.IndexFunc(v.Match.Players, func(p ws.MatchPlayer) bool { return p.ID == v.Player.ID }), 0)]
}

// Length returns how long the match took.
func (v view) Length() string {
	const minute = 60
	seconds := v.Match.Ticks / rules.TicksPerSecond
	return fmt.Sprintf("%d:%02d", seconds/minute, seconds%minute)
}

// Date returns the day of a Unix time, in UTC.
func (v view) Date(unix int64) string { return time.Unix(unix, 0).UTC().Format(v.texts["date"]) }
