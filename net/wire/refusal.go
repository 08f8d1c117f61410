package wire

import "ironstep/net/internal/codec"

// Reason is why the server refused something. Its values are stable, for a client to translate by.
type Reason string

// Reasons that end the connection.
const (
	RefusedVersion   Reason = "version"    // Detail is the room's link, to play in the browser
	RefusedNoRoom    Reason = "no_room"    // no room has this code
	RefusedCodeTaken Reason = "code_taken" // create under another code
	RefusedFull      Reason = "full"       // the room or the server
	RefusedTooMany   Reason = "too_many"   // connections, rooms or wrong codes from this address
	RefusedKicked    Reason = "kicked"
	RefusedReplaced  Reason = "replaced"   // the same token connected again
	RefusedProtocol  Reason = "protocol"   // a malformed or misplaced message, or a flood
	RefusedBroken    Reason = "broken"     // the room failed on the server
	RefusedLocked    Reason = "locked"     // the owner lets no newcomer in
	RefusedElsewhere Reason = "elsewhere"  // the member is connected from another Window
	RefusedOutgrown  Reason = "outgrown"   // the match has been closed for the memory that it took
	RefusedBanned    Reason = "banned"     // the server's operator has barred the key
	RefusedNoShow    Reason = "no_show"    // an arranged match has not started in time
	RefusedCalledOff Reason = "called_off" // an arranged match has been given up, and counts for nobody
)

// Reasons that end a search for a quick match, and its connection.
const (
	RefusedUnproven         Reason = "unproven" // no key has been proved to this server
	RefusedNotAccepted      Reason = "not_accepted"
	RefusedSeekingElsewhere Reason = "seeking_elsewhere"
	RefusedPartyFull        Reason = "party_full"
)

// Reasons that turn down one request and change nothing.
const (
	RefusedNotOwner  Reason = "not_owner"
	RefusedNotNow    Reason = "not_now" // not in the room's present state
	RefusedSeatTaken Reason = "seat_taken"
	RefusedNotReady  Reason = "not_ready" // Detail names who is not
	RefusedOneTeam   Reason = "one_team"  // a match needs two sides
	RefusedFile      Reason = "file"      // Detail gives the line and the cause
	RefusedChoice    Reason = "choice"    // no such seat, member, faction, level or map
	RefusedTooFast   Reason = "too_fast"
	RefusedHeavy     Reason = "heavy"    // the server has no memory for so large a match or file now
	RefusedOneSeat   Reason = "one_seat" // this address has taken over a bot in this match already
	RefusedAudience  Reason = "audience" // a line of chat would reach others than it is for
	RefusedStandIn   Reason = "stand_in" // not for one who only stands in for the owner
	RefusedArranged  Reason = "arranged" // the server has settled that for this room

	// RefusedUnavailable also ends a connection to a room that cannot be found. That is Fatal only for its creator.
	RefusedUnavailable Reason = "unavailable" // the server has lost its database for now
)

// Refusal turns down a connection or a request. Its layout is the same in every version of the protocol,
// and takes no extensions: the first release could not read them.
type Refusal struct {
	Reason Reason
	// Fatal means that the connection ends, and that trying again unchanged is of no use.
	Fatal  bool
	Text   string // a sentence in English, for a reason that the client does not know
	Detail string // what no translation can supply: a link, a name, a file's fault
}

// MaxRefusalBytes bounds a Refusal's Text, and its Detail.
const MaxRefusalBytes = 2000

// Error returns the refusal in English.
func (m *Refusal) Error() string {
	if m.Detail == "" {
		return m.Text
	}
	return m.Text + " " + m.Detail
}

func (*Refusal) kind() kind { return kindRefusal }

func (m *Refusal) code(c *codec.Coder) {
	c.String((*string)(&m.Reason), maxIDBytes)
	c.Flags(&m.Fatal)
	c.String(&m.Text, MaxRefusalBytes)
	c.String(&m.Detail, MaxRefusalBytes)
}
