//go:build !js

package e2e_test

import (
	"archive/zip"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"ironstep/game/internal/dev/e2e"
)

// dist runs `make dist` for some platforms, and returns its folder. It packs in a hurry.
func dist(t testing.TB, version, platforms string, more ...string) string {
	t.Helper()
	dir := t.TempDir()
	args := []string{"dist", "VERSION=" + version, "PLATFORMS=" + platforms, "DIST=" + dir, "BROTLI=0"}
	e2e.Run(t, "", e2e.Need(t, "make", "make"), append(args, more...)...)
	return dir
}

// servesAndPlays has a folder's server host its desktop client and a browser, and its lab finish a match.
func servesAndPlays(t *testing.T, bin, version string) {
	for _, name := range []string{"ironstep", "ironstep-server", "ironstep-lab"} {
		if said := e2e.Run(t, t.TempDir(), filepath.Join(bin, name), "--version"); !strings.Contains(said, version) {
			t.Errorf("%s is %q, and not %s", name, said, version)
		}
	}
	said := e2e.Run(t, t.TempDir(), filepath.Join(bin, "ironstep-lab"), "match", "--players", "brutal,easy", "--json")
	if !strings.Contains(said, `"win"`) {
		t.Errorf("the lab's match ended with %s", said)
	}

	server := e2e.Installed(bin).StartServer(t)
	browser, code := challenge(t, server, server.URL)
	command(t, browser.Client, server, code).drive(0)
	desktop := e2e.Installed(bin).OpenDesktop(t, "desktop", smallWindow, server.URL+"/w/"+code)
	desktop.AwaitScreen("match")
	server.Agree(code, browser.Client, desktop.Client)
}

func TestMakeInstallFromACloneServesAndPlays(t *testing.T) {
	git, maker := e2e.Need(t, "git", "git"), e2e.Need(t, "make", "make")
	e2e.Need(t, "chromium", "chromium")
	origin, clone, prefix := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "with space")
	// The repository is made from the working tree, so that what is tested is what is about to be committed.
	e2e.Run(t, origin, git, "init", "--bare")
	for _, command := range []string{"add .", "-c user.name=Test -c user.email= commit --no-gpg-sign -m Test", "tag --no-sign v9.8.7"} {
		e2e.Run(t, "", git, append([]string{"--git-dir", origin, "--work-tree", "."}, strings.Fields(command)...)...)
	}
	e2e.Run(t, clone, git, "clone", "file://"+origin, ".")
	e2e.Run(t, clone, maker, "install", "PREFIX="+prefix, "BROTLI=0")
	check(t, os.RemoveAll(clone))
	servesAndPlays(t, filepath.Join(prefix, "bin"), "v9.8.7")
}

func TestTheLinuxArchiveServesAndPlays(t *testing.T) {
	e2e.Need(t, "chromium", "chromium")
	if !strings.Contains(e2e.Run(t, "", "go", "version"), "linux/amd64") {
		t.Skip("the archive is for linux/amd64")
	}
	dir := dist(t, "1.0", "linux-amd64")
	e2e.Run(t, dir, "sha256sum", "--strict", "--check", "SHA256SUMS")
	e2e.Run(t, dir, "tar", "xzf", "ironstep-1.0-linux-amd64.tar.gz")
	folder := filepath.Join(dir, "ironstep-1.0-linux-amd64")
	licences, err := os.ReadFile(filepath.Join(folder, "THIRD-PARTY-LICENSES.txt"))
	check(t, err)
	for _, want := range []string{"The Go Authors", "SIL OPEN FONT LICENSE", "hajimehoshi/ebiten", "coder/websocket", "prometheus/client_golang"} {
		if !strings.Contains(string(licences), want) {
			t.Errorf("the licences lack %s", want)
		}
	}
	servesAndPlays(t, folder, "1.0")
}

// staticSite returns the files of a release's web archive.
func staticSite(t testing.TB, version string, more ...string) fs.FS {
	name := "ironstep-" + version + "-web"
	archive, err := zip.OpenReader(filepath.Join(dist(t, version, "web", more...), name+".zip"))
	check(t, err)
	t.Cleanup(func() { check(t, archive.Close()) })
	files, err := fs.Sub(archive, name)
	check(t, err)
	return files
}

const (
	subfolder = "/games/ironstep/"
	// keptRelease is true once the service worker has the page's release, and no other.
	keptRelease = `navigator.serviceWorker.ready.then(async () => {
		const names = await caches.keys(), {release} = JSON.parse(document.getElementById("site").textContent);
		return names.length == 1 && names[0].endsWith(release);
	})`
)

// The host has the game in a subfolder, lets browsers cache anything for a day, and at first stalls
// half way through the wasm.
func TestTheStaticBuildInstallsUpdatesAndPlaysOffline(t *testing.T) {
	e2e.Need(t, "chromium", "chromium")
	releases, stalled := []fs.FS{staticSite(t, "first"), staticSite(t, "second")}, make(chan struct{})
	var current atomic.Int32
	host := httptest.NewServer(http.StripPrefix(subfolder, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path
		if name == "" {
			name = "index.html"
		}
		data, err := fs.ReadFile(releases[current.Load()], name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Cache-Control", "max-age=86400")
		if !strings.Contains(name, ".wasm") {
			http.ServeContent(w, r, name, time.Time{}, strings.NewReader(string(data)))
			return
		}
		_, _ = w.Write(data[:len(data)/2])
		select {
		case <-stalled:
			_, _ = w.Write(data[len(data)/2:])
		case <-r.Context().Done():
		}
	})))
	t.Cleanup(host.Close)

	page, window := host.URL+subfolder, e2e.Window{Width: 480, Height: 320, Scale: 0.5, Profile: t.TempDir()}
	b := e2e.OpenBrowser(t, "visitor", page, window)
	e2e.Await(t, "some progress", func() bool { return e2e.Eval[float64](b, `document.getElementById("progress").value`) > 0.2 })
	if s, message := b.Status(), e2e.Eval[string](b, loaderMessage); s != (e2e.Status{Screen: "loading"}) || !strings.HasSuffix(message, "%") {
		t.Errorf("half way the status is %+v, and the page says %q", s, message)
	}
	b.Screenshot("loading")
	close(stalled)
	shows := func(version string) {
		t.Helper()
		b.AwaitScreen("title")
		if texts := strings.Join(b.Layout().Texts, " "); !strings.Contains(texts, version) {
			t.Fatalf("the title is not of the %s release: %s", version, texts)
		}
		e2e.Await(t, "the release to be kept", func() bool { return e2e.Eval[bool](b, keptRelease) })
	}
	shows("first")
	if reasons := b.InstallErrors(); len(reasons) > 0 {
		t.Errorf("the page cannot be installed: %v", reasons)
	}

	current.Store(1)
	b.Visit(page + "?lang=zh")
	shows("second")
	e2e.Await(t, "the Chinese font to be kept", func() bool {
		return e2e.Eval[bool](b, `caches.match(JSON.parse(document.getElementById("site").textContent).files["NotoSansSC.otf"]).then(Boolean)`)
	})
	b.Quit()

	host.Close()
	check(t, os.RemoveAll(filepath.Join(window.Profile, "Default", "Cache"))) // only the worker's copy is left
	b = e2e.OpenBrowser(t, "offline", page+"?play=skirmish", window)
	playing := func(s e2e.Status) bool { return s.Screen == "match" && s.Tick > 0 }
	b.AwaitStatus("a skirmish", playing)
	b.Visit(page + "?play=mission:line-fault")
	b.AwaitStatus("a mission", playing)
}
