//go:build !js

package e2e_test

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
)

// greenAround counts the pixels of pure green near a unit. Nothing of the game's own has that colour.
func greenAround(t *testing.T, picture image.Image, unit probe.Thing) (count int) {
	t.Helper()
	const reach = 16
	scale := float64(picture.Bounds().Dx()) / float64(smallWindow.Width)
	for y := int((unit.Y - reach) * scale); y < int((unit.Y+reach)*scale); y++ {
		for x := int((unit.X - reach) * scale); x < int((unit.X+reach)*scale); x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); g > 0x8000 && g > 3*max(r, b) {
				count++
			}
		}
	}
	return count
}

// awaitGreenStrider waits until the strider in view is drawn in green, and the tank beside it is not.
func awaitGreenStrider(t *testing.T, c *e2e.Client, label string) {
	t.Helper()
	e2e.Await(t, "the strider's own model", func() bool {
		strider := c.Thing("a strider", func(thing probe.Thing) bool { return thing.Kind == "strider" })
		tank := c.Owned(strider.Player, "light_tank")
		file, err := os.Open(c.Screenshot(label))
		check(t, err)
		picture, err := png.Decode(file)
		check(t, err)
		check(t, file.Close())
		return greenAround(t, picture, strider) > 3 && greenAround(t, picture, tank) == 0
	})
}

func TestAGuestAndAReplayShowAModsOwnUnit(t *testing.T) {
	server, path := e2e.StartServer(t), filepath.Join(t.TempDir(), "striders.toml")
	check(t, os.WriteFile(path, powerShell(strings.Replace(assets.UnitMod, "colour=d8dde2 gloss=.5", "colour=00ff00 glow=1", 1)), 0o600))

	// The modder brings the file, adds to it, and finds it again after a reload.
	ann := e2e.OpenBrowser(t, "modder", server.URL+"/?name=Ann", smallWindow)
	ann.Widget("title.files")
	ann.Drop(path)
	pressAll(ann.Client, "file.edit", "text.area")
	ann.Key("Control", "End")
	ann.Type("[start]")
	ann.Key("Enter")
	ann.Type("units=['strider','harvester','light_tank']")
	ann.Press("text.tab.result")
	awaitText(ann.Client, "4 changes")
	ann.Press("text.back")
	awaitText(ann.Client, "Striders")
	awaitText(ann.Client, "4 changes")
	ann.Reload()
	pressAll(ann.Client, "title.files", "files.tab.mod", "files.0", "file.share")
	var link probe.Widget
	ann.AwaitLayout("the link", func(r probe.Report) (shown bool) { link, shown = r.Widget("share.link"); return shown })
	ann.Visit(link.Label)
	ann.Press("file.host")
	code := ann.AwaitScreen("lobby").Room

	bob := e2e.OpenBrowser(t, "guest", server.URL+"/r/"+code+"?name=Bob", smallWindow)
	bob.Press("lobby.own_rules")
	bob.Widget("own.about.model")
	pressAll(bob.Client, "own.close", "lobby.ready")
	ann.Press("lobby.start")
	ann.AwaitScreen("match")
	ann.SetHidden(true)
	awaitGreenStrider(t, bob.Client, "match")
	bob.AwaitStatus("a match that is long enough to pause", func(s e2e.Status) bool { return s.Tick > 100 })
	pressAll(bob.Client, "do.menu", "pause.surrender", "surrender.confirm")
	bob.AwaitScreen("result")

	bob.Visit(fmt.Sprintf("%s/m/%016x?t=0", server.URL, server.Record(code).ID))
	awaitBadge(bob.Client, "Replay")
	bob.Press("do.play_pause")
	awaitGreenStrider(t, bob.Client, "replay")
}
