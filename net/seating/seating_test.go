package seating

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

const ann, bob, cat wire.MemberID = 1, 2, 3

// four returns a room of Ann, its owner, Bob, a bot and an open seat. Cat watches.
func four() Editor {
	e := Editor{Room: &wire.Room{Owner: ann}, BotLevel: func(typed string) (string, bool) { return typed, typed == "easy" }}
	e.ChangeRules(nil, catalog.Standard())
	e.Fit(4)
	_ = errors.Join(e.Apply(ann, &wire.Sit{}), e.Apply(bob, &wire.Sit{Seat: 1}), e.Apply(ann, &wire.SetHolder{Seat: 2, Holder: wire.SeatBot, Level: "easy"}))
	return e
}

// chart writes each seat as its holder and its team.
func chart(room *wire.Room) string {
	var seats []string
	for _, s := range room.Seats {
		holder := [...]string{"open", "closed", s.Level, [...]string{"", "ann", "bob", "cat"}[s.Member]}[s.Holder]
		seats = append(seats, fmt.Sprint(holder, s.Team))
	}
	return strings.Join(seats, " ")
}

func TestRequests(t *testing.T) {
	const unchanged = "ann1 bob2 easy3 open4"
	for name, c := range map[string]struct {
		filler  string
		saved   bool
		by      wire.MemberID
		request wire.Message
		want    string
		refused wire.Reason
	}{
		"a side moves with its player": {by: bob, request: &wire.Sit{Seat: 3}, want: "ann1 open4 easy3 bob2"},
		"a saved side stays":           {saved: true, by: bob, request: &wire.Sit{Seat: 3}, want: "ann1 open2 easy3 bob4"},
		"getting up opens the seat":    {by: bob, request: &wire.Sit{Seat: wire.NoSeat}, want: "ann1 open2 easy3 open4"},
		"or leaves it to the filler":   {filler: "hard", by: bob, request: &wire.Sit{Seat: wire.NoSeat}, want: "ann1 hard2 easy3 open4"},
		"a bot keeps its seat":         {by: cat, request: &wire.Sit{Seat: 2}, want: unchanged, refused: wire.RefusedSeatTaken},
		"unless bots only fill in":     {filler: "hard", by: bob, request: &wire.Sit{Seat: 2}, want: "ann1 easy3 bob2 open4"},
		"a human always keeps theirs":  {filler: "hard", by: cat, request: &wire.Sit{Seat: 1}, want: unchanged, refused: wire.RefusedSeatTaken},
		"no such seat":                 {by: ann, request: &wire.SetHolder{Seat: 4}, want: unchanged, refused: wire.RefusedChoice},
		"only the owner closes a seat": {by: bob, request: &wire.SetHolder{Seat: 3, Holder: wire.SeatClosed}, want: unchanged, refused: wire.RefusedNotOwner},
		"so is a saved handicap":       {saved: true, by: ann, request: &wire.SetSide{Side: wire.Side{Team: 1, Handicap: 10}}, want: unchanged, refused: wire.RefusedNotNow},
		"and saved options":            {saved: true, by: ann, request: &wire.SetOptions{Options: wire.Options{Match: sim.Options{ShortGame: true}}}, want: unchanged, refused: wire.RefusedNotNow},
		"no such fog":                  {by: ann, request: &wire.SetOptions{Options: wire.Options{Match: sim.Options{Fog: sim.Fogs}}}, want: unchanged, refused: wire.RefusedChoice},
		"a saved team is fixed":        {saved: true, by: ann, request: &wire.SetSide{Side: wire.Side{Team: 2}}, want: unchanged, refused: wire.RefusedNotNow},
	} {
		e := four()
		e.Filler, e.Saved = c.filler, c.saved
		var reason wire.Reason
		if refusal, ok := errors.AsType[*wire.Refusal](e.Apply(c.by, c.request)); ok {
			reason = refusal.Reason
		}
		if got := chart(e.Room); got != c.want || reason != c.refused {
			t.Errorf("%s: got %q and refusal %q", name, got, reason)
		}
	}
}

func TestChosenCreditsOutlastRulesWithTheSameStart(t *testing.T) {
	e, standard, rich := four(), catalog.Standard(), catalog.Standard()
	rich.Start.Credits++
	e.Room.Options.Credits = 7
	if e.ChangeRules(standard, catalog.Standard()); e.Room.Options.Credits != 7 {
		t.Errorf("the same start gave %d credits", e.Room.Options.Credits)
	}
	if e.ChangeRules(standard, rich); e.Room.Options.Credits != int(rich.Start.Credits) {
		t.Errorf("another start gave %d credits", e.Room.Options.Credits)
	}
}

func TestOptionsAndHandicapsReachTheMatchAndItsRecord(t *testing.T) {
	e, r := four(), catalog.Standard()
	want := sim.Options{Fog: sim.ExploredFog, NoSuperweapons: true, MaxTier: 2, Forces: sim.SquadForces, ShortGame: true, TimeLimit: 1200}
	side := e.Room.Seats[0].Side
	side.Handicap = 30
	m, err := catalog.Match{Rules: r, Players: 4}.Map("")
	if err = errors.Join(err, e.Apply(ann, &wire.SetOptions{Options: wire.Options{Match: want}}),
		e.Apply(bob, &wire.SetReady{Ready: true}), e.Apply(ann, &wire.SetSide{Side: side})); err != nil {
		t.Fatal(err)
	}
	if e.Room.Seats[1].Ready {
		t.Error("Bob is still ready, for a match that has changed")
	}
	header, err := record.DecodeHeader((&record.Header{Setup: Setup(e.Room, r, m, 1), Players: Players(e.Room)}).Encode())
	if err != nil {
		t.Fatal(err)
	}
	w, err := sim.New(header.Setup)
	if err != nil {
		t.Fatal(err)
	}
	if players := w.Players(); w.Options() != want || players[0].Handicap != 30 || players[1].Handicap != 0 {
		t.Errorf("the match has %+v, and the players %+v", w.Options(), players)
	}
}
