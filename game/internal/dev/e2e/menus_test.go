//go:build !js

package e2e_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
)

func awaitText(c *e2e.Client, text string) {
	c.AwaitLayout("the text "+text, func(r probe.Report) bool {
		return slices.ContainsFunc(r.Texts, func(line string) bool { return strings.Contains(line, text) })
	})
}

func pressAll(c *e2e.Client, ids ...string) {
	for _, id := range ids {
		c.Press(id)
	}
}

func hasChineseFont(b *e2e.Browser) bool {
	return e2e.Eval[bool](b, `performance.getEntriesByType("resource").some(e => e.name.includes("NotoSansSC"))`)
}

func TestFromTheRoomListToARematch(t *testing.T) {
	s, window := e2e.StartServer(t), smallWindow
	ann := e2e.OpenBrowser(t, "ann", s.URL, window)
	pressAll(ann.Client, "title.multiplayer", "rooms.name")
	ann.Type("Ann")

	// A press that a blur interrupts is no click. On another monitor, a click still lands.
	ann.Move(e2e.Centre(ann.Widget("rooms.back")))
	ann.Down(e2e.Left)
	e2e.Eval[bool](ann, `dispatchEvent(new FocusEvent("blur"))`)
	ann.Up(e2e.Left)
	ann.Resize(e2e.Window{Width: 640, Height: 360, Scale: 1.5})
	e2e.Await(t, "a sharper canvas", func() bool { return e2e.Eval[int](ann, `document.querySelector("canvas").width`) == 960 })
	ann.Press("rooms.create")
	code := ann.AwaitScreen("lobby").Room
	ann.Screenshot("lobby")
	ann.Resize(window)
	if path := e2e.Eval[string](ann, "location.pathname"); path != "/r/"+code {
		t.Errorf("the address is %s in the room %s", path, code)
	}

	// The copied link pastes into the chat.
	pressAll(ann.Client, "lobby.copy", "lobby.tab.chat", "lobby.chat")
	ann.Key("Control", "v")
	ann.AwaitLayout("the pasted link", func(r probe.Report) bool {
		field, _ := r.Widget("lobby.chat")
		return field.Label == s.URL+"/r/"+code
	})
	ann.Key("Control", "a")
	ann.Type("hello <b>")
	if hasChineseFont(ann) {
		t.Error("an English player has fetched the Chinese font")
	}

	bob := e2e.OpenBrowser(t, "bob", s.URL+"/?name=Bob", window)
	bob.Press("title.multiplayer")
	awaitText(bob.Client, "Ann")
	pressAll(bob.Client, "rooms.join."+code, "lobby.tab.chat", "lobby.chat")
	ann.Key("Enter")
	awaitText(bob.Client, "hello <b>")
	bob.Compose("nihao")
	bob.Settle()
	bob.Commit("你好")
	bob.Key("Enter")
	awaitText(ann.Client, "你好")
	e2e.Await(t, "the Chinese font", func() bool { return hasChineseFont(ann) })

	// After a reload Bob is still Bob, and not a spectator with a second name.
	bob.Reload()
	awaitText(bob.Client, "Bob (you)")
	playRound := func() {
		ann.Press("lobby.start")
		for _, c := range []*e2e.Browser{ann, bob} {
			c.AwaitStatus("a young match", func(s e2e.Status) bool { return s.Screen == "match" && s.Role == "player" && s.Tick > 0 })
		}
	}
	bob.Press("lobby.ready")
	playRound()
	bob.Widget("minimap")
	bob.Key("F10")
	pressAll(bob.Client, "pause.surrender", "surrender.confirm")
	end := ann.AwaitScreen("result")
	if other := bob.AwaitScreen("result"); other.Hash != end.Hash || end.Hash == "" {
		t.Errorf("the match ends on %+v and on %+v", end, other)
	}

	bob.Press("result.rematch")
	bob.AwaitScreen("lobby")
	ann.Press("result.rematch")
	playRound()

	// The title offers the way back to a match that was walked away from.
	bob.Visit(s.URL)
	bob.Press("title.rejoin")
	bob.AwaitStatus("his seat", func(s e2e.Status) bool { return s.Screen == "match" && s.Role == "player" && s.Room == code })
}

func TestAPhoneSetsUpASkirmishOnItsOwnMapWithNoStorage(t *testing.T) {
	s := e2e.StartServer(t)
	b := e2e.OpenBrowser(t, "phone", s.URL+"/?lang=zh", e2e.Window{Width: 360, Height: 640, Scale: 0.5, Touch: true, Flags: []string{"disable-local-storage"}})
	tap := func(ids ...string) {
		for _, id := range ids {
			b.Tap(e2e.Centre(b.Widget(id)))
			b.Settle()
		}
	}
	awaitText(b.Client, "无法保存设置")

	// A test cannot reach the system's file dialog, so this stands in for it.
	e2e.Eval[bool](b, fmt.Sprintf(`!!(HTMLInputElement.prototype.click = function() {
		const picked = new DataTransfer();
		picked.items.add(new File([%q], "mine.toml"));
		this.files = picked.files;
		this.dispatchEvent(new Event("change"));
	})`, assets.Map("dry-gulch")))
	tap("title.skirmish", "skirmish.tab.map", "skirmish.map")
	tap("maps.file")
	awaitText(b.Client, "Dry Gulch")
	tap("skirmish.start")
	b.AwaitStatus("the match", func(s e2e.Status) bool { return s.Screen == "match" && s.Tick > 0 })
}

func TestTheQRCodeLeadsToThePublicAddress(t *testing.T) {
	const public = "https://play.test"
	scanner, s := e2e.Need(t, "zbarimg", "zbar-tools"), e2e.StartServer(t, "--public-url", public+"/")
	d := e2e.OpenDesktop(t, "desktop", e2e.Window{Width: 640, Height: 360}, "--server", s.URL)
	pressAll(d.Client, "title.multiplayer", "rooms.create", "lobby.qr")
	link := public + "/r/" + d.Status().Room
	awaitText(d.Client, link)
	d.Settle()
	if scanned := e2e.Run(t, "", scanner, "--quiet", "--raw", "--nodbus", d.Screenshot("code")); scanned != link+"\n" {
		t.Errorf("a scanner reads %q, want %s", scanned, link)
	}
}

func TestTheDesktopTypesPastesAndRemembers(t *testing.T) {
	e2e.Need(t, "xclip", "xclip")
	s := e2e.StartServer(t)
	d := e2e.OpenDesktop(t, "desktop", e2e.Window{Width: 640, Height: 360}, "--server", s.URL)
	pressAll(d.Client, "title.multiplayer", "rooms.code")
	d.Type("nosuch")
	d.Press("rooms.join")
	awaitText(d.Client, "No room has this code")
	pressAll(d.Client, "message.ok", "rooms.name")
	d.Type("Dee")
	pressAll(d.Client, "rooms.create_private", "lobby.copy")
	code := d.AwaitScreen("lobby").Room
	awaitText(d.Client, "Copied")
	pressAll(d.Client, "lobby.tab.chat", "lobby.chat")
	d.Key("Control", "v")
	d.AwaitLayout("the pasted link", func(r probe.Report) bool {
		field, _ := r.Widget("lobby.chat")
		return field.Label == s.URL+"/r/"+code
	})
	d.Restart("--server", s.URL)
	d.Press("title.multiplayer")
	if name := d.Widget("rooms.name").Label; name != "Dee" {
		t.Errorf("after a restart the name is %q", name)
	}
}
