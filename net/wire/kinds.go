package wire

// kind is a message's first byte. A kind's number never changes and is never reused.
type kind byte

// The kinds of a connection and its match.
const (
	kindPing kind = iota + 1
	kindPong
	kindTurn
	kindOrder
	kindJoin
	kindSync
	kindPart
	kindRepair
	kindProgress
	kindStatus
	kindPause
	kindFetch
	kindChapter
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
