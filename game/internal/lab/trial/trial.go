// Package trial plays a mission with no screen: by its solver, by a bot or not at all. It imports solver, solutions,
// game/bot, net, fog and sim.
package trial

import (
	"fmt"
	"io"
	"strings"

	"ironstep/fog"
	"ironstep/game/bot"
	"ironstep/game/internal/lab/solutions"
	"ironstep/game/internal/lab/solver"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// The players that are no bot's level.
const (
	Idle   = "idle"
	Solver = "solver"
)

// Limit is how long a mission is given: twice what the longest should take a person.
const Limit = 50 * 60 * rules.TicksPerSecond

// Outcome is how a mission stands for its players.
type Outcome string

// The outcomes.
const (
	Win       Outcome = "win"
	Loss      Outcome = "loss"
	Undecided Outcome = "limit"
)

// Trial is a mission being played.
type Trial struct {
	*host.Host
	solvers []*solver.Solver // by seat
	view    fog.View
}

// Header returns that of a mission for some players: Idle, Solver or a bot's name. One takes both seats; with
// a comma between two, each takes one.
func Header(m *mission.Mission, players string, seed uint64) (record.Header, error) {
	header, names := record.MissionHeader(m, seed), strings.Split(strings.ToLower(players), ",")
	seats := m.Humans
	if m.Solo {
		seats = 1
	}
	if len(names) > seats {
		return header, fmt.Errorf("%d players are named, and the mission is set up for %d", len(names), seats)
	}
	for seat := range seats {
		name := strings.TrimSpace(names[seat%len(names)])
		level, err := levelOf(m, name)
		if err != nil {
			return header, err
		}
		header.Players[seat].Name, header.Players[seat].Bot = name, level
	}
	return header, nil
}

// levelOf returns that of the bot which a player is, if it is one.
func levelOf(m *mission.Mission, player string) (string, error) {
	switch player {
	case Idle:
		return "", nil
	case Solver:
		if _, ok := solutions.For(m.ID); !ok {
			return "", fmt.Errorf("no solver has been written for the mission %q; try a bot's level", m.ID)
		}
		return "", nil
	}
	profile, err := bot.Parse(player)
	if err != nil {
		return "", fmt.Errorf("%w; or else %s or %s", err, Idle, Solver)
	}
	return profile.String(), nil
}

// Start begins the mission of a Header. Its record goes to journal, unless that is nil.
func Start(header record.Header, journal io.Writer) (*Trial, error) {
	h, err := host.New(header, host.Config{NewBot: host.Bots(bot.Parse, bot.Profile.New), Journal: journal}, 0)
	if err != nil {
		return nil, err
	}
	return Of(h), nil
}

// Of plays on the host of a Header.
func Of(h *host.Host) *Trial {
	t, setup := &Trial{Host: h}, h.Header().Setup
	solution, _ := solutions.For(setup.Mission.ID)
	for seat, p := range h.Header().Players {
		if p.Name == Solver && p.Bot == "" {
			t.solvers = append(t.solvers, solver.New(solution.Plan, setup.Mission, sim.Seat(seat), setup.Seed))
		}
	}
	return t
}

// World is the mission as it stands.
func (t *Trial) World() *sim.World { return t.State().World }

// Next plays a tick, with any more orders. It fails if a solver asks for what the mission does not have.
func (t *Trial) Next(orders ...sim.Order) error {
	for seat, s := range t.solvers {
		if s.Due(t.Tick()) {
			t.State().Look(&t.view, sim.Seat(seat))
			orders = append(orders, s.Think(&t.view)...)
		}
		if err := s.Err(); err != nil {
			return err
		}
	}
	t.Step(orders...)
	return nil
}

// Outcome returns how the mission stands.
func (t *Trial) Outcome() Outcome {
	switch w := t.World(); {
	case !t.Over():
		return Undecided
	case w.Outcome().Winner == w.Players()[0].Team:
		return Win
	}
	return Loss
}
