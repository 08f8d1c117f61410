package session

import (
	"slices"

	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// chatLog is a room's chat as this client may show it.
type chatLog struct {
	lines []wire.Chat
	total int
	early []wire.Chat // of moments that a delayed spectator has not been shown yet
}

// add takes a line, unless the server has only repeated it after a reconnection.
func (c *chatLog) add(line wire.Chat) {
	same := func(other wire.Chat) bool { return other.Number == line.Number }
	if line.Number == 0 || !slices.ContainsFunc(c.lines, same) && !slices.ContainsFunc(c.early, same) {
		c.early = keepLast(c.early, line)
	}
}

func (c *chatLog) release(reached func(rules.Tick) bool) {
	c.early = slices.DeleteFunc(c.early, func(line wire.Chat) bool {
		due := reached(line.Tick)
		if due {
			c.lines, c.total = keepLast(c.lines, line), c.total+1
		}
		return due
	})
}
