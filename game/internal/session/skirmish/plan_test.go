package skirmish

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ironstep/assets"
	"ironstep/game/bot"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

func duel(t rapid.TB) *Plan {
	p, err := New("", 7, bot.Normal)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAnyEditsLeaveAPlayablePlan(t *testing.T) {
	var maps []*rules.Map
	for _, name := range []string{"crossing", "four-fords", "crown"} {
		m, err := rules.ParseMap(assets.Map(name))
		if err != nil {
			t.Fatal(err)
		}
		maps = append(maps, m)
	}
	p := duel(t)
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			seat := rapid.IntRange(0, len(p.Room.Seats)-1).Draw(t, "seat")
			side := wire.Side{Team: rapid.IntRange(1, 8).Draw(t, "team"), Colour: rapid.IntRange(0, 7).Draw(t, "colour")}
			request := rapid.SampledFrom([]wire.Message{
				nil, &wire.Sit{Seat: seat}, &wire.Sit{Seat: wire.NoSeat}, &wire.SetSide{Seat: seat, Side: side},
				&wire.SetHolder{Seat: seat, Holder: wire.SeatClosed}, &wire.SetHolder{Seat: seat, Holder: wire.SeatBot, Level: "hard"},
			}).Draw(t, "request")
			if request == nil {
				p.SetMap(rapid.SampledFrom(maps).Draw(t, "map"), "")
			} else if err := p.Apply(request); err != nil {
				t.Fatal(err)
			}
		}
		colours := map[int]bool{}
		for _, s := range p.Room.Seats {
			colours[s.Colour] = true
		}
		if len(colours) != len(p.Map.Starts) {
			t.Fatalf("%d starts have the seats %+v", len(p.Map.Starts), p.Room.Seats)
		}
		game, err := p.Game("Ann")
		if errors.Is(err, ErrOneTeam) {
			return
		}
		for i, player := range game.Players {
			if human := i == game.Seat; (player.Bot == "") != human || (player.Name == "Ann") != human {
				t.Fatalf("seat %d of %+v", game.Seat, game.Players)
			}
		}
		if err := (&record.Header{Setup: game.Setup, Players: game.Players}).Check(); err != nil {
			t.Fatal(err)
		}
	})
}

func TestASeedDecidesTheMapAndTheFactions(t *testing.T) {
	var first [2]any
	for i := range first {
		p, err := New("Random", 12, bot.Easy)
		if err != nil {
			t.Fatal(err)
		}
		game, _ := p.Game("")
		first[i] = []any{game.Setup.Map.Source, game.Setup.Seats, game.Setup.Seed}
	}
	if !reflect.DeepEqual(first[0], first[1]) {
		t.Error("one seed gave two matches")
	}
}

func TestOwnFiles(t *testing.T) {
	p := duel(t)
	p.Room.Seats[0].Faction = "foundry"
	if err := p.Load(wire.FileRules, "mod.toml", bytes.ReplaceAll(assets.Rules(), []byte("foundry"), []byte("forge"))); err != nil {
		t.Fatal(err)
	}
	if err := p.Load(wire.FileMap, "mine.toml", assets.Map("four-fords")); err != nil {
		t.Fatal(err)
	}
	for _, kind := range []wire.FileKind{wire.FileMap, wire.FileRules} {
		if err := p.Load(kind, "bad.toml", []byte("format = 1\n[[")); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("a broken file gives %v", err)
		}
	}
	if r := p.Room; r.OwnMap != "mine.toml" || r.OwnRules != "mod.toml" || len(r.Seats) != 4 || r.Factions[1] != "forge" || r.Seats[0].Faction != "" {
		t.Errorf("the plan is %+v", r)
	}
	if err := p.Load(wire.FileRules, "", nil); err != nil || p.Room.Factions[1] != "foundry" {
		t.Errorf("the standard rules do not come back: %v", err)
	}
}

func TestAModsFilesComeInEitherOrder(t *testing.T) {
	mod := func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("oil_derrick"), []byte("gas_well")) }
	p := duel(t)
	if err := p.Load(wire.FileRules, "mod.toml", mod(assets.Rules())); err != nil {
		t.Fatal(err)
	}
	if _, err := p.Game(""); err == nil || !strings.Contains(err.Error(), "oil_derrick") {
		t.Errorf("a map that does not suit the rules gives %v", err)
	}
	if err := p.Load(wire.FileMap, "map.toml", mod(assets.Map("crossing"))); err != nil {
		t.Fatal(err)
	}
	if _, err := p.Game(""); err != nil {
		t.Error(err)
	}
}

func TestTheNextLevelGoesOnlyByEnemies(t *testing.T) {
	p := duel(t)
	if err := p.Apply(&wire.SetMap{MapChoice: wire.MapChoice{Name: "four-fords"}}); err != nil {
		t.Fatal(err)
	}
	p.Room.Seats[2].Team, p.Room.Seats[2].Level = 1, "brutal"
	p.Room.Seats[1].Level = "normal-air"
	if p.Hardest() != bot.Normal {
		t.Errorf("the hardest enemy is %v", p.Hardest())
	}
	game, err := p.Game("")
	if err != nil {
		t.Fatal(err)
	}
	next, level, ok := Next(game)
	if !ok || level != bot.Hard || next.Players[1].Bot != "hard-air" || next.Players[2].Bot != "brutal" || game.Players[1].Bot != "normal-air" {
		t.Errorf("%+v is followed by %+v", game.Players, next.Players)
	}
	game.Players[3].Bot = "brutal"
	if _, _, ok := Next(game); ok {
		t.Error("there is a level after brutal")
	}
}
