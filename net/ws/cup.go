package ws

import (
	"encoding/json"
	"fmt"
	"strings"

	"ironstep/net/record"
)

// The bounds of a cup's terms.
const (
	MinCupPlayers, MaxCupPlayers = 4, 32
	MaxTeamSize                  = 4
	MaxBestOf                    = 9
	MaxTitleRunes                = 60
	MaxCupMaps                   = 9
	MaxWaitMinutes               = 60
	MaxDaysAhead                 = 60
)

// CupKind is how players come into a cup.
type CupKind string

// The kinds.
const (
	Knockout CupKind = "knockout" // whoever has its link signs up, and plays for themselves
	Series   CupKind = "series"   // one pairing of two teams, whose seats are taken by invitation
)

// CupTerms is what an organiser decides.
type CupTerms struct {
	Kind  CupKind `json:"kind"`
	Title string  `json:"title"`
	// Players is the most that a knockout takes, or the seats of a series, half for each team.
	Players     int `json:"players"`
	BestOf      int `json:"best_of"`
	FinalBestOf int `json:"final_best_of,omitempty"` // 0 for BestOf
	// Starts is in Unix seconds. With 0 it starts when it is full.
	Starts int64 `json:"starts,omitempty"`
	// WaitMinutes is how long a room waits for its players to be ready. One who is not loses the pairing.
	WaitMinutes  int      `json:"wait_minutes"`
	DelaySeconds int      `json:"delay_seconds,omitempty"` // for spectators
	Maps         []string `json:"maps,omitempty"`          // built-in or random ones, played in turn
	Public       bool     `json:"public"`                  // it and its matches are listed
	// Reserved says for whom each seat of a series is kept. It is only a label.
	Reserved []string `json:"reserved,omitempty"`
}

// CupState is how far a cup has come.
type CupState string

// The states.
const (
	CupGathering CupState = "gathering"
	CupRunning   CupState = "running"
	CupFinished  CupState = "finished"
	CupCancelled CupState = "cancelled"
)

// Cup is the body of /api/cups/ID. In a list it has no Rounds.
type Cup struct {
	ID string `json:"id"`
	CupTerms
	State     CupState  `json:"state"`
	Organiser CupSeat   `json:"organiser"`
	Seats     []CupSeat `json:"seats"` // a knockout's as they were taken; a series' with the first team first
	// Rounds ends with the final. A knockout has none until it starts.
	Rounds  [][]Pairing `json:"rounds,omitempty"`
	Winners []int       `json:"winners,omitempty"` // indexes of Seats
	Now     int64       `json:"now"`               // by the server's clock, in Unix seconds
}

// CupSeat is a player's place in a cup. It has no ID and no Name while it is free, or once its player is deleted.
type CupSeat struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name,omitempty"`
	Gone bool   `json:"gone,omitempty"` // they have withdrawn, or been removed
	// Invitation takes a free seat of a series. Only the organiser is told it.
	Invitation string `json:"invitation,omitempty"`
}

// Pairing is two sides' games against each other.
type Pairing struct {
	Number int     `json:"number"` // 1 is the final, and the winners of 2n and 2n+1 meet in n
	BestOf int     `json:"best_of"`
	Sides  [2]Side `json:"sides"`
	// Matches has the ids of its finished games.
	Matches   []string `json:"matches,omitempty"`
	Corrected bool     `json:"corrected,omitempty"` // by the organiser
	// Room is the code of the room of its present game, if that is open. Only its players can take a seat there.
	Room string `json:"room,omitempty"`
}

// Side is half of a Pairing. One that has no Seats is a bye, unless it is Pending.
type Side struct {
	Seats   []int `json:"seats,omitempty"` // indexes of the cup's
	Pending bool  `json:"pending,omitempty"`
	Score   int   `json:"score"`
	Won     bool  `json:"won,omitempty"`
	Forfeit bool  `json:"forfeit,omitempty"` // it has not shown, or has withdrawn
}

// Over reports that nothing more will be played, unless a result is corrected.
func (c *Cup) Over() bool { return c.State == CupFinished || c.State == CupCancelled }

// Taken returns how many seats have a player.
func (c *Cup) Taken() (count int) {
	for _, s := range c.Seats {
		if s.ID != "" {
			count++
		}
	}
	return count
}

// Reservation returns for whom a seat is kept, or "".
func (c *Cup) Reservation(seat int) string {
	if seat < len(c.Reserved) {
		return c.Reserved[seat]
	}
	return ""
}

// CupList is the body of /api/cups, and the answer to CupsMine.
type CupList struct {
	Cups []Cup `json:"cups"`
}

