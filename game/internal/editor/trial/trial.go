// Package trial has bots play a map several times, a few ticks in each frame, and sums up who won and where
// they fought. It shows nothing. It imports sim, game/bot and lab/tournament.
package trial

import (
	"ironstep/game/bot"
	"ironstep/game/internal/lab/tournament"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// MaxTicks is when a match counts as undecided: after 40 minutes.
	MaxTicks = 40 * 60 * rules.TicksPerSecond
	// PatchSide is the cells along a side of the squares in which losses are summed.
	PatchSide = 3
)

// Plan is what is to be played. Every start has a bot, and all fight all. In each match they are of one
// faction and one level, so that only their starts differ.
type Plan struct {
	Rules   *rules.Rules
	Map     *rules.Map
	Level   bot.Level
	Matches int
	Seed    uint64
}

// Trial is a Plan under way.
type Trial struct {
	Plan
	Wins      []int // by start
	Undecided int
	Lengths   []rules.Tick // of the matches that have ended
	// Losses holds what was destroyed in each patch, by its cost. A key is a cell divided by PatchSide.
	Losses map[fixed.Cell]rules.Credits

	arena *tournament.Arena // or nil between matches
}

// New returns a trial in which nothing has been played.
func New(p Plan) *Trial {
	return &Trial{Plan: p, Wins: make([]int, len(p.Map.Starts)), Losses: map[fixed.Cell]rules.Credits{}}
}

// Done reports whether every match has ended.
func (t *Trial) Done() bool { return len(t.Lengths) >= t.Matches }

// Stop drops the match in progress, and those after it.
func (t *Trial) Stop() { t.Matches, t.arena = len(t.Lengths), nil }

// Tick returns how far the match in progress has come.
func (t *Trial) Tick() rules.Tick {
	if t.arena == nil {
		return 0
	}
	return t.arena.World.Tick()
}

// Work plays ticks until it is Done or enough says so. If a match cannot start, the trial stops.
func (t *Trial) Work(enough func() bool) error {
	for !t.Done() && !enough() {
		if t.arena != nil {
			t.step()
		} else if err := t.start(); err != nil {
			t.Stop()
			return err
		}
	}
	return nil
}

// start moves the seats round the starts from match to match, since the first seat's bot thinks first.
// A team has its start's number.
func (t *Trial) start() (err error) {
	match, starts := len(t.Lengths), len(t.Map.Starts)
	setup := sim.Setup{Rules: t.Rules, Map: t.Map, Seed: t.Seed + uint64(match)}
	var bots []tournament.Player
	for seat := range starts {
		start := (seat + match) % starts
		setup.Seats = append(setup.Seats, sim.SeatSetup{
			Faction: rules.FactionID(match / 2 % len(t.Rules.Factions)), Team: sim.Team(start + 1), Start: int32(start), Credits: t.Rules.Start.Credits,
		})
		bots = append(bots, bot.Profile{Level: t.Level}.New(sim.Seat(seat), setup.Seed))
	}
	t.arena, err = tournament.NewArena(setup, bots...)
	return err
}

func (t *Trial) step() {
	w := t.arena.World
	t.arena.Step()
	for _, e := range w.Events() {
		if e.Type == sim.Died || e.Type == sim.Crushed || e.Type == sim.Erased {
			t.noteLoss(e)
		}
	}
	outcome := w.Outcome()
	if !outcome.Over && w.Tick() < MaxTicks {
		return
	}
	if outcome.Winner == 0 {
		t.Undecided++
	} else {
		t.Wins[outcome.Winner-1]++
	}
	t.Lengths, t.arena = append(t.Lengths, w.Tick()), nil
}

// noteLoss passes over buildings and a defeated player's last units, which would mark only where the bases are.
func (t *Trial) noteLoss(e sim.Event) {
	if k := &t.Rules.Kinds[e.Kind]; k.Class != rules.Building && e.Seat != sim.Neutral && !t.arena.World.Players()[e.Seat].Defeated() {
		at := e.At.Cell()
		t.Losses[fixed.Cell{X: at.X / PatchSide, Y: at.Y / PatchSide}] += k.Cost
	}
}
