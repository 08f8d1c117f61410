package record

import (
	"errors"

	"ironstep/net/internal/codec"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/mission"
)

// Scripted is the Bot of each of a mission's seats that is no player's. The mission says who plays it.
const Scripted = "script"

// MissionHeader returns that of a mission which is no add-on. The players' seats are humans', and have the mission's names.
func MissionHeader(m *mission.Mission, seed uint64) Header {
	h := Header{Setup: sim.MissionSetup(m, seed)}
	for _, seat := range m.Seats {
		name := []rune(seat.Name.In(""))
		p := Player{Name: string(name[:min(len(name), wire.MaxNameRunes)]), Colour: seat.Colour}
		if seat.Role != mission.Human {
			p.Bot = Scripted
		}
		h.Players = append(h.Players, p)
	}
	return h
}

// storedMission is a mission as its text.
type storedMission struct {
	source string
	terms  mission.Terms
}

func (s *storedMission) code(c *codec.Coder) {
	c.String(&s.source, maxUnpacked)
	codec.Uint(c, &s.terms.Difficulty, mission.Difficulties-1)
	c.Flags(&s.terms.Solo)
	c.Extensions()
}

// compile puts the mission into the rest of a match's Setup.
func (s *storedMission) compile(setup *sim.Setup) error {
	file, err := mission.ParseStored([]byte(s.source))
	if err != nil {
		return err
	}
	if setup.Mission, err = file.Compile(setup.Rules, s.terms); err != nil {
		return err
	}
	if setup.Mission.Source = s.source; !setup.Scripted() {
		return nil
	}
	if setup.Map = setup.Mission.Map; len(setup.Seats) != len(setup.Mission.Seats) {
		return errors.New("its seats are not the header's")
	}
	return nil
}
