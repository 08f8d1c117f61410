//go:build !js

package e2e_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"ironstep/game/bot"
	"ironstep/game/internal/dev/e2e"
	"ironstep/net/catalog"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// These benchmarks run once, whatever -benchtime says. See docs/performance.md.

// noPixels drops WebGL's draw calls, the last step of a frame. With no GPU they would be drawn in software
// on the cores that are being measured.
const noPixels = `{
	const gl = WebGL2RenderingContext.prototype;
	gl.drawElements = gl.clear = () => {};
}`

// steadyFrames is a script that makes a page's clock read so much later at each frame as at the one
// before, however long that really took. Within a frame the clock runs as ever, but stops short of the next.
func steadyFrames(apart time.Duration) string {
	return fmt.Sprintf(`{
		const real = performance.now.bind(performance), request = requestAnimationFrame;
		const apart = %f;
		let frameAt = real(), began = frameAt, inFrame = false, latest = 0;
		performance.now = () => inFrame ? latest = Math.max(latest, frameAt + Math.min(real() - began, apart * 0.9)) : latest += 0.001;
		window.requestAnimationFrame = (draw) => request((time) => {
			[frameAt, began, inFrame] = [Math.max(latest, frameAt + apart), real(), true];
			draw(time);
			inFrame = false;
		});
	}`, apart.Seconds()*1000)
}

// standardRulesWith returns the standard rules after some edits, each a pattern and its replacement.
func standardRulesWith(edits ...[2]string) []byte {
	text := catalog.Standard().Source
	for _, edit := range edits {
		text = regexp.MustCompile(edit[0]).ReplaceAllString(text, edit[1])
	}
	return []byte(text)
}

// watch drops a record on the title screen, which keeps it and shows it as a replay.
func watch(browser *e2e.Browser, path string) {
	browser.AwaitScreen("title")
	browser.Drop(path)
	browser.AwaitScreen("match")
}

// BenchmarkBrowserStart measures CPU time from a new browser with the game in its cache to a skirmish that has begun
// to play. It takes turns with the last release.
func BenchmarkBrowserStart(b *testing.B) {
	const visits = 5
	open := func(profile string) *e2e.Browser {
		browser := e2e.OpenBrowser(b, "bench", "about:blank", e2e.Window{Width: 1280, Height: 720, Profile: profile})
		browser.Inject(noPixels)
		return browser
	}
	play := func(browser *e2e.Browser, server *e2e.Server) {
		browser.Visit(server.URL + "/?play=skirmish&seed=1")
		browser.AwaitStatus("the first tick", func(s e2e.Status) bool { return s.Screen == "match" && s.Tick > 0 })
	}
	servers, profiles := [...]*e2e.Server{e2e.StartServer(b), e2e.Released(b).StartServer(b)}, [...]string{b.TempDir(), b.TempDir()}
	var cpu [2][]time.Duration
	for range 1 + visits { // the first fills the cache
		for i, server := range servers {
			browser := open(profiles[i])
			play(browser, server)
			cpu[i] = append(cpu[i], browser.Usage("renderer").CPU)
			e2e.Await(b, "the release to be kept", func() bool { return e2e.Eval[bool](browser, keptRelease) })
			browser.Quit()
		}
	}
	named, browser := e2e.StartNamedServer(b), open("")
	browser.Visit(named.URL + "/healthz") // a profile does not outlast a change of site
	printProfile(browser.Profile(func() { play(browser, named) }))

	now, released := percentile(cpu[0][1:], 50)/1000, percentile(cpu[1][1:], 50)/1000
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(now, "cpu-s")
	b.ReportMetric(released, "release-cpu-s")
	b.ReportMetric(now/released, "×release")
}

// endlessSkirmish returns a save of a player and seven bots at the start of a match on the largest map.
// Headquarters have an armour that nothing harms, so nobody is put out.
func endlessSkirmish(b *testing.B) (path string) {
	r, err := rules.Parse(standardRulesWith(
		[2]string{`armour = "light"`, `armour = "heavy"`}, [2]string{`light = \d+, `, ""}, [2]string{`capturable = true`, ""},
		[2]string{`(?s)(\[kind\.hq\].*?armour = )"building"`, `$1"light"`},
	))
	check(b, err)
	board, err := catalog.Match{Rules: r, Players: 8}.Map("continent")
	check(b, err)
	header := record.Header{ID: 1, Setup: sim.Setup{Rules: r, Map: board, Seed: 1}}
	for i := range int32(8) {
		seat := sim.SeatSetup{Faction: rules.FactionID(i % 2), Team: sim.Team(max(i, 1)), Start: i, Credits: r.Start.Credits}
		header.Setup.Seats = append(header.Setup.Seats, seat)
		header.Players = append(header.Players, record.Player{Colour: int(i), Bot: "normal"})
	}
	header.Players[0].Bot = ""
	var save bytes.Buffer
	h, err := host.New(header, host.Config{Journal: &save, NewBot: host.Bots(bot.Parse, bot.Profile.New)}, 0)
	check(b, err)
	h.Step()

	path = filepath.Join(b.TempDir(), "start.ironstep")
	check(b, os.WriteFile(path, save.Bytes(), 0o600))
	return path
}

