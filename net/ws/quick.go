package ws

import "ironstep/net/wire"

// QueueCode, in the place of a room's code, dials quick match. No room can have it.
const QueueCode = "_queue"

// Crowd is the body of /api/queue.
type Crowd struct {
	Online  int               `json:"online"`  // open sockets: in rooms, and in the queue
	Waiting map[wire.Mode]int `json:"waiting"` // for a quick match
}

// FetchCrowd asks a server how many are there. It blocks.
func FetchCrowd(server string) (Crowd, error) { return get[Crowd](server, "queue") }
