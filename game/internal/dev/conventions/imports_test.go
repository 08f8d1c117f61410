package conventions

import (
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const root = "../../../.."

func load(t *testing.T, mode packages.LoadMode, env []string, patterns ...string) []*packages.Package {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: mode, Dir: root, Env: append(os.Environ(), env...)}, patterns...)
	if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading %v: %v", patterns, err)
	}
	return loaded
}

// layer returns the top-level folder of one of our packages, with the bot and the check of models as layers of their own.
func layer(path string) (name string, ours bool) {
	rest, ours := strings.CutPrefix(path, "ironstep/")
	if strings.HasPrefix(rest, "game/bot") {
		return "game/bot", ours
	}
	if rest == "render/models" {
		return rest, ours
	}
	name, _, _ = strings.Cut(rest, "/")
	return name, ours
}

var platforms = map[string][]string{"native": nil, "wasm": {"GOOS=js", "GOARCH=wasm"}}

func TestImportsRunOneWay(t *testing.T) {
	mayImport := map[string][]string{
		"assets":        {},
		"web":           {},
		"sim":           {},
		"fog":           {"sim"},
		"net":           {"sim", "fog", "assets", "render/models"},
		"render/models": {"sim", "render"}, // but no Ebitengine, as the next test holds
		"render":        {"sim", "fog", "assets"},
		"game/bot":      {"sim", "fog"},
		"game":          {"sim", "fog", "assets", "net", "render", "render/models", "game/bot"},
		"server":        {"sim", "fog", "assets", "net", "game/bot", "web"},
	}
	for _, env := range platforms {
		for _, p := range load(t, packages.NeedName|packages.NeedImports, env, "./...") {
			from, _ := layer(p.PkgPath)
			allowed, known := mayImport[from]
			if !known {
				t.Errorf("%s lies outside the eight folders", p.PkgPath)
			}
			for path := range p.Imports {
				if to, ours := layer(path); ours && to != from && !slices.Contains(allowed, to) {
					t.Errorf("%s imports %s", p.PkgPath, path)
				}
			}
		}
	}
}

func TestHeadlessProgramsDoNotLinkEbitengine(t *testing.T) {
	mode := packages.NeedName | packages.NeedImports | packages.NeedDeps
	for p := range packages.Postorder(load(t, mode, nil, "./server/cmd/...", "./game/cmd/ironstep-lab", "./game/bot/...", "./net/...")) {
		if strings.Contains(p.PkgPath, "ebiten") {
			t.Errorf("%s is linked", p.PkgPath)
		}
	}
}

func TestOnlyTheServerLinksSQL(t *testing.T) {
	for _, env := range platforms {
		for p := range packages.Postorder(load(t, packages.NeedName|packages.NeedImports|packages.NeedDeps, env, "./game/cmd/...")) {
			if p.PkgPath == "database/sql" {
				t.Errorf("the client or the lab links %s", p.PkgPath)
			}
		}
	}
}

// clientPart returns a package's folder under game/internal, and the folder below that.
func clientPart(path string) (part, sub string, ok bool) {
	rest, ok := strings.CutPrefix(path, "ironstep/game/internal/")
	folders := append(strings.Split(rest, "/"), "")
	return folders[0], folders[1], ok
}

func TestTheClientsPartsImportDownward(t *testing.T) {
	mayImport := map[string][]string{
		"app":      {"battle", "editor", "menu", "screen", "profile", "session", "sound", "kit"},
		"battle":   {"menu/settings", "counters", "screen", "profile", "session", "sound", "kit"},
		"editor":   {"battle/gesture", "battle/rig", "menu/page", "lab/fairness", "lab/tournament", "screen", "profile", "kit"},
		"menu":     {"screen", "profile", "session", "sound", "kit"},
		"screen":   {"profile", "sound", "kit"},
		"profile":  {"session", "kit"},
		"session":  {},
		"sound":    {},
		"kit":      {},
		"lab":      {"counters"},
		"counters": {},
		"dev":      {"kit/probe"},
	}
	for _, env := range platforms {
		for _, p := range load(t, packages.NeedName|packages.NeedImports, env, "./game/internal/...") {
			from, fromSub, _ := clientPart(p.PkgPath)
			allowed, known := mayImport[from]
			if !known {
				t.Errorf("%s lies outside the client's parts", p.PkgPath)
			}
			for path := range p.Imports {
				to, toSub, client := clientPart(path)
				folder, ours := layer(path)
				switch {
				case client && to != from && !slices.Contains(allowed, to) && !slices.Contains(allowed, to+"/"+toSub):
					t.Errorf("%s imports %s", p.PkgPath, path)
				case from == "menu" && to == "menu" && fromSub != "" && toSub != "page" && toSub != "settings":
					t.Errorf("the page %s imports another, %s", p.PkgPath, path)
				case from == "kit" && ours && slices.Contains([]string{"sim", "fog", "render", "game/bot"}, folder):
					t.Errorf("%s knows the game, by %s", p.PkgPath, path)
				}
			}
		}
	}
}
