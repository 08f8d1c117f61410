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
}

func (t *Terms) code(c *codec.Coder) {
	c.String(&t.Tag, MaxTagBytes)
	c.String((*string)(&t.Queue), maxIDBytes)
	c.Flags(&t.Forfeits)
}
