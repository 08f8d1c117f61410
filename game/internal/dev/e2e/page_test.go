//go:build !js

package e2e_test

import (
	"strings"
	"testing"

	"ironstep/game/internal/dev/e2e"
)

const loaderMessage = `document.getElementById("message").textContent`

func TestThePageExplainsAMissingWebGL2(t *testing.T) {
	b := e2e.OpenBrowser(t, "old", e2e.StartServer(t).URL, e2e.Window{Flags: []string{"disable-webgl2"}})
	b.AwaitScreen("error")
	if message := e2e.Eval[string](b, loaderMessage); !strings.Contains(message, "needs WebGL2") {
		t.Errorf("the page says %q", message)
	}
	b.Screenshot("message")
}

func TestTheBrowserIsAskedToKeepWhatIsStored(t *testing.T) {
	b := e2e.OpenBrowser(t, "player", "about:blank", smallWindow)
	b.Inject(`window.persisted = false; StorageManager.prototype.persist = async () => window.persisted = true;`)
	b.Visit(e2e.StartServer(t).URL + "/?play=skirmish")
	e2e.Await(t, "the request", func() bool { return e2e.Eval[bool](b, "persisted") })
}
