//go:build !js

package platform

import (
	"bufio"
	"fmt"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
)

// Browser reports whether the game runs in a page.
const Browser = false

// DeviceScale returns the device pixels in a window pixel.
func DeviceScale() float64 { return ebiten.Monitor().DeviceScaleFactor() }

// SafeArea returns the margins to keep controls out of.
func SafeArea() Insets { return Insets{} }

// ToggleFullscreen enters or leaves fullscreen.
func ToggleFullscreen() { ebiten.SetFullscreen(!ebiten.IsFullscreen()) }

// WatchVisibility calls changed whenever the game's tab is hidden or shown. The desktop has no tab.
func WatchVisibility(func(hidden bool)) {}

// Beckon draws the player's eye to the game from elsewhere, unless there is no news. Any goroutine may call it.
func Beckon(news string) {
	if news != "" && !ebiten.IsFocused() {
		ebiten.RequestAttention()
	}
}

// Visit leaves the game for another page. The desktop has none.
func Visit(string) {}

// SetAddress shows a room's link in the address bar, so that a reload comes back
// to it; "" shows the game's own. The desktop has no address bar.
func SetAddress(string) {}

// SetParameter does nothing: a window has no address.
func SetParameter(string, string) {}

// DropParameters takes parameters out of the address, so that a reload does not act on them again.
func DropParameters(...string) {}

// ChineseFont returns the full Chinese font. It may block.
func ChineseFont() File { return File{Data: assets.ChineseFont()} }

// PickFile opens the browser's file dialog. The desktop has none, and returns nil.
func PickFile() Task[File] { return nil }

// ServeProbe lets scripts ask questions: each line of standard input is answered
// on standard output. The game loop calls the result once a frame.
func ServeProbe(answer func(query string) string) (serve func()) {
	queries := make(chan string)
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			queries <- lines.Text()
		}
	}()
	return func() {
		select {
		case query := <-queries:
			fmt.Println(answer(query))
		default:
		}
	}
}

// Export gives the player a file: in a browser a download, and here a file in storage.
func Export(storage Storage, name string, data []byte) error { return storage.Write(name, data) }
