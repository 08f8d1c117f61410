package profile

import (
	"bytes"
	"errors"
	"os"
	"reflect"
	"testing"

	"ironstep/game/internal/kit/platform"
	"ironstep/render"
)

func sample(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestVersion1StaysReadable(t *testing.T) {
	want := Settings{
		Version: 1, Name: "铁锤", Language: "zh", UIScale: 1.25, Volume: 0.5, Effects: 0.25, Muted: true, Quality: "low", Flat: true,
		HealthBars: true, ScrollSpeed: 1.5, Keys: map[string][]string{"stop": {"Ctrl+K"}}, TutorialDone: true, LevelsBeaten: 2,
	}
	fromNotepad := append([]byte("\ufeff"), bytes.ReplaceAll(sample(t), []byte("\n"), []byte("\r\n"))...)
	for _, data := range [][]byte{sample(t), fromNotepad} {
		if got, err := Load(platform.Memory{storageKey: data}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	if got := want.Rendering(); got != (render.Options{Quality: render.Low, NoShake: true, NoFlashes: true}) {
		t.Errorf("the renderer gets %+v", got)
	}
}

func TestDamageGivesTheDefaultsAndIsKept(t *testing.T) {
	for _, text := range []string{"", "\x00\xff", string(sample(t)[:90]), "[]", "null", `{"version": 2}`, `{"version": 1, "volume": "loud"}`} {
		storage := platform.Memory{storageKey: []byte(text)}
		if got, err := Load(storage); !errors.Is(err, ErrDamaged) || !reflect.DeepEqual(got, Default()) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
		if kept, err := storage.Read(damagedKey); err != nil || string(kept) != text {
			t.Errorf("%q was not kept", text)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(sample(f))
	f.Add([]byte(`{"version": 1, "ui_scale": 0, "volume": 1e9, "quality": "?", "language": "fr", "levels_beaten": -4}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		storage := platform.Memory{storageKey: data}
		s, _ := Load(storage)
		if s.UIScale < 0.8 || s.Volume > 1 || s.Rendering().Quality < render.Auto || s.LevelsBeaten < 0 {
			t.Fatalf("out of range: %+v", s)
		}
		if err := s.Save(storage); err != nil {
			t.Fatal(err)
		}
		if again, err := Load(storage); err != nil || again.Name != s.Name || again.UIScale != s.UIScale {
			t.Fatalf("%+v comes back as %+v, %v", s, again, err)
		}
	})
}
