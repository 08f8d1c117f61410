package conventions

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const typed = packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo | packages.NeedImports

// impurities lists whatever in a file could differ between two machines or two runs.
func impurities(fset *token.FileSet, file *ast.File, info *types.Info) (found []string) {
	report := func(n ast.Node, what string) {
		found = append(found, fmt.Sprintf("%s: %s", fset.Position(n.Pos()), what))
	}
	changes := func(target ast.Expr) {
		if v := rootVariable(target, info); v != nil && v.Parent() == v.Pkg().Scope() {
			report(target, "changes package-level state")
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ImportSpec:
			first, _, _ := strings.Cut(strings.Trim(n.Path.Value, `"`), "/")
			if slices.Contains([]string{"time", "os", "sync", "sort", "crypto", "runtime", "context"}, first) || strings.Contains(n.Path.Value, "rand") {
				report(n, "imports "+n.Path.Value)
			}
		case *ast.CallExpr:
			switch name := types.ExprString(n.Fun); {
			case name == "slices.Sorted":
				return false // which gives a map's keys an order
			case slices.Contains([]string{"maps.All", "maps.Keys", "maps.Values"}, name):
				report(n, "ranges over a map")
			}
		case *ast.GoStmt, *ast.SelectStmt, *ast.ChanType:
			report(n, "is concurrent")
		case *ast.RangeStmt:
			if _, ok := info.TypeOf(n.X).Underlying().(*types.Map); ok {
				report(n, "ranges over a map")
			}
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				changes(target)
			}
		case *ast.IncDecStmt:
			changes(n.X)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				changes(n.X)
			}
		}
		if e, ok := n.(ast.Expr); ok && info.TypeOf(e) != nil {
			if basic, ok := info.TypeOf(e).Underlying().(*types.Basic); ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0 {
				report(n, "uses floating point")
				return false
			}
		}
		return true
	})
	return found
}

// rootVariable returns the variable that an expression is a part of, or nil.
func rootVariable(e ast.Expr, info *types.Info) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, _ := info.Uses[e].(*types.Var)
		return v
	case *ast.SelectorExpr:
		if v := rootVariable(e.X, info); v != nil {
			return v
		}
		return rootVariable(e.Sel, info)
	case *ast.IndexExpr:
		return rootVariable(e.X, info)
	case *ast.StarExpr:
		return rootVariable(e.X, info)
	}
	return nil
}

func TestDeterministicCodeIsPure(t *testing.T) {
	for _, p := range load(t, typed, nil, "./sim/...", "./fog/...", "./game/bot/...") {
		for _, file := range p.Syntax {
			for _, problem := range impurities(p.Fset, file, p.TypesInfo) {
				t.Error(problem)
			}
		}
	}
}

// emptyImporter gives every package, with nothing in it.
type emptyImporter struct{}

func (emptyImporter) Import(path string) (*types.Package, error) {
	p := types.NewPackage(path, path)
	p.MarkComplete()
	return p, nil
}

func TestThePurityCheckCatchesEachFault(t *testing.T) {
	for source, want := range map[string]string{
		`func f(n int) int { return int(float32(n) / 3) }`: "floating point",
		`func f() { go f() }`:                              "concurrent",
		`func f(m map[int]int) { for range m {} }`:         "over a map",
		`var s struct{ n [2]int }; func f() { s.n[0]++ }`:  "package-level state",
		`import _ "time"`:                                  "imports",
	} {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "planted.go", "package p; "+source, 0)
		if err != nil {
			t.Fatal(err)
		}
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
		if _, err := (&types.Config{Importer: emptyImporter{}}).Check("p", fset, []*ast.File{file}, info); err != nil {
			t.Fatal(err)
		}
		if found := strings.Join(impurities(fset, file, info), "\n"); !strings.Contains(found, want) {
			t.Errorf("%s: found %q, want %q", source, found, want)
		}
	}
}

// TestScreensAndBotsReadOnlyViews keeps the World out of the code that must not see through fog.
func TestScreensAndBotsReadOnlyViews(t *testing.T) {
	for _, p := range load(t, typed, nil, "./render/...", "./game/bot/...", "./game/internal/battle/...", "./game/internal/sound/...") {
		for name, object := range p.TypesInfo.Uses {
			if strings.HasSuffix(object.Type().String(), "ironstep/sim.World") {
				t.Errorf("%s: uses the World", p.Fset.Position(name.Pos()))
			}
		}
	}
}
