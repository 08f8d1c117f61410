package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// steps counts the turns of every loop, and the calls of every function literal, in the packages that
// a tick runs. So it covers loops that nobody thought of, and gives the same figure on a busy machine.
// It is nil except in the build that runMetered makes.
var steps *int64

// The count lives in a package that every metered one may import, and that has no loop over entities.
const counterPackage = "ironstep/sim/fixed"

var meteredPackages = []string{"ironstep/sim/...", "ironstep/fog/...", "ironstep/game/bot/..."}

// runMetered runs this program with the same arguments, built from copies of the sources that count their steps.
func runMetered(args []string) error {
	const self = "ironstep/game/internal/dev/strain"
	listing, err := exec.Command("go", slices.Concat([]string{"list", "-json=ImportPath,Dir,GoFiles", self}, meteredPackages)...).Output()
	if err != nil {
		return fmt.Errorf("listing the packages: %w", err)
	}
	sources := map[string]string{}
	for packages := json.NewDecoder(strings.NewReader(string(listing))); packages.More() && err == nil; {
		var p struct {
			ImportPath, Dir string
			GoFiles         []string
		}
		switch err = packages.Decode(&p); p.ImportPath {
		case self:
			sources[filepath.Join(p.Dir, "metered.go")] = fmt.Sprintf("package main; import strainMeter %q; func init() { steps = &strainMeter.Steps }", counterPackage)
		case counterPackage:
			sources[filepath.Join(p.Dir, "metered.go")] = "package fixed; var Steps int64"
		default:
			for _, name := range p.GoFiles {
				text, fileErr := metered(filepath.Join(p.Dir, name))
				sources[filepath.Join(p.Dir, name)], err = text, errors.Join(err, fileErr)
			}
		}
	}
	if err != nil {
		return err
	}
	return runWith(sources, append([]string{self}, args...))
}

// metered returns a source file's text, with a step counted at the start of each loop's and function literal's body.
func metered(path string) (string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	var bodies []token.Pos
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.ForStmt:
			bodies = append(bodies, node.Body.Lbrace)
		case *ast.RangeStmt:
			bodies = append(bodies, node.Body.Lbrace)
		case *ast.FuncLit:
			bodies = append(bodies, node.Body.Lbrace)
		}
	}
	slices.Sort(bodies)
	for _, brace := range slices.Backward(bodies) {
		text = slices.Insert(text, int(brace-file.FileStart)+1, []byte("strainMeter.Steps++;")...)
	}
	if len(bodies) > 0 {
		text = slices.Insert(text, int(file.Name.End()-file.FileStart), fmt.Appendf(nil, "; import strainMeter %q", counterPackage)...)
	}
	return string(text), nil
}

// runWith is `go run`, with the given texts in place of the files at their paths.
func runWith(sources map[string]string, args []string) error {
	dir, err := os.MkdirTemp("", "strain")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the system clears what is left
	var overlay struct{ Replace map[string]string }
	overlay.Replace = map[string]string{}
	for path, text := range sources {
		overlay.Replace[path] = filepath.Join(dir, fmt.Sprint(len(overlay.Replace), ".go"))
		err = errors.Join(err, os.WriteFile(overlay.Replace[path], []byte(text), 0o600))
	}
	listing, _ := json.Marshal(overlay) // a map of strings cannot fail
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "overlay.json"), listing, 0o600)); err != nil {
		return err
	}
	run := exec.Command("go", append([]string{"run", "-overlay", filepath.Join(dir, "overlay.json")}, args...)...)
	run.Stdout, run.Stderr = os.Stdout, os.Stderr
	return run.Run()
}
