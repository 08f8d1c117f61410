package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// compile builds the client in dir, and returns its path and that of the script that runs it.
func compile(dir, ldflags string) (program []string, err error) {
	goroot, err := patchableGoroot(dir)
	if err != nil {
		return nil, fmt.Errorf("finding GOROOT: %w", err)
	}
	overlay, err := withoutTemplateMethods(goroot, dir)
	if err != nil {
		return nil, err
	}
	wasm := filepath.Join(dir, wasmName)
	args := append([]string{"build", "-buildvcs=false", "-overlay", overlay, "-ldflags=-s -w " + ldflags, "-o", wasm}, inlining()...)
	build := exec.Command("go", append(args, "./game/cmd/ironstep")...)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOROOT="+goroot)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("compiling the client: %w", err)
	}
	module, err := os.ReadFile(wasm)
	if err != nil {
		return nil, err
	}
	if module, err = joinSegments(module); err != nil {
		return nil, err
	}
	return []string{wasm, filepath.Join(goroot, "lib", "wasm", "wasm_exec.js")}, os.WriteFile(wasm, module, 0o600)
}

// patchableGoroot returns GOROOT. Go takes no overlay within its module cache, so a toolchain that it has downloaded
// there is reached by a link in dir.
func patchableGoroot(dir string) (string, error) {
	paths, err := exec.Command("go", "env", "GOROOT", "GOMODCACHE").Output()
	goroot, modules, _ := strings.Cut(strings.TrimSpace(string(paths)), "\n")
	if err != nil || !strings.HasPrefix(goroot, modules) {
		return goroot, err
	}
	link := filepath.Join(dir, "goroot")
	return link, os.Symlink(goroot, link)
}
