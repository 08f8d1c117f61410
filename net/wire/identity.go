package wire

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"ironstep/net/internal/codec"
)

// MaxPersonas is how many members of one room a key can be at once.
const MaxPersonas = MaxSeats

const maxHostBytes = 255

// PlayerID stands for a player's key wherever others may see it. Zero is a guest, who has none.
type PlayerID uint64

func (id *PlayerID) code(c *codec.Coder) { codec.Uint(c, id, math.MaxUint64) }

// Challenge answers a Hello that has no Token. The client then sends a Hello with a Token and a Proof.
type Challenge struct{ Nonce [16]byte }

// NewChallenge returns one that has never been set.
func NewChallenge() *Challenge {
	m := new(Challenge)
	rand.Read(m.Nonce[:])
	return m
}

func (*Challenge) kind() kind { return kindChallenge }

func (m *Challenge) code(c *codec.Coder) { c.Raw(m.Nonce[:]) }

// Proof shows that a client holds a key. The zero Proof is a guest's.
type Proof struct {
	Key [ed25519.PublicKeySize]byte
	// Host is the server's name as the client dialled it, in lower case and with no port. It is signed, so
	// that one server cannot pass a client's proof on to another.
	Host      string
	Signature [ed25519.SignatureSize]byte
}

func (m *Challenge) signed(host string) []byte {
	return slices.Concat([]byte("ironstep hello\x00"), m.Nonce[:], []byte(host))
}

// Prove answers the challenge of the server that has a host name.
func (m *Challenge) Prove(key ed25519.PrivateKey, host string) Proof {
	p := Proof{Host: strings.ToLower(host)}
	copy(p.Key[:], key.Public().(ed25519.PublicKey))
	copy(p.Signature[:], ed25519.Sign(key, m.signed(p.Host)))
	return p
}

// Check reports whether a proof answers the challenge. Whether its Host is this server is for the caller to say.
func (m *Challenge) Check(p Proof) bool {
	return ed25519.Verify(p.Key[:], m.signed(p.Host), p.Signature[:])
}

// Player returns the ID of the proof's key.
func (p Proof) Player() PlayerID {
	if p == (Proof{}) {
		return 0
	}
	sum := sha256.Sum256(p.Key[:])
	return PlayerID(binary.BigEndian.Uint64(sum[:]))
}

func (p *Proof) code(c *codec.Coder) {
	c.Raw(p.Key[:])
	c.String(&p.Host, maxHostBytes)
	c.Raw(p.Signature[:])
}

// Window tells apart the tabs and windows of one player. With the zero Window, a connection always
// replaces its member's last.
type Window struct {
	// ID is the same for all connections of a window. While the member is connected from another, a Hello is
	// refused with RefusedElsewhere, unless it is to Move the member here.
	ID   uint64
	Move bool
	// Persona is 0 for the key's own member, and counts up for further players who share the key.
	Persona int
}

func (w *Window) code(c *codec.Coder) {
	codec.Uint(c, &w.ID, math.MaxUint64)
	c.Flags(&w.Move)
	codec.Uint(c, &w.Persona, MaxPersonas-1)
}
