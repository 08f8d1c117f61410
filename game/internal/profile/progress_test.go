package profile

import (
	"bytes"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ironstep/game/internal/kit/platform"
)

func progressSample(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/progress1.json")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestProgressOfVersion1StaysReadable(t *testing.T) {
	want := NewProgress()
	want.Missions["cold-start"], want.Missions["tutorial"] = Awards{Gold, map[string]Metal{"night_shift": Silver}, 12040}, Awards{Bronze, map[string]Metal{}, 5100}
	want.Opponents["tally"], want.Dailies["2031-05-17"], want.Best["survival.normal"] = Tally{2, 1, 9000}, Tally{1, 3, 15020}, 4200
	fromNotepad := append([]byte("\ufeff"), bytes.ReplaceAll(progressSample(t), []byte("\n"), []byte("\r\n"))...)
	for _, data := range [][]byte{progressSample(t), fromNotepad, want.File()} {
		if got, err := LoadProgress(platform.Memory{progressKey: data}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestMergingKeepsTheBestOfBoth(t *testing.T) {
	mine := NewProgress()
	mine.Missions["cold-start"], mine.Opponents["tally"], mine.Best["survival.normal"] = Awards{Bronze, map[string]Metal{"careful": Bronze}, 9000}, Tally{Losses: 4}, 100
	other, _ := ParseProgress(progressSample(t))
	for range 2 {
		mine.Merge(other)
		if awards := mine.Missions["cold-start"]; !slices.Equal(awards.Metals(), []Metal{Gold, Bronze, Silver}) || awards.BestTicks != 9000 || mine.Opponents["tally"] != (Tally{2, 4, 9000}) || mine.Best["survival.normal"] != 4200 || len(mine.Dailies) != 1 {
			t.Errorf("got %+v", mine)
		}
	}
}

func TestSavingNeverDestroysProgressThatCannotBeRead(t *testing.T) {
	p := NewProgress()
	for _, text := range []string{"", "null", string(sample(t)), string(progressSample(t)[:99]), strings.Repeat(" ", MaxProgress) + string(progressSample(t))} {
		storage := platform.Memory{progressKey: []byte(text)}
		if _, err := LoadProgress(storage); !errors.Is(err, ErrNotProgress) {
			t.Errorf("%.20q gives %v", text, err)
		}
		if err := p.Save(storage); err != nil || string(storage[damagedProgressKey]) != text {
			t.Errorf("%.20q was not kept: %v", text, err)
		}
	}
	const later = `{"format": "ironstep-progress", "version": 2, "missions": []}`
	storage := platform.Memory{progressKey: []byte(later)}
	if err := p.Save(storage); !errors.Is(err, ErrNewerProgress) || string(storage[progressKey]) != later {
		t.Errorf("a later version's progress was replaced: %v", err)
	}
}

func FuzzParseProgress(f *testing.F) {
	f.Add(progressSample(f))
	f.Add([]byte(`{"format": "ironstep-progress", "version": 1, "best": null, "missions": {"": {"victory": 200, "best_ticks": -1}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, _ := ParseProgress(data)
		for id, a := range p.Missions {
			if a.Victory > Gold || a.BestTicks < 0 {
				t.Fatalf("%q has %+v", id, a)
			}
		}
		if again, err := ParseProgress(p.File()); err != nil || !reflect.DeepEqual(again, p) {
			t.Fatalf("%+v comes back as %+v, %v", p, again, err)
		}
	})
}
