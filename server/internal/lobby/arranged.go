package lobby

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"time"

	"ironstep/game/bot"
	"ironstep/net/seating"
	"ironstep/net/wire"
	"ironstep/server/internal/names"
)

const (
	ratedDelaySeconds = 120
	// outageGrace is the least time that the players of an arranged room have to come after a restart.
	outageGrace = 2 * time.Minute
)

// Arrangement is a match that the server sets up for certain players.
type Arrangement struct {
	// Terms needs a Tag. A rated Queue sets Forfeits, and of the Options keeps only the pacing and the pauses:
	// the match is public and standard, with a two-minute delay.
	wire.Terms
	Map wire.MapChoice
	// Options with no Credits have those of the standard rules. Nobody can take over a bot.
	Options wire.Options
	// Seats are by the map's starts. Those past the last are closed.
	Seats []Reservation
	// AwaitReady makes the players say that they are ready. Otherwise being there is enough.
	AwaitReady bool
	// Deadline is when those who are not there have failed to show.
	Deadline time.Time
}

// Reservation is a seat of an Arrangement: a key's, a bot's, or with neither a closed one.
type Reservation struct {
	Key     [ed25519.PublicKeySize]byte
	Name    string // of the key's player, as the community knows them
	Bot     string // a level
	Team    int
	Faction string // or empty for a random one; a player can change it, and the colour, while they wait
}

// arranged is what a lobby, and its file, keeps of an Arrangement.
type arranged struct {
	Terms      wire.Terms `json:"terms"`
	MatchID    uint64     `json:"match_id,string"`
	AwaitReady bool       `json:"await_ready"`
	Deadline   time.Time  `json:"deadline"`
	// Missed is set at the deadline, and Absent then has who was not there.
	Missed bool            `json:"missed"`
	Absent []wire.MemberID `json:"absent"`
}

// Arrange returns the lobby of an Arrangement. Its match, or the report of a no-show, is to have an id.
func Arrange(builtins *Builtins, a Arrangement, matchID uint64, now time.Time) (*Lobby, error) {
	l := New(builtins, false)
	if a.Tag == "" || len(a.Tag) > wire.MaxTagBytes || names.Clean(a.Tag, wire.MaxTagBytes) != a.Tag {
		return nil, fmt.Errorf("the tag %.40q is not plain text of 1 to %d bytes", a.Tag, wire.MaxTagBytes)
	}
	if l.setMap(a.Map) != nil || a.Map.Players > wire.MaxSeats || len(a.Seats) > len(l.room.Seats) {
		return nil, fmt.Errorf("there is no map %.40q for %d seats", a.Map.Name, len(a.Seats))
	}
	if a.Queue != wire.Unrated {
		if !a.fillsQueue() {
			return nil, fmt.Errorf("the seats are not those of a %.40q match", a.Queue)
		}
		a.Forfeits = true
		a.Options = wire.Options{Public: true, DelaySeconds: ratedDelaySeconds, Pacing: a.Options.Pacing, Pauses: a.Options.Pauses}
	}
	if a.Options.Takeover = false; a.Options.Credits == 0 {
		a.Options.Credits = l.room.Options.Credits
	}
	if err := l.editor().Apply(l.room.Owner, &wire.SetOptions{Options: a.Options}); err != nil {
		return nil, err
	}
	for i := range l.room.Seats {
		fill(&l.room.Seats[i], wire.SeatClosed, 0, "")
	}
	for i, r := range a.Seats {
		if err := l.reserve(&l.room.Seats[i], r, now); err != nil {
			return nil, fmt.Errorf("seat %d: %w", i, err)
		}
	}
	if !l.editor().Contested() || l.Empty() {
		return nil, errors.New("a match needs a human, and two teams")
	}
	l.arranged = &arranged{Terms: a.Terms, MatchID: matchID, AwaitReady: a.AwaitReady, Deadline: a.Deadline}
	_, err := wire.Decode(wire.Encode(l.View())) // which holds each number to its bounds
	return l, err
}

