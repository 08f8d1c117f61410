//go:build !js

package e2e_test

import (
	"math"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
)

func TestACoopMissionSurvivesAReloadAndARestartWithALateSpectator(t *testing.T) {
	server := e2e.StartServer(t)
	host := e2e.OpenBrowser(t, "host", server.URL+"/?name=Ann&play=survival", smallWindow)
	pressAll(host.Client, "briefing.difficulty", "briefing.difficulty.hard", "briefing.invite")
	code := host.AwaitScreen("lobby").Room
	host.Widget("lobby.difficulty")
	friend := e2e.OpenDesktop(t, "friend", smallWindow, "--name", "Bob", server.URL+"/r/"+code)
	friend.Press("lobby.ready")
	host.Press("lobby.start")
	host.AwaitLayout("the first line", func(r probe.Report) bool { return r.Facts["line"] != "" })
	host.AwaitStatus("the opening to pass", func(s e2e.Status) bool { return s.Tick > 80 })

	player := command(t, host.Client, server, code)
	for i, fault := range []func(){host.Reload, func() { server.Kill(); server.Restart() }} {
		fault()
		player.drive(float64(i) * math.Pi)
		server.Agree(code, host.Client, friend.Client)
		if line := host.Layout().Facts["line"]; line != "" {
			t.Errorf("the line %q is said again", line)
		}
	}

	spectator := e2e.OpenBrowser(t, "spectator", server.URL+"/w/"+code, smallWindow)
	if s := spectator.AwaitScreen("match"); s.Role != "spectator" {
		t.Errorf("the latecomer has %+v", s)
	}
	all := []*e2e.Client{host.Client, friend.Client, spectator.Client}
	server.Agree(code, all...)
	for i, c := range all {
		facts := c.Layout().Facts
		if s := c.Status(); s.Desyncs != 0 || facts["mission"] != "survival" || facts["difficulty"] != "hard" || facts["objective.hold"] != "open" || facts["seat"] != []string{"0", "1", ""}[i] {
			t.Errorf("client %d has %+v, %v", i, s, facts)
		}
	}
	pressAll(spectator.Client, "mission.journal", "journal.tab.dialogue")
	awaitText(spectator.Client, "Wave 1 is on foot: rifles and rockets.")
}
