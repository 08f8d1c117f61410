// Package wire defines the binary messages between a client and the server. One message is one
// WebSocket message: a byte for its kind, then its fields. docs/protocol.md describes them all.
// It may import sim, and does no I/O.
package wire

import (
	"errors"
	"fmt"

	"ironstep/net/internal/codec"
)

// Version counts the changes that earlier clients cannot follow. A new field is not one: it is an
// extension. A client states the Version in its first message.
const Version = 1

// MaxMessage is the most bytes in a message. Anything larger, such as a keyframe, travels in parts.
const MaxMessage = 32 << 10

// Message is a pointer to one of this package's message types.
type Message interface {
	kind() kind
	// code lists the fields, for reading and for writing. Those added since the first release come last,
	// in one call of Extensions.
	code(c *codec.Coder)
}

// Encode returns m's bytes. It does not change m.
func Encode(m Message) []byte { return encode(m, false) }

// EncodePlain is Encode without the fields that m has gained since the first release, whose decoder
// refuses them.
func EncodePlain(m Message) []byte { return encode(m, true) }

func encode(m Message, plain bool) []byte {
	c := codec.Writer(append(make([]byte, 0, 32), byte(m.kind())))
	c.NoExtensions = plain
	m.code(c)
	return c.Data()
}

// Decode reads one whole message. Byte slices in the result alias data.
func Decode(data []byte) (Message, error) {
	if len(data) == 0 {
		return nil, errors.New("empty message")
	}
	if len(data) > MaxMessage {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", len(data), MaxMessage)
	}
	m := blank(kind(data[0]))
	if m == nil {
		return nil, fmt.Errorf("unknown message kind %d", data[0])
	}
	c := codec.Reader(data[1:])
	m.code(c)
	if err := c.Finish(); err != nil {
		return nil, fmt.Errorf("malformed %T: %w", m, err)
	}
	return m, nil
}
