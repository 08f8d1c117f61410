package ws

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"testing"

	"ironstep/net/wire"

	"github.com/coder/websocket"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestALinkWorksHoweverItWasTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"abc234":                          "http://home/r/ABC234",
		"\ufeff abc-234\r\n":              "http://home/r/ABC234",
		"ａｂｃ　２３４":                         "http://home/r/ABC234",
		" https://x.test/w/abc234/?lang=": "https://x.test/w/ABC234",
		"X.test:8080/R/abc234#top":        "http://X.test:8080/r/ABC234",
		"":                                "",
		"ab":                              "",
		"abc_234":                         "",
		"https://x.test/":                 "",
		"https://x.test/r/a/b":            "",
		"file:///r/abc234":                "",
	} {
		if link, err := ParseLink(typed, "http://home/"); (err == nil) != (want != "") || err == nil && link.String() != want {
			t.Errorf("%q gave %v, %v; want %q", typed, link, err, want)
		}
	}
}

func TestASharedLinkHasAnAddressThatOthersCanReach(t *testing.T) {
	const lan, public = "http://192.168.1.5:8080", "https://play.test"
	for _, c := range []struct {
		server    string
		addresses Addresses
		want      string
		reachable bool
	}{
		{"http://127.0.0.1:8080", Addresses{LAN: lan}, lan, true},
		{"http://LocalHost:8080", Addresses{LAN: lan}, lan, true},
		{"http://[::1]:8080", Addresses{LAN: lan}, lan, true},
		{"http://0.0.0.0:8080", Addresses{LAN: lan}, lan, true},
		{"http://127.0.0.1:8080", Addresses{Public: public, LAN: lan}, public, true},
		{"http://den.test", Addresses{Public: public}, public, true},
		{"https://behind-a-proxy.test", Addresses{LAN: lan}, "https://behind-a-proxy.test", true},
		{"http://127.0.0.1:8080", Addresses{}, "http://127.0.0.1:8080", false},
	} {
		link, reachable := c.addresses.Share(Link{Server: c.server, Code: "ABC234", Watch: true})
		if link.String() != c.want+"/w/ABC234" || reachable != c.reachable {
			t.Errorf("%s with %+v gave %v, %v", c.server, c.addresses, link, reachable)
		}
	}
}

func FuzzParseLink(f *testing.F) {
	f.Add("https://x.test:1/w/abc-234?x")
	f.Fuzz(func(t *testing.T, typed string) {
		if link, err := ParseLink(typed, "http://home"); err == nil {
			if again, err := ParseLink(link.String(), "http://other"); err != nil || again != link {
				t.Errorf("%q gave %v, and that %v, %v", typed, link, again, err)
			}
		}
	})
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	if runtime.GOOS == "js" {
		t.Skip("wasm cannot listen")
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func drain(c *Conn) (got []string) {
	for message := range c.Received() {
		got = append(got, string(message))
	}
	return got
}

func TestNoMessageIsLostAtEitherEnd(t *testing.T) {
	heard := make(chan string, 2)
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			t.Error(err)
			return
		}
		defer func() { _ = socket.CloseNow() }()
		_, message, _ := socket.Read(r.Context())
		heard <- r.URL.Path + " " + string(message)
		_ = socket.Write(r.Context(), websocket.MessageBinary, []byte("refused"))
	})

	c := Dial(server+"/", "ONE")
	c.Send([]byte("hello"))
	if got := drain(c); !slices.Equal(got, []string{"refused"}) || c.Err() == nil || <-heard != "/ws/ONE hello" {
		t.Errorf("got %q, and then %v", got, c.Err())
	}
	c = Dial(server, "TWO")
	c.Send([]byte("bye"))
	c.Close()
	if drain(c); <-heard != "/ws/TWO bye" {
		t.Error("a message sent before Close was lost")
	}
}

func TestFailuresAreReported(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/rooms" {
			_, _ = fmt.Fprint(w, "<html>")
		} else {
			http.NotFound(w, r)
		}
	})
	if c := Dial(server, "ROOM"); drain(c) != nil || c.Err() == nil {
		t.Error("a socket opened on a server that has none")
	}
	if _, err := Rooms(server); err == nil {
		t.Error("a web page passed for a room list")
	}
	if _, err := Record(server, "ROOM"); err == nil || !strings.Contains(err.Error(), "404") {
		t.Errorf("a missing record: %v", err)
	}
}

