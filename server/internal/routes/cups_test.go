//go:build !js

package routes_test

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/dev/assert"
)

func (s *server) orderCup(key byte, order ws.CupOrder) (cup ws.Cup, status int) {
	order.Name = playerNames[key]
	subject, _ := json.Marshal(order)
	r := ws.Request{Challenge: getJSON[ws.Challenge](s, "/api/challenge").Challenge, Host: "game.test", Action: ws.ActCup, Subject: string(subject)}
	r.Sign(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{key}, ed25519.SeedSize)))
	body, _ := json.Marshal(r)
	response, err := s.from(1).Post(base+"/api/cups", "application/json", bytes.NewReader(body))
	assert.OK(s.t, err)
	_ = json.NewDecoder(response.Body).Decode(&cup) // a refusal is plain text
	assert.OK(s.t, response.Body.Close())
	wait(0)
	return cup, response.StatusCode
}

func TestACupsRoomsOpenByThemselvesAndOutlastARestart(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		terms := ws.CupTerms{Kind: ws.Knockout, Title: "Winter <Cup>", Players: 4, FinalBestOf: 3, WaitMinutes: 3}
		made, _ := s.orderCup(1, ws.CupOrder{Verb: ws.CupMake, Terms: terms})
		for key := range byte(4) {
			s.orderCup(key+1, ws.CupOrder{Verb: ws.CupJoin, Cup: made.ID})
		}
		cup := func() ws.Cup { return getJSON[ws.Cup](s, "/api/cups/"+made.ID) }
		play := func(code string, winner, loser byte) *guest {
			ready := &wire.SetReady{Ready: true}
			w, l := s.come(code, winner).do(ready), s.come(code, loser).do(ready)
			wait(time.Second)
			l.order(surrender)
			wait(time.Second)
			return w
		}
		semis := cup().Rounds[0]
		stranger := s.come(semis[0].Room, 2)
		stranger.do(&wire.Sit{Seat: 0}, &wire.Start{}).expect(wire.RefusedArranged, wire.RefusedNotOwner)
		assert.Equal(t, "the time to be ready", stranger.now().room.Deadline-time.Now().Unix(), 180)
		play(semis[0].Room, 4, 1)

		s.stop()
		s.start()
		s.come(semis[1].Room, 2)
		s.come(semis[1].Room, 3).do(&wire.SetReady{Ready: true})
		wait(3 * time.Minute)
		assert.Equal(t, "the sides of which one was not ready", cup().Rounds[0][1].Sides, [2]ws.Side{{Seats: []int{1}, Forfeit: true}, {Seats: []int{2}, Won: true}})

		play(cup().Rounds[1][0].Room, 3, 4)
		last := play(cup().Rounds[1][0].Room, 3, 4)
		series := wire.Series{Title: terms.Title, BestOf: 3, Score: [2]int{0, 1}}
		assert.Equal(t, "the series in the last room", last.now().room.Arranged.Series, series)
		_, data := s.get("/api/matches/" + last.matchID() + "/record")
		rec, err := record.Open(data)
		assert.OK(t, err)
		assert.Equal(t, "the series in its record", rec.Arranged.Series, series)
		assert.Equal(t, "its cup", getJSON[ws.Match](s, "/api/matches/"+last.matchID()).Cup, made.ID)
		assert.Equal(t, "a private cup's listed matches", len(getJSON[ws.MatchList](s, "/api/matches").Matches), 0)
		_, page := s.get("/c/" + made.ID)
		for _, want := range []string{`id="winner">Cat<`, "<h1>Winter &lt;Cup&gt;</h1>", `href="/m/` + last.matchID(), "noindex"} {
			if !strings.Contains(string(page), want) {
				t.Errorf("its page lacks %s", want)
			}
		}
		for path, want := range map[string]int{"/c/" + made.ID + "/map.png": http.StatusOK, "/cups": http.StatusOK, "/c/1": http.StatusNotFound, "/api/cups/x": http.StatusNotFound} {
			status, _ := s.get(path)
			assert.Equal(t, path, status, want)
		}
	})
}

func TestAnAddressChangesCupsOnlySoOften(t *testing.T) {
	simulate(t, options{perAddress: 200}, func(t *testing.T, s *server) {
		statuses := map[int]int{}
		for range 101 {
			_, status := s.orderCup(1, ws.CupOrder{Verb: ws.CupJoin, Cup: "1"})
			statuses[status]++
		}
		assert.Equal(t, "the answers", statuses, map[int]int{http.StatusNotFound: 100, ws.StatusCupLimit: 1})
	})
}
