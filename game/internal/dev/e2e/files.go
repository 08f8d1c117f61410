//go:build !js

package e2e

import (
	"path/filepath"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
)

// Download waits for the file that start makes the browser download, and returns its path.
func (b *Browser) Download(extension string, start func()) string {
	b.t.Helper()
	folder := b.t.TempDir()
	dispatch(b.tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder})
	start()
	var found []string
	Await(b.t, b.name+": a download", func() bool {
		found, _ = filepath.Glob(filepath.Join(folder, "*"+extension)) // the pattern is sound
		return len(found) > 0
	})
	return found[0]
}

// Drop drags files into the page, and lets go.
func (b *Browser) Drop(paths ...string) {
	b.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		dispatch(b.tab, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 100, Y: 100, Data: data})
	}
}