// ActCup is the Action of a Request to /api/cups, whose Subject is a CupOrder in JSON.
const ActCup Action = "cup"

// CupVerb is what a CupOrder asks for.
type CupVerb string

// What anyone may ask.
const (
	CupsMine CupVerb = "mine" // those that the player runs or plays in
	CupMake  CupVerb = "make" // with Terms
	CupShow  CupVerb = "show"
	CupJoin  CupVerb = "join" // for a series, with an Invitation
	CupLeave CupVerb = "leave"
)

// What only the organiser may.
const (
	CupEdit    CupVerb = "edit" // to Terms
	CupStart   CupVerb = "start"
	CupRemove  CupVerb = "remove"  // a Player
	CupCorrect CupVerb = "correct" // a Pairing, to a Score
	CupCancel  CupVerb = "cancel"
)

// CupOrder is a signed request about a cup.
type CupOrder struct {
	Verb       CupVerb  `json:"verb"`
	Cup        string   `json:"cup,omitempty"`
	Name       string   `json:"name,omitempty"` // that the sender asks for, as they make or join one
	Terms      CupTerms `json:"terms,omitzero"`
	Invitation string   `json:"invitation,omitempty"`
	Player     string   `json:"player,omitempty"`
	Pairing    int      `json:"pairing,omitempty"`
	Score      [2]int   `json:"score,omitzero"`
}

// The statuses with which a server turns down a CupOrder that is well formed, beside 403 for a stranger's.
const (
	StatusCupClosed     = 409 // it has started, is over, or is full
	StatusCupInvitation = 410 // the invitation has been used or replaced
	StatusCupLimit      = 429
)

// FetchCup fetches a cup. It blocks.
func FetchCup(server, id string) (Cup, error) { return get[Cup](server, "cups/"+id) }

// FetchCups fetches the public cups: those to come and under way, and then the latest that are over. It blocks.
func FetchCups(server string) ([]Cup, error) {
	list, err := get[CupList](server, "cups")
	return list.Cups, err
}

// Cups returns those that the player runs or plays in.
func (a Account) Cups() ([]Cup, error) {
	list, err := orderCup[CupList](a, CupOrder{Verb: CupsMine})
	return list.Cups, err
}

// OrderCup returns the cup as the order has left it.
func (a Account) OrderCup(order CupOrder) (Cup, error) { return orderCup[Cup](a, order) }

func orderCup[Answer any](a Account, order CupOrder) (Answer, error) {
	subject, _ := json.Marshal(order) // none of these types can fail
	data, err := a.post("cups", ActCup, string(subject))
	return decode[Answer](a.Server, data, err)
}

// CupLink leads to a cup.
type CupLink struct {
	Server     string // the base URL
	ID         string
	Invitation string
}

// cupDoor ends the link that opens a cup in the game, for one who has no invitation.
const cupDoor = "play"

// ParseCupLink reads any of a cup's links, with or without its scheme. If only the id is wrong, Server is set.
func ParseCupLink(typed string) (CupLink, error) {
	server, role, rest := splitLink(strings.TrimSpace(typed))
	if role != "c" {
		return CupLink{}, fmt.Errorf("%.80q is not a cup's link, which looks like http://host/c/ID", typed)
	}
	digits, door, _ := strings.Cut(rest, "/")
	id, err := record.ParseID(digits)
	if err != nil {
		return CupLink{Server: server}, fmt.Errorf("%.40q is not a cup's id, which has 16 hexadecimal digits", digits)
	}
	link := CupLink{Server: server, ID: record.FormatID(id)}
	if secret, err := record.ParseID(door); err == nil {
		link.Invitation = record.FormatID(secret)
	}
	return link, nil
}

// String returns the link to share: to the cup's page, or with an Invitation to that seat.
func (l CupLink) String() string {
	if l.Invitation != "" {
		return route(l.Server, "c", l.ID, l.Invitation)
	}
	return route(l.Server, "c", l.ID)
}

// InGame returns the link that opens the cup in the game, with no invitation.
func (l CupLink) InGame() string { return route(l.Server, "c", l.ID, cupDoor) }

const cupTagPrefix = "cup/"

// CupTag returns the wire.Terms.Tag of a cup's room. With no id it returns what all such tags start with.
func CupTag(id string) string { return cupTagPrefix + id }

// CupOfTag undoes CupTag. It reports false for the tag of any other room.
func CupOfTag(tag string) (id string, ok bool) {
	rest, ok := strings.CutPrefix(tag, cupTagPrefix)
	id, _, _ = strings.Cut(rest, "/")
	number, err := record.ParseID(id)
	if !ok || err != nil {
		return "", false
	}
	return record.FormatID(number), true
}