// BenchmarkBrowserMemory plays an hour's skirmish of 8 on the largest map, as fast as it will go: the tab
// holds the host, seven bots, the record and its autosaves.
func BenchmarkBrowserMemory(b *testing.B) {
	server, window := e2e.StartServer(b), e2e.Window{Width: 1280, Height: 720, Profile: b.TempDir()}
	browser := e2e.OpenBrowser(b, "bench", "about:blank", window)
	browser.Inject(noPixels)
	browser.Visit(server.URL)
	watch(browser, endlessSkirmish(b))
	browser.Quit() // or this page would linger in the next one's process

	browser = e2e.OpenBrowser(b, "bench", "about:blank", window)
	browser.Inject(noPixels + steadyFrames(time.Second/10) + `{
		const instantiate = WebAssembly.instantiate;
		WebAssembly.instantiate = async (...args) => window.instance = await instantiate(...args);
	}`)
	browser.Visit(server.URL + "/?speed=16")
	browser.Press("title.records")
	browser.Press("records.0.continue")

	var peak e2e.Usage
	for minute := 1; minute <= 60; minute++ {
		s := browser.AwaitStatus("another minute", func(s e2e.Status) bool { return s.Tick >= minute*minuteTicks || s.Screen == "result" })
		if s.Screen != "match" {
			b.Fatalf("the match ended in minute %d", minute)
		}
		now := browser.Usage("renderer")
		peak.PrivateMB, peak.ResidentMB = max(peak.PrivateMB, now.PrivateMB), max(peak.ResidentMB, now.ResidentMB)
		if minute%15 == 0 {
			b.ReportMetric(now.PrivateMB, fmt.Sprintf("MB-at-%dmin", minute))
			b.ReportMetric(e2e.Eval[float64](browser, "instance.exports.mem.buffer.byteLength / 1e6"), fmt.Sprintf("wasm-MB-at-%dmin", minute))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peak.PrivateMB, "peak-MB")
	b.ReportMetric(peak.ResidentMB, "peak-resident-MB")
	b.ReportMetric(browser.Usage("GPU").PrivateMB, "gpu-process-MB")
}

// BenchmarkDownload adds up all that a new browser asks of a release's server until the title screen.
func BenchmarkDownload(b *testing.B) {
	dir := dist(b, "1.0", "linux-amd64", "BROTLI=11")
	e2e.Run(b, dir, "tar", "xzf", "ironstep-1.0-linux-amd64.tar.gz")
	server := e2e.Installed(filepath.Join(dir, "ironstep-1.0-linux-amd64")).StartServer(b)
	browser := e2e.OpenBrowser(b, "bench", server.URL, smallWindow)
	browser.AwaitScreen("title")
	e2e.Await(b, "the release to be kept", func() bool { return e2e.Eval[bool](browser, keptRelease) })
	urls := e2e.Eval[[]string](browser, `performance.getEntriesByType("resource").map((e) => e.name).filter((url) => url.startsWith("http"))`)
	urls = append(urls, server.URL+"/", server.URL+"/worker.js", server.URL+"/manifest.json")
	slices.Sort(urls)
	urls = slices.Compact(urls)
	b.ReportMetric(0, "ns/op")
	for _, encoding := range []string{"br", "gzip"} {
		var total int64
		for _, url := range urls {
			request, err := http.NewRequest(http.MethodGet, url, nil)
			check(b, err)
			request.Header.Set("Accept-Encoding", encoding)
			response, err := http.DefaultClient.Do(request)
			check(b, err)
			n, err := io.Copy(io.Discard, response.Body)
			check(b, err)
			check(b, response.Body.Close())
			total += n
		}
		b.ReportMetric(float64(total)/1e6, encoding+"-MB")
	}
}
