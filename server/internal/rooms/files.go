//go:build !js

package rooms

import (
	"cmp"
	"context"
	"net/netip"
	"time"

	"ironstep/net/catalog"
)

// CheckFile reads a map, a mod or a mission as slow work of an address, and fails unless it can be played.
func (h *Hub) CheckFile(ctx context.Context, addr netip.Addr, data []byte) (file catalog.File, err error) {
	_, gone := h.slow.Do(ctx, addr, time.Duration(len(data))*byteCost, func() {
		if file, err = catalog.Identify(data); err == nil {
			err = file.Check()
		}
	})
	return file, cmp.Or(gone, err)
}

// File returns one of the files that a room tells its members of, or "".
func (h *Hub) File(code string, id catalog.FileID) (text string) {
	h.mu.Lock()
	r := h.rooms[code]
	h.mu.Unlock()
	if r == nil {
		return ""
	}
	select {
	case <-r.ready:
		r.do(func() { text = r.lobby.File(id) })
	default: // it is still being brought back, and has told nobody of a file yet
	}
	return text
}
