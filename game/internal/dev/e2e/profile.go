//go:build !js

package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/profiler"
)

// Profile counts the samples of a page's thread by function, leaving out those in which it was idle.
type Profile map[string]int64

// Profile samples the page while during runs. The wasm's functions have names only under StartNamedServer.
func (b *Browser) Profile(during func()) Profile {
	b.t.Helper()
	call(b, profiler.Enable, cdp.Empty{})
	call(b, profiler.SetSamplingInterval, profiler.SetSamplingIntervalParams{Interval: 500})
	call(b, profiler.Start, cdp.Empty{})
	during()
	samples := Profile{}
	for _, node := range call(b, profiler.Stop, cdp.Empty{}).Profile.Nodes {
		name := strings.TrimPrefix(node.CallFrame.FunctionName, "$")
		switch {
		case name == "(idle)" || name == "(program)":
			continue
		case !strings.Contains(node.CallFrame.URL, "wasm") || strings.HasSuffix(node.CallFrame.URL, ".js"):
			name = "javascript." + name
		}
		samples[strings.NewReplacer("ironstep_", "", "github.com_hajimehoshi_ebiten_v2", "ebiten").Replace(name)] += node.HitCount
	}
	return samples
}

// ByPackage sums the functions of each package.
func (p Profile) ByPackage() Profile {
	sums := Profile{}
	for function, samples := range p {
		name, _, _ := strings.Cut(strings.TrimPrefix(function, "github.com_"), ".")
		sums[name] += samples
	}
	return sums
}

// Top lists the n largest shares, a line for each.
func (p Profile) Top(n int) string {
	var total int64
	for _, samples := range p {
		total += samples
	}
	names := slices.SortedFunc(maps.Keys(p), func(a, b string) int { return cmp.Compare(p[b], p[a]) })
	var lines strings.Builder
	for _, name := range names[:min(n, len(names))] {
		fmt.Fprintf(&lines, "%5.1f%% %s\n", 100*float64(p[name])/float64(total), name)
	}
	return lines.String()
}
