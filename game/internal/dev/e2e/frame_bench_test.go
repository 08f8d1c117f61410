//go:build !js

package e2e_test

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"ironstep/game/internal/dev/e2e"
)

var profiledFunctions = flag.Int("functions", 0, "how many functions a browser's profile lists, after its packages")

var fullHD = e2e.Window{Width: 1920, Height: 1080}

// percentile returns a percentile of some times, in milliseconds.
func percentile(times []time.Duration, percent int) float64 {
	return slices.Sorted(slices.Values(times))[(len(times)-1)*percent/100].Seconds() * 1000
}

func printProfile(p e2e.Profile) {
	fmt.Printf("%s\n%s", p.ByPackage().Top(20), p.Top(*profiledFunctions))
}

// bareTick returns the median CPU time of a tick of the bare crowd loop in a browser, in milliseconds.
func bareTick(b *testing.B, units int) float64 {
	const together = 10 // ticks, which follow each other as they do in the simulation's benchmark
	dir := b.TempDir()
	e2e.Run(b, "", "env", "GOOS=js", "GOARCH=wasm", "go", "build", "-o", filepath.Join(dir, "floor.wasm"), "./sim/internal/floor/page")
	glue, err := os.ReadFile(filepath.Join(strings.TrimSpace(e2e.Run(b, "", "go", "env", "GOROOT")), "lib/wasm/wasm_exec.js"))
	check(b, err)
	check(b, os.WriteFile(filepath.Join(dir, "index.html"), fmt.Appendf(nil, "<script>%s</script>", glue), 0o600))
	site := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer site.Close()

	browser := e2e.OpenBrowser(b, "floor", site.URL, e2e.Window{})
	defer browser.Quit()
	play := func() {
		e2e.Eval[bool](browser, fmt.Sprintf(`(async () => {
			const go = Object.assign(new Go(), {argv: ["floor", "%d", "%d"]});
			window.compiled ??= await WebAssembly.compileStreaming(fetch("floor.wasm"));
			await go.run(await WebAssembly.instantiate(compiled, go.importObject));
			return true;
		})()`, units, together))
	}
	play() // so that the browser has optimised it
	return percentile(browser.TraceFrames(play), 50) / together
}

// showAll zooms out from the middle of the map until so many things are on the screen.
func showAll(browser *e2e.Browser, things int) {
	browser.Click(e2e.Left, e2e.Centre(browser.Widget("minimap")))
	browser.Move(e2e.Point{X: 850, Y: 500})
	const notches = 9 // to the furthest zoom
	for i := 0; i < notches && len(browser.Layout().Things) < things; i++ {
		browser.Wheel(1)
		playTicks(browser, 5)
	}
	browser.Wheel(1) // room for the fight to spread
}

// playTicks waits while so many ticks pass. It seldom asks, since an answer costs the page a little.
func playTicks(browser *e2e.Browser, ticks int) {
	until := browser.Status().Tick + ticks
	browser.AwaitStatus("more ticks", func(s e2e.Status) bool {
		time.Sleep(time.Second / 2)
		return s.Tick >= until
	})
}

// BenchmarkBrowserFrame traces whole frames of the real client in a 1920×1080 window, as it replays the
// standard battle with tanks that do not die. Frames are a sixtieth of a second apart, so every third has a tick.
func BenchmarkBrowserFrame(b *testing.B) {
	const from, traced, profiled = 200, 300, 150 // ticks
	for _, units := range []int{2000, 10000} {
		b.Run(fmt.Sprint(units), func(b *testing.B) {
			dir := b.TempDir()
			tough, path := filepath.Join(dir, "rules.toml"), filepath.Join(dir, "battle.ironstep")
			check(b, os.WriteFile(tough, standardRulesWith([2]string{`\nhp = \d+`, "\nhp = 100000"}), 0o600))
			e2e.Lab[struct{}](b, "scenario", fmt.Sprintf("../../../../sim/testdata/battle-%d.toml", units), "--rules", tough, "--ticks", "1200", "--out", path)
			server, bare := e2e.StartNamedServer(b), bareTick(b, units)

			browser := e2e.OpenBrowser(b, "bench", "about:blank", fullHD)
			browser.Inject(noPixels + steadyFrames(time.Second/60))
			browser.Visit(server.URL)
			watch(browser, path)
			showAll(browser, units)
			browser.AwaitStatus("the fight", func(s e2e.Status) bool { return s.Tick >= from })
			frames := browser.TraceFrames(func() { playTicks(browser, traced) })
			printProfile(browser.Profile(func() { playTicks(browser, profiled) }))

			b.ReportMetric(0, "ns/op")
			b.ReportMetric(bare, "floor-ms")
			for name, percent := range map[string]int{"p20": 20, "median": 50, "p80": 80, "p99": 99} {
				b.ReportMetric(percentile(frames, percent), name+"-ms")
				b.ReportMetric(percentile(frames, percent)/bare, name+"-×floor")
			}
			b.ReportMetric(float64(len(browser.Layout().Things)), "on-screen")
		})
	}
}

// BenchmarkGrandBattle plays the largest grand battle against a bot. It gives half of an army or more an order as the
// battle begins, and another in the thick of it, and traces the frames round each.
func BenchmarkGrandBattle(b *testing.B) {
	const ordered, contact = 2500, 700 // units, and a tick
	server := e2e.StartNamedServer(b)
	browser := e2e.OpenBrowser(b, "bench", "about:blank", fullHD)
	browser.Inject(noPixels + steadyFrames(time.Second/60))
	browser.Visit(server.URL + "/?play=grand-battle&seed=1")
	browser.AwaitStatus("the wasm to be warm", func(s e2e.Status) bool { return s.Tick > 100 })
	middle, selected := e2e.Centre(browser.Widget("minimap")), 0
	browser.KeyDown("Shift")
	for _, w := range browser.Layout().Widgets {
		if strings.HasPrefix(w.ID, "army.") && selected < ordered {
			browser.Click(e2e.Left, e2e.Centre(w))
			browser.Settle()
			selected, _ = strconv.Atoi(browser.Layout().Facts["selected"])
		}
	}
	browser.KeyUp("Shift")
	order := func(at e2e.Point) func() {
		return func() {
			browser.Click(e2e.Right, at)
			playTicks(browser, 60)
		}
	}
	first := browser.TraceFrames(order(middle))
	playTicks(browser, contact-browser.Status().Tick)
	second := browser.TraceFrames(order(middle.Add(0, 30)))
	printProfile(browser.Profile(order(middle)))

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(selected), "selected")
	b.ReportMetric(percentile(first, 100), "first-order-max-ms")
	b.ReportMetric(percentile(second, 100), "second-order-max-ms")
	b.ReportMetric(percentile(second, 50), "median-ms")
	b.ReportMetric(browser.Usage("renderer").PrivateMB, "MB")
}
