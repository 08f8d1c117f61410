//go:build !js

package library

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ironstep/game/internal/dev/e2e"
)

// page runs the tests on an IndexedDB with a quota of 1 MiB.
const page = `<script src="wasm_exec.js"></script><script>
let log = "";
console.log = line => log += line + "\n";
const go = new Go();
go.argv = ["test", "-test.v", "-test.run=TestShelf|TestAFullQuota"];
go.exit = () => window.outcome = log;
navigator.storageBuckets.open("small", {quota: 1 << 20}).then(async bucket => {
	Object.defineProperty(window, "indexedDB", {value: bucket.indexedDB});
	go.run((await WebAssembly.instantiateStreaming(fetch("test.wasm"), go.importObject)).instance);
});
</script>`

func TestInChromium(t *testing.T) {
	e2e.Need(t, "chromium", "chromium")
	wasm := filepath.Join(t.TempDir(), "test.wasm")
	build := exec.Command("go", "test", "-c", "-o", wasm)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	must(t, err)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/test.wasm":
			http.ServeFile(w, r, wasm)
		case "/wasm_exec.js":
			http.ServeFile(w, r, filepath.Join(strings.TrimSpace(string(goroot)), "lib/wasm/wasm_exec.js"))
		default:
			_, _ = io.WriteString(w, page)
		}
	}))
	defer site.Close()

	browser := e2e.OpenBrowser(t, "the tests' browser", site.URL, e2e.Window{})
	var outcome string
	e2e.Await(t, "the tests to end", func() bool {
		outcome = e2e.Eval[string](browser, `window.outcome ?? ""`)
		return outcome != ""
	})
	if strings.Contains(outcome, "FAIL") || !strings.Contains(outcome, "--- PASS: TestShelf") || !strings.Contains(outcome, "--- PASS: TestAFullQuota") {
		t.Error(outcome)
	}
}
