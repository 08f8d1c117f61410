//go:build !js

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// releasedCommit is the last release, beside which the benchmarks measure this tree.
const releasedCommit = "0a6d5e1"

// Released returns the last release's server, with its web client, and its lab. The first call builds them from
// the repository's history into bin/e2e, as the release's own Makefile does. Without that history the test skips.
func Released(t testing.TB) Installed {
	t.Helper()
	root, err := moduleRoot()
	must(t, err)
	programs := filepath.Join(root, "bin", "e2e", releasedCommit)
	if _, err := os.Stat(programs); err == nil {
		return Installed(programs)
	}
	git, tar, maker := Need(t, "git", "git"), Need(t, "tar", "tar"), Need(t, "make", "make")
	if exec.Command(git, "-C", root, "cat-file", "-e", releasedCommit).Run() != nil {
		t.Skipf("needs a clone that has commit %s", releasedCommit)
	}
	must(t, os.MkdirAll(filepath.Dir(programs), 0o755))
	source, err := os.MkdirTemp(filepath.Dir(programs), "_source") //nolint:usetesting // on the same disk, a rename moves the programs in whole
	must(t, err)
	defer func() { must(t, os.RemoveAll(source)) }()
	Run(t, root, git, "archive", "--output", filepath.Join(source, "source.tar"), releasedCommit)
	Run(t, source, tar, "xf", "source.tar")
	Run(t, source, maker, "server", "lab", "BROTLI=0", "VERSION="+releasedCommit, "GOFLAGS=-buildvcs=false")
	must(t, os.Rename(filepath.Join(source, "bin"), programs))
	return Installed(programs)
}
