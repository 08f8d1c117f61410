package lobby

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"ironstep/assets"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/names"
	"ironstep/sim"
)

func parseBuiltins(t testing.TB) *Builtins {
	builtins, err := ParseBuiltins()
	if err != nil {
		t.Fatal(err)
	}
	return builtins
}

func join(l *Lobby, token byte, name string, intent wire.Intent) *Member {
	m, _ := l.Join(VisitorOf(&wire.Hello{Name: name, Intent: intent, Token: wire.Token{token}}), time.Unix(0, 0))
	return m
}

// fault returns what is wrong with a room, or "".
func fault(l *Lobby) string {
	view := l.View()
	if decoded, err := wire.Decode(wire.Encode(view)); err != nil || !reflect.DeepEqual(decoded, view) {
		return fmt.Sprint("the Room does not survive the wire: ", err)
	}
	if l.room.State == wire.RoomLobby && l.game.saved == nil && len(view.Seats) != l.game.starts() {
		return "the seats are not the map's"
	}
	seen := map[string]bool{}
	twice := func(key ...any) bool {
		defer func() { seen[fmt.Sprint(key...)] = true }()
		return seen[fmt.Sprint(key...)]
	}
	for _, s := range view.Seats {
		_, known := l.game.rules.Faction(s.Faction)
		switch human := s.Holder == wire.SeatHuman; {
		case human != (l.member(s.Member) != nil), (s.Holder == wire.SeatBot) != (s.Level != ""), s.Ready && !human:
			return "a seat is at odds with its holder"
		case human && twice("member", s.Member):
			return "a member has two seats"
		case twice("colour", s.Colour):
			return "two seats share a colour"
		case !known && s.Faction != "":
			return "a seat has an unknown faction"
		}
	}
	for _, m := range l.members {
		if twice("name", names.LooksOf(m.Name)[0]) || m.Name != names.Clean(m.Name, wire.MaxNameRunes) || m.Name == "" {
			return "a name is unclean or not unique"
		}
		if m.connected && l.member(l.room.Owner) == nil {
			return "the room has no owner"
		}
		if m.connected && m.identity == l.rightful && !l.RunBy(m) {
			return "the rightful owner is there, and another runs the room"
		}
	}
	return ""
}

