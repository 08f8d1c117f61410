package wire

import (
	"encoding/hex"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ironstep/net/internal/bounds"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

var sampleMove = sim.Order{Verb: sim.Move, Units: []sim.ID{300, 301, 305}, To: fixed.Cell{X: 200, Y: 9}.Centre()}

// matchSamples pins the bytes of each message. A change here needs a new Version, and for a Turn or a Chapter a new
// record format as well.
var matchSamples = []struct {
	message Message
	hex     string
}{
	{&Ping{ID: 7, RTTMillis: 40, RTT95Millis: 200}, "010728c801"},
	{&Pong{ID: 7}, "0207"},
	{&Turn{Tick: 1000, Hash: 0xa1b2c3d4}, "03e807d4c3b2a1"},
	{&Turn{Tick: 1, Hash: 2, Orders: []Stamped{
		{Order: sampleMove, Numbered: true},
		{Order: sim.Order{Seat: 3, Verb: sim.Produce, Kind: 12, Count: 5}},
	}}, "0301020000000202020303ac02010488980c0c1e30180a"},
	{&Order{Seq: 9, Order: sampleMove}, "0409020303ac02010488980c"},
	{&Join{Match: 5, Loaded: true, Epoch: 6, Tick: 7}, "0505010600000007"},
	{&Sync{Epoch: 6, Tick: 7, Seat: NoSeat, Seq: 8, Reload: true}, "06060000000007000801"},
	{&Part{Cargo: CargoRepair, Last: true, Data: []byte{1, 2}}, "070201020102"},
	{&Repair{Tick: 3}, "0803"},
	{&Progress{Tick: 3}, "0903"},
	{&Status{Seats: []SeatStatus{{Name: "Ada", Controller: ByStandIn, PausesLeft: 3, Awaited: true}}, Over: true, End: 9}, "0a0103416461020301010109"},
	{&Pause{On: true}, "0b01"},
	{&Fetch{Tick: 3}, "0c0003"},
	{&Chapter{
		Tick: 5, Seats: []Sample{{Credits: 1, Army: 2, Earned: 3, Lost: 4, Destroyed: 5, Orders: 6}},
		Marks: []Mark{{Kind: MarkDefeat, Tick: 4, Seat: 1, At: fixed.Cell{X: 7, Y: 8}, Weight: 9}},
	}, "0d0501020406080a0c01020401070812"},
}

func TestMatchMessagesKeepTheirBytes(t *testing.T) {
	for _, s := range matchSamples {
		data := Encode(s.message)
		if got := hex.EncodeToString(data); got != s.hex {
			t.Errorf("%T encodes as %s, want %s", s.message, got, s.hex)
		}
		if got, err := Decode(data); err != nil || !reflect.DeepEqual(got, s.message) {
			t.Errorf("%+v decodes as %+v, %v", s.message, got, err)
		}
	}
}

func TestEveryMessagePassesOverExtensionsThatItDoesNotKnow(t *testing.T) {
	for _, s := range slices.Concat(matchSamples, roomSamples) {
		data := Encode(s.message)
		if turn, ok := s.message.(*Turn); ok && len(turn.Orders) == 0 {
			data = append(data, 0)
		}
		if got, err := Decode(append(data, 100, 2, 0xff, 0xff, 101, 0)); err != nil || !reflect.DeepEqual(got, s.message) {
			t.Errorf("%+v decodes as %+v, %v", s.message, got, err)
		}
	}
}

func TestMalformedMessagesNameTheCause(t *testing.T) {
	for data, want := range map[string]string{
		"":                              "empty",
		"\x3f":                          "unknown message kind 63",
		"\x03\x01\x02":                  "ends early",
		"\x02\x01\x01":                  "stray bytes",
		"\x04\x01\x02\x01\xff\x7f":      "ends early", // claims 16,383 units
		"\x06\x00\x00\x00\x00\x00\x00x": "over the limit",
		"\x0a\x01\x01\xff":              "UTF-8",
		strings.Repeat("x", 40_000):     "over the limit",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", data, err, want)
		}
	}
}

func anyOrder() *rapid.Generator[sim.Order] {
	return rapid.Map(rapid.Make[sim.Order](), func(o sim.Order) sim.Order {
		if o.Seat &= 7; len(o.Units) == 0 {
			o.Units = nil
		}
		return o
	})
}

func TestAnyOrderSurvivesATurn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := anyOrder().Draw(t, "order")
		turn := &Turn{Tick: 1, Orders: []Stamped{{Order: o}, {Order: Compact(o)[0], Numbered: true}}}
		if got, err := Decode(Encode(turn)); err != nil || !reflect.DeepEqual(got, turn) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func TestCompactKeepsUnitsAndCells(t *testing.T) {
	o := sim.Order{Verb: sim.Move, To: fixed.Vec{X: fixed.Int(256) - 1, Y: 12345}}
	for i := range sim.MaxOwned {
		o.Units = append(o.Units, math.MaxUint32-sim.ID(i)*1_400_000)
	}
	given := slices.Clone(o.Units)
	var units []sim.ID
	for _, part := range Compact(o) {
		if n := len(Encode(&Order{Seq: math.MaxUint32, Order: part})); n > bounds.OrderBytes {
			t.Errorf("a part takes %d bytes", n)
		}
		if part.To.Cell() != o.To.Cell() || !part.To.Within(o.To, fixed.One/11) {
			t.Errorf("%v became %v", o.To, part.To)
		}
		units = append(units, part.Units...)
	}
	if !slices.Equal(o.Units, given) || !slices.Equal(units, slices.Sorted(slices.Values(given))) {
		t.Error("units were lost, or the caller's were changed")
	}
}

func TestWireIsCompact(t *testing.T) {
	const day = 24 * 60 * 60 * 20
	if n := len(Encode(&Turn{Tick: day, Hash: math.MaxUint32})); n > 8 {
		t.Errorf("an idle turn takes %d bytes", n)
	}
	move := sim.Order{Verb: sim.Move, To: fixed.Vec{X: 16_000_001, Y: 15_000_003}}
	for i := range 20 {
		move.Units = append(move.Units, sim.ID(90_000-i*60))
	}
	if n := len(Encode(&Order{Seq: 9000, Order: Compact(move)[0]})); n > 32 {
		t.Errorf("a move of 20 units takes %d bytes", n)
	}
}

// FuzzDecode holds every kind of message to three things: no panic, no outsized allocation, and that
// what decodes means the same when it is encoded again.
func FuzzDecode(f *testing.F) {
	for _, s := range matchSamples {
		f.Add(Encode(s.message))
	}
	for k := range math.MaxUint8 {
		if m := blank(kind(k)); m != nil {
			f.Add(Encode(m))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		m, err := Decode(data)
		runtime.ReadMemStats(&after)
		if n := after.TotalAlloc - before.TotalAlloc; n > 1<<20+200*uint64(len(data)) {
			t.Fatalf("%d bytes took %d of memory", len(data), n)
		}
		if err != nil {
			return
		}
		encoded := Encode(m)
		if again, err := Decode(encoded); err != nil || !reflect.DeepEqual(again, m) {
			t.Fatalf("%+v comes back as %+v, %v", m, again, err)
		}
	})
}
