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
)

const (
	deskVersion = 1
	storeEvery  = 500 * time.Millisecond
)

// desk is what a player has set up for one match, and gets back after a reload.
type desk struct {
	Version   int                      `json:"version"`
	Match     uint64                   `json:"match,string"`
	Camera    rig.Pose                 `json:"camera"`
	Bookmarks [keys.Bookmarks]rig.Pose `json:"bookmarks"`
	Groups    command.Groups           `json:"groups"`
}

// memory is what has been stored of the desk.
type memory struct {
	stored []byte
	at     time.Duration
}

// deskKey has the seat in it, so that two tabs in one match keep a desk each.
func (s *Screen) deskKey() string { return "desk-" + strconv.Itoa(s.status.Seat+1) }

// remember stores the desk when it has changed. A replay needs none. A failure loses only a
// convenience, and the settings have already told of such storage.
func (s *Screen) remember() {
	if s.match.IsReplay() || s.now()-s.memory.at < storeEvery {
		return
	}
	s.memory.at = s.now()
	data, err := json.Marshal(s.desk())
	if err == nil && !bytes.Equal(data, s.memory.stored) && s.Storage.Write(s.deskKey(), data) == nil {
		s.memory.stored = data
	}
}

func (s *Screen) desk() desk {
	return desk{Version: deskVersion, Match: s.match.Header().ID, Camera: s.rig.Pose(), Bookmarks: s.rig.Bookmarks, Groups: s.cmd.Groups}
}

// recall restores the stored desk, if it is of this match.
func (s *Screen) recall() {
	var d desk
	data, err := s.Storage.Read(s.deskKey())
	if err != nil || json.Unmarshal(data, &d) != nil || d.Version != deskVersion || d.Match != s.match.Header().ID {
		return
	}
	s.rig.SetPose(d.Camera)
	s.rig.Bookmarks = d.Bookmarks
	for i, members := range d.Groups {
		slices.Sort(members)
		s.cmd.Groups[i] = slices.Compact(members)
	}
}
