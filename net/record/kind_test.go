package record_test

import (
	"bytes"
	"testing"

	"ironstep/net/host"
	"ironstep/net/internal/matchtest"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

func TestTheKindAndMySeatAreStoredOrInferred(t *testing.T) {
	for name, c := range map[string]struct {
		bots     []string
		change   func(*record.Header)
		ticks    int // played before the record starts
		kind     record.Kind
		wantSeat int
	}{
		"stated":                      {[]string{"", ""}, func(h *record.Header) { h.Kind, h.Players[1].Mine = record.KindRoom, true }, 0, record.KindRoom, 1},
		"a room of the first release": {[]string{"", "easy"}, func(h *record.Header) { h.Options.Pauses = 3 }, 0, record.KindRoom, wire.NoSeat},
		"its skirmish":                {[]string{"easy", ""}, func(*record.Header) {}, 0, record.KindSkirmish, 1},
		"its taken-over replay":       {[]string{"", "easy"}, func(*record.Header) {}, 5, record.KindPractice, 0},
		"the lab's bots":              {[]string{"easy", "easy"}, func(*record.Header) {}, 0, record.KindUnstated, wire.NoSeat},
	} {
		header := matchtest.Header(t, c.bots...)
		c.change(&header)
		world, err := sim.New(header.Setup)
		if err != nil {
			t.Fatal(err)
		}
		state := record.NewState(world)
		for range c.ticks {
			state.Step(nil)
		}
		rec, err := record.Open(record.Moment(&header, &record.Keyframe{State: state, Seats: make([]wire.SeatStatus, len(c.bots))}))
		if err != nil {
			t.Fatal(err)
		}
		if rec.Kind != c.kind || rec.MySeat() != c.wantSeat {
			t.Errorf("%s is of kind %d, with seat %d", name, rec.Kind, rec.MySeat())
		}
	}
}

func TestABranchHasTheWholePastUnderAnIDOfItsOwn(t *testing.T) {
	header := matchtest.Header(t, "", "")
	var file bytes.Buffer
	h, err := host.New(header, host.Config{Journal: &file}, 0)
	if err != nil {
		t.Fatal(err)
	}
	h.Step()
	parent, err := record.Open(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	branch, err := record.Open(parent.Branch(7))
	if err != nil || branch.ID != 7 || branch.Parent != header.ID || branch.First != 0 || branch.Last != 1 {
		t.Errorf("got %+v, %v", branch, err)
	}
}

func TestARoomsHeaderStaysReadableToTheFirstRelease(t *testing.T) {
	header := matchtest.Header(t, "", "")
	header.Options.Pauses = 3
	released := header.Encode()
	header.Kind = record.KindRoom
	if decoded, err := record.DecodeHeader(header.Encode()); err != nil || decoded.Kind != record.KindRoom || !bytes.Equal(header.Encode(), released) {
		t.Errorf("it has an extension, or comes back as kind %d: %v", decoded.Kind, err)
	}
}
