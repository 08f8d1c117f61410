//go:build !js

package app

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/game/internal/app/launch"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui/uitest"
	"ironstep/net/ws"
)

// client is the whole app without a window, in a bubble where time passes only with frames.
type client struct {
	*uitest.Driver
	app *App
}

func start(t *testing.T, data string) *client {
	a := New(launch.Options{DataDir: data, Language: i18n.English, Speed: 16}, "test")
	t.Cleanup(a.close)
	return &client{app: a, Driver: uitest.New(t, a.env.UI, 1280, 900, func() {
		if dt := a.env.UI.In.Dt; dt > 0 {
			time.Sleep(time.Duration(dt * float64(time.Second)))
			a.tend()
		}
		if a.changeScreen() || a.env.UI.In.Dt > 0 {
			a.screen.Advance(a.env.UI.In.Now)
		}
		a.screen.Update()
	})}
}

// await plays frames until a widget can be used, for at most an hour of a match.
func (c *client) await(id string) {
	c.Helper()
	for end := time.Now().Add(time.Hour / 16); !c.Has(id); c.Frame() {
		if time.Now().After(end) {
			c.Fatalf("%s never came; on screen: %v", id, c.UI.Labels())
		}
	}
}

func (c *client) wantText(text string) {
	c.Helper()
	if !c.Shows(text) {
		c.Fatalf("%q is not among %v", text, c.UI.Labels())
	}
}

func TestAWinClimbsTheLadderEvenAfterARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		data := t.TempDir()
		c := start(t, data)
		c.wantText("Easy bot")
		c.Click("title.play", "do.menu", "pause.surrender", "surrender.confirm")
		c.await("result.leave")
		c.Click("result.leave")
		c.wantText("Easy bot")

		// Two allies do the fighting. Their level does not count.
		c.Click("title.skirmish", "skirmish.map", "maps.four-fords", "skirmish.options.credits", "skirmish.options.credits.4")
		for _, seat := range []string{"skirmish.seat1", "skirmish.seat2"} {
			c.Click(seat+".holder", seat+".holder.brutal", seat+".team", seat+".team.1")
		}
		c.Click("skirmish.start")
		c.await("result.next")
		if c.Click("result.next"); c.app.match.Header().Players[3].Bot != "normal" || c.app.env.Settings.LevelsBeaten != 1 {
			t.Fatalf("with %d levels beaten, the next match has %+v", c.app.env.Settings.LevelsBeaten, c.app.match.Header().Players)
		}
		c.app.close()

		c = start(t, data)
		c.wantText("Normal bot")
		c.await("title.continue")
		c.Click("title.continue")
		c.await("result.leave")
		c.wantText("Victory")
		c.Click("result.leave", "title.play")
		if enemy := c.app.match.Header().Players[1]; enemy.Bot != "hard" {
			t.Errorf("after a continued match was won, Play is against %+v", enemy)
		}
	})
}

func TestRejoinIsOfferedForThreeHours(t *testing.T) {
	sample, err := os.ReadFile("testdata/unfinished-v1.json") // made when a bubble's time begins
	if err != nil {
		t.Fatal(err)
	}
	for name, stored := range map[string][]byte{"whole": sample, "cut short": sample[:40]} {
		synctest.Test(t, func(t *testing.T) {
			data := t.TempDir()
			if err := os.WriteFile(filepath.Join(data, rejoinKey), stored, 0o600); err != nil {
				t.Fatal(err)
			}
			c := start(t, data)
			if offered := c.Has("title.rejoin") && c.Shows("WM7QK4"); offered != (name == "whole") {
				t.Errorf("%s: offered: %v", name, offered)
			}
			time.Sleep(rejoinLife)
			if c.Frame(); c.Has("title.rejoin") {
				t.Errorf("%s: still offered", name)
			}
		})
	}
}

func TestTheThreeHoursCountFromTheLastMomentPlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		storage, room := platform.Memory{}, ws.Link{Server: "https://play.example", Code: "WM7QK4"}
		var note rejoinNote
		for range 2 {
			note.keep(storage, room, true)
			time.Sleep(2 * time.Hour)
		}
		note = readRejoinNote(storage)
		if link, ok := note.link(); !ok || link != room {
			t.Errorf("two hours after a long match, the note is %+v", note)
		}
	})
}

func TestADesyncsReportIsOnlyOffered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		data := t.TempDir()
		c := start(t, data)
		for name, answer := range map[string]string{"declined.report": "offer.close", "wanted.report": "offer.accept"} {
			c.app.keepReport(name, []byte(name))
			c.await(answer)
			c.Click(answer)
			if got, _ := os.ReadFile(filepath.Join(data, name)); (string(got) == name) != (answer == "offer.accept") || c.Has(answer) {
				t.Errorf("after %s the file holds %q; the offer stands: %v", answer, got, c.Has(answer))
			}
		}
	})
}
