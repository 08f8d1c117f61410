package record

import (
	"slices"

	"ironstep/net/wire"
)

// Kind is what sort of match a record is of. The numbers are stored, and never reused.
type Kind uint8

// The kinds of match.
const (
	KindUnstated Kind = 0 // a tool's, such as the lab's
	KindRoom     Kind = 1 // hosted by a server
	KindSkirmish Kind = 2 // one player's game against bots, from its start
	KindPractice Kind = 3 // one player's game against bots, from a moment of another match
	KindTutorial Kind = 4
	KindMission  Kind = 5 // one player's mission, from its start or a checkpoint
	KindGauntlet Kind = 6 // a duel with a named opponent, from its start
	KindDaily    Kind = 7 // a daily challenge, from its start
)

// MySeat returns the seat that is marked as Mine, or wire.NoSeat.
func (h *Header) MySeat() int {
	return slices.IndexFunc(h.Players, func(p Player) bool { return p.Mine })
}

// plainRoom reports whether h tells that it is a room's as the first release did: only its rooms had
// options. That release's clients refuse a header that says so outright.
func (h *Header) plainRoom() bool { return h.Options != wire.Options{} && h.MySeat() == wire.NoSeat }

// inferKind fills in what the first release did not store of a match that was no room's.
func (r *Record) inferKind() {
	human := func(p Player) bool { return p.Bot == "" }
	seat := slices.IndexFunc(r.Players, human)
	switch {
	case r.Kind != KindUnstated:
	case seat < 0 || slices.ContainsFunc(r.Players[seat+1:], human):
	case r.First == 0:
		r.Kind, r.Players[seat].Mine = KindSkirmish, true
	default:
		r.Kind, r.Players[seat].Mine = KindPractice, true
	}
}
