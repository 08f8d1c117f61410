//go:build !js

package main

import (
	"net"
	"net/netip"
	"slices"
	"testing"
)

func TestTheHomeNetworkComesBeforeAContainers(t *testing.T) {
	var addresses []netip.Addr
	for _, text := range []string{"127.0.0.1", "172.17.0.1", "fe80::1", "169.254.0.7", "10.1.2.3", "192.168.1.5"} {
		addresses = append(addresses, netip.MustParseAddr(text))
	}
	want := []string{"http://192.168.1.5:8080", "http://10.1.2.3:8080", "http://172.17.0.1:8080"}
	if got := lanURLs(&net.TCPAddr{IP: net.IPv6unspecified, Port: 8080}, addresses); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := lanURLs(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 8080}, addresses); got != nil {
		t.Errorf("a server on loopback offers %v", got)
	}
}

func TestAPublicURLIsABaseURL(t *testing.T) {
	for text, want := range map[string]string{
		"HTTPS://play.test/": "https://play.test", "http://[::1]:8080": "http://[::1]:8080",
		"play.test": "", "ftp://play.test": "", "https://": "", "https://play.test/game": "", "https://play.test?a": "", "https://me@play.test": "",
	} {
		if got, err := parsePublicURL(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v; want %q", text, got, err, want)
		}
	}
}
