//go:build !js

package e2e_test

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
	"ironstep/net/record"
)

// The released programs left these folders when their server was killed. Ann, in a browser, and Bob, on
// the desktop, had each muted the sound, lost a skirmish, and saved and left another. They were playing
// each other, each with the camera in the middle and a tank in group 4. Another room had finished.
const (
	released     = "../golden/testdata/0a6d5e1"
	runningRoom  = "2JKSDU"
	killedAtTick = 230
	finishedRoom = "A8M7FN"
)

// stored returns the files of one of those folders by their paths. Links in them lead to the server
// that the test has started, and the seat in its room was left a moment ago.
func stored(t *testing.T, folder string, server *e2e.Server) map[string][]byte {
	files, root := map[string][]byte{}, os.DirFS(filepath.Join(released, folder))
	check(t, fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, path)
		if strings.HasSuffix(path, ".json") {
			data = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).ReplaceAll(data, []byte(server.URL))
			data = regexp.MustCompile(`"since":\d+`).ReplaceAll(data, fmt.Appendf(nil, `"since":%d`, time.Now().Unix()))
		}
		files[path] = data
		return err
	}))
	return files
}

// fillStorage is a script that takes files named AREA/KEY or indexedDB/DATABASE/STORE/KEY, in base64.
const fillStorage = `async files => {
	const done = (target, event) => new Promise(resolve => target.addEventListener(event, resolve));
	for (const [path, base64] of Object.entries(files)) {
		const [area, ...rest] = path.split("/"), bytes = Uint8Array.from(atob(base64), c => c.charCodeAt(0));
		if (area != "indexedDB") {
			window[area].setItem(rest.join("/"), new TextDecoder().decode(bytes));
			continue;
		}
		const [database, store, key] = rest, opening = indexedDB.open(database, 1);
		opening.onupgradeneeded = () => opening.result.createObjectStore(store);
		await done(opening, "success");
		const transaction = opening.result.transaction(store, "readwrite");
		transaction.objectStore(store).put(bytes, key);
		await done(transaction, "complete");
		opening.result.close();
	}
	return true;
}`

func TestAllThatTheReleaseStoredOpensWhole(t *testing.T) {
	server := e2e.StartServer(t, "--idle-timeout", "1h")
	server.Terminate()
	server.Data = t.TempDir()
	check(t, os.CopyFS(server.Data, os.DirFS(filepath.Join(released, "server"))))
	server.Restart()

	response, err := http.Get(server.URL + "/api/rooms/" + finishedRoom + "/record")
	check(t, err)
	served, err := io.ReadAll(response.Body)
	check(t, err)
	check(t, response.Body.Close())
	if rec, err := record.Open(served); err != nil || rec.Truncated || rec.Players[0].Name != "Ann" {
		t.Errorf("the finished room's record is served as %s, and opens with %v", response.Status, err)
	}

	t.Run("browser", func(t *testing.T) {
		files, err := json.Marshal(stored(t, "browser", server))
		check(t, err)
		b := e2e.OpenBrowser(t, "ann", server.URL+"/healthz", smallWindow)
		e2e.Eval[bool](b, fmt.Sprintf("(%s)(%s)", fillStorage, files))
		b.Visit(server.URL)
		findAllAsItWasLeft(t, b.Client, "Ann", "0", 39, 67)
	})
	t.Run("desktop", func(t *testing.T) {
		data := t.TempDir()
		for path, content := range stored(t, "desktop", server) {
			check(t, os.MkdirAll(filepath.Dir(filepath.Join(data, path)), 0o700))
			check(t, os.WriteFile(filepath.Join(data, path), content, 0o600))
		}
		findAllAsItWasLeft(t, e2e.OpenDesktop(t, "bob", smallWindow, "--data", data).Client, "Bob", "1", 37, 70)
	})
}

func findAllAsItWasLeft(t *testing.T, c *e2e.Client, name, seat string, lostAtTick, savedAtTick int) {
	c.Widget("title.continue") // which moves the entries below it
	pressAll(c, "title.settings")
	if got := c.Widget("settings.general.name").Label; got != name {
		t.Errorf("the name is %q", got)
	}
	if c.Press("settings.tab.sound"); !c.Widget("settings.sound.muted").Selected {
		t.Error("the sound is no longer muted")
	}

	pressAll(c, "settings.close", "title.rejoin", "group.4")
	if r := c.Layout(); r.Facts["seat"] != seat || r.Facts["selected"] != "1" || !strings.HasPrefix(r.Facts["camera"], "42.0 42.0 ") {
		t.Errorf("back in the room, the facts are %v", r.Facts)
	}
	c.AwaitStatus("the room's match to go on", func(s e2e.Status) bool {
		return s.Room == runningRoom && s.Role == "player" && s.Tick > killedAtTick && s.Desyncs == 0
	})
	leave := func() {
		pressAll(c, "do.menu", "pause.leave", "leave.confirm")
		c.AwaitLayout("a menu", func(r probe.Report) bool { return r.Status.Tick == nil })
		if _, inRooms := c.Layout().Widget("rooms.back"); inRooms {
			c.Press("rooms.back")
		}
	}
	awaitSkirmish := func() {
		if s := c.AwaitScreen("match"); s.Tick < savedAtTick || s.Role != "player" {
			t.Errorf("the skirmish goes on with %+v", s)
		}
		c.AwaitStatus("the skirmish to go on", func(s e2e.Status) bool { return s.Tick > savedAtTick })
	}

	leave()
	c.Press("title.continue")
	awaitSkirmish()
	leave()
	pressAll(c, "title.records", "records.tab.saves", "records.1.continue")
	awaitSkirmish()
	leave()
	if _, onTitle := c.Layout().Widget("title.records"); onTitle {
		c.Press("title.records")
	}
	c.Press("records.tab.replays")
	awaitText(c, "Dry Gulch")
	c.Press("records.0.watch")
	c.AwaitStatus("the replay's end", func(s e2e.Status) bool { return s.Screen == "result" && s.Tick == lostAtTick })
}
