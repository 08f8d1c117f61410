//go:build !js

package main

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// parsePublicURL returns a base URL with no slash at its end.
func parsePublicURL(text string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return "", errors.New("it must look like https://play.example.com")
	}
	base := u.Scheme + "://" + u.Host
	if strings.TrimRight(u.String(), "/") != base {
		return "", errors.New("it must end with the host or its port, since the game is served from the root")
	}
	return base, nil
}

// urls lists where a listener can be reached: first from this machine, then from the LAN and from outside.
func urls(bound *net.TCPAddr, public string) []string {
	own := *bound
	if own.IP.IsUnspecified() {
		own.IP = net.IPv4(127, 0, 0, 1)
	}
	var list []string
	for _, base := range slices.Concat([]string{"http://" + own.String()}, lanURLs(bound, lanAddresses()), []string{public}) {
		if base != "" {
			list = append(list, base+"/")
		}
	}
	return list
}

// lanAddresses returns this machine's addresses on the networks that are up, apart from tunnels.
func lanAddresses() (found []netip.Addr) {
	interfaces, _ := net.Interfaces() // without them there is just less to offer
	for _, i := range interfaces {
		addresses, _ := i.Addrs()
		for _, a := range addresses {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil && i.Flags&(net.FlagRunning|net.FlagPointToPoint) == net.FlagRunning {
				found = append(found, prefix.Addr())
			}
		}
	}
	return found
}

// lanURLs returns the base URLs of a listener on every interface, the one that friends most likely share first.
func lanURLs(bound *net.TCPAddr, addresses []netip.Addr) (list []string) {
	if !bound.IP.IsUnspecified() {
		return nil
	}
	// Homes mostly use the first range, offices the second, and containers the rest of the private ones.
	home, office := netip.MustParsePrefix("192.168.0.0/16"), netip.MustParsePrefix("10.0.0.0/8")
	rank := func(a netip.Addr) int {
		return slices.Index([]bool{home.Contains(a), office.Contains(a), !a.IsPrivate(), true}, true)
	}
	for _, a := range slices.SortedStableFunc(slices.Values(addresses), func(a, b netip.Addr) int { return cmp.Compare(rank(a), rank(b)) }) {
		if a.Is4() && a.IsGlobalUnicast() {
			list = append(list, "http://"+netip.AddrPortFrom(a, uint16(bound.Port)).String())
		}
	}
	return list
}
