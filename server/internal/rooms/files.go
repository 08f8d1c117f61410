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
func (h *Hub) File(code string, id catalog.FileID) string {
	return string(h.ask(Query{Verb: File, Code: code, File: id}).File)
}

func (r *room) file(id catalog.FileID) (text string) {
	if r.restored() { // until then it has told nobody of a file
		r.do(func() { text = r.lobby.File(id) })
	}
	return text
}
