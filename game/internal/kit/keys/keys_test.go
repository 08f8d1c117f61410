package keys

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestEveryActionHasANameAndKeysOfItsOwn(t *testing.T) {
	b := Defaults()
	names, actions := map[string]bool{}, map[Action]bool{}
	for _, info := range All() {
		names[info.Name], actions[info.Action] = true, true
		if len(b.Chords(info.Action)) == 0 {
			t.Errorf("%s has no key", info.Name)
		}
		for _, c := range b.Chords(info.Action) {
			got, _ := b.Action(c)
			if info.Action.watching() {
				got, _ = b.Watching(c)
			}
			if got != info.Action {
				t.Errorf("%v of %s does action %d", c, info.Name, got)
			}
		}
	}
	if len(names) != int(actionCount) || len(actions) != int(actionCount) {
		t.Errorf("%d names and %d actions are listed, want %d", len(names), len(actions), actionCount)
	}
}

func TestEveryActionWorksInABrowserTab(t *testing.T) {
	b := Defaults()
	for _, info := range All() {
		if !slices.ContainsFunc(b.Chords(info.Action), func(c Chord) bool { return !c.Ctrl }) {
			t.Errorf("%s needs Ctrl, which a browser may keep for itself", info.Name)
		}
	}
}

func TestShiftFallsThroughUnlessBound(t *testing.T) {
	b := Defaults()
	for chord, want := range map[Chord]Action{
		{Key: ebiten.KeyD, Shift: true}:      Deploy,
		{Key: ebiten.KeyDigit2, Shift: true}: AddToGroup + 1,
		{Key: ebiten.KeyDigit2}:              SelectGroup + 1,
	} {
		if got, ok := b.Action(chord); !ok || got != want {
			t.Errorf("%v does %d, want %d", chord, got, want)
		}
	}
	if _, ok := b.Action(Chord{Key: ebiten.KeyD, Ctrl: true}); ok {
		t.Error("Ctrl+D does something")
	}
}

func TestRebindingStealsAndIsStored(t *testing.T) {
	b := Defaults()
	if loser, stolen := b.Bind(PanLeft, 1, Chord{Key: ebiten.KeyA}); !stolen || loser != AttackMove {
		t.Fatalf("Bind = %d, %v; want attack-move to lose its key", loser, stolen)
	}
	want := map[string][]string{"pan_left": {"ArrowLeft", "A"}, "attack_move": {}}
	if got := b.Saved(); !reflect.DeepEqual(got, want) {
		t.Fatalf("Saved = %v, want %v", got, want)
	}
	loaded, err := Load(want)
	if a, _ := loaded.Action(Chord{Key: ebiten.KeyA}); err != nil || a != PanLeft || loaded.Label(AttackMove) != "" {
		t.Errorf("after Load, A does %d and attack-move is %q (%v)", a, loaded.Label(AttackMove), err)
	}
}

func TestADamagedEntryKeepsItsDefault(t *testing.T) {
	b, err := Load(map[string][]string{"stop": {"Banana"}, "hold": {"Alt+H"}, "guard": {"A", "B", "C"}})
	if err == nil || !strings.Contains(err.Error(), "Banana") || !strings.Contains(err.Error(), "guard") {
		t.Errorf("error = %v, want both causes", err)
	}
	if b.Label(Stop) != "S" || b.Label(Guard) != "G" || b.Label(Hold) != "Alt+H" {
		t.Errorf("stop %q, guard %q, hold %q", b.Label(Stop), b.Label(Guard), b.Label(Hold))
	}
}

func FuzzParse(f *testing.F) {
	f.Add("Ctrl+Alt+Shift+Digit1")
	f.Add("Shift+")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(c.String()); err != nil || again != c || new(Layout).Label(c) == "" {
			t.Errorf("%q parses to %v, which parses to %v, %v", text, c, again, err)
		}
	})
}
