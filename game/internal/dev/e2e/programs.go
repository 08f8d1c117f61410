//go:build !js

// Package e2e drives the real programs as a person would: the server, the page in Chromium and the
// desktop client under Xvfb, by real mouse, key and touch events. It learns what is on screen only
// through the client's read-only probe. Its tests run one at a time, and wait for conditions, never for
// a length of time. It may import net, sim, fog and the probe's types.
package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience bounds every wait. Only a failing test spends it.
const patience = 3 * time.Minute

// Await polls until done, and fails the test if that takes too long.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Need returns the path of an outside program. Without it the test skips, or with CI=true fails.
func Need(t testing.TB, program, debianPackage string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("end-to-end tests are not short")
	}
	path, err := exec.LookPath(program)
	if err != nil {
		stop := t.Skipf
		if os.Getenv("CI") == "true" {
			stop = t.Fatalf
		}
		stop("needs %s (Debian package %s)", program, debianPackage)
	}
	return path
}

var (
	moduleRoot         = sync.OnceValues(findRoot)
	serverProgram      = sync.OnceValues(func() (string, error) { return buildServer("") })
	namedServerProgram = sync.OnceValues(func() (string, error) { return buildServer("named", "-ldflags", "-s=false") })
	desktopProgram     = sync.OnceValues(func() (string, error) { return build("game/cmd/ironstep", "", nil) })
	labProgram         = sync.OnceValues(func() (string, error) { return build("game/cmd/ironstep-lab", "", nil) })
)

// buildServer embeds a fresh web client through an overlay, which leaves the tree's own alone.
func buildServer(folder string, bundleFlags ...string) (string, error) {
	return build("server/cmd/ironstep-server", folder, func(root, bin string) ([]string, error) {
		site, overlay := filepath.Join(bin, "site.zip"), filepath.Join(bin, "overlay.json")
		if err := goTool(root, append([]string{"run", "./web/internal/bundle", "-out", site}, bundleFlags...)...); err != nil {
			return nil, err
		}
		text, _ := json.Marshal(map[string]map[string]string{"Replace": {"web/dist/site.zip": site}})
		return []string{"-overlay", overlay}, os.WriteFile(overlay, text, 0o644)
	})
}

// findRoot also lists every folder of the module. The go command then knows that these tests depend on
// all of it, and does not reuse a result from before a change.
func findRoot() (string, error) {
	root, err := filepath.Abs("../../../..")
	if err != nil {
		return "", err
	}
	return root, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && (entry.Name() == "bin" || entry.Name()[0] == '.') {
			return filepath.SkipDir
		}
		return err
	})
}

// build compiles a command into a folder of bin/e2e, with the flags that prepare returns.
func build(command, folder string, prepare func(root, bin string) ([]string, error)) (string, error) {
	root, err := moduleRoot()
	if err != nil {
		return "", err
	}
	bin := filepath.Join(root, "bin", "e2e", folder)
	if err := os.MkdirAll(bin, 0o755); err != nil {
		return "", err
	}
	args := []string{"build", "-buildvcs=false", "-o", bin}
	if prepare != nil {
		flags, err := prepare(root, bin)
		if err != nil {
			return "", err
		}
		args = append(args, flags...)
	}
	return filepath.Join(bin, filepath.Base(command)), goTool(root, append(args, "./"+command)...)
}

func goTool(root string, args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, out)
	}
	return nil
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Lab runs ironstep-lab with --json, and decodes what it prints.
func Lab[Report any](t testing.TB, args ...string) Report {
	t.Helper()
	return runLab[Report](t, nil, args)
}

// NiceLab is Lab at a low priority.
func NiceLab[Report any](t testing.TB, args ...string) Report {
	t.Helper()
	return runLab[Report](t, []string{Need(t, "nice", "coreutils"), "-n", "10"}, args)
}

func runLab[Report any](t testing.TB, launcher, args []string) (report Report) {
	t.Helper()
	path, err := labProgram()
	must(t, err)
	line := slices.Concat(launcher, []string{path}, args, []string{"--json"})
	lab := exec.Command(line[0], line[1:]...)
	var complaints transcript
	lab.Stderr = &complaints
	out, err := lab.Output()
	if err != nil {
		t.Fatalf("ironstep-lab %s: %v\n%s%s", strings.Join(args, " "), err, out, complaints.String())
	}
	must(t, json.Unmarshal(out, &report))
	return report
}
