//go:build !js

package app

import (
	"testing"
	"testing/synctest"
)

func TestAMapIsPlayedFromTheEditorAndLeadsBackToIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("?play=editor")
		c.press("open.tab.built_in", "open.map.crossing", "editor.tab.map", "editor.map.name")
		c.Type(" II")
		c.press("editor.play", "do.menu")
		if name := c.app.match.View().Map.Name; name != "Crossing II" {
			t.Errorf("the match is on %q", name)
		}
		c.press("pause.leave")
		if c.await("editor.undo"); len(c.browser.items()) != 0 {
			t.Errorf("the match is kept: %v", c.browser.items())
		}
		c.press("editor.play")
		c.await("minimap")
		c.reload()
		c.wantText("Crossing II")
		c.await("editor.play")
	})
}

func TestAMissionIsPlayedFromTheEditorAndLeadsBackToIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.press("title.files", "files.new", "open.tab.built_in", "open.map.crossing", "editor.tab.mission", "editor.mission.make", "editor.play")
		c.wantText("Destroy the enemy.")
		c.press("do.menu", "pause.leave", "mission.objective.objective1", "editor.leave", "files.tab.mission", "files.0", "file.edit")
		c.await("editor.play")
	})
}
