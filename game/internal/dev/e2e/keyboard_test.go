//go:build !js

package e2e_test

import (
	"testing"

	"ironstep/game/internal/dev/e2e"
)

func TestTheDesktopShowsAFrenchKeyboardsOwnKeys(t *testing.T) {
	d := e2e.OpenDesktop(t, "desktop", sidebarWindow, "--play", "skirmish", "--seed", "1")
	awaitKeyCap(d.Client, "Sell", "Z")
	d.SetKeyboard("fr")
	d.Key("z")
	awaitKeyCap(d.Client, "Sell", "W")
	d.Key("w")
	awaitTool(d.Client, "sell")
}
