//go:build !js

package app

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/session"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// promises is what a walk has seen so far, which what comes later must agree with. A panic, and an error in
// the server's log, fail the test by themselves.
type promises struct {
	*town
	holders  map[seatInMatch]*browser
	kept     map[*browser]map[keptGame]rules.Tick
	deleting map[*browser]bool
	secrets  []*secret
}

func newPromises(w *town) *promises {
	return &promises{town: w, holders: map[seatInMatch]*browser{}, kept: map[*browser]map[keptGame]rules.Tick{}, deleting: map[*browser]bool{}}
}

func (p *promises) pressing(c *tab, id string) {
	if id == "delete.confirm" || id == "retry.confirm" || id == "restart.confirm" {
		p.deleting[c.browser] = true
	}
}

func (p *promises) check(people []*browser) {
	for _, c := range p.tabs {
		if len(c.usable()) == 0 {
			p.t.Fatalf("a screen has no button: %q", c.texts())
		}
		p.checkSeat(c)
		for _, s := range p.secrets {
			s.check(c)
		}
	}
	for _, b := range people {
		p.checkKept(b)
	}
}

// checkSeat holds that nobody gets a seat that another has had in that match, unless a bot has had it since.
func (p *promises) checkSeat(c *tab) {
	m := c.app.match
	if m == nil || m.Kind() != session.Live || m.View() == nil || m.Status().Network != session.Online {
		return
	}
	id := m.Header().ID
	if room := c.room(); room.State != wire.RoomLobby && c.app.visit.room.Match() == m {
		for seat, s := range room.Seats {
			if s.Holder == wire.SeatBot {
				delete(p.holders, seatInMatch{id, seat})
			}
		}
	}
	if seat := (seatInMatch{id, m.Status().Seat}); seat.Seat != wire.NoSeat {
		if holder, held := p.holders[seat]; held && holder != c.browser {
			p.t.Fatalf("seat %d has gone to someone else", seat.Seat)
		}
		p.holders[seat] = c.browser
	}
}

// keptGame is what a player would call one entry of the library: a save, or a match whether it has ended or not.
type keptGame struct {
	match uint64
	save  string // its key
}

// checkKept holds that nothing stored goes, or goes back in time, unless it is deleted.
func (p *promises) checkKept(b *browser) {
	now := map[keptGame]rules.Tick{}
	for _, item := range b.items() {
		game := keptGame{match: item.Match}
		if item.Kind == library.Save {
			game.save = item.Key
		}
		now[game] = max(now[game], item.Ticks)
	}
	for game, ticks := range p.kept[b] {
		if left, ok := now[game]; (!ok || left < ticks) && !p.deleting[b] {
			p.t.Fatalf("%+v was stored up to tick %d, and the library now has %+v", game, ticks, b.items())
		}
	}
	p.kept[b], p.deleting[b] = now, false
}

// checkRecords holds that all that is stored opens, up to the tick that the list shows.
func (p *promises) checkRecords(people []*browser) {
	for _, b := range people {
		for _, item := range b.items() {
			_, data, err := library.NewStore(b.shelf).Read(item.Key)
			rec, openErr := record.Open(data)
			if err := errors.Join(err, openErr); err != nil || rec.Last != item.Ticks {
				p.t.Errorf("%+v does not open whole: %v", item, err)
			}
		}
	}
}

// secret is a line of chat, and what its writer was told of its audience.
type secret struct {
	text          string
	code          string
	from          wire.MemberID
	team, private bool
	// entitled has everyone who has been in that audience, as they themselves saw it, since the line was typed.
	entitled map[wire.MemberID]bool
}

func (p *promises) newLine(c *tab, team, private bool) string {
	_, you := c.app.visit.room.State()
	s := &secret{
		text: fmt.Sprintf("<line%d>", len(p.secrets)), code: c.app.visit.room.Link().Code, from: you,
		team: team, private: private, entitled: map[wire.MemberID]bool{you: true},
	}
	p.secrets = append(p.secrets, s)
	for _, other := range p.tabs {
		s.check(other)
	}
	return s.text
}

func (s *secret) check(c *tab) {
	if !c.app.state.InRoom() {
		return
	}
	room, you := c.app.visit.room.State()
	here := room != nil && c.app.visit.room.Link().Code == s.code
	if here {
		s.entitle(c, room, you)
	}
	if c.heard(s.text) && (!here || !s.entitled[you]) {
		c.Fatalf("%s has reached member %d of %+v", s.text, you, room)
	}
}

func (s *secret) entitle(c *tab, room *wire.Room, you wire.MemberID) {
	mine, writers := room.SeatOf(you), room.SeatOf(s.from)
	if s.private && c.app.match != nil && room.State != wire.RoomLobby {
		s.entitleTheFallen(c.app.match.View(), room)
	}
	var in bool
	switch {
	case s.team:
		for _, seat := range room.Seats { // one who is away is sent the line when they come back
			if writers != wire.NoSeat && seat.Team == room.Seats[writers].Team {
				s.entitled[seat.Member] = true
			}
		}
	case s.private && c.app.match != nil && room.State == wire.RoomPlaying:
		_, in = c.app.match.Timeline()
		in = in || mine == wire.NoSeat
	default:
		in = !s.private || mine == wire.NoSeat
	}
	s.entitled[you] = s.entitled[you] || in
}

// entitleTheFallen counts the players of teams that are out among the spectators, also while they are away.
func (s *secret) entitleTheFallen(v *fog.View, room *wire.Room) {
	if v == nil || len(v.Players) != len(room.Seats) {
		return
	}
	for i, fallen := range v.Players {
		if !slices.ContainsFunc(v.Players, func(p fog.Player) bool { return p.Team == fallen.Team && !p.Defeated }) {
			s.entitled[room.Seats[i].Member] = true
		}
	}
}

// findTheTitle holds that every screen has a way on: it takes the plainest way back until it is there.
func (c *tab) findTheTitle() {
	const patience = 40
	back := regexp.MustCompile(`^(leave\.confirm|pause\.leave|result\.leave|lobby\.leave|loading\.cancel|connecting\.cancel|message\.ok|.*\.(back|close))$`)
	for range patience {
		ids := c.usable()
		i := slices.IndexFunc(ids, back.MatchString)
		switch {
		case c.Has("title.play"):
			return
		case c.Has("leave.confirm"):
			c.Click("leave.confirm")
		case c.Has("pause.leave"):
			c.Click("pause.leave")
		case i >= 0:
			c.Click(ids[i])
		case c.Has("do.menu"):
			c.Click("do.menu")
		default:
			c.Key(ebiten.KeyEscape, 0)
		}
	}
	c.Fatalf("there is no way on from %q, with the buttons %q", c.texts(), c.usable())
}
