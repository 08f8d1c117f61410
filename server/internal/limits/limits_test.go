package limits

import (
	"net/http"
	"net/netip"
	"testing"
	"time"
)

func count(limit int, allowed func() bool) (n int) {
	for n < limit && allowed() {
		n++
	}
	return n
}

func TestCapsAreForEachAddressAndResource(t *testing.T) {
	a, now := NewAddresses(3), time.Now()
	take := func(addr string, r Resource) int {
		return count(10, func() bool { return a.Take(netip.MustParseAddr(addr), r, now) })
	}
	for _, c := range []struct {
		addr     string
		resource Resource
		want     int
	}{
		{"192.0.2.1", Connections, 3},
		{"192.0.2.1", Rooms, 3},
		{"192.0.2.2", Connections, 3},
		{"::ffff:192.0.2.1", Connections, 0},
		{"2001:db8::1", Connections, 3},
		{"2001:db8::2", Connections, 0},
		{"2001:db8:0:1::1", Connections, 3},
	} {
		if got := take(c.addr, c.resource); got != c.want {
			t.Errorf("%s took %d of resource %d, want %d", c.addr, got, c.resource, c.want)
		}
	}
	a.Release(netip.MustParseAddr("192.0.2.1"), Rooms, now)
	a.Sweep(now.Add(time.Hour))
	if got := take("192.0.2.1", Rooms); got != 1 {
		t.Errorf("took %d rooms after giving one back", got)
	}
}

func TestGuessesAndRequestsRunOutAndComeBack(t *testing.T) {
	a, now, addr := NewAddresses(32), time.Now(), netip.MustParseAddr("192.0.2.1")
	guess := func() bool { defer a.Missed(addr, now); return a.MayGuess(addr, now) }
	request := func() bool { return a.Request(addr, now) }
	if g, r := count(1000, guess), count(1000, request); g != guessBurst || r != 64 {
		t.Errorf("%d guesses and %d requests at once", g, r)
	}
	now = now.Add(guessEvery + time.Millisecond)
	if g, r := count(1000, guess), count(1000, request); g != 1 || r != 3*requestsPerSecond {
		t.Errorf("%d guesses and %d requests after a wait", g, r)
	}
	if a.Sweep(now.Add(time.Hour)); len(a.usages) != 0 {
		t.Error("a quiet address is remembered")
	}
}

func TestZeroLiftsEveryLimit(t *testing.T) {
	a, now, addr := NewAddresses(0), time.Now(), netip.MustParseAddr("192.0.2.1")
	if n := count(1000, func() bool {
		a.Missed(addr, now)
		return a.Take(addr, Rooms, now) && a.Request(addr, now) && a.MayGuess(addr, now)
	}); n != 1000 {
		t.Errorf("refused after %d", n)
	}
}

func TestOnlyTrustedProxiesAreBelieved(t *testing.T) {
	var proxies Proxies
	if err := proxies.Set("10.0.0.0/8, ::1"); err != nil {
		t.Fatal(err)
	}
	if err := proxies.Set("proxy.example"); err == nil {
		t.Error("a host name was accepted")
	}
	for _, c := range []struct{ remote, forwarded, client, base string }{
		{"192.0.2.1:5", "198.51.100.1", "192.0.2.1", "http://game.example"},
		{"10.0.0.1:5", "198.51.100.1", "198.51.100.1", "https://game.example"},
		{"[::1]:5", "203.0.113.9, 198.51.100.1, 10.0.0.2", "198.51.100.1", "https://game.example"},
		{"10.0.0.1:5", "198.51.100.1:4711, 10.0.0.2:80", "198.51.100.1", "https://game.example"},
		{"10.0.0.1:5", "[2001:db8::1]:4711", "2001:db8::1", "https://game.example"},
		{"10.0.0.1:5", "[2001:db8::1]", "2001:db8::1", "https://game.example"},
		{"10.0.0.1:5", "nonsense", "10.0.0.1", "https://game.example"},
	} {
		r := &http.Request{RemoteAddr: c.remote, Host: "game.example", Header: http.Header{
			"X-Forwarded-For": {c.forwarded}, "X-Forwarded-Proto": {"https"},
		}}
		if client, base := proxies.Client(r).String(), proxies.BaseURL(r); client != c.client || base != c.base {
			t.Errorf("%s forwarding %q: %s at %s, want %s at %s", c.remote, c.forwarded, client, base, c.client, c.base)
		}
	}
}
