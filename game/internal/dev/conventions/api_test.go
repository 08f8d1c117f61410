package conventions

import (
	"flag"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

var update = flag.Bool("update", false, "add the newly exported names to "+promises)

const promises = "testdata/api.txt"

// spelled writes a type as a caller depends on it: the names of a function's parameters are left out.
func spelled(t types.Type) string {
	s, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var parts []string
		for v := range tuple.Variables() {
			parts = append(parts, spelled(v.Type()))
		}
		return strings.Join(parts, ", ")
	}
	dots := ""
	if s.Variadic() {
		dots = "..."
	}
	return strings.TrimSuffix("func("+list(s.Params())+dots+") ("+list(s.Results())+")", " ()")
}

// features returns a line for each thing about an exported name that a program can rely on.
func features(name string, object types.Object) (lines []string) {
	if _, isType := object.(*types.TypeName); !isType {
		return []string{name + " " + spelled(object.Type())}
	}
	if shape, ok := object.Type().Underlying().(*types.Struct); ok {
		lines = append(lines, name+" struct")
		for field := range shape.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" "+spelled(field.Type()))
			}
		}
	} else {
		// An interface stands on one line, since a new method breaks those who implement it.
		lines = append(lines, name+" "+spelled(object.Type().Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+" "+spelled(method.Type()))
		}
	}
	return lines
}

func TestTheExportedAPIOnlyGrows(t *testing.T) {
	var api []string
	for _, p := range load(t, packages.NeedName|packages.NeedTypes, nil, "./...") {
		if p.Name == "main" || strings.Contains(p.PkgPath, "/internal") {
			continue
		}
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				api = append(api, features(strings.TrimPrefix(p.PkgPath, "ironstep/")+"."+name, object)...)
			}
		}
	}
	slices.Sort(api)

	text, err := os.ReadFile(promises)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if _, kept := slices.BinarySearch(api, strings.TrimSpace(line)); !kept {
			t.Errorf("gone or changed: %s", line)
		}
	}
	switch now := strings.Join(api, "\n") + "\n"; {
	case t.Failed() || now == string(text):
	case !*update:
		t.Errorf("there are new exported names: move them under internal/, or promise them with -update")
	default:
		if err := os.WriteFile(promises, []byte(now), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
