package wire

import "ironstep/net/internal/codec"

// MaxTagBytes bounds the Tag of Terms.
const MaxTagBytes = maxIDBytes

// Queue is a kind of rated match. A player has a rating in each.
type Queue string

// The queues.
const (
	Unrated  Queue = ""
	Queue1v1 Queue = "1v1"
	Queue2v2 Queue = "2v2"
)

// TeamSize returns how many play on each of a queue's two teams, or 0 if there is no such queue.
func (q Queue) TeamSize() int { return map[Queue]int{Queue1v1: 1, Queue2v2: 2}[q] }

// Terms are those of a room that the server has arranged. It has no owner, keeps each seat for one key, starts
// by itself and plays one match. Any other room has the zero Terms.
type Terms struct {
	Tag   string // says who has arranged it, and for what; it is no secret
	Queue Queue
	// Forfeits means that a player who is away for two minutes loses.
	Forfeits bool
	// Series travels in an extension of its own.
	Series Series `json:",omitzero"`
}

// The bounds of a Series.
const (
	MaxTitleBytes = 240
	MaxBestOf     = 99
)

// Series is what a cup's game is a part of. Any other match has the zero Series.
type Series struct {
	Title  string
	BestOf int
	Score  [2]int // of teams 1 and 2, before this game
}

// Game returns which of the series' games this is, from 1.
func (s Series) Game() int { return s.Score[0] + s.Score[1] + 1 }

func (s *Series) code(c *codec.Coder) {
	c.String(&s.Title, MaxTitleBytes)
	codec.Uint(c, &s.BestOf, MaxBestOf)
	codec.Uint(c, &s.Score[0], MaxBestOf)
	codec.Uint(c, &s.Score[1], MaxBestOf)
}

func (t *Terms) code(c *codec.Coder) {
	c.String(&t.Tag, MaxTagBytes)
	c.String((*string)(&t.Queue), maxIDBytes)
	c.Flags(&t.Forfeits)
}
