package conventions

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// GLSL and Metal leave smoothstep undefined unless its first edge is below its second.
func TestSmoothstepHasConstantRisingEdges(t *testing.T) {
	files, calls := token.NewFileSet(), 0
	rising := func(from, to ast.Expr) bool {
		result, err := types.Eval(files, nil, token.NoPos, types.ExprString(from)+" < "+types.ExprString(to))
		return err == nil && constant.BoolVal(result.Value)
	}
	err := filepath.WalkDir("../../../../render", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".kage" {
			return err
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		// Only the prelude has a package clause: the other files are joined to it.
		file, err := parser.ParseFile(files, path, "package main;"+strings.Replace(string(source), "package main", "", 1), 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "smoothstep" {
				if calls++; !rising(call.Args[0], call.Args[1]) {
					t.Errorf("%v: the edges may not rise; use ramp", files.Position(call.Pos()))
				}
			}
		}
		return nil
	})
	if err != nil || calls == 0 {
		t.Fatalf("%d calls were found: %v", calls, err)
	}
}
