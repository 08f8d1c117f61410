//go:build !js

package e2e

import (
	"cmp"
	"context"
	_ "embed" // for thrift
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

//go:embed thrift.js
var thrift string

// Window describes a client's window. The zero value is a small one with a mouse.
type Window struct {
	Width, Height int
	Scale         float64  // a browser's device pixels to a CSS pixel; at 0.5 it draws a quarter as many
	Touch         bool     // a browser emulates a phone
	Flags         []string // more flags for Chromium, without their dashes
	Profile       string   // the folder of a browser's storage and caches, if it is to outlast the browser
}

func (w Window) size() (width, height int) { return cmp.Or(w.Width, 800), cmp.Or(w.Height, 500) }

// Browser is a Chromium of its own, with one tab and empty storage.
type Browser struct {
	*Client
	tab *tab
}

// OpenBrowser starts Chromium at a URL. The test fails if the page throws, panics or breaks its
// content security policy. Except in a benchmark, the page is drawn only for screenshots: see thrift.js.
func OpenBrowser(t testing.TB, name, url string, window Window) *Browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(Need(t, "chromium", "chromium")),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-gpu-watchdog", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("lang", "en-US"),
		// A hidden tab must be starved as it is for a player.
		chromedp.Flag("disable-background-timer-throttling", false),
		chromedp.Flag("disable-backgrounding-occluded-windows", false),
		chromedp.WSURLReadTimeout(patience),
	)
	for _, flag := range window.Flags {
		options = append(options, chromedp.Flag(flag, true))
	}
	if window.Profile != "" {
		options = append(options, chromedp.UserDataDir(window.Profile))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	must(t, chromedp.Do(ctx)) // the browser lives as long as the context of its first call

	tab := &tab{t: t, ctx: ctx}
	var console transcript
	messages := chromedp.Console(ctx)
	go func() {
		for m, err := range messages {
			if err != nil {
				return // the tab has closed
			}
			_, _ = fmt.Fprintf(&console, "[%s] %s\n", cmp.Or(m.Source, string(m.Type)), m.Text)
		}
	}()
	t.Cleanup(func() {
		for _, fault := range []string{"[security] ", "[" + string(chromedp.ConsoleException) + "] ", "] panic: ", "] fatal error: "} {
			if strings.Contains(console.String(), fault) {
				t.Errorf("%s's console has %q", name, fault)
			}
		}
		if t.Failed() {
			t.Logf("%s's console:\n%s", name, console.String())
		}
	})

	b := &Browser{Client: newClient(t, name, tab), tab: tab}
	if _, measuring := t.(*testing.B); !measuring {
		b.Inject(thrift)
	}
	b.Resize(window)
	b.Visit(url)
	return b
}

// Visit loads a page. The game is still starting when it returns.
func (b *Browser) Visit(url string) { b.t.Helper(); b.tab.do(chromedp.Navigate(url)) }

// Reload loads the page again.
func (b *Browser) Reload() { b.t.Helper(); b.tab.do(chromedp.Reload()) }

// Resize changes the viewport.
func (b *Browser) Resize(window Window) {
	b.t.Helper()
	options := []chromedp.EmulateViewportOption{chromedp.EmulateScale(cmp.Or(window.Scale, 1))}
	if window.Touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	width, height := window.size()
	b.tab.do(chromedp.EmulateViewport(int64(width), int64(height), options...))
}

// SetHidden hides the tab, or shows it again. A hidden tab draws no frames, and so also costs a test
// next to nothing.
func (b *Browser) SetHidden(hidden bool) {
	b.t.Helper()
	state := browser.WindowStateNormal
	if hidden {
		state = browser.WindowStateMinimized
	}
	b.tab.do(chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		window, err := cdp.Call(ctx, t, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
		if err == nil {
			_, err = cdp.Call(ctx, t, browser.SetWindowBounds,
				browser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &browser.Bounds{WindowState: state}})
		}
		return err
	}))
	Await(b.t, b.name+": the tab to be "+string(state), func() bool { return Eval[bool](b, "document.hidden") == hidden })
}

// Touch puts fingers down or moves them: the points are all the fingers now on the glass, each known
// by its place in the list. No points lifts them all.
func (b *Browser) Touch(fingers ...Point) { b.t.Helper(); b.tab.touch(fingers) }

// Tap touches a point and lets go.
func (b *Browser) Tap(at Point) {
	b.t.Helper()
	b.Touch(at)
	b.Touch()
}

// Eval returns the value of a JavaScript expression in the page, awaited if it is a promise.
func Eval[Value any](b *Browser, expression string) Value {
	b.t.Helper()
	value, err := run(b.tab, chromedp.Evaluate[Value](expression, chromedp.EvalAwaitPromise))
	must(b.t, err)
	return value
}
