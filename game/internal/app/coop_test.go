//go:build !js

package app

import (
	"testing"
	"time"

	"ironstep/game/internal/profile/campaign"
	"ironstep/sim"
	"ironstep/sim/mission"
)

// invite makes a room from the briefing on show, and returns its code.
func (c *tab) invite() string {
	c.Helper()
	c.press("briefing.invite")
	c.await("lobby.difficulty")
	return c.app.visit.room.Link().Code
}

func TestTwoFriendsGoBackToACheckpointOfTheHostsOwnMission(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("Ann").open("")
		ann.briefErrand()
		bob := w.person("Bob").join(ann.invite())
		bob.wantText("one bridge, and we built it")
		w.start(ann, bob)
		checkpoint := ann.passCheckpoint()
		bob.wantText("Destroy the mast")
		w.wait(90 * time.Second)
		bob.press("result.retry")
		ann.press("result.retry")
		bob.wantText("The mission goes on")
		w.start(ann, bob)
		bob.wantAt(checkpoint)
		ann.march(44, 14)
		bob.press("choice.close")
		bob.await("result.leave")
		bob.wantText("Back for breakfast")
	})
}

func TestBothFriendsGetTheScoreOfSurvivalAtTheHostsDifficulty(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("Ann").open("?play=survival")
		bob := w.person("Bob").join(ann.invite())
		ann.press("lobby.difficulty", "lobby.difficulty.easy")
		bob.wantText("Lamp Rock")
		w.start(ann, bob)
		if m := bob.mission(); m.Terms != (mission.Terms{Difficulty: mission.Easy}) || bob.app.match.Status().Seat != 1 {
			t.Fatalf("the guest plays on the terms %+v", m.Terms)
		}
		for end := time.Now().Add(5 * time.Minute); ann.app.match.View().Mission.Score == 0 && time.Now().Before(end); {
			w.wait(5 * time.Second)
		}
		bob.close()
		ann.sell("hq")
		ann.surrender()
		bob.load()
		bob.await("do.menu")
		bob.sell("hq")
		for _, c := range []*tab{ann, bob} {
			c.await("result.replay")
			c.wait(3 * time.Second)
			score := int(c.app.match.View().Mission.Score)
			if got := c.app.env.Progress.Best[campaign.ScoreKey(campaign.Survival, mission.Easy)]; got != score || got == 0 {
				t.Errorf("%s has a best of %d, after a score of %d", c.app.env.Name(), got, score)
			}
		}
	})
}

func (c *tab) sell(kind string) {
	c.Helper()
	order := sim.Order{Verb: sim.Sell}
	for _, e := range c.app.match.View().Entities {
		if int(e.Owner) == c.app.match.Status().Seat && e.Kind.ID == kind {
			order.Units = append(order.Units, e.ID)
		}
	}
	if err := c.app.match.Send(order); err != nil {
		c.Fatal(err)
	}
}

func TestARoomPlaysHoldTheHill(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob, code := w.duel("lobby.options.match", "match.hill", "match.hill.1", "match.close")
		bob.wantText("Scoring starts in")
		for _, marker := range ann.app.match.View().Mission.Objectives[0].Markers[:1] {
			ann.march(marker.At.Cell().X, marker.At.Cell().Y)
		}
		w.wait(130 * time.Second)
		bob.reload()
		for _, c := range []*tab{ann, bob, w.person("Cy").watch(code)} {
			c.await("mission.journal")
			if points := c.app.match.View().Mission.Counters; points[0].Value < 5 || points[0].Of != 360 || points[1].Value != 0 {
				t.Errorf("%s sees the points %+v", c.app.env.Name(), points)
			}
		}
	})
}