func TestRandomActionsKeepARoomValid(t *testing.T) {
	builtins := parseBuiltins(t)
	renamed := []byte(strings.ReplaceAll(string(assets.Rules()), "meridian", "zenith"))
	starts := 0
	rapid.Check(t, func(t *rapid.T) {
		l, now := New(builtins, true), time.Unix(0, 0)
		var header record.Header
		seat := rapid.OneOf(rapid.IntRange(0, 1), rapid.IntRange(wire.NoSeat, wire.MaxSeats-1))
		name := rapid.SampledFrom([]string{"Ann", "ann", "Аnn", "Ann 2", "", "\u202e", strings.Repeat("long", 20)})
		// by has a connected member act, most often the owner. A refusal must change nothing.
		by := func(act func(*rapid.T, *Member) error) func(*rapid.T) {
			return func(t *rapid.T) {
				m := l.member(l.room.Owner)
				if len(l.members) > 0 && rapid.IntRange(0, 2).Draw(t, "not the owner") == 0 {
					m = l.members[rapid.IntRange(0, len(l.members)-1).Draw(t, "member")]
				}
				if m == nil || !m.connected {
					t.Skip()
				}
				before := l.View()
				if err := act(t, m); err != nil {
					if refusal, ok := errors.AsType[*wire.Refusal](err); !ok || refusal.Text == "" || refusal.Fatal {
						t.Fatalf("refused with %#v", err)
					}
					if !reflect.DeepEqual(before, l.View()) {
						t.Fatalf("%v, and yet the room changed", err)
					}
				}
			}
		}
		request := func(draw func(*rapid.T) wire.Message) func(*rapid.T) {
			return by(func(t *rapid.T, m *Member) error { return l.Apply(m, draw(t)) })
		}
		arrive := func(t *rapid.T) {
			join(l, byte(rapid.IntRange(1, 12).Draw(t, "token")), name.Draw(t, "name"), wire.Intent(rapid.IntRange(0, 1).Draw(t, "intent")))
		}
		start := by(func(t *rapid.T, m *Member) error {
			var started record.Header
			draft, err := l.Draft(m, 1)
			if err == nil {
				_, err = draft.Make()
			}
			if err == nil {
				started, err = l.Start(m, draft)
			}
			if err == nil {
				if header, starts = started, starts+1; header.Check() != nil {
					t.Fatal(header.Check())
				}
			}
			return err
		})
		for range 3 {
			arrive(t)
		}
		t.Repeat(map[string]func(*rapid.T){
			"": func(t *rapid.T) {
				if fault := fault(l); fault != "" {
					t.Fatalf("%s: %+v", fault, l.View())
				}
				if l.room.State != wire.RoomLobby && len(l.View().Seats) != len(header.Players) {
					t.Fatal("the match's seats have changed")
				}
			},
			"join":       arrive,
			"join again": arrive,
			"wait": func(t *rapid.T) {
				now = now.Add(time.Duration(rapid.IntRange(0, 130).Draw(t, "seconds")) * time.Second)
				l.Expire(now)
			},
			"drop":  by(func(_ *rapid.T, m *Member) error { l.Disconnect(m, now); return nil }),
			"leave": by(func(_ *rapid.T, m *Member) error { l.Leave(m); return nil }),
			"kick": by(func(t *rapid.T, m *Member) error {
				return l.Kick(m, wire.MemberID(rapid.IntRange(0, 6).Draw(t, "whom")))
			}),
			"sit":    request(func(t *rapid.T) wire.Message { return &wire.Sit{Seat: seat.Draw(t, "seat")} }),
			"rename": request(func(t *rapid.T) wire.Message { return &wire.SetName{Name: name.Draw(t, "name")} }),
			"side": request(func(t *rapid.T) wire.Message {
				return &wire.SetSide{Seat: seat.Draw(t, "seat"), Side: wire.Side{
					Faction: rapid.SampledFrom([]string{"", "meridian", "zenith"}).Draw(t, "faction"),
					Team:    rapid.IntRange(1, wire.MaxSeats).Draw(t, "team"), Colour: rapid.IntRange(0, wire.Colours-1).Draw(t, "colour"),
					Handicap: rapid.SampledFrom([]int{0, 0, 30, 100}).Draw(t, "handicap"),
				}}
			}),
			"holder": request(func(t *rapid.T) wire.Message {
				return &wire.SetHolder{Seat: seat.Draw(t, "seat"), Holder: wire.Holder(rapid.IntRange(0, 2).Draw(t, "holder")),
					Level: rapid.SampledFrom([]string{"easy", "HARD", "godlike"}).Draw(t, "level")}
			}),
			"map": request(func(t *rapid.T) wire.Message {
				names := append(assets.MapNames(), wire.RandomMap, "random-coast", "../etc")
				return &wire.SetMap{MapChoice: wire.MapChoice{Name: rapid.SampledFrom(names).Draw(t, "map"), Players: rapid.IntRange(0, 4).Draw(t, "players")}}
			}),
			"options": request(func(t *rapid.T) wire.Message {
				return &wire.SetOptions{Options: wire.Options{
					Takeover: true, DelaySeconds: rapid.SampledFrom([]int{0, 7, 30}).Draw(t, "delay"),
					Match: sim.Options{Fog: sim.Fog(rapid.IntRange(0, int(sim.Fogs)).Draw(t, "fog"))},
				}}
			}),
			"file": by(func(t *rapid.T, m *Member) error {
				data := rapid.SampledFrom([][]byte{nil, renamed, assets.Map("crown")}).Draw(t, "file")
				file, err := builtins.Parse(wire.FileKind(rapid.IntRange(0, 2).Draw(t, "kind")), name.Draw(t, "name"), data)
				if err != nil {
					return err
				}
				return l.Use(m, file, func(int) bool { return rapid.IntRange(0, 5).Draw(t, "memory") > 0 })
			}),
			"start": start,
			"get ready and start": func(t *rapid.T) {
				for _, m := range l.members {
					_ = l.Apply(m, &wire.SetReady{Ready: true})
					_ = l.Apply(m, &wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"})
				}
				start(t)
			},
			"take over": by(func(t *rapid.T, m *Member) error {
				if n := seat.Draw(t, "seat"); l.MayTakeOver(m, n) {
					l.TakeOver(m, n)
				}
				return nil
			}),
			"finish": func(t *rapid.T) {
				if l.room.State != wire.RoomPlaying {
					t.Skip()
				}
				l.Finish()
			},
			"restart": func(t *rapid.T) {
				restored, notes, err := Restore(builtins, l.Save(Notes{}), now)
				if err == nil && l.room.State == wire.RoomLobby {
					err = restored.RestoreFiles(l.Files())
				} else if err == nil && restored.RestoreMatch(notes, &header, nil, now) {
					t.Fatal("a sound file was not trusted")
				}
				if l.room.State == wire.RoomFinished {
					restored.Finish()
				}
				if err != nil || restored.Save(notes) != l.Save(notes) && l.room.State == wire.RoomLobby && l.find(func(m *Member) bool { return m.away }) == nil {
					t.Fatalf("%s came back as %s: %v", l.Save(notes), restored.Save(notes), err)
				}
				l = restored
			},
			"hand over": by(func(t *rapid.T, m *Member) error {
				return l.HandOver(m, wire.MemberID(rapid.IntRange(0, 6).Draw(t, "whom")))
			}),
			"lock":    by(func(t *rapid.T, m *Member) error { return l.Lock(m, rapid.IntRange(0, 3).Draw(t, "locked") == 0) }),
			"rematch": by(func(_ *rapid.T, m *Member) error { return l.Rematch(m) }),
		})
	})
	t.Log(starts, "matches were started")
}

func TestASmallerMapKeepsHumansBeforeBots(t *testing.T) {
	l := New(parseBuiltins(t), true)
	ann := join(l, 1, "Ann", wire.IntentCreate)
	apply := func(by *Member, request wire.Message) {
		t.Helper()
		if err := l.Apply(by, request); err != nil {
			t.Fatal(err)
		}
	}
	apply(ann, &wire.SetMap{MapChoice: wire.MapChoice{Name: wire.RandomMap, Players: 4}})
	apply(ann, &wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"})
	bob, cat := join(l, 2, "Bob", wire.IntentPlay), join(l, 3, "Cat", wire.IntentPlay)
	apply(bob, &wire.SetReady{Ready: true})
	apply(ann, &wire.SetMap{MapChoice: wire.MapChoice{Name: "crossing"}})
	if view := l.View(); l.SeatOf(bob) != 1 || l.SeatOf(cat) != wire.NoSeat || view.Seats[1].Ready || view.Spectators != 1 {
		t.Errorf("got %+v", view)
	}

	apply(bob, &wire.SetSide{Seat: 1, Side: wire.Side{Team: 1, Colour: 5}})
	if err := l.MayStart(ann); err == nil || !strings.Contains(err.Error(), "two teams") {
		t.Errorf("allies alone: %v", err)
	}
	if l.Apply(bob, &wire.SetSide{Seat: 1, Side: wire.Side{Team: 2, Colour: 0}}) == nil {
		t.Error("Bob took Ann's colour")
	}
	if l.Leave(ann); l.View().Owner != bob.ID {
		t.Error("Bob did not inherit the room")
	}
}

func TestNamesAreCleanAndDistinct(t *testing.T) {
	l := New(parseBuiltins(t), true)
	for i, c := range [][2]string{
		{"  Bill \t Lee\r\n", "Bill Lee"},
		{"BILL LEE", "BILL LEE 2"},
		{"\u0412i11 L\u0435e", "\u0412i11 L\u0435e 3"}, // Cyrillic
		{"\ufeffa\u202eb\x1b[0m\u200b", "ab[0m"},
		{"\u3164\u2800", "Player"},
		{"", "Player 2"},
		{"<b>&%s</b>", "<b>&%s</b>"},
		{"铁步", "铁步"},
		{"x\u0300\u0301\u0302\u0303", "x\u0300\u0301"},
		{strings.Repeat("w", 99), strings.Repeat("w", 20)},
		{strings.Repeat("W", 99), strings.Repeat("W", 18) + " 2"},
	} {
		if got := join(l, byte(i+1), c[0], wire.IntentWatch).Name; got != c[1] {
			t.Errorf("%q became %q, want %q", c[0], got, c[1])
		}
	}
}

func TestLookAlikesAreMarked(t *testing.T) {
	builtins := parseBuiltins(t)
	for name, twins := range map[string][]string{
		"Alice":    {"ꓮlice", "Aliϲe", "AIice", "ᎪᏞᏆᏟᎬ", "𝐀𝐥𝐢𝐜𝐞", "Ａｌｉｃｅ", "ᴀʟɪᴄᴇ", "Αlісе", "A l í c e", "ALICE"},
		"Tom":      {"Torn", "T0M", "Том", "ΤΟΜ"},
		"Григорий": {"григорий", "ГРИГОРИЙ"},
		"工口":       {"エロ"},
	} {
		for _, twin := range twins {
			l := New(builtins, true)
			join(l, 1, name, wire.IntentWatch)
			if got := join(l, 2, twin, wire.IntentWatch).Name; !strings.HasSuffix(got, " 2") {
				t.Errorf("%q stands unmarked beside %q", got, name)
			}
		}
	}
	l := New(builtins, true)
	for i, name := range []string{"Alice", "Alicia", "Alex", "Алиса", "爱丽丝", "Bob", "Rob"} {
		if got := join(l, byte(i+1), name, wire.IntentWatch).Name; got != name {
			t.Errorf("%q became %q", name, got)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("a \u202e b\n\u0301\u0301\u0301")
	f.Fuzz(func(t *testing.T, typed string) {
		text := names.Clean(typed, wire.MaxNameRunes)
		hidden := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
		if !utf8.ValidString(text) || utf8.RuneCountInString(text) > wire.MaxNameRunes || strings.ContainsFunc(text, hidden) ||
			strings.Contains(" "+text+" ", "  ") && text != "" {
			t.Errorf("%q became %q", typed, text)
		}
	})
}

func sampleRoom(t testing.TB) ([]byte, *Builtins, *record.Header) {
	data, err := os.ReadFile("testdata/version1.room")
	if err != nil {
		t.Fatal(err)
	}
	builtins := parseBuiltins(t)
	return data, builtins, &record.Header{Setup: sim.Setup{Rules: builtins.rules, Map: builtins.maps["four-fords"]}, Players: make([]record.Player, 2)}
}

func TestARoomSavedInVersion1StillOpens(t *testing.T) {
	data, builtins, header := sampleRoom(t)
	l, notes, err := Restore(builtins, string(data), time.Now())
	if err != nil || l.RestoreMatch(notes, header, nil, time.Now()) {
		t.Fatal("the file was not trusted: ", err)
	}
	ann := join(l, 1, "", wire.IntentWatch)
	want := []wire.Seat{
		{Holder: wire.SeatBot, Level: "hard", Side: wire.Side{Team: 2, Colour: 1}},
		{Holder: wire.SeatHuman, Member: ann.ID, Name: "Ann", Connected: true, Side: wire.Side{Faction: "foundry", Team: 1, Colour: 6}},
	}
	if view := l.View(); !reflect.DeepEqual(view.Seats, want) || view.Owner != ann.ID || view.Match != 2 {
		t.Errorf("got %+v", view)
	}
	if join(l, 2, "Kicked", wire.IntentPlay) != nil {
		t.Error("a kicked token came back")
	}
}

func TestARoomSavedInVersion2StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/version2.room")
	if err != nil {
		t.Fatal(err)
	}
	l, notes, err := Restore(parseBuiltins(t), string(data), time.Now())
	if err = errors.Join(err, l.RestoreFiles(Files{})); err != nil {
		t.Fatal(err)
	}
	view := l.View()
	got := fmt.Sprint(notes.Creator, notes.MatchID, notes.PausedBy, view.State, view.Owner, view.Locked, view.Options.Credits, view.Map.Name, view.Seats[1].Name, view.Seats[1].Ready)
	if want := "192.0.2.1 0 -1 lobby 1 true 5000crossingBobtrue"; got != want || join(l, 1, "", wire.IntentWatch).Name != "Ann" {
		t.Errorf("got %s", got)
	}
}

func TestOptionsAndHandicapsOutlastARestart(t *testing.T) {
	builtins, want := parseBuiltins(t), sim.Options{Fog: sim.NoFog, TimeLimit: 1200}
	l := New(builtins, false)
	ann := join(l, 1, "Ann", wire.IntentPlay)
	side := l.View().Seats[0].Side
	side.Handicap = 20
	for _, request := range []wire.Message{
		&wire.SetOptions{Options: wire.Options{Credits: 1, Match: want}}, &wire.SetSide{Side: side},
		&wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"},
	} {
		if err := l.editor().Apply(ann.ID, request); err != nil {
			t.Fatal(err)
		}
	}
	check := func(when, file string, header *record.Header) {
		restored, notes, _ := Restore(builtins, file, time.Now()) // a lost file is one of the cases
		if header != nil {
			restored.RestoreMatch(notes, header, make([]wire.SeatStatus, 2), time.Now())
		}
		if room := restored.room; room.Options.Match != want || room.Seats[0].Handicap != 20 {
			t.Errorf("%s it comes back as %+v", when, room)
		}
	}
	check("in the lobby", l.Save(Notes{}), nil)
	draft, err := l.Draft(ann, 1)
	if _, failure := draft.Make(); err != nil || failure != nil {
		t.Fatal(err, failure)
	}
	started, err := l.Start(ann, draft)
	if err != nil {
		t.Fatal(err)
	}
	header, err := record.DecodeHeader(started.Encode())
	if err != nil {
		t.Fatal(err)
	}
	check("in the match", l.Save(Notes{}), &header)
	check("without its file", "", &header)
}

func FuzzRestore(f *testing.F) {
	data, builtins, header := sampleRoom(f)
	header.Setup.Seats = make([]sim.SeatSetup, len(header.Players))
	second, err := os.ReadFile("testdata/version2.room")
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range [][]byte{data, second, nil} {
		f.Add(string(file), true)
		f.Add(string(file), false)
	}
	f.Fuzz(func(t *testing.T, file string, running bool) {
		l, notes, _ := Restore(builtins, file, time.Unix(0, 0))
		if running {
			l.RestoreMatch(notes, header, make([]wire.SeatStatus, len(header.Players)), time.Unix(0, 0))
			l.Finish()
		} else {
			_ = l.RestoreFiles(Files{})
		}
		if m := join(l, 99, "New", wire.IntentPlay); m != nil {
			_ = l.Rematch(m)
		}
		if _, err := wire.Decode(wire.Encode(l.View())); err != nil {
			t.Error(err)
		}
	})
}