func (r Reservation) human() bool { return r.Key != Reservation{}.Key }

// fillsQueue reports whether the seats are two full teams of humans.
func (a *Arrangement) fillsQueue() bool {
	teams := map[int]int{}
	for _, r := range a.Seats {
		if r.Bot != "" {
			return false
		} else if r.human() {
			teams[r.Team]++
		}
	}
	for _, size := range teams {
		if size != a.Queue.TeamSize() {
			return false
		}
	}
	return len(teams) == 2
}

func (l *Lobby) reserve(s *wire.Seat, r Reservation, now time.Time) error {
	proof := wire.Proof{Key: r.Key}
	switch {
	case r.Faction != "" && !slices.Contains(l.room.Factions, r.Faction):
		return fmt.Errorf("there is no faction %.40q", r.Faction)
	case r.human() && l.identified(persona(proof, 0)) != nil:
		return errors.New("its key has another seat")
	case r.human():
		m := l.add(now, r.Name)
		m.identity, m.key, m.player = persona(proof, 0), persona(proof, 0), proof.Player()
		fill(s, wire.SeatHuman, m.ID, "")
	case r.Bot != "":
		level, known := seating.Levels(bot.Parse)(r.Bot)
		if !known {
			return fmt.Errorf("there is no bot %.40q", r.Bot)
		}
		fill(s, wire.SeatBot, 0, level)
	default:
		return nil
	}
	s.Team, s.Faction = r.Team, r.Faction
	return nil
}

// Arranged reports whether the room is an Arrangement's.
func (l *Lobby) Arranged() bool { return l.arranged != nil }

func (l *Lobby) terms() wire.Terms {
	if l.arranged == nil {
		return wire.Terms{}
	}
	return l.arranged.Terms
}

// ArrangedID returns the id that an Arrangement's match is to have, or else 0.
func (l *Lobby) ArrangedID() uint64 {
	if l.arranged == nil {
		return 0
	}
	return l.arranged.MatchID
}

// Awaiting reports that the room is arranged, and that its match has not started.
func (l *Lobby) Awaiting() bool { return l.arranged != nil && l.room.State == wire.RoomLobby }

// Gathered reports that an arranged match can start. Any member may then Start it.
func (l *Lobby) Gathered() bool { return l.Awaiting() && !l.arranged.Missed && len(l.absent()) == 0 }

func (l *Lobby) absent() (ids []wire.MemberID) {
	for _, s := range l.room.Seats {
		if m := l.member(s.Member); m != nil && (!m.connected || l.arranged.AwaitReady && !s.Ready) {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// Missed reports whether an arranged match has failed to start by its deadline, and if so who was not there
// then. Neither changes afterwards.
func (l *Lobby) Missed(now time.Time) (absent []wire.MemberID, missed bool) {
	if !l.Awaiting() {
		return nil, false
	}
	if a := l.arranged; !a.Missed && !now.Before(a.Deadline) {
		a.Missed, a.Absent = true, l.absent()
	}
	return l.arranged.Absent, l.arranged.Missed
}

func (l *Lobby) allowForOutage(now time.Time) {
	if a := l.arranged; a != nil && a.Deadline.Sub(now) < outageGrace {
		a.Deadline = now.Add(outageGrace)
	}
}

// leftToChoose reports whether a request changes nothing that has been arranged.
func (l *Lobby) leftToChoose(by *Member, request wire.Message) bool {
	seat := l.SeatOf(by)
	switch r := request.(type) {
	case *wire.SetReady:
		return true
	case *wire.SetSide:
		return seat != wire.NoSeat && r.Seat == seat && r.Team == l.room.Seats[seat].Team && r.Handicap == 0
	case *wire.SetName, Rename:
		return seat == wire.NoSeat
	}
	return false
}
