package wire

import (
	"ironstep/net/internal/codec"
	"ironstep/sim/mission"
)

// MissionChoice is the mission that a room plays. A room that plays none has the zero one.
type MissionChoice struct {
	ID         string // of a built-in one; empty for a file that the owner has uploaded
	Title      string // never empty
	Difficulty mission.Difficulty
}

func (m *MissionChoice) code(c *codec.Coder) {
	c.String(&m.ID, maxIDBytes)
	c.String(&m.Title, maxIDBytes)
	codec.Uint(c, &m.Difficulty, mission.Difficulties-1)
}

// SetMission sets the room to a built-in mission, or with no ID changes the difficulty of the one that it has.
// The room then has the mission's one or two seats for players. If one of two is left open, the other player
// commands both forces. A SetMap ends that. Owner only.
type SetMission struct {
	ID         string
	Difficulty mission.Difficulty
}

func (*SetMission) kind() kind { return kindSetMission }

func (m *SetMission) code(c *codec.Coder) {
	c.String(&m.ID, maxIDBytes)
	codec.Uint(c, &m.Difficulty, mission.Difficulties-1)
}
