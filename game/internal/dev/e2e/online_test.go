//go:build !js

package e2e_test

import (
	"slices"
	"strings"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
)

func TestChatPingsPausesAndWhatAReloadKeeps(t *testing.T) {
	server := e2e.StartServer(t, "--idle-timeout", "1h")
	b, _ := challenge(t, server, server.URL)
	b.AwaitLayout("the ping", func(r probe.Report) bool {
		link, _ := r.Widget("link")
		return strings.HasSuffix(link.Label, " ms")
	})

	// Typed letters are chat, not orders: Z would pick up the tool that sells.
	b.Key("Enter")
	b.Widget("chat.text")
	b.Settle()
	b.Type("z <b>")
	b.Key("Enter")
	b.Settle()
	b.Key("Enter")
	awaitText(b.Client, "heard z <b>")
	b.Press("chat.mute.1")
	if r := b.Layout(); r.Facts["tool"] != "none" || slices.ContainsFunc(r.Texts, func(s string) bool { return strings.Contains(s, "heard") }) {
		t.Errorf("after muting, the tool is %q and the screen reads %q", r.Facts["tool"], r.Texts)
	}
	b.Press("chat.close")

	b.Key(";")
	b.Click(e2e.Left, e2e.Centre(b.Widget("minimap")))
	awaitText(b.Client, "marked a place")

	b.Drag(e2e.Left, e2e.Point{X: 570, Y: 60}, e2e.Point{X: 130, Y: 295}) // takes the tank, and leaves the harvester
	b.Click(e2e.Left, e2e.Centre(b.Widget("minimap")))
	b.Key("Shift", "4") // last, so that a stored desk with this group has the camera's new place too
	b.Key("\\")
	awaitText(b.Client, "Paused by")
	camera := b.Layout().Facts["camera"]
	e2e.Await(t, "the desk to be stored", func() bool {
		return e2e.Eval[bool](b, `Object.values(localStorage).some(desk => /"groups":\[null,null,null,\[/.test(desk))`)
	})

	b.Reload()
	b.Press("group.4")
	if r := b.Layout(); r.Facts["camera"] != camera || r.Facts["selected"] != "1" {
		t.Errorf("after a reload the camera is at %s, not %s, and the group has %s", r.Facts["camera"], camera, r.Facts["selected"])
	}
	tick := b.Status().Tick
	b.Press("pause.resume")
	b.AwaitStatus("the match to go on", func(s e2e.Status) bool { return s.Tick > tick })

	server.Kill()
	awaitText(b.Client, "Reconnecting")
}
