//go:build !js

package e2e_test

import (
	"slices"
	"strings"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
)

func TestACoopMissionSurvivesAReloadAndARestartWithALateSpectator(t *testing.T) {
	server := e2e.StartServer(t)
	host := e2e.OpenBrowser(t, "host", server.URL+"/?name=Ann&play=survival", smallWindow)
	host.Press("briefing.invite")
	code := host.AwaitScreen("lobby").Room
	host.Widget("lobby.difficulty")
	friend := e2e.OpenDesktop(t, "friend", smallWindow, "--name", "Bob", server.URL+"/r/"+code)
	spectator := e2e.OpenBrowser(t, "spectator", "about:blank", smallWindow)
	friend.Press("lobby.ready")
	host.Press("lobby.start")
	host.AwaitStatus("the opening to pass", func(s e2e.Status) bool { return s.Tick > 80 })

	ordersTaken := func() uint64 {
		rec := server.Record(code)
		end, err := rec.Seek(rec.Last)
		check(t, err)
		return uint64(end.State.Applied[0])
	}
	for _, fault := range []func(){host.Reload, func() { server.Kill(); server.Restart() }} {
		fault()
		facts := host.AwaitLayout("the seat", func(r probe.Report) bool { return r.Facts["seat"] == "0" }).Facts
		if facts["line"] == "hello" || facts["line"] == "on_foot" {
			t.Errorf("the line %q is said again", facts["line"])
		}
		before := ordersTaken()
		e2e.Await(t, "the server to take an order", func() bool {
			host.Key("`")
			host.Key("h")
			host.Settle()
			return ordersTaken() > before
		})
		server.Agree(code, host.Client, friend.Client)
	}

	spectator.Visit(server.URL + "/w/" + code)
	if s := spectator.AwaitScreen("match"); s.Role != "spectator" {
		t.Errorf("the latecomer has %+v", s)
	}
	all := []*e2e.Client{host.Client, friend.Client, spectator.Client}
	server.Agree(code, all...)
	for i, c := range all {
		facts := c.Layout().Facts
		if s := c.Status(); s.Desyncs != 0 || facts["mission"] != "survival" || facts["difficulty"] != "normal" || facts["objective.hold"] != "open" || facts["seat"] != []string{"0", "1", ""}[i] {
			t.Errorf("client %d has %+v, %v", i, s, facts)
		}
	}
	pressAll(spectator.Client, "mission.journal", "journal.tab.dialogue")
	spectator.AwaitLayout("what was said before it came", func(r probe.Report) bool {
		return slices.ContainsFunc(r.Texts, func(text string) bool { return strings.HasPrefix(text, "Wave ") && len(text) > 20 })
	})
}
