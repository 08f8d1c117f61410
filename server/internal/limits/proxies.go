package limits

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose forwarding headers are believed.
type Proxies []netip.Prefix

// Set adds a comma-separated list of addresses or networks.
func (p *Proxies) Set(list string) error {
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		network, err := netip.ParsePrefix(item)
		if err != nil {
			addr, err := netip.ParseAddr(item)
			if err != nil {
				return fmt.Errorf("%q is neither an address nor a network such as 10.0.0.0/8", item)
			}
			network = netip.PrefixFrom(addr, addr.BitLen())
		}
		*p = append(*p, network)
	}
	return nil
}

func (p Proxies) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(addr.Unmap()) })
}

func peer(r *http.Request) netip.Addr {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // net/http always sets it on TCP
	return remote.Addr()
}

// Client returns who made a request: the nearest hop that is not a trusted proxy. Whatever stands
// before that hop in X-Forwarded-For is the client's own claim.
func (p Proxies) Client(r *http.Request) netip.Addr {
	addr := peer(r)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		earlier, err := parseHop(strings.TrimSpace(hop))
		if err != nil || !p.trusts(addr) {
			break
		}
		addr = earlier
	}
	return addr
}

// parseHop reads an address as proxies write it: with or without a port, and IPv6 with or without brackets.
func parseHop(hop string) (netip.Addr, error) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), nil
	}
	return netip.ParseAddr(strings.Trim(hop, "[]"))
}

// BaseURL returns the server's URL as the client of a request sees it.
func (p Proxies) BaseURL(r *http.Request) string {
	if p.trusts(peer(r)) && r.Header.Get("X-Forwarded-Proto") == "https" {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}
