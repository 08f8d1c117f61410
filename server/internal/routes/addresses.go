//go:build !js

package routes

import (
	"encoding/json"
	"net/http"
	"net/netip"

	"ironstep/net/ws"
)

// addresses tells a client what to put in the links that it shares. The server's place on its own
// network is no stranger's business, so only a client on the same machine is told of that.
func (s *Routes) addresses(w http.ResponseWriter, r *http.Request) {
	answer := ws.Addresses{Public: s.PublicURL}
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // the zero address is not loopback
	if s.LANURLs != nil && peer.Addr().IsLoopback() && r.Header.Get("X-Forwarded-For") == "" {
		if all := s.LANURLs(); len(all) > 0 {
			answer.LAN = all[0]
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(answer) // a client that leaves early is not a fault
}
