package host

import (
	"bytes"
	"slices"

	"ironstep/net/internal/journal"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// delayedFeed is the spectators' feed under a broadcast delay, and what is being kept from it.
type delayedFeed struct {
	feed
	delay    rules.Tick
	withheld []journal.Entry
	shut     bool // see shutOut

	// Who holds the seats is news too: seats is as it was at the feed's tick, and changes what has come since.
	seats   []wire.SeatStatus
	changes []seatChange
	told    []byte // the last Status that its followers were sent
}

type seatChange struct {
	tick  rules.Tick
	seats []wire.SeatStatus
}

// withhold notes the seats at a tick. Within one tick only the last change counts.
func (d *delayedFeed) withhold(tick rules.Tick, seats []wire.SeatStatus) {
	if last := len(d.changes) - 1; last >= 0 && d.changes[last].tick == tick {
		d.changes = d.changes[:last]
	}
	d.changes = append(d.changes, seatChange{tick, seats})
}

// statusFor returns the Status that a feed's followers may know.
func (h *Host) statusFor(f *feed) *wire.Status {
	status := h.Status()
	if f != &h.live {
		status.Seats = h.delayed.seats
	}
	return status
}

// allPresent returns seats as they are taken to be until the feed knows better.
func allPresent(seats []wire.SeatStatus) []wire.SeatStatus {
	seats = slices.Clone(seats)
	for i := range seats {
		if seats[i].Awaited = false; seats[i].Controller != wire.ByBot {
			seats[i].Controller = wire.ByHuman
		}
	}
	return seats
}

// releaseSeats takes in the changes that the delayed feed has passed.
func (h *Host) releaseSeats() {
	d := h.delayed
	for len(d.changes) > 0 && d.changes[0].tick < d.tick {
		d.seats, d.changes = d.changes[0].seats, d.changes[1:]
		h.announceDelayed()
	}
}

// announceDelayed repeats a Status only to keep the connections alive, since that too would be news.
func (h *Host) announceDelayed() {
	d := h.delayed
	if status := wire.Encode(h.statusFor(&d.feed)); !bytes.Equal(status, d.told) || h.now-h.hold.spokeAt >= keepAliveTime {
		d.told = status
		h.tellSpectators(status)
	}
}

func broadcastDelay(header *record.Header) rules.Tick {
	return rules.Tick(header.Options.DelaySeconds * rules.TicksPerSecond)
}

// release lets the delayed feed have all up to a tick.
func (h *Host) release(horizon rules.Tick) {
	d := h.delayed
	if d.shut && horizon >= h.first {
		d.shut = false
		for _, f := range h.spectators {
			h.admit(f, f.early)
		}
	}
	for len(d.withheld) > 0 && d.withheld[0].Tick <= max(horizon, d.tick) {
		e := d.withheld[0]
		d.withheld[0], d.withheld = journal.Entry{}, d.withheld[1:]
		if d.take(e); e.Kind != journal.Keyframe {
			h.tellSpectators(e.Data)
			continue
		}
		var repair [][]byte
		for _, f := range h.spectators {
			if f.wantsRepair && repair == nil {
				repair = encodeParts(wire.CargoRepair, e.Data)
			}
			if f.wantsRepair {
				f.wantsRepair = false
				f.sendAll(repair)
			}
		}
	}
}

// endDelay gives the delayed feed the rest of a match that is over.
func (h *Host) endDelay() {
	if h.delayed != nil {
		h.release(h.Tick())
		h.delayed = nil
	}
}
