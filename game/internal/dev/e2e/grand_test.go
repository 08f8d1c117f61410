//go:build !js

package e2e_test

import (
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
)

func TestAGrandBattleInARoomTakesOrdersAndALateSpectator(t *testing.T) {
	server, window := e2e.StartServer(t), e2e.Window{Width: 1000, Height: 640, Scale: 0.5}
	host := e2e.OpenBrowser(t, "host", server.URL+"/?name=Ann", window)
	pressAll(host.Client, "title.multiplayer", "rooms.create", "lobby.tab.options", "lobby.options.match", "match.grand", "match.grand.1", "match.close")
	code := host.AwaitScreen("lobby").Room
	friend := e2e.OpenDesktop(t, "friend", smallWindow, "--name", "Bob", server.URL+"/r/"+code)
	spectator := e2e.OpenBrowser(t, "spectator", server.URL, window)
	spectator.AwaitScreen("title")
	friend.Press("lobby.ready")
	host.Press("lobby.start")
	host.AwaitStatus("the battle", func(s e2e.Status) bool { return s.Tick > 20 })
	host.Key("`")
	host.AwaitLayout("an army of hundreds", func(r probe.Report) bool { return len(r.Facts["selected"]) >= 3 })
	host.Click(e2e.Right, e2e.Centre(host.Widget("minimap")))
	e2e.Await(t, "the server to take the order", func() bool {
		rec := server.Record(code)
		end, err := rec.Seek(rec.Last)
		check(t, err)
		return end.State.Applied[0] > 0 && len(end.State.World.Entities()) > 1500
	})

	spectator.Visit(server.URL + "/w/" + code)
	if s := spectator.AwaitScreen("match"); s.Role != "spectator" {
		t.Errorf("the latecomer has %+v", s)
	}
	server.Agree(code, host.Client, friend.Client, spectator.Client)
}
