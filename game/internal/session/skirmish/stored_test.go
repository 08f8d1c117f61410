package skirmish

import (
	"errors"
	"os"
	"reflect"
	"testing"

	"ironstep/assets"
	"ironstep/game/internal/kit/platform"
	"ironstep/net/wire"
)

func sample(t testing.TB) platform.Memory {
	data, err := os.ReadFile("testdata/skirmish-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return platform.Memory{storageKey: data}
}

func TestAStoredSetUpKeepsItsFormat(t *testing.T) {
	p, err := Load(sample(t))
	if err != nil {
		t.Fatal(err)
	}
	want := []wire.Seat{
		{Holder: wire.SeatBot, Level: "brutal", Side: wire.Side{Team: 2, Colour: 1}},
		{Holder: wire.SeatClosed, Side: wire.Side{Team: 2}},
		{Holder: wire.SeatHuman, Member: You, Side: wire.Side{Faction: "foundry", Team: 1, Colour: 5}},
		{Holder: wire.SeatBot, Level: "easy", Side: wire.Side{Team: 1, Colour: 3}},
	}
	if !reflect.DeepEqual(p.Room.Seats, want) || p.Map.Name != "Four Fords" || p.Room.Map.Seed != 42 || p.Room.Options.Credits != 20000 || p.SpeedPercent != 150 {
		t.Errorf("the plan is %+v", p)
	}
}

func TestASetUpComesBackWithThePlayersOwnFiles(t *testing.T) {
	storage := sample(t)
	p, err := Load(storage)
	if err == nil {
		err = errors.Join(p.Load(wire.FileMap, "mine.toml", assets.Map("crown")), p.Load(wire.FileRules, "mod.toml", assets.Rules()), p.Save(storage))
	}
	again, loadErr := Load(storage)
	if err := errors.Join(err, loadErr); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(again.Room, p.Room) || again.Map.Source != p.Map.Source {
		t.Errorf("%+v comes back as %+v", p.Room, again.Room)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(sample(f)[storageKey])
	f.Add([]byte(`{"version":1,"map":"crossing","seats":[{"holder":3,"team":-4,"colour":99},{"holder":9}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Load(platform.Memory{storageKey: data})
		if err != nil {
			return
		}
		if _, err := wire.Decode(wire.Encode(&p.Room)); err != nil {
			t.Errorf("the room is out of range: %v", err)
		}
	})
}
