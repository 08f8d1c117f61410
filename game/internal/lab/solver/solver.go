// Package solver is the kit with which a mission's solution is written: a player who knows the mission, reads only
// its own fog.View and gives ordinary orders. docs/missions.md shows how. It imports fog, sim and game/bot.
package solver

import (
	"fmt"
	"slices"

	"ironstep/fog"
	"ironstep/game/bot"
	"ironstep/sim"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// thinkTicks is the time between two calls of a Plan.
const thinkTicks = rules.TicksPerSecond / 2

// Plan says what should be going on now. It is called twice a second, and starts from the top each time.
//
// Each step claims its units for that call, and later steps leave them out; so the most urgent comes first. A step
// gives an order only to the units that are not carrying it out already. With an empty Group or a Spot that is
// nowhere, it does nothing and reports false.
type Plan func(p *Play)

// Play is what a Plan is given. Its Groups last for one call.
type Play struct {
	*fog.View
	Difficulty mission.Difficulty

	script  *mission.Mission
	orders  []sim.Order
	claimed map[sim.ID]bool
	errands map[sim.ID]errand
	latches map[string]rules.Tick
	stances map[sim.ID]sim.Stance
	share   share
	level   bot.Level
	err     error
}

// Solver plays one seat by a Plan.
type Solver struct {
	plan Plan
	play Play
	seat sim.Seat
	seed uint64
	bots [bot.Levels]*bot.Bot // each is made when the plan first asks for it
}

// New returns a solver for one of a mission's seats.
func New(plan Plan, m *mission.Mission, seat sim.Seat, seed uint64) *Solver {
	play := Play{Difficulty: m.Difficulty, script: m, claimed: map[sim.ID]bool{}, errands: map[sim.ID]errand{}, latches: map[string]rules.Tick{}}
	return &Solver{plan: plan, play: play, seat: seat, seed: seed}
}

// Err names the first area, objective or kind that the plan has asked for and that does not exist.
func (s *Solver) Err() error { return s.play.err }

// Due reports whether the solver thinks at a tick.
func (s *Solver) Due(tick rules.Tick) bool { return tick%thinkTicks == 1 || s.botDue(tick) }

func (s *Solver) botDue(tick rules.Tick) bool { return s.play.share != nothing && s.bot().Due(tick) }

func (s *Solver) bot() *bot.Bot {
	if level := s.play.level; s.bots[level] == nil {
		s.bots[level] = bot.New(level, s.seat, s.seed)
	}
	return s.bots[s.play.level]
}

// Think returns the orders for a tick at which it is Due, given its own seat's View.
func (s *Solver) Think(v *fog.View) []sim.Order {
	p := &s.play
	if p.View, p.orders = v, nil; v.Tick%thinkTicks == 1 {
		last := p.stances
		p.share, p.stances = nothing, map[sim.ID]sim.Stance{}
		clear(p.claimed)
		s.plan(p)
		p.takeStances(last)
	}
	if s.botDue(v.Tick) {
		for _, o := range s.bot().Think(v) {
			p.relay(o)
		}
	}
	return p.orders
}

// share is how much a plan leaves to a bot.
type share uint8

const (
	nothing share = iota
	economy
	everything
)

// Economy has a bot harvest, build, train and research until the next call. The army is left to the plan.
func (p *Play) Economy(level bot.Level) { p.share, p.level = max(p.share, economy), level }

// Bot is Economy, and the bot also commands every unit that no step has claimed.
func (p *Play) Bot(level bot.Level) { p.share, p.level = everything, level }

// relay passes on as much of a bot's order as the plan has left to it.
func (p *Play) relay(o sim.Order) {
	named := len(o.Units)
	o.Units = slices.DeleteFunc(o.Units, func(id sim.ID) bool {
		e := p.Entity(id)
		return e == nil || p.claimed[id] || p.share == economy && o.Verb.IsTask() && e.Kind.Capacity == 0 && e.Kind.DeploysTo == rules.NoKind
	})
	if o.Verb == sim.Surrender || o.Verb == sim.Superweapon && p.share == economy || named > 0 && len(o.Units) == 0 {
		return
	}
	for _, id := range o.Units {
		delete(p.errands, id)
	}
	p.Send(o)
}

// Send gives any order, at once and at every call. The steps are built on it.
func (p *Play) Send(o sim.Order) {
	o.Seat = p.Seat
	p.orders = append(p.orders, o)
}

func (p *Play) unknown(what, name string) {
	if p.err == nil {
		p.err = fmt.Errorf("the solver asks for the %s %q, and there is none", what, name)
	}
}
