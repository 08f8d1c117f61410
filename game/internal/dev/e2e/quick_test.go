//go:build !js

package e2e_test

import (
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
	"ironstep/game/internal/lab/load"
	"ironstep/net/ws"
)

// passReadyCheck presses Accept until that is taken: for its first moment the check takes no answer.
func passReadyCheck(c *e2e.Client) {
	at := e2e.Centre(c.Widget("ready.accept"))
	c.AwaitLayout("the ready check to be answered", func(r probe.Report) bool {
		button, open := r.Widget("ready.accept")
		if open = open && !button.Disabled; open {
			c.Click(e2e.Left, at)
		}
		return !open
	})
}

func TestTwoStrangersMeetByQuickMatchAndSeeTheirRatingsMove(t *testing.T) {
	server := e2e.StartServer(t)
	ann, bob := e2e.OpenBrowser(t, "first", server.URL, smallWindow), e2e.OpenBrowser(t, "second", server.URL, smallWindow)
	ann.Press("title.quick")
	awaitText(ann.Client, "1 online · 1 waiting")
	server.Kill()
	awaitText(ann.Client, "No connection")
	server.Restart()
	awaitText(ann.Client, "Searching")
	bob.Press("title.quick")
	ann.Widget("ready.accept")
	if title := e2e.Eval[string](ann, "document.title"); title != "Match found ● Ironstep" {
		t.Errorf("the tab's title is %q", title)
	}
	passReadyCheck(ann.Client)
	passReadyCheck(bob.Client)
	code := ann.AwaitScreen("match").Room
	bob.AwaitScreen("match")
	server.Agree(code, ann.Client, bob.Client)

	pressAll(bob.Client, "do.menu", "pause.surrender", "surrender.confirm")
	for _, c := range []*e2e.Client{ann.Client, bob.Client} {
		for _, text := range []string{"1662?", "+162", "1338?", "−162"} {
			awaitText(c, text)
		}
	}
	ann.Screenshot("rated")
	pressAll(ann.Client, "result.leave", "quick.ladder", "ranks.rank1")
	awaitText(ann.Client, "#1 · 1 won, 0 lost")
	if title := e2e.Eval[string](ann, "document.title"); title != "Ironstep" {
		t.Errorf("afterwards the tab's title is %q", title)
	}
}

func TestLabLoadMatchesAQueueOnce(t *testing.T) {
	server := e2e.StartServer(t, "--max-per-address", "0")
	r := e2e.Lab[load.Report](t, "load", "--server", server.URL, "--queue", "25", "--seconds", "1")
	if r.Matched != 24 || r.Matches != 12 || r.QueueWaitP95 <= 0 || r.Desyncs != 0 || r.OrdersApplied != r.OrdersSent {
		t.Errorf("got %+v", r)
	}
	e2e.Await(t, "one rated match of each player", func() bool {
		ladder, _ := ws.FetchLadder(server.URL, "1v1", 1)
		once := 0
		for _, p := range ladder.Players {
			if p.Wins+p.Losses == 1 {
				once++
			}
		}
		return once == 24
	})
}
