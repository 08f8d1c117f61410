package wire

// kind is a message's first byte. A kind's number never changes and is never reused.
type kind byte

// The kinds of a connection and its match.
const (
	kindPing kind = iota + 1
	kindPong
)

// blank returns an empty message of the given kind, or nil. Rooms' kinds start at 64.
func blank(k kind) Message {
	switch k {
	case kindPing:
		return new(Ping)
	case kindPong:
		return new(Pong)
	}
	return blankRoom(k)
}
