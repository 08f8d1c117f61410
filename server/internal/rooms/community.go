//go:build !js

package rooms

import (
	"context"
	"slices"
	"time"

	"ironstep/net/wire"
	"ironstep/server/internal/community"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/results"
)

// banCheck is how soon a ban reaches a player who is connected.
const banCheck = 5 * time.Second

// Community is what rooms need of the server's players; see community.Community. Only Use is called with a
// room's lock. A match's result is not passed here: its finished record is the report.
type Community interface {
	Admit(ctx context.Context, key community.Key, typed string) community.Admission
	Use(key community.Key, name string)
	BannedSince(context.Context, time.Time) ([]wire.PlayerID, error)
	Enter(context.Context, *results.Result) error
}

func (c *client) visitor(hello *wire.Hello) lobby.Visitor {
	v := lobby.VisitorOf(hello)
	v.Choices = c.admission.Names
	return v
}

// vet holds the name in a message against those that others own. It passes any other message on as it is.
func (h *Hub) vet(c *client, message wire.Message) wire.Message {
	if m, ok := message.(*wire.SetName); ok {
		return lobby.Rename{SetName: m, Choices: h.config.Community.Admit(c.ctx, c.key, m.Name).Names}
	}
	return message
}

// noteName lets a key own the best name that it has been offered. Its further personas are other people.
func (h *Hub) noteName(c *client, choices []string) {
	if c.key.Player() != 0 && c.persona == 0 {
		h.config.Community.Use(c.key, choices[0])
	}
}

func (r *room) ownerBlocks(player wire.PlayerID) bool {
	for _, c := range r.clients {
		if r.lobby.RunBy(c.member) {
			return c.admission.Blocks(player)
		}
	}
	return false
}

// watchBans cuts off the players whom the operator bans while they are connected.
func (h *Hub) watchBans() {
	const overlap = time.Minute // for a ban that is slow to commit, or comes from another clock
	for checked := time.Now(); ; {
		select {
		case <-time.After(banCheck):
		case <-h.ctx.Done():
			return
		}
		now := time.Now()
		banned, err := h.config.Community.BannedSince(h.ctx, checked.Add(-overlap))
		if err == nil {
			checked = now
		}
		if len(banned) > 0 {
			h.expel(banned)
		}
	}
}

func (h *Hub) expel(banned []wire.PlayerID) {
	for _, r := range h.all() {
		r.do(func() {
			for _, c := range r.clients {
				if slices.Contains(banned, c.key.Player()) {
					c.refuse(wire.Refuse(wire.RefusedBanned, ""))
					r.part(c)
				}
			}
		})
	}
}
