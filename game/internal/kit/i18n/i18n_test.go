//go:build !js

package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/game/bot"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/net/catalog"
	"ironstep/sim/rules"
)

func TestBothLanguagesHaveEveryTextWithItsArguments(t *testing.T) {
	en, zh := Load(English).texts, Load(Chinese).texts
	arguments := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\d+\}`).FindAllString(text, -1))))
	}
	both := maps.Clone(en)
	maps.Copy(both, zh)
	for key := range both {
		switch {
		case en[key] == "" || zh[key] == "":
			t.Errorf("%s is %q in English and %q in Chinese", key, en[key], zh[key])
		case !slices.Equal(arguments(en[key]), arguments(zh[key])):
			t.Errorf("%s has other arguments in Chinese", key)
		case en[key] == zh[key] && regexp.MustCompile(`[a-z]{4}`).MatchString(en[key]):
			t.Errorf("%s is still English: %q", key, zh[key])
		}
	}
}

func TestEveryNameInTheDataIsTranslated(t *testing.T) {
	wanted := []string{}
	standard := catalog.Standard()
	for _, k := range standard.Kinds {
		wanted = append(wanted, "unit."+k.ID)
	}
	for _, f := range standard.Factions {
		wanted = append(wanted, "faction."+f.ID, "faction_note."+f.ID)
	}
	for _, name := range append(assets.MapNames(), catalog.RandomNames()...) {
		wanted = append(wanted, "map."+name, "map_note."+name)
	}
	for theme := range rules.Snow + 1 {
		wanted = append(wanted, "theme."+theme.String())
	}
	for level := range bot.Levels {
		wanted = append(wanted, "level."+level.String())
	}
	for style := range bot.Styles {
		wanted = append(wanted, "style."+style.String(), "style_note."+style.String())
	}
	for rung := bot.Rung(1); rung <= bot.Rungs; rung++ {
		for _, text := range []string{"name", "style", "hint0", "hint1"} {
			wanted = append(wanted, "opponent."+rung.Profile().String()+"."+text)
		}
	}
	for _, action := range keys.All() {
		wanted = append(wanted, action.Label, action.Heading)
	}
	zh := Load(Chinese)
	for _, key := range wanted {
		if zh.Or(key, "") == "" {
			t.Errorf("%s has no translation", key)
		}
	}
}

// stringsIn calls visit with every string literal in a folder's code, and the
// name of the function whose first argument it is, if any.
func stringsIn(t *testing.T, folder string, visit func(text, function string)) {
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		callers := map[ast.Node]string{}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 {
				if method, ok := call.Fun.(*ast.SelectorExpr); ok {
					callers[call.Args[0]] = method.Sel.Name
				}
			} else if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				text, _ := strconv.Unquote(literal.Value) // the parser has accepted it
				visit(text, callers[node])
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryKeyInTheCodeHasAText(t *testing.T) {
	en, calls := Load(English), 0
	stringsIn(t, "../..", func(key, function string) {
		if function != "T" {
			return
		}
		if calls++; en.Or(key, "") == "" {
			t.Errorf("%s has no text", key)
		}
	})
	if calls < 100 {
		t.Errorf("only %d calls of T were found", calls)
	}
}

func TestEveryRefusalOfTheServerIsTranslated(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "../../../../net/wire/refusal.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	zh, reasons := Load(Chinese), 0
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && strings.HasPrefix(spec.Names[0].Name, "Refused") {
			reason := strings.Trim(spec.Values[0].(*ast.BasicLit).Value, `"`)
			if reasons++; zh.Or("room_refusal."+reason, "") == "" {
				t.Errorf("%s has no translation", spec.Names[0].Name)
			}
		}
	}
	if reasons == 0 {
		t.Error("no reasons were found")
	}
}

func TestTheFontsHaveEveryGlyph(t *testing.T) {
	u := ui.New(textedit.Plain{})
	check := func(text, where string) {
		for _, r := range text {
			if !u.HasGlyph(r) {
				t.Errorf("%s: no font has %q of %q", where, r, text)
			}
		}
	}
	// English must do without the Chinese font, which a browser would have to fetch.
	for key, text := range Load(English).texts {
		check(text, key)
	}
	check(Chinese.Name(), "the language's name")
	for _, folder := range []string{"../../battle", "../keys", "../../menu"} {
		stringsIn(t, folder, func(text, _ string) { check(text, folder) })
	}
	if err := u.SetChinese(assets.ChineseFont()); err != nil {
		t.Fatal(err)
	}
	for key, text := range Load(Chinese).texts {
		check(text, key)
	}
	if u.HasGlyph('🙂') {
		t.Error("a glyph that no font has was not missed")
	}
}

func TestArgumentsStayText(t *testing.T) {
	if got, want := Load(English).T("settings.key_taken", "{1}", "%s"), "{1} no longer means “%s”."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLocales(t *testing.T) {
	for locale, want := range map[string]Language{"zh-CN": Chinese, "zh_TW.UTF-8": Chinese, "ZH": Chinese, "en-GB": English, "de": English, "": English} {
		if got := Match(locale); got != want {
			t.Errorf("%q gives %s", locale, got)
		}
	}
}
