//go:build !js

package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var renderBench = flag.String("render-bench", "", "run the renderer's benchmarks that match this in Chromium, in place of its tests")

// testPage runs a test binary with the arguments put in its place, and keeps what it prints.
const testPage = `<!doctype html><body><script src="wasm_exec.js"></script><script>
var output = "", exited = false;
fs.writeSync = (fd, bytes) => { output += new TextDecoder().decode(bytes); return bytes.length; };
const go = new Go();
go.argv = %s;
go.exit = () => { exited = true; };
// A program that exits inside a callback makes the frames under it throw.
addEventListener("error", event => exited && event.preventDefault());
WebAssembly.instantiateStreaming(fetch("render.wasm"), go.importObject).then(made => go.run(made.instance));
</script>`

// The renderer's own pixel tests, built for wasm, must pass on WebGL too.
func TestRendererInChromium(t *testing.T) {
	Need(t, "chromium", "chromium")
	tests := []string{
		"TestShadowsPair", "TestFogPair", "TestFramesBetweenTicksShowPlacesBetween", "TestSuperweaponPairs", "TestCostDoesNotGrowWithUnits",
		"TestABackdropLooksLikeTheSceneryThatItStandsFor",
	}
	args := []string{"render.test", "-test.v", "-test.run", strings.Join(tests, "|")}
	if *renderBench != "" {
		tests, args = nil, []string{"render.test", "-test.run", "^$", "-test.bench", *renderBench}
	}
	root, err := moduleRoot()
	must(t, err)
	binary := filepath.Join(t.TempDir(), "render.wasm")
	compile := exec.Command("go", "test", "-c", "-o", binary, "./render")
	compile.Dir, compile.Env = root, append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	must(t, err)
	argv, err := json.Marshal(args)
	must(t, err)

	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/render.wasm":
			http.ServeFile(w, r, binary)
		case "/wasm_exec.js":
			http.ServeFile(w, r, filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js"))
		default:
			_, _ = fmt.Fprintf(w, testPage, argv)
		}
	}))
	t.Cleanup(site.Close)
	browser := OpenBrowser(t, "renderer", site.URL, Window{Width: 64, Height: 64})
	Await(t, "the tests to end", func() bool { return Eval[bool](browser, "exited") })

	output := Eval[string](browser, "output")
	t.Log(output)
	for _, name := range tests {
		if !strings.Contains(output, "--- PASS: "+name+" ") {
			t.Errorf("%s did not pass", name)
		}
	}
}
