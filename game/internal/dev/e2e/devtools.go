//go:build !js

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
)

func call[Params, Result any](b *Browser, command cdp.Command[Params, Result], params Params) Result {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.tab.ctx, patience)
	defer cancel()
	var session cdp.Session = chromedp.FromContext(ctx).Target
	if strings.HasPrefix(command.Method, "SystemInfo.") {
		session = chromedp.FromContext(ctx).Browser
	}
	result, err := cdp.Call(ctx, session, command, params)
	must(b.t, err)
	return result
}

// Quit closes the browser as a person does, so that it writes out its Profile.
func (b *Browser) Quit() { b.t.Helper(); must(b.t, chromedp.Cancel(b.tab.ctx)) }

// Inject runs a script before each later page's own.
func (b *Browser) Inject(script string) {
	b.t.Helper()
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// InstallErrors returns Chromium's reasons for not offering to install the page as an app.
func (b *Browser) InstallErrors() (reasons []string) {
	b.t.Helper()
	for _, e := range call(b, page.GetInstallabilityErrors, cdp.Empty{}).InstallabilityErrors {
		reasons = append(reasons, e.ErrorID)
	}
	return reasons
}

// Usage is what a process has used: CPU time so far on all its threads, and memory now.
type Usage struct {
	CPU        time.Duration
	ResidentMB float64 // with the pages of Chromium's own code
	PrivateMB  float64 // without them, as a browser's task manager counts
}

// Usage tells of the busiest process of a kind: "renderer" is the page's, and "GPU" draws. It needs Linux.
func (b *Browser) Usage(kind string) (u Usage) {
	b.t.Helper()
	var busiest systeminfo.ProcessInfo
	for _, p := range call(b, systeminfo.GetProcessInfo, cdp.Empty{}).ProcessInfo {
		if p.Type == kind && p.CPUTime >= busiest.CPUTime {
			busiest = *p
		}
	}
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", busiest.ID))
	must(b.t, err)
	var size, resident, shared float64
	_, err = fmt.Sscan(string(text), &size, &resident, &shared)
	must(b.t, err)
	pageMB := float64(os.Getpagesize()) / 1e6
	return Usage{time.Duration(busiest.CPUTime * float64(time.Second)), resident * pageMB, (resident - shared) * pageMB}
}

// TraceFrames returns the CPU time, on the page's thread, of each animation frame while during runs.
func (b *Browser) TraceFrames(during func()) (frames []time.Duration) {
	b.t.Helper()
	target := chromedp.FromContext(b.tab.ctx).Target
	batches, stopBatches := target.Subscribe(tracing.DataCollected.Method)
	defer stopBatches()
	complete, stopComplete := target.Subscribe(tracing.TracingComplete.Method)
	defer stopComplete()
	call(b, tracing.Start, tracing.StartParams{TraceConfig: &tracing.TraceConfig{IncludedCategories: []string{"devtools.timeline"}}})
	during()
	call(b, tracing.End, cdp.Empty{})
	select {
	case <-complete:
	case <-time.After(patience):
		b.t.Fatal("the trace never ended")
	}
	for {
		select {
		case text := <-batches:
			var batch struct {
				Value []struct {
					Name   string
					Micros float64 `json:"tdur"`
				}
			}
			must(b.t, json.Unmarshal(text, &batch))
			for _, event := range batch.Value {
				if event.Name == "FireAnimationFrame" && event.Micros > 0 {
					frames = append(frames, time.Duration(event.Micros*float64(time.Microsecond)))
				}
			}
		case <-time.After(time.Second): // every batch was sent before the end
			return frames
		}
	}
}
