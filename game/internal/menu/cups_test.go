//go:build !js

package menu

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"ironstep/game/internal/menu/cups"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// cupsServed is a rig's cups, all of which its player runs.
type cupsServed []ws.Cup

func (*rig) SetAddress(string) {}

func (r *rig) cupServer() cups.Server {
	find := func(_, id string) (ws.Cup, error) {
		if i := slices.IndexFunc(r.served, func(c ws.Cup) bool { return c.ID == id }); i >= 0 {
			return r.served[i], nil
		}
		return ws.Cup{}, errors.New("no such cup")
	}
	return cups.Server{
		Cup: find, Addresses: r.serverAddresses,
		Listed: func(string) ([]ws.Cup, error) { return r.served, nil },
		Own:    func(ws.Account) ([]ws.Cup, error) { return r.served[:min(len(r.served), 1)], nil },
		Order:  func(_ ws.Account, o ws.CupOrder) (ws.Cup, error) { return find("", o.Cup) },
	}
}

func (r *rig) showCups(all ...ws.Cup) {
	r.served = all
	for i := range all {
		all[i].Organiser = ws.CupSeat{ID: ws.FormatPlayer(ws.Account{Key: r.env.Identity.Key()}.Player()), Name: "Olga"}
	}
	r.Cleanup(r.menu.Cups.Close)
	r.menu.Cups.ShowList()
	r.awaitCups()
}

func (r *rig) showCup(cup ws.Cup) {
	r.showCups(cup)
	r.Click("cups." + cup.ID)
	r.awaitCups()
	for cup.Kind == ws.Series && r.UI.Portrait() && !r.Has("cup.seat1.invite") {
		r.Frame()
	}
}

func (r *rig) awaitCups() {
	for r.Frame(); r.Shows(r.env.T("cup.loading")); {
		r.Frame()
	}
	r.Frame()
}

// knockout returns a cup that has come to a round, counted from 1, or with 0 one that is gathering.
func knockout(players, reached int) ws.Cup {
	now := time.Now().Unix()
	cup := ws.Cup{ID: fmt.Sprintf("%016x", players), State: ws.CupGathering, Now: now, CupTerms: ws.CupTerms{
		Kind: ws.Knockout, Title: "Winter Cup 冬季杯", Players: max(players, 8), BestOf: 3, FinalBestOf: 5, Starts: now + 100_000,
		WaitMinutes: 5, DelaySeconds: 30, Maps: []string{"crossing", "longshore", "random"},
	}}
	var sides []ws.Side
	for i := range players {
		cup.Seats = append(cup.Seats, ws.CupSeat{ID: fmt.Sprint(i), Name: fmt.Sprint([]string{"Ann", "铁锤老王", "Борис", "Zoë"}[i%4], " ", i+1)})
		sides = append(sides, ws.Side{Seats: []int{i}})
	}
	for i := 1; len(sides)&(len(sides)-1) != 0; i += 2 {
		sides = slices.Insert(sides, i, ws.Side{})
	}
	for round := 1; reached > 0 && len(sides) > 1; round++ {
		var pairings []ws.Pairing
		var next []ws.Side
		for two := range slices.Chunk(sides, 2) {
			p := ws.Pairing{Number: len(sides)/2 + len(pairings), BestOf: 3, Sides: [2]ws.Side(two)}
			through := ws.Side{Seats: two[0].Seats, Pending: two[0].Pending}
			switch first, second := &p.Sides[0], &p.Sides[1]; {
			case second.Seats == nil:
				through.Pending = through.Pending || second.Pending
			case round < reached:
				first.Score, first.Won, second.Forfeit = 2, true, p.Number%3 == 0
			default:
				second.Score, p.Matches, p.Room, p.Corrected, through.Pending = 1, []string{"ab"}, "WM7QK4", true, true
			}
			if through.Pending {
				through.Seats = nil
			}
			pairings, next = append(pairings, p), append(next, through)
		}
		cup.State, cup.Rounds, sides = ws.CupRunning, append(cup.Rounds, pairings), next
	}
	return cup
}

// series returns one whose first seat is taken.
func series(players int) ws.Cup {
	cup := knockout(1, 0)
	cup.Kind, cup.Title, cup.Players, cup.Reserved = ws.Series, "Grand final", players, []string{"Annika", "Bob"}
	var pairing ws.Pairing
	for i := range players {
		side := &pairing.Sides[2*i/players]
		side.Seats, cup.Seats = append(side.Seats, i), append(cup.Seats, ws.CupSeat{Invitation: "cd"})
	}
	cup.Seats, cup.Rounds = cup.Seats[:players], [][]ws.Pairing{{pairing}}
	return cup
}

func (r *rig) showSeriesLobby() {
	r.showLobby(2)
	r.state.Owner, r.state.Map.Name, r.state.Seats, r.state.Deadline = 0, "crossing", r.state.Seats[:2], time.Now().Unix()+200
	r.state.Arranged = wire.Terms{Tag: ws.CupTag("ab"), Series: wire.Series{Title: "Winter Cup 冬季杯", BestOf: 5, Score: [2]int{2, 1}}}
}
