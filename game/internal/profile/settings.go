// Package profile is all that is stored about the player: their key, settings, progress and mutes, as versioned
// JSON, and their records in library. It shows nothing, and may import kit, session and render.
package profile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/platform"
	"ironstep/render"
	"ironstep/sim/mission"
)

const (
	version    = 1
	storageKey = "settings.json"
	damagedKey = "settings-damaged.json"
)

// ErrDamaged says that the stored settings could not be understood.
var ErrDamaged = errors.New("the stored settings are damaged")

// Settings is everything that persists. A field that the stored form lacks keeps
// its default, so adding one needs no new version.
type Settings struct {
	Version  int           `json:"version"`
	Name     string        `json:"name"`
	Language i18n.Language `json:"language"`          // empty follows the system
	Server   string        `json:"server,omitempty"`  // the one last typed on the desktop
	Faction  string        `json:"faction,omitempty"` // the player's in the gauntlet and in quick match; empty for a random one
	UIScale  float64       `json:"ui_scale"`

	Volume  float64 `json:"volume"` // from 0 to 1, like the next two
	Effects float64 `json:"effects"`
	Music   float64 `json:"music"`
	Muted   bool    `json:"muted"`

	Quality     string `json:"quality"` // one of Qualities
	Flat        bool   `json:"flat"`    // start matches in the flat view
	ScreenShake bool   `json:"screen_shake"`
	Flashes     bool   `json:"flashes"`
	HealthBars  bool   `json:"health_bars"` // on every unit, not just the hurt and selected

	EdgeScroll  bool    `json:"edge_scroll"`
	ScrollSpeed float64 `json:"scroll_speed"` // a factor, from 0.5 to 2
	Prediction  bool    `json:"prediction"`

	// The last choices in quick match. Vetoes has the ids of maps, with spaces between.
	QuickMode string `json:"quick_mode,omitempty"`
	CoopLevel string `json:"coop_level,omitempty"`
	Vetoes    string `json:"vetoes,omitempty"`

	Keys map[string][]string `json:"keys,omitempty"` // see keys.Bindings.Saved

	Difficulty string `json:"difficulty,omitempty"`  // of missions, as last chosen
	BotPartner bool   `json:"bot_partner,omitempty"` // a bot commands a mission's second force

	NameAsked    bool `json:"name_asked,omitempty"` // of one who came by a link with none
	TutorialDone bool `json:"tutorial_done"`        // finished or skipped
	LevelsBeaten int  `json:"levels_beaten"`        // on the first release's ladder: see Progress.CarryOver
}

// Qualities lists the values of Settings.Quality, in the order of render.Quality.
func Qualities() []string { return []string{"auto", "low", "medium", "high"} }

// Rendering returns the renderer's options.
func (s *Settings) Rendering() render.Options {
	return render.Options{Quality: render.Quality(slices.Index(Qualities(), s.Quality)), NoShake: !s.ScreenShake, NoFlashes: !s.Flashes}
}

// Terms returns those on which the player last chose to play a mission alone.
func (s *Settings) Terms() mission.Terms {
	difficulty, err := mission.ParseDifficulty(s.Difficulty)
	if err != nil {
		difficulty = mission.Normal
	}
	return mission.Terms{Difficulty: difficulty, Solo: !s.BotPartner}
}

// Default returns a newcomer's settings.
func Default() Settings {
	return Settings{
		Version: version, UIScale: 1, Volume: 0.8, Effects: 1, Music: 0.6, Quality: "auto",
		ScreenShake: true, Flashes: true, EdgeScroll: true, ScrollSpeed: 1, Prediction: true,
	}
}

// Load returns the stored settings. With an error it returns the defaults; what
// was damaged is kept under another key, because the next Save replaces it.
func Load(storage platform.Storage) (Settings, error) {
	data, err := storage.Read(storageKey)
	if errors.Is(err, fs.ErrNotExist) {
		return Default(), nil
	} else if err != nil {
		return Default(), err
	}
	s, err := parse(data)
	if err != nil {
		return Default(), errors.Join(fmt.Errorf("%w: %w", ErrDamaged, err), storage.Write(damagedKey, data))
	}
	return s, nil
}

func parse(data []byte) (Settings, error) {
	s := Default()
	s.Version = 0
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &s); err != nil {
		return s, err
	}
	if s.Version != version {
		return s, fmt.Errorf("they have version %d, and this build reads version %d", s.Version, version)
	}
	limit := func(v *float64, lo, hi float64) { *v = max(lo, min(hi, *v)) }
	limit(&s.UIScale, 0.8, 1.5)
	limit(&s.Volume, 0, 1)
	limit(&s.Effects, 0, 1)
	limit(&s.Music, 0, 1)
	limit(&s.ScrollSpeed, 0.5, 2)
	s.LevelsBeaten = max(0, s.LevelsBeaten)
	if !slices.Contains(Qualities(), s.Quality) {
		s.Quality = Default().Quality
	}
	if s.Language != "" {
		s.Language = i18n.Match(string(s.Language))
	}
	return s, nil
}

// Save stores s.
func (s *Settings) Save(storage platform.Storage) error {
	data, err := json.MarshalIndent(s, "", "\t")
	if err != nil {
		return err
	}
	return storage.Write(storageKey, data)
}
