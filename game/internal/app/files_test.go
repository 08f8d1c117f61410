//go:build !js

package app

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"ironstep/assets"
	"ironstep/net/catalog"
	"ironstep/net/ws"
)

// bring drops a file on the window.
func (c *tab) bring(text string) {
	c.app.drop(fstest.MapFS{"mine.toml": {Data: []byte(text)}})
	c.wait(time.Second)
}

// sharedLink waits for the link in the Share dialog, and returns it as another person would reach it.
func (c *tab) sharedLink(reader *browser) string {
	c.Helper()
	c.await("share.link")
	link, err := ws.ParseFileLink(c.Widget("share.link").Label)
	if err != nil {
		c.Fatal(err)
	}
	link.Server = reader.server
	return link.String()
}

func (c *tab) wantTankPrice(want int) {
	c.Helper()
	c.await("do.menu")
	if got := c.app.match.View().Rules.Kind("light_tank").Cost; int(got) != want {
		c.Errorf("a tank costs %d, want %d", got, want)
	}
}

func TestASharedModIsPlayedHostedAndEditedFromItsLink(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bobs := w.person("Ann").open(""), w.person("Bob")
		ann.press("title.files", "files.tab.mod", "files.new", "new.price", "text.share")
		link := ann.sharedLink(bobs)

		bob := bobs.open(link)
		bob.wantText("→ 400")
		bob.reload()
		bob.press("file.play")
		bob.wantTankPrice(400)
		bob.press("do.menu", "pause.leave", "leave.confirm", "file.host")
		bob.await("lobby.own_rules")
		cat := w.person("Cat").join(bob.app.visit.room.Link().Code)
		w.start(bob, cat)
		cat.wantTankPrice(400)

		// An edit is the reader's own copy, and leaves the link alone.
		bob = bobs.open(link)
		bob.press("file.edit", "text.area")
		bob.Type("hp = 9")
		bob.wantText("Saved")
		bob.reload()
		bob.press("title.files", "files.tab.mod", "files.0")
		bob.wantText("→ 9")
		if bob = bobs.open(link); bob.Shows("→ 9") {
			t.Error("the link leads to the copy")
		}
		bob.await("file.keep")
	})
}

func TestAGuestSeesAndKeepsARoomsFiles(t *testing.T) {
	inTown(t, func(w *town) {
		land := strings.Replace(string(assets.Map("dry-gulch")), `"Dry Gulch"`, `"My Valley"`, 1)
		ann := w.person("Ann").open("")
		code := ann.create()
		bob := w.person("Bob").join(code)
		ann.bring(land)
		ann.bring(assets.UnitMod)
		bob.press("lobby.own_rules")
		bob.wantText("A tall walker")

		// The owner changes the rules, and both the guest and the server start afresh.
		ann.bring(assets.PriceMod)
		w.server.Restart()
		bob.reload()
		w.wait(10 * time.Second)
		bob.wantText("Cheap Tanks · 1 change")
		bob.wantText("My Valley · 2 players")
		bob.press("lobby.own_rules", "own.keep", "own.close", "lobby.own_map", "own.keep")
		bob.wantText("In your Workshop")
		bob.reload()
		bob.await("lobby.own_map")
		if kept := bob.app.env.Files.Items(); len(kept) != 2 || kept[0].Text != land || kept[1].Text != assets.PriceMod {
			t.Errorf("the guest has kept %d files: %.200v", len(kept), kept)
		}
	})
}

func TestALinkThatLeadsNowhereSaysSo(t *testing.T) {
	inTown(t, func(w *town) {
		b := w.person("Ann")
		c := b.open(ws.FileLink{Server: b.server, ID: catalog.IDOf("never shared")}.String())
		c.wantText("no such file")
		c.press("message.ok")
		if c.reload(); !c.Has("title.files") {
			t.Errorf("a reload shows %q", c.texts())
		}
	})
}

func TestWithNoServerOrNoStorageAModIsExported(t *testing.T) {
	inTown(t, func(*town) {
		b := newBrowser(t)
		c := b.open("")
		c.app.env.Server = "" // as on a plain file host; a desktop build has a default
		c.Frame()
		b.fill(true)
		c.press("title.files", "files.tab.mod", "files.new", "new.price", "text.area")
		c.Type("hp = 9")
		c.wantText("Not saved")
		c.press("text.back")
		c.wantText("could not be saved")
		b.fill(false)
		c.press("leave.back", "text.share")
		c.wantText("no server")
		c.press("share.export")
		if data, err := b.storage.Read("cheap-tanks.mod.toml"); string(data) != assets.PriceMod+"hp = 9" {
			t.Errorf("the export is %q, %v", data, err)
		}
	})
}

func TestASharedMissionIsPlayedAndHostedFromItsLink(t *testing.T) {
	inTown(t, func(w *town) {
		wantRaid := func(c *tab) {
			t.Helper()
			c.await("do.menu")
			if m := c.app.match.Header().Setup.Mission; m == nil || m.ID != "raid" {
				t.Fatalf("the match is no raid; on screen: %q", c.texts())
			}
		}
		ann, bobs := w.person("Ann").open(""), w.person("Bob")
		ann.bring(assets.RaidMission)
		ann.reload()
		ann.press("title.files", "files.tab.mission", "files.0.share")
		bob := bobs.open(ann.sharedLink(bobs))
		bob.wantText("Cross the river")
		bob.press("file.play", "briefing.start")
		wantRaid(bob)
		bob.press("do.menu", "pause.leave", "leave.confirm", "briefing.back", "file.host")
		bob.await("lobby.own_mission")

		cat := w.person("Cat").watch(bob.app.visit.room.Link().Code)
		cat.press("lobby.own_mission", "own.keep")
		cat.wantText("Cross the river")
		if kept := cat.app.env.Files.Items(catalog.MissionFile); len(kept) != 1 || kept[0].Name != "The Raid" {
			t.Errorf("the guest has kept %.200v", kept)
		}
		bob.press("lobby.start")
		wantRaid(cat)
	})
}
