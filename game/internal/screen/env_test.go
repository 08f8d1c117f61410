package screen

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile"
)

func window(storage platform.Storage) *Env { return NewEnv(ui.New(textedit.Plain{}), storage, "") }

func (e *Env) bind(action keys.Action, key ebiten.Key) {
	e.Keys.Bind(action, 0, keys.Chord{Key: key, Ctrl: true})
	e.Settings.Keys = e.Keys.Saved()
}

func TestChangesInTwoWindowsBothHold(t *testing.T) {
	storage := platform.Memory{}
	first, second := window(storage), window(storage)
	first.Settings.Name, first.Settings.LevelsBeaten, first.Settings.Volume = "Ann", 3, 0.1
	first.bind(keys.Stop, ebiten.KeyK)
	first.Save()
	second.Settings.Muted, second.Settings.LevelsBeaten, second.Settings.Volume = true, 1, 0.2
	second.bind(keys.Fullscreen, ebiten.KeyJ)
	second.Save()
	first.Reload()

	for name, e := range map[string]*Env{"first": first, "second": second, "third": window(storage)} {
		s := e.Settings
		if s.Name != "Ann" || !s.Muted || s.LevelsBeaten != 3 || s.Volume != 0.2 || e.Keys.Label(keys.Stop) != "Ctrl+K" || e.Keys.Label(keys.Fullscreen) != "Ctrl+J" {
			t.Errorf("the %s window has %+v", name, s)
		}
	}

	*first.Keys, first.Settings.Keys = *keys.Defaults(), nil
	first.Save()
	if second.Save(); len(window(storage).Settings.Keys) != 0 || second.Keys.Label(keys.Stop) != "S" {
		t.Errorf("restored keys come back as %v", second.Settings.Keys)
	}
}

func TestAChangeThatIsNotSavedYetOutlastsAReload(t *testing.T) {
	e := window(platform.Memory{})
	e.Settings.Music = 0.3
	if e.Reload(); e.Settings.Music != 0.3 {
		t.Errorf("the music is at %v", e.Settings.Music)
	}
}

func TestWhatTwoWindowsAchieveAddsUp(t *testing.T) {
	storage := platform.Memory{}
	first, second := window(storage), window(storage)
	for i, e := range []*Env{first, second} {
		e.Achieve(func(p *profile.Progress) {
			p.Opponents["tally"] = profile.Tally{Wins: p.Opponents["tally"].Wins + 1}
			p.Missions[fmt.Sprint(i)] = profile.Awards{Victory: profile.Gold}
		})
	}
	if first.Reload(); first.Progress.Opponents["tally"].Wins != 2 || len(first.Progress.Missions) != 2 || !reflect.DeepEqual(first.Progress, window(storage).Progress) {
		t.Errorf("the first window has %+v", first.Progress)
	}
}
