//go:build !js

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Run runs a program to its end in a folder, or with "" in the module's root, and returns what it prints.
func Run(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	root, err := moduleRoot()
	must(t, err)
	cmd := exec.Command(program, args...)
	if cmd.Dir = dir; dir == "" {
		cmd.Dir = root
	}
	var complaints transcript
	// An outer make's variables are not a user's.
	cmd.Env, cmd.Stderr = append(os.Environ(), "MAKEFLAGS="), &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s%s", program, strings.Join(args, " "), err, out, complaints.String())
	}
	return string(out)
}

// Installed is a folder of the programs, as a user has them.
type Installed string

func (dir Installed) program(name string) func() (string, error) {
	return func() (string, error) { return exec.LookPath(filepath.Join(string(dir), name)) }
}

// StartServer is as the function of that name.
func (dir Installed) StartServer(t testing.TB, flags ...string) *Server {
	t.Helper()
	return startServer(t, dir.program("ironstep-server"), flags)
}

// OpenDesktop is as the function of that name.
func (dir Installed) OpenDesktop(t testing.TB, name string, window Window, args ...string) *Desktop {
	t.Helper()
	return openDesktop(t, dir.program("ironstep"), name, window, args)
}