func FuzzParseMatchLink(f *testing.F) {
	for _, typed := range []string{"https://host/m/00000000000000AB/", " host:8080/M/ab?t=3\n"} {
		if link, err := ParseMatchLink(typed); err != nil || link.ID != 0xab {
			f.Errorf("%q gave %v, %v", typed, link, err)
		}
		f.Add(typed)
	}
	f.Add("http://host/r/ABC")
	f.Fuzz(func(t *testing.T, typed string) {
		link, err := ParseMatchLink(typed)
		if _, notARoom := ParseLink(typed, ""); err == nil && notARoom == nil {
			t.Errorf("%q leads both to a room and to %v", typed, link)
		}
	})
}

func FuzzParseFileLink(f *testing.F) {
	f.Add("http://den.test:8080/f/000102030405060708090a0b0c0d0e0f")
	f.Add(" DEN.test/F/000102030405060708090A0B0C0D0E0F/?lang=zh ")
	f.Fuzz(func(t *testing.T, typed string) {
		link, err := ParseFileLink(typed)
		if err != nil {
			return
		}
		if again, err := ParseFileLink(link.String()); err != nil || again != link {
			t.Errorf("%q is %v, which comes back as %v, %v", typed, link, again, err)
		}
	})
}

func TestAMatchsLinkHasAMoment(t *testing.T) {
	for query, want := range map[string]int{
		"": 0, "?t=90": 90, "/?lang=zh&t=90.5#x": 90, "?t=90s": 90, "?t=1m30s": 90, "?t=-4": 0, "?t=soon": 0, "?t=999999999": 3_600_000,
	} {
		link, err := ParseMatchLink("host/m/ab" + query)
		if again, _ := ParseMatchLink(link.String()); err != nil || link.Seconds != want || again != link {
			t.Errorf("%q gave %+v, and then %+v; %v", query, link, again, err)
		}
	}
}

func FuzzParseCupLink(f *testing.F) {
	f.Add("http://den.test:8080/c/00000000000000ab/play")
	f.Add(" DEN.test/C/00000000000000AB/00000000000000CD/?lang=zh ")
	f.Fuzz(func(t *testing.T, typed string) {
		link, err := ParseCupLink(typed)
		if err != nil {
			return
		}
		inGame, _ := ParseCupLink(link.InGame())
		if again, err := ParseCupLink(link.String()); err != nil || again != link || inGame != (CupLink{Server: link.Server, ID: link.ID}) {
			t.Errorf("%q is %v, which comes back as %v and %v, %v", typed, link, again, inGame, err)
		}
	})
}

func TestPartyLinksAreReadAsPeoplePasteThem(t *testing.T) {
	want := PartyLink{Server: "http://host:8080", Mode: "coop", Code: "K7M2QX"}
	for _, typed := range []string{want.String(), " host:8080/?lang=zh&party=COOP-k7m-2qx\n", "http://host:8080?party=coop-K7M2QX"} {
		if got, err := ParsePartyLink(typed); got != want || err != nil {
			t.Errorf("%q gives %+v, %v", typed, got, err)
		}
	}
	for typed, server := range map[string]string{"host/?party=1v1-K7M2QX": "http://host", "host/?party=2v2": "http://host", "host/r/K7M2QX": "", "K7M2QX": ""} {
		if got, err := ParsePartyLink(typed); err == nil || got.Server != server {
			t.Errorf("%q gives %+v, %v", typed, got, err)
		}
	}
}

func FuzzPartyLink(f *testing.F) {
	f.Add("https://host/?party=2v2-K7M2QX")
	f.Fuzz(func(t *testing.T, typed string) {
		link, err := ParsePartyLink(typed)
		if _, invalid := wire.ParseRoomCode(link.Code); err == nil && (invalid != nil || link.Mode.Players() == 0) {
			t.Errorf("%q gives %+v", typed, link)
		}
	})
}
