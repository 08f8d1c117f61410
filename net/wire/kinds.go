package wire

// kind is a message's first byte. A kind's number never changes and is never reused.
type kind byte

// The kinds of a connection and its match.
const (
	kindPing     kind = 1
	kindPong     kind = 2
	kindTurn     kind = 3
	kindOrder    kind = 4
	kindJoin     kind = 5
	kindSync     kind = 6
	kindPart     kind = 7
	kindRepair   kind = 8
	kindProgress kind = 9
	kindStatus   kind = 10
	kindPause    kind = 11
	kindFetch    kind = 12
	kindChapter  kind = 13
)

// blank returns an empty message of the given kind, or nil. Rooms' kinds start at 64.
func blank(k kind) Message {
	switch k {
	case kindPing:
		return new(Ping)
	case kindPong:
		return new(Pong)
	case kindTurn:
		return new(Turn)
	case kindOrder:
		return new(Order)
	case kindJoin:
		return new(Join)
	case kindSync:
		return new(Sync)
	case kindPart:
		return new(Part)
	case kindRepair:
		return new(Repair)
	case kindProgress:
		return new(Progress)
	case kindStatus:
		return new(Status)
	case kindPause:
		return new(Pause)
	case kindFetch:
		return new(Fetch)
	case kindChapter:
		return new(Chapter)
	}
	return blankRoom(k)
}
