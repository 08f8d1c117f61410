//go:build !js

package app

import (
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"ironstep/game/internal/kit/keys"
	"ironstep/net/record"
)

func (c *tab) leaveMatch() { c.press("do.menu", "pause.leave", "leave.confirm") }

func TestPlayKeepsAnUnfinishedSkirmish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.press("title.play")
		c.wait(3 * time.Second)
		first := c.app.match.Header().ID
		c.reload()
		c.press("title.play")
		c.wait(2 * time.Second)
		c.leaveMatch()
		c.press("title.records", "records.tab.saves", "records.1.continue")
		if c.await("do.menu"); c.app.match.Header().ID != first || c.app.match.View().Tick < 50 {
			t.Errorf("the earlier skirmish comes back at tick %d", c.app.match.View().Tick)
		}
	})
}

func TestContinueBringsBackThePaceButNotALostMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.press("title.play", "do.menu", "speed.2", "pause.resume")
		c.Key(c.app.env.Keys.Chords(keys.Pause)[0].Key, 0)
		c.wait(time.Second)
		c.reload()
		c.press("title.continue")
		c.await("do.menu")
		if speed, paused := c.app.match.Pace(); speed != 2 || !paused {
			t.Errorf("the speed is %v, paused: %v", speed, paused)
		}
		c.press("do.menu", "pause.surrender", "surrender.confirm")
		c.wait(time.Second)
		c.reload()
		if c.wait(time.Second); c.Has("title.continue") {
			t.Error("a lost match is offered")
		}
	})
}

func TestATakenOverReplayDoesNotClimbEvenWhenContinued(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.press("title.play")
		c.wait(time.Second)
		c.leaveMatch()
		c.press("title.records", "records.tab.saves", "records.0.watch")
		c.await("do.menu")
		c.Key(c.app.env.Keys.Chords(keys.TakeControl)[0].Key, 0)
		c.press("control.play")
		c.wait(time.Second)
		c.reload()
		c.press("title.continue")
		c.await("do.menu")
		if _, counts := c.app.match.Again(); counts || c.app.match.Header().Kind != record.KindPractice {
			t.Errorf("it goes on as a match of kind %d", c.app.match.Header().Kind)
		}
	})
}

func TestLeavePromisesContinueOnlyWhileSavingWorks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.press("title.play", "do.menu", "pause.leave")
		c.wantText("You can continue")
		c.press("leave.back", "pause.resume")
		c.browser.fill(true)
		c.wait(2 * time.Second)
		c.press("do.menu", "pause.leave")
		c.wantText("will be lost")
	})
}

func TestAnExportedSaveComesBackAsASave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.press("title.play")
		c.wait(time.Second)
		saved, err := c.app.match.Save()
		if err != nil {
			t.Fatal(err)
		}
		elsewhere := newBrowser(t).open("")
		elsewhere.app.drop(fstest.MapFS{"mine.ironstep": {Data: saved}})
		elsewhere.press("records.0.continue")
		if elsewhere.await("do.menu"); elsewhere.app.match.Status().Seat != 0 || elsewhere.app.match.Header().Parent != c.app.match.Header().ID {
			t.Errorf("it goes on as %+v", elsewhere.app.match.Status())
		}
	})
}

func TestANameOrLanguageInTheAddressYieldsToALaterChoice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("?lang=zh&name=Ann&view=flat")
		c.reload()
		c.wantText("遭遇战")
		c.press("title.language", "title.settings", "settings.general.name")
		c.Type("e")
		c.press("settings.close")
		c.reload()
		if c.wantText("Skirmish"); c.app.env.Name() != "Anne" || c.app.options.View != "flat" {
			t.Errorf("the name is %q, at %s", c.app.env.Name(), c.address)
		}
	})
}

func TestTheSkirmishSetUpOutlastsAReload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.setUpEasyWin()
		c.reload()
		c.press("title.skirmish", "skirmish.start")
		if h := c.app.match.Header(); h.Setup.Map.Name != "Four Fords" || h.Players[2].Bot != "brutal" || h.Setup.Seats[0].Credits != 50000 {
			t.Errorf("the match is on %s, with %+v", h.Setup.Map.Name, h.Players)
		}
	})
}
