package ws

import (
	"crypto/ed25519"
	"strings"
)

// Action is what a player asks a server to do with their own data.
type Action string

// The actions.
const (
	ActShow    Action = "show"
	ActRename  Action = "rename"  // the Subject is the name
	ActBlock   Action = "block"   // the Subject is a player's id
	ActUnblock Action = "unblock" // likewise
	ActExport  Action = "export"
	ActDelete  Action = "delete"
)

// Challenge is the body of /api/challenge. It is good for one Request to its server, within two minutes.
type Challenge struct {
	Challenge string `json:"challenge"`
}

// Request is the body of a POST to /api/me or /api/cups.
type Request struct {
	Challenge string `json:"challenge"`
	Host      string `json:"host"` // the server's name as the client dialled it, in lower case and with no port
	Action    Action `json:"action"`
	Subject   string `json:"subject,omitempty"`
	Key       []byte `json:"key"`
	Signature []byte `json:"signature"`
}

func (r *Request) signed() []byte {
	return []byte(strings.Join([]string{"ironstep request", r.Challenge, r.Host, string(r.Action), r.Subject}, "\x00"))
}

// Sign sets the Key and the Signature.
func (r *Request) Sign(key ed25519.PrivateKey) {
	r.Key, r.Signature = key.Public().(ed25519.PublicKey), ed25519.Sign(key, r.signed())
}

// Check reports whether the Key has signed the rest. The Challenge and the Host are for the server to judge.
func (r *Request) Check() bool {
	return len(r.Key) == ed25519.PublicKeySize && ed25519.Verify(r.Key, r.signed(), r.Signature)
}

// Self is a server's answer to a Request: what it knows of the player afterwards. Name is empty if that is nothing.
type Self struct {
	Player
	NameFixed bool      `json:"name_fixed"` // by the operator
	Banned    bool      `json:"banned"`
	Blocked   []Blocked `json:"blocked"`

	// The rest is only in an export.
	Key       []byte   `json:"key,omitempty"`
	Host      string   `json:"host,omitempty"`
	Seen      int64    `json:"seen,omitempty"` // Unix seconds, to within a day
	BanReason string   `json:"ban_reason,omitempty"`
	Matches   []Match  `json:"matches,omitempty"` // private ones too
	Cups      []string `json:"cups,omitempty"`    // the ids of those that they run or play in
}

// Blocked is a player whom another has blocked.
type Blocked struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}
