package session

import (
	"ironstep/net/record"
	"ironstep/sim/mission"
)

// MissionGame returns the Game of a mission that is no add-on, with the player in its first seat. Unless its terms
// are Solo, a second seat goes to a bot of the level partner, and with "" to nobody.
func MissionGame(m *mission.Mission, name, partner string, seed uint64) Game {
	header := record.MissionHeader(m, seed)
	header.Players[0].Name = name
	if m.Seats[1].Role == mission.Human {
		header.Players[1].Bot = partner
	}
	return Game{Kind: record.KindMission, Setup: header.Setup, Players: header.Players}
}
