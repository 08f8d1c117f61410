package settings

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/kit/ui/uitest"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/screen"
)

// start begins a run of the client on a data folder, with the dialog open.
func start(t *testing.T, folder string, page Page) (*screen.Env, *uitest.Driver) {
	t.Setenv("LC_ALL", "en_GB.UTF-8")
	storage, _ := platform.Open(folder)
	env := screen.NewEnv(ui.New(textedit.Plain{}), storage, "")
	d, closed := New(env, page), false
	return env, uitest.New(t, env.UI, 1280, 720, func() { closed = closed || d.Update() })
}

func TestChoicesTakeEffectAndPersist(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	_, d := start(t, folder, General)
	d.Click("settings.general.name")
	d.Type("Ann")
	d.Click("settings.general.edge_scroll", "settings.general.language", "settings.general.language.zh", "settings.tab.sound", "settings.sound.volume")
	if !d.Shows("总音量") {
		t.Error("the language has not changed")
	}
	env, d := start(t, folder, General)
	if s := env.Settings; s.Name != "Ann" || s.EdgeScroll || s.Volume != 0.5 || env.Lang.Language != i18n.Chinese || d.Shows("默认") {
		t.Errorf("the next run has %+v", s)
	}
}

func TestRebindingAKey(t *testing.T) {
	folder := t.TempDir()
	_, d := start(t, folder, Keys)
	d.Click("settings.keys.stop.0")
	d.Key(ebiten.KeyShiftLeft, input.Shift)
	d.Key(ebiten.KeyA, 0)
	if !d.Shows("A no longer means") {
		t.Error("nothing says that attack-move has lost its key")
	}
	d.Click("settings.keys.move.1")
	d.Key(ebiten.KeyEscape, 0)
	d.Click("settings.keys.hold.0")
	d.Key(ebiten.KeyDelete, 0)
	env, _ := start(t, folder, Keys)
	got := []string{env.Keys.Label(keys.Stop), env.Keys.Label(keys.AttackMove), env.Keys.Label(keys.Move), env.Keys.Label(keys.Hold)}
	if want := []string{"A", "", "M", ""}; !slices.Equal(got, want) {
		t.Errorf("stop, attack-move, move and hold have %q, want %q", got, want)
	}
}

func TestRestoringTheKeysAsksFirst(t *testing.T) {
	env, d := start(t, t.TempDir(), Keys)
	d.Click("settings.keys.stop.0")
	d.Key(ebiten.KeyF2, 0)
	for over := d.At("settings.keys.stop.0"); !d.Has("settings.keys.reset"); {
		d.Frame(input.Event{Kind: input.Wheel, Pos: over, Delta: input.Point{Y: -3}})
	}
	d.Click("settings.keys.reset")
	if d.Key(ebiten.KeyEscape, 0); env.Keys.Label(keys.Stop) != "F2" || !d.Has("settings.keys.reset") {
		t.Fatalf("without a yes, Stop is on %q", env.Keys.Label(keys.Stop))
	}
	if d.Click("settings.keys.reset", "reset.confirm"); env.Keys.Label(keys.Stop) != "S" || len(env.Settings.Keys) != 0 {
		t.Errorf("after a yes, Stop is on %q and %v is stored", env.Keys.Label(keys.Stop), env.Settings.Keys)
	}
}

func TestBadStorageGivesTheDefaultsAndANotice(t *testing.T) {
	for _, c := range []struct{ file, text, folder, notice string }{
		{"settings.json", `{"version": 1, "volume": 0.1, "na`, "", "could not be read"},
		{"settings.json", `{"version": 1, "keys": {"stop": ["Hyper+Q"]}}`, "", "could not be read"},
		{"file", "", "file", "cannot be stored"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, c.file), []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		env, d := start(t, filepath.Join(dir, c.folder), Sound)
		if !d.Shows(c.notice) || env.Settings.Volume != profile.Default().Volume || env.Keys.Label(keys.Stop) != "S" {
			t.Errorf("%+v: settings %+v, on screen %v", c, env.Settings, env.UI.Labels())
		}
		if d.Click("settings.sound.muted"); !env.Settings.Muted {
			t.Errorf("%+v: settings cannot be changed", c)
		}
		if _, d = start(t, filepath.Join(dir, c.folder), Sound); d.Shows("could not be read") {
			t.Errorf("%+v: the damage is reported a second time", c)
		}
	}
}
