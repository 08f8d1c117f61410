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
)

// storedControls is what a player has set up for one match, and gets back after a reload.
type storedControls struct {
	Version   int                      `json:"version"`
	Match     uint64                   `json:"match,string"`
	Camera    rig.Pose                 `json:"camera"`
	Bookmarks [keys.Bookmarks]rig.Pose `json:"bookmarks"`
	Groups    command.Groups           `json:"groups"`
}

// store keeps the camera, its bookmarks and the control groups in the client's storage.
type store struct {
	*state
	rig    *rig.Rig
	groups *command.Groups

	written []byte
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
	data, err := json.Marshal(storedControls{
		Version: controlsVersion, Match: s.match.Header().ID, Camera: s.rig.Pose(), Bookmarks: s.rig.Bookmarks, Groups: *s.groups,
	})
	if err == nil && !bytes.Equal(data, s.written) && s.Storage.Write(s.key(), data) == nil {
		s.written = data
	}
}

// restore brings back what is stored, if it is of this match, or of the one that this goes on from, as after an upgrade.
func (s *store) restore() {
	var c storedControls
	data, err := s.Storage.Read(s.key())
	if err != nil || json.Unmarshal(data, &c) != nil || c.Version != controlsVersion {
		return
	}
	if h := s.match.Header(); c.Match != h.ID && c.Match != h.Parent {
		return
	}
	s.rig.SetPose(c.Camera)
	s.rig.Bookmarks = c.Bookmarks
	for i, members := range c.Groups {
		slices.Sort(members)
		s.groups[i] = slices.Compact(members)
	}
}
