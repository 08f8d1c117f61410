package cups

import (
	"encoding/json"
	"slices"

	"ironstep/game/internal/kit/platform"
	"ironstep/net/ws"
)

const enteredKey, enteredVersion, maxEntered = "cups.json", 1, 10

// entered is the cups that the player has a seat in, so that they are called to its games after a reload too.
type entered struct {
	Version int      `json:"version"`
	Links   []string `json:"links"`
}

// readEntered takes storage that is missing or damaged for empty.
func readEntered(storage platform.Storage) entered {
	var e entered
	if data, err := storage.Read(enteredKey); err != nil || json.Unmarshal(data, &e) != nil || e.Version != enteredVersion {
		return entered{Version: enteredVersion}
	}
	return e
}

// FollowEntered goes on following the cups that the player was in at the last run.
func (d *Desk) FollowEntered() {
	for _, text := range readEntered(d.Env.Storage).Links {
		if link, err := ws.ParseCupLink(text); err == nil {
			d.identify()
			d.follow(link).entered = true
		}
	}
}

// noteEntered stores whether the player is in a feed's cup, once that is known.
func (d *Desk) noteEntered(f *feed) {
	in, known := f.seated()
	if !known || in == f.entered {
		return
	}
	f.entered = in
	e := readEntered(d.Env.Storage) // which another window may have changed
	if e.Links = slices.DeleteFunc(e.Links, func(link string) bool { return link == f.link.String() }); in {
		e.Links = append(e.Links[max(0, len(e.Links)+1-maxEntered):], f.link.String())
	}
	data, _ := json.Marshal(e)                // none of these types can fail
	_ = d.Env.Storage.Write(enteredKey, data) // the cup's link still leads back
}
