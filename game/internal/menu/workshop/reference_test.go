package workshop

import (
	"strings"
	"testing"

	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/screen"
	"ironstep/net/catalog"
	"ironstep/sim/rules"
)

func TestEveryLineOfTheReferenceIsAPatchThatChangesNothing(t *testing.T) {
	text := `extends = "standard"`
	for _, table := range standardTables(&screen.Env{Lang: i18n.Load(i18n.English)}) {
		for _, line := range table.lines {
			var number int
			if text, number = withLine(text, table.path, line); strings.Split(text, "\n")[number-1] != line {
				t.Fatalf("%s of %s is not on line %d", line, table.path, number)
			}
		}
	}
	r, err := catalog.ParseRules([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if differences := rules.Compare(catalog.Standard(), r); differences != nil || !strings.Contains(text, "[kind.light_tank]") {
		t.Errorf("%d bytes differ by %v", len(text), differences)
	}
}

func TestALineThatTheModHasIsLeftAlone(t *testing.T) {
	const text = "[kind.a]\nhp = 1\n[ kind.b ] # mine\n# hp = 2\n  hp=3"
	if got, number := withLine(text, "kind.b", "hp = 4"); got != text || number != 5 {
		t.Errorf("line %d of %q", number, got)
	}
}
