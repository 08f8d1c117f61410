package wire

import (
	"bytes"
	"encoding/hex"
	"reflect"
	"testing"

	"ironstep/net/internal/bounds"
	"ironstep/sim"
)

// roomSamples pins the bytes of each message. A change here needs a new Version, and the first two may
// never change in how they begin.
var roomSamples = []struct {
	message Message
	hex     string
}{
	{&Hello{Version: Version, SimVersion: 9, Intent: IntentCreate, Public: true, Name: "Ada", Token: Token{1, 15: 2}}, "40010902010341646101000000000000000000000000000002"},
	{&Refusal{Reason: RefusedVersion, Fatal: true, Text: "No.", Detail: "x"}, "410776657273696f6e01034e6f2e0178"},
	{&Welcome{You: 300}, "42ac02"},
	{&Leave{}, "43"},
	{&Room{
		State: RoomPlaying, Match: 2, Owner: 3, Map: MapChoice{Name: "m", Seed: 4, Players: 5},
		OwnMap: "a", OwnRules: "b", OwnRecord: "c", Factions: []string{"f"}, Spectators: 6, Watchers: []Watcher{{Member: 7, Name: "w"}},
		Seats: []Seat{{Holder: SeatHuman, Level: "l", Side: Side{Faction: "f", Team: 8, Colour: 7}, Member: 3, Name: "n", Connected: true, PingMillis: 40}},
	}, "440102030000000000016d04050161016201630101660103016c0166070703016e02280601070177"},
	{&Sit{Seat: NoSeat}, "4500"},
	{&SetSide{Seat: 7, Side: Side{Faction: "f", Team: 1, Colour: 2}}, "460801660002"},
	{&SetHolder{Seat: 1, Holder: SeatBot, Level: "easy"}, "4702020465617379"},
	{&SetMap{MapChoice{Name: RandomMap, Seed: 1 << 40, Players: 8}}, "480672616e646f6d80808080802008"},
	{&SetOptions{Options: Options{Public: true, Credits: 5000, Pacing: PaceAdaptive, Pauses: 3, DelaySeconds: 30}}, "4901882702031e"},
	{&SetOptions{Options: Options{Match: sim.Options{Fog: sim.NoFog, MaxTier: 1, Forces: sim.ArmyForces, ShortGame: true, TimeLimit: 5}}}, "490000000000" + "01050202010305"},
	{&SetSide{Side: Side{Team: 1, Handicap: 30}}, "4601000000" + "01011e"},
	{
		&Room{Options: Options{Match: sim.Options{NoSuperweapons: true}}, Seats: []Seat{{Side: Side{Team: 1}}, {Side: Side{Team: 1, Handicap: 9}}}},
		"44000000" + "0000000000" + "000000" + "00000000" + "02" + "000000000000000000" + "000000000000000000" + "0000" + "02050100000000" + "03020009",
	},
	{
		&Room{Arranged: Terms{Tag: "t", Forfeits: true, Series: Series{Title: "T", BestOf: 3, Score: [2]int{1, 0}}}, Deadline: 300},
		"44000000" + "0000000000" + "000000" + "00000000" + "00" + "0000" + "1e0401740001" + "1f050154030100" + "2002ac02",
	},
	{&SetMission{ID: "m", Difficulty: 2}, "5a016d02"},
	{&Room{Mission: MissionChoice{ID: "m", Title: "T", Difficulty: 1}}, "44000000" + "0000000000" + "000000" + "00000000" + "00" + "0000" + "1505016d015401"},
	{&SetReady{Ready: true}, "4a01"},
	{&SetName{Name: "铁"}, "4b03e99381"},
	{&Kick{Member: 2}, "4c02"},
	{&Start{}, "4d"},
	{&Rematch{}, "4e"},
	{&Upload{Kind: FileRules, Name: "r", Size: 3, Offset: 1, Data: []byte{8, 9}}, "4f0101720301020809"},
	{&Say{Team: true, Text: "gg"}, "5001026767"},
	{&Chat{From: 1, Name: "Ada", Seat: 0, To: ToTeam, Text: "gg"}, "5101034164610101026767"},
	{&Beacon{Seat: 2, X: 255, Y: 1}, "5203ff0101"},
	{&Seek{Mode: Mode2v2, Party: "P", Level: "l", Faction: "f", Vetoes: []string{"m"}}, "6003327632" + "0150016c0166" + "01016d"},
	{&Accept{Offer: 300}, "61ac02"},
	{
		&Ticket{Stage: StageFound, Mode: Mode1v1, Name: "n", Friend: "f", Level: "l", Room: "R", Rating: 1, Provisional: true, Online: 2, Waiting: 3, SecondsLeft: 4, Accepted: 5, Offer: 6},
		"6205" + "03317631016e0166016c0152" + "81800201" + "0203040506",
	},
}

func TestRoomMessagesKeepTheirBytes(t *testing.T) {
	for _, s := range roomSamples {
		data := Encode(s.message)
		if got := hex.EncodeToString(data); got != s.hex {
			t.Errorf("%T encodes as %s, want %s", s.message, got, s.hex)
		}
		if got, err := Decode(data); err != nil || !reflect.DeepEqual(got, s.message) {
			t.Errorf("%+v decodes as %+v, %v", s.message, got, err)
		}
	}
}

func TestAHelloOfAnyVersionCanBeRead(t *testing.T) {
	got, err := Decode([]byte{byte(kindHello), 99, 7, 0xff, 0xfe})
	if err != nil || !reflect.DeepEqual(got, &Hello{Version: 99, SimVersion: 7}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestUploadPartsCarryAnyLength(t *testing.T) {
	for _, size := range []int{0, 1, bounds.PartBytes, 2*bounds.PartBytes + 1} {
		data, got := bytes.Repeat([]byte{7}, size), []byte{}
		parts := UploadParts(FileMap, string(bytes.Repeat([]byte{'n'}, maxTypedBytes)), data)
		for _, part := range parts {
			if _, err := Decode(Encode(part)); err != nil || part.Offset != len(got) || part.Size != size {
				t.Fatalf("%d bytes, at %d: %v", size, len(got), err)
			}
			got = append(got, part.Data...)
		}
		if len(parts) == 0 || !bytes.Equal(got, data) {
			t.Errorf("%d bytes arrive as %d", size, len(got))
		}
	}
}

func TestNewRoomCodesAreValidAndDiffer(t *testing.T) {
	codes := [3]string{NewRoomCode(), NewRoomCode(), NewRoomCode()}
	if parsed, err := ParseRoomCode(codes[0]); parsed != codes[0] || codes[0] == codes[1] && codes[1] == codes[2] {
		t.Errorf("%v, and the first parses as %q, %v", codes, parsed, err)
	}
}
