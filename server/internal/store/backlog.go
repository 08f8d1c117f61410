//go:build !js

package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ironstep/net/durable"
	"ironstep/net/wire"
)

const backlogFile, backlogVersion = "backlog.json", 1

// backlog is what the database has yet to be given. It is in the spool only during an outage, so that a node that
// is restarted in one can go on under its old id, deliver it all, and hand its rooms over.
type backlog struct {
	Version   int           `json:"version"`
	Node      string        `json:"node"`
	Number    int64         `json:"number"`
	Confirmed int64         `json:"confirmed"`
	Rooms     []backlogRoom `json:"rooms"`
}

type backlogRoom struct {
	Code    string          `json:"code"`
	Fence   int64           `json:"fence"`
	Parts   map[Part][]byte `json:"parts"` // the RoomState, and any other that has changed
	Records []spooled       `json:"records"`
}

func (n *Node) backlogPath() string { return filepath.Join(n.spool, backlogFile) }

func (n *Node) keepBacklog() {
	for failed := false; n.sleep(retryTime); {
		var err error
		if n.Status().Lag > doubtTime+batchEvery {
			err = n.saveBacklog()
		} else {
			err = absent(os.Remove(n.backlogPath()))
		}
		if err != nil && !failed {
			n.config.Report(fmt.Errorf("keeping what the database lacks: %w", err))
		}
		failed = err != nil
	}
}

func (n *Node) saveBacklog() error {
	n.mu.Lock()
	b := backlog{Version: backlogVersion, Node: n.id, Number: n.number, Confirmed: n.confirmed}
	for _, l := range n.leases {
		room := backlogRoom{Code: l.code, Fence: l.fence, Parts: map[Part][]byte{}}
		for part, data := range l.parts {
			if part == RoomState || l.unsent[part] {
				room.Parts[part] = []byte(data)
			}
		}
		for _, r := range l.records {
			room.Records = append(room.Records, spooled{
				ID: r.ID, Match: r.Match, State: r.State, Sent: r.Sent, Size: r.Size, Tail: r.Tail, Loading: r.Loading, Trim: r.Trim, OnTrial: r.OnTrial,
			})
		}
		b.Rooms = append(b.Rooms, room)
	}
	left := n.left
	n.mu.Unlock()
	if left || len(b.Rooms) == 0 {
		return absent(os.Remove(n.backlogPath()))
	}
	data, _ := json.Marshal(b) // it has no value that JSON lacks
	return durable.WriteFile(n.backlogPath(), data)
}

func parseBacklog(data []byte) (b backlog, err error) {
	if err := json.Unmarshal(data, &b); err != nil {
		return b, err
	}
	if b.Version != backlogVersion {
		return b, fmt.Errorf("it is of version %d, and this build reads %d", b.Version, backlogVersion)
	}
	sound := b.Node != "" && b.Confirmed >= 0 && b.Number >= b.Confirmed
	for _, room := range b.Rooms {
		code, err := wire.ParseRoomCode(room.Code)
		sound = sound && err == nil && code == room.Code
		for part := range room.Parts {
			sound = sound && slices.Contains(Parts(), part)
		}
		for _, r := range room.Records {
			sound = sound && min(r.ID, r.Sent, r.Size) >= 0 && slices.Contains([]recordState{running, withheld, finished}, r.State)
		}
	}
	if !sound {
		return b, errors.New("it is damaged")
	}
	return b, nil
}

// readSpool takes up what the last process has left: its backlog, and the match that it died of. The rest goes.
func (n *Node) readSpool() error {
	wanted := map[string]bool{n.backlogPath(): true}
	if data, err := os.ReadFile(n.backlogPath()); absent(err) != nil {
		return err
	} else if b, failure := parseBacklog(data); failure == nil {
		n.takeUp(b, wanted)
	} else if err == nil {
		n.config.Log.Error("what the last process could not give the database is lost", "file", n.backlogPath(), "error", failure)
	}
	entries, err := os.ReadDir(n.spool)
	for _, entry := range entries {
		path := filepath.Join(n.spool, entry.Name())
		var blame Blame
		if name, trial := strings.CutSuffix(entry.Name(), trialExt); trial && diedTrying(path) {
			if _, err := fmt.Sscanf(name, spoolName, &blame.Record, &blame.Fence); err == nil {
				n.blamed = append(n.blamed, blame)
			}
		}
		if !wanted[path] {
			_ = os.Remove(path) // it does no harm if it stays
		}
	}
	return err
}

func (n *Node) takeUp(b backlog, wanted map[string]bool) {
	n.id, n.number, n.confirmed = b.Node, b.Number, b.Confirmed
	for _, room := range b.Rooms {
		l := n.newLease(room.Code, room.Fence)
		for part, data := range room.Parts {
			l.parts[part], l.unsent[part] = string(data), true
		}
		for _, r := range room.Records {
			l.keep(&r)
			l.records, r.changes, wanted[r.base()+recordExt] = append(l.records, &r), 1, true
		}
		l.released, n.leases[l.code] = true, l
		l.ended.Store(true)
	}
}
