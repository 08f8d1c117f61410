package screen

import (
	"encoding/json"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/platform"
)

const (
	keyboardKey     = "keyboard.json"
	keyboardVersion = 1
)

// storedKeyboard is what has been seen of the player's keyboard, so that labels are right before a key is pressed.
type storedKeyboard struct {
	Version int               `json:"version"`
	Legends map[string]string `json:"legends"`
}

func readLayout(storage platform.Storage) keys.Layout {
	var stored storedKeyboard
	data, err := storage.Read(keyboardKey)
	if err != nil || json.Unmarshal(data, &stored) != nil || stored.Version != keyboardVersion {
		stored.Legends = nil
	}
	return keys.NewLayout(platform.Locale(), stored.Legends)
}

// LearnKeyboard corrects the labels of keys, and stores what is new.
func (e *Env) LearnKeyboard(legends []input.Legend) {
	news := false
	for _, legend := range legends {
		news = e.Keys.Layout.Learn(legend.Key, legend.Text) || news
	}
	if !news {
		return
	}
	if data, err := json.Marshal(storedKeyboard{keyboardVersion, e.Keys.Layout.Seen()}); err == nil {
		_ = e.Storage.Write(keyboardKey, data) // without it the next run learns again
	}
}
