package launch

import (
	"errors"
	"flag"
	"reflect"
	"strings"
	"testing"

	"ironstep/net/ws"
)

const server = "http://host:1"

func TestAddresses(t *testing.T) {
	for address, want := range map[string]Options{
		"/":                               {},
		"/?watch=bots&utm=x":              {Mode: Bots},
		"/?play=Tutorial&speed=4":         {Mode: Tutorial, Speed: 4},
		"/r/abc-d2?name=%20Ann+B&lang=ZH": {Mode: Room, Link: ws.Link{Server: server, Code: "ABCD2"}, Name: "Ann B", Language: "zh"},
		"/w/ABCD2/":                       {Mode: Room, Link: ws.Link{Server: server, Code: "ABCD2", Watch: true}},
		"/?play=skirmish&seed=0&map=random&view=3D": {Mode: Skirmish, Seed: new(uint64), Map: "random", View: "3d"},
	} {
		want.Server = server
		if got, err := FromURL(server+address, server); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v, %v", address, got, err)
		}
	}
	if got, err := FromURL("http://files/r/games/", ""); err != nil || got.Mode != Title {
		t.Errorf("a file host's folder gives %+v, %v", got, err)
	}
}

func TestABadParameterIsNamedAndTheRestIsKept(t *testing.T) {
	for _, bad := range []string{"play=chess", "watch=tv", "seed=-1", "speed=NaN", "view=4d", "lang=fr"} {
		name, _, _ := strings.Cut(bad, "=")
		if got, err := FromURL(server+"/?name=Ann&"+bad, server); err == nil || !strings.HasPrefix(err.Error(), name+" is") || got.Name != "Ann" {
			t.Errorf("%s gives %+v, %v", bad, got, err)
		}
	}
}

func TestCommandLines(t *testing.T) {
	link := ws.Link{Server: server, Code: "ABCD2"}
	for line, want := range map[string]Options{
		"":                                {},
		"abcd2 --server host:1/ --probe":  {Mode: Room, Server: server, Link: link, Probe: true},
		"--data d http://host:1/r/abcd2":  {Mode: Room, Server: server, Link: link, DataDir: "d"},
		"--lang zh launch.go --view=flat": {Mode: Record, File: "launch.go", Language: "zh", View: "flat"},
	} {
		want.Width, want.Height = 1280, 720
		if got, err := FromArgs(strings.Fields(line), "v1", nil); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v", line, got, err)
		}
	}
	for line, want := range map[string]string{"--help": "-server URL", "ABCD2 --version": "ironstep v1"} {
		var out strings.Builder
		if _, err := FromArgs(strings.Fields(line), "v1", &out); !errors.Is(err, flag.ErrHelp) || !strings.Contains(out.String(), want) {
			t.Errorf("%q gives %q, %v", line, out.String(), err)
		}
	}
	for line, want := range map[string]string{"--window 9x9": "1280x720", "--server ftp://x": "http://host:port", "a b": "one link", "gone.rec": "no such file", "--what": "-what"} {
		if _, err := FromArgs(strings.Fields(line), "v1", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", line, err)
		}
	}
}

func FuzzFromURL(f *testing.F) {
	f.Add("/r/abc?seed=3&speed=2&lang=zh")
	f.Fuzz(func(t *testing.T, address string) {
		o, _ := FromURL(server+address, server)
		if (o.Mode == Room) != (o.Link.Code != "") || o.Speed < 0 || o.Speed > 16 {
			t.Fatalf("%+v", o)
		}
	})
}
