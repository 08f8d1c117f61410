// Release builds the archives that `make dist` publishes: the three programs for each platform, the
// static web build, and their checksums. It runs in the module's root, needs only the go command, and
// imports nothing of ours.
package main

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	web          = "web"
	allPlatforms = "linux-amd64 linux-arm64 windows-amd64 windows-arm64 darwin-amd64 darwin-arm64 " + web
	licencesName = "THIRD-PARTY-LICENSES.txt"
	client       = "./game/cmd/ironstep"
)

type release struct {
	version, out, brotli string
	work                 string // a folder for what is built on the way
}

func main() {
	var r release
	flag.StringVar(&r.version, "version", "dev", "the release's `name`")
	flag.StringVar(&r.out, "out", "dist", "the `folder` to write to")
	flag.StringVar(&r.brotli, "brotli", "11", "brotli `quality` of the server's web client")
	platforms := flag.String("platforms", "", "a `list` of some of: "+allPlatforms)
	flag.Parse()
	if err := r.run(strings.Fields(*platforms)); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func (r *release) run(platforms []string) (err error) {
	if len(platforms) == 0 {
		platforms = strings.Fields(allPlatforms)
	}
	for _, platform := range platforms {
		if !slices.Contains(strings.Fields(allPlatforms), platform) {
			return fmt.Errorf("%q is not one of: %s", platform, allPlatforms)
		}
	}
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(r.version) {
		return fmt.Errorf("the version %q is to be part of file names: use letters, digits and . + - _", r.version)
	}
	if r.work, err = os.MkdirTemp("", "ironstep-release"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(r.work)) }()
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}

	var sums []byte
	for _, platform := range platforms {
		name, archive, err := r.archive(platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(r.out, name), archive, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Printf("%s\t%.1f MB\n", filepath.Join(r.out, name), float64(len(archive))/1e6)
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), sums, 0o644)
}

// archive returns a platform's file, which unpacks to one folder of the same name.
func (r *release) archive(platform string) (name string, archive []byte, err error) {
	build := r.programs
	if platform == web {
		build = r.site
	}
	files := contents{}
	if err := build(files, platform); err != nil {
		return "", nil, err
	}
	// The date is not fixed, because by it a file host tells a browser that the page has changed.
	folder, date := "ironstep-"+r.version+"-"+platform, time.Now().UTC().Truncate(time.Second)
	if platform == web || strings.HasPrefix(platform, "windows") {
		archive, err = files.zip(folder, date)
		return folder + ".zip", archive, err
	}
	archive, err = files.tarball(folder, date)
	return folder + ".tar.gz", archive, err
}

func (r *release) programs(files contents, platform string) error {
	overlay, err := r.embeddedSite()
	if err != nil {
		return err
	}
	bin, commands := filepath.Join(r.work, platform), []string{client, client + "-lab", "./server/cmd/ironstep-server"}
	flags := []string{"build", "-buildvcs=false", "-overlay", overlay, "-ldflags=-s -w " + r.stamp(), "-o", bin + "/"}
	if _, err := goCommand(platform, append(flags, commands...)...); err != nil {
		return err
	}
	if err := files.add(os.DirFS(bin), 0o755, "."); err != nil {
		return err
	}
	if err := files.add(os.DirFS("."), 0o644, "README.md", "docs"); err != nil {
		return err
	}
	return files.addLicences(map[string][]string{platform: commands, "js-wasm": {client}})
}

// embeddedSite bundles the web client once, and returns an overlay that puts it in the server.
func (r *release) embeddedSite() (overlay string, err error) {
	overlay, site := filepath.Join(r.work, "overlay.json"), filepath.Join(r.work, "site.zip")
	if _, err := os.Stat(overlay); err == nil {
		return overlay, nil
	}
	if err := r.bundle(site, "-brotli="+r.brotli); err != nil {
		return "", err
	}
	text, err := json.Marshal(map[string]map[string]string{"Replace": {"web/dist/site.zip": site}})
	return overlay, errors.Join(err, os.WriteFile(overlay, text, 0o644))
}

func (r *release) site(files contents, _ string) error {
	path := filepath.Join(r.work, "static.zip")
	if err := r.bundle(path, "-static"); err != nil {
		return err
	}
	site, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	return errors.Join(files.add(site, 0o644, "."), site.Close(), files.addLicences(map[string][]string{"js-wasm": {client}}))
}

func (r *release) bundle(out, kind string) error {
	_, err := goCommand("", "run", "./web/internal/bundle", kind, "-ldflags", r.stamp(), "-out", out)
	return err
}

func (r *release) stamp() string { return "-X main.version=" + r.version }

// goCommand runs go for a platform such as linux-amd64, or with "" for this one, and returns its output.
func goCommand(platform string, args ...string) (string, error) {
	system, arch, _ := strings.Cut(platform, "-")
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
