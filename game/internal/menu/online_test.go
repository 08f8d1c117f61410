//go:build !js

package menu

import (
	"time"

	"ironstep/game/bot"
	"ironstep/game/internal/menu/quick"
	"ironstep/game/internal/menu/ranks"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// online is a rig's busy server, and its search for a quick match.
type online struct {
	ranks.Account // only Show is asked
	lively        bool
	search        *session.SearchStatus
}

func (*online) Seek(wire.Mode, string) {}
func (*online) Prefer()                {}
func (*online) StopSeeking()           {}
func (*online) Spar(bot.Level)         {}

func (o *online) Search() (status session.SearchStatus, running bool) {
	if o.search != nil {
		status = *o.search
	}
	return status, o.search != nil
}

func (*online) fetchCrowd(string) (ws.Crowd, error) {
	return ws.Crowd{Online: 127, Waiting: map[wire.Mode]int{wire.Mode1v1: 3}}, nil
}

func (*online) Show() (ws.Self, error) {
	return ws.Self{Blocked: []ws.Blocked{{ID: ws.FormatPlayer(9), Name: "Rushing Rodney"}, {ID: ws.FormatPlayer(8)}}}, nil
}

func (o *online) ranks() ranks.Server {
	names := []string{"Wilhelmina Wigwammer", "铁锤老王", "Борис", "Commander 4821"}
	matches := func(first wire.PlayerID) (all []ws.Match) {
		for i := range 8 {
			m := ws.Match{Map: "Four Fords", Started: time.Now().Unix() - int64(600*i*i*i), Over: i != 3, Winner: new(1 + i%2), Replay: i != 5}
			m.Queue = []wire.Queue{wire.Queue1v1, wire.Queue2v2, wire.Unrated}[i%3]
			for seat := range 2 * max(m.Queue.TeamSize(), 1) {
				p := ws.MatchPlayer{ID: ws.FormatPlayer(first + wire.PlayerID(seat)), Name: names[(seat+i)%len(names)], Team: 1 + seat%2}
				if m.Rated = m.Queue != wire.Unrated; m.Rated {
					p.Rating, p.Provisional, p.Change = 1900-200*seat, seat == 1, 17-40*(i%2)
				} else if seat == 1 {
					p = ws.MatchPlayer{Bot: "brutal", Team: 2}
				}
				m.Players = append(m.Players, p)
			}
			all = append(all, m)
		}
		return all
	}
	standing := func(rank int) ws.Standing {
		return ws.Standing{
			ID: ws.FormatPlayer(wire.PlayerID(rank)), Name: names[(rank-1)%len(names)], Queue: wire.Queue1v1, Rank: rank, Rating: 2300 - 9*rank,
			Provisional: rank%3 == 0, Wins: 120, Losses: 7 * rank,
		}
	}
	return ranks.Server{
		Front: func(string) (ws.Front, error) {
			live := ws.LiveMatch{Map: "Crossing", Queue: wire.Queue1v1, Ticks: 9000, Spectators: 41, Players: matches(1)[0].Players}
			return ws.Front{Live: []ws.LiveMatch{live}, Recent: matches(1)[1:]}, nil
		},
		Ladder: func(string, wire.Queue, int) (ladder ws.Ladder, _ error) {
			for ladder.More = true; len(ladder.Players) < 100; {
				ladder.Players = append(ladder.Players, standing(len(ladder.Players)+1))
			}
			return ladder, nil
		},
		Player: func(_ string, id wire.PlayerID) (ws.Player, error) {
			return ws.Player{ID: ws.FormatPlayer(id), Name: names[0], Joined: time.Now().Unix(), Ratings: []ws.Standing{standing(1)}}, nil
		},
		Matches: func(_ string, id wire.PlayerID, _ string) (ws.MatchList, error) {
			return ws.MatchList{Matches: matches(id), Next: "next"}, nil
		},
		Account: func(ws.Account) ranks.Account { return o },
	}
}

// await plays frames until a text that is being fetched shows, and a few more for the others.
func (r *rig) await(text string) {
	r.Helper()
	for end := time.Now().Add(10 * time.Second); !r.Shows(text); r.Frame() {
		if time.Now().After(end) {
			r.Fatalf("%q never came", text)
		}
	}
	r.Frame()
}

func (r *rig) enliven() {
	for r.lively = true; !r.menu.crowd.Answered; {
		r.Frame()
	}
}

func (r *rig) showSearch(mode wire.Mode, stage wire.Stage) {
	r.env.Settings.Vetoes = "crossing eyries"
	r.search = &session.SearchStatus{Network: session.Online, Waited: 75 * time.Second, Ticket: wire.Ticket{
		Stage: stage, Mode: mode, Name: "Commander 4821", Rating: 1500, Provisional: true, Online: 127, Waiting: 3, Offer: 1, SecondsLeft: 17, Accepted: 1,
	}}
	if stage == wire.StageAlone {
		r.search.Party = "WM7QK4"
	}
	r.menu.ShowQuick()
}

func (r *rig) showReadyCheck() {
	r.showSearch(wire.ModeCoop, wire.StageOffered)
	r.search.Level = bot.Normal.String()
	var check quick.Check
	r.menu.shell.Dialog = func() bool { return check.Place(r.env, *r.search, true) != quick.NoAnswer }
}

func (r *rig) showLadder() {
	r.showRooms(nil, nil)
	r.Click("rooms.ladder")
	r.await("Борис")
}
