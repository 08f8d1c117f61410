package battle

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/session"
)

const (
	controlsVersion = 1
	storeEvery      = 500 * time.Millisecond
	// keptMatches is for how many matches a seat's controls are kept, so that playing another in between loses nothing.
	keptMatches = 16
)

// storedControls is what a player has set up for one match, and gets back after a reload.
type storedControls struct {
	Match     uint64                   `json:"match,string"`
	Camera    rig.Pose                 `json:"camera"`
	Bookmarks [keys.Bookmarks]rig.Pose `json:"bookmarks"`
	Groups    command.Groups           `json:"groups"`
}

// storedSeat is one entry of the storage: the latest match in a seat, and those before it, newest first.
type storedSeat struct {
	Version int `json:"version"`
	storedControls
	Earlier []storedControls `json:"earlier,omitempty"`
}

// store keeps the camera, its bookmarks and the control groups in the client's storage.
type store struct {
	*state
	rig    *rig.Rig
	groups *command.Groups

	written []byte        // this match's part of the entry
	at      time.Duration // of the last look for changes
}

// key has the seat in it, so that two tabs in one match do not share an entry.
func (s *store) key() string { return "desk-" + strconv.Itoa(s.status.Seat+1) }

// save stores what has changed. A replay needs nothing stored. A failure loses only a convenience,
// and the settings have already told of such storage.
func (s *store) save() {
	if s.match.Kind() == session.Replay || s.now-s.at < storeEvery {
		return
	}
	s.at = s.now
	seat := storedSeat{Version: controlsVersion, storedControls: storedControls{
		Match: s.match.Header().ID, Camera: s.rig.Pose(), Bookmarks: s.rig.Bookmarks, Groups: *s.groups,
	}}
	own, err := json.Marshal(seat)
	if err != nil || bytes.Equal(own, s.written) {
		return
	}
	// They are read again each time, since another tab may have added one.
	seat.Earlier = slices.DeleteFunc(s.matches(), func(c storedControls) bool { return c.Match == seat.Match })
	seat.Earlier = seat.Earlier[:min(len(seat.Earlier), keptMatches-1)]
	if data, err := json.Marshal(seat); err == nil && s.Storage.Write(s.key(), data) == nil {
		s.written = own
	}
}

// matches returns all that is stored for the seat, newest first.
func (s *store) matches() []storedControls {
	var seat storedSeat
	data, err := s.Storage.Read(s.key())
	if err != nil || json.Unmarshal(data, &seat) != nil || seat.Version != controlsVersion {
		return nil
	}
	return slices.Insert(seat.Earlier, 0, seat.storedControls)
}

// restore brings back what is stored of this match or, failing that, of the one that it goes on from, as after an upgrade.
func (s *store) restore() {
	header, stored := s.match.Header(), s.matches()
	find := func(id uint64) int {
		return slices.IndexFunc(stored, func(c storedControls) bool { return c.Match == id })
	}
	i := find(header.ID)
	if i < 0 {
		i = find(header.Parent)
	}
	if i < 0 {
		return
	}
	s.rig.SetPose(stored[i].Camera)
	s.rig.Bookmarks = stored[i].Bookmarks
	for group, members := range stored[i].Groups {
		slices.Sort(members)
		s.groups[group] = slices.Compact(members)
	}
}
