//go:build !js

package app

import (
	"os"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/game/internal/profile/library"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// briefErrand opens the briefing of a short mission that is the player's own file.
func (c *tab) briefErrand() {
	c.Helper()
	data, err := os.ReadFile("../testdata/errand.toml")
	if err != nil {
		c.Fatal(err)
	}
	file, err := catalog.ParseMission(data)
	if err == nil {
		err = c.app.menu.ShowBriefing(file, c.app.menu.ShowCampaign)
	}
	if err != nil {
		c.Fatal(err)
	}
}

func (c *tab) mission() *mission.Mission { return c.app.match.Header().Setup.Mission }

// march sends all of the player's vehicles to fight their way to a cell.
func (c *tab) march(x, y int32) {
	c.Helper()
	c.await("do.menu")
	order := sim.Order{Verb: sim.AttackMove, To: fixed.Cell{X: x, Y: y}.Centre()}
	for _, e := range c.app.match.View().Entities {
		if int(e.Owner) == c.app.match.Status().Seat && e.Kind.Class == rules.Vehicle {
			order.Units = append(order.Units, e.ID)
		}
	}
	if err := c.app.match.Send(order); err != nil {
		c.Fatal(err)
	}
}

// passCheckpoint plays the errand to just after its checkpoint, and returns the tick of that.
func (c *tab) passCheckpoint() rules.Tick {
	c.Helper()
	c.march(20, 15)
	c.press("choice.close")
	return c.app.match.View().Mission.Checkpoint
}

func (c *tab) wantAt(tick rules.Tick) {
	c.Helper()
	if c.await("mission.journal"); c.app.match.View().Tick < tick || c.app.match.View().Tick > tick+5*rules.TicksPerSecond {
		c.Errorf("the match is at tick %d, want %d", c.app.match.View().Tick, tick)
	}
}

func TestALostMissionGoesOnFromItsCheckpointAndEndsAsOneReplay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("?speed=4")
		c.briefErrand()
		c.press("briefing.start")
		checkpoint := c.passCheckpoint()
		c.reload()
		c.press("title.continue", "choice.close", "result.retry")
		c.wantAt(checkpoint)

		c.press("choice.close", "result.leave")
		c.briefErrand()
		c.press("briefing.resume")
		c.wantAt(checkpoint)
		c.await("choice.1")
		c.wait(time.Second)
		c.press("choice.1")
		c.march(44, 14)
		c.press("result.replay")
		c.wait(time.Second)
		c.wantText("Short shift today")

		_, data, err := library.NewStore(c.browser.shelf).Read(c.browser.items()[0].Key)
		if err != nil {
			t.Fatal(err)
		}
		rec, err := record.Open(data)
		if err != nil {
			t.Fatal(err)
		}
		if end, err := rec.Verify(func(rules.Tick) error { return nil }); err != nil || rec.First != 0 || end.World.Outcome().Winner != 1 {
			t.Errorf("the replay runs from tick %d: %v", rec.First, err)
		}
		if len(c.app.env.Progress.Missions) != 0 {
			t.Errorf("a player's own mission has earned %v", c.app.env.Progress.Missions)
		}
	})
}

func TestStartingAgainLeavesOneAutosave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.briefErrand()
		c.press("briefing.start")
		checkpoint := c.passCheckpoint()
		c.press("do.menu", "pause.retry", "retry.confirm")
		c.wantAt(checkpoint)
		c.press("do.menu", "pause.restart", "restart.confirm")
		c.wantAt(0)
		if c.wait(time.Second); len(c.browser.items()) != 1 {
			t.Errorf("the library has %+v", c.browser.items())
		}
	})
}

func TestTheBriefingsTermsHoldInTheMatchAndAreRemembered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.briefErrand()
		c.press("briefing.difficulty", "briefing.difficulty.hard", "briefing.partner", "briefing.partner.bot")
		c.reload()
		c.briefErrand()
		c.press("briefing.start")
		c.await("do.menu")
		if terms, partner := c.mission().Terms, c.app.match.Players()[1]; terms != (mission.Terms{Difficulty: mission.Hard}) || partner.Level == "" {
			t.Errorf("the terms are %+v, and the second seat is %+v", terms, partner)
		}
		c.press("do.menu", "pause.leave", "leave.confirm")
		c.await("briefing.resume")
	})
}

func TestEveryMissionOpensFromALink(t *testing.T) {
	for _, id := range catalog.MissionIDs() {
		synctest.Test(t, func(t *testing.T) {
			c := newBrowser(t).open("?difficulty=Easy&play=mission:" + id)
			if c.await("do.menu"); c.mission().ID != id || c.mission().Difficulty != mission.Easy {
				t.Errorf("%s opens %s on %v", id, c.mission().ID, c.mission().Difficulty)
			}
		})
	}
	synctest.Test(t, func(t *testing.T) {
		newBrowser(t).open("?play=mission:nowhere").wantText("nowhere")
		newBrowser(t).open("?play=campaign").await("campaign.back")
	})
}

func TestTheTutorialGoesOnWithItsLessonAfterAReload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("?play=tutorial")
		for range 3 {
			c.press("tutorial.skip")
			c.wait(time.Second)
		}
		c.reload()
		c.press("title.continue")
		c.wantText("Buildings need power")
	})
}
