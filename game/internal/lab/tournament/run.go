package tournament

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// result is how one match went.
type result struct {
	fixture
	ticks     rules.Tick
	outcome   sim.Outcome
	lost      [2]rules.Credits // by seat, up to the tick before the last, in which a defeat destroys all
	gained    []int            // how many of each kind were built, deployed or captured
	upgrades  []int            // how often each was researched
	abilities []int            // how often each was used
	fired     []int            // how often each kind of superweapon was
	used      []int            // how many of each kind of superweapon fired at least once
	err       error
}

// emplacement names a superweapon. A player has one of each kind at a time.
type emplacement struct {
	seat sim.Seat
	kind rules.KindID
}

// Run plays the plan on so many goroutines; the report does not depend on how
// many. It calls progress, from the caller's goroutine, after each match.
func (p *Plan) Run(ctx context.Context, workers int, progress func(done, total int)) (*Report, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	results := make([]result, len(p.Pairings)*p.Matches)
	done := make(chan struct{})
	var next atomic.Int64
	var wg sync.WaitGroup
	for range min(max(workers, 1), len(results)) {
		wg.Go(func() {
			for n := int(next.Add(1)) - 1; n < len(results); n = int(next.Add(1)) - 1 {
				if results[n].err = ctx.Err(); results[n].err == nil {
					results[n] = p.play(n)
				}
				done <- struct{}{}
			}
		})
	}
	for n := range results {
		<-done
		progress(n+1, len(results))
	}
	wg.Wait()
	for _, r := range results {
		if r.err != nil {
			return nil, r.err
		}
	}
	return p.report(results), nil
}

// Check finds what is wrong with the plan before any time is spent on it.
func (p *Plan) Check() error {
	switch {
	case p.Matches < 1 || p.Matches > MaxMatches:
		return fmt.Errorf("a pairing plays 1 to %d matches, not %d", MaxMatches, p.Matches)
	case p.MaxTicks < 1:
		return errors.New("a match needs at least one tick")
	case len(p.Maps) == 0 || len(p.Pairings) == 0:
		return errors.New("a tournament needs a map and a pairing")
	}
	for _, pairing := range p.Pairings {
		for _, e := range pairing {
			if e.check == nil {
				continue
			}
			if err := e.check(p.Rules); err != nil {
				return fmt.Errorf("%.40s: %w", e.Name, err)
			}
		}
	}
	for _, name := range p.Maps {
		one := *p
		one.Maps = []string{name}
		if _, err := one.fixture(0); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) play(n int) (r result) {
	if r.fixture, r.err = p.fixture(n); r.err != nil {
		return r
	}
	bots := make([]Player, 2)
	for i, e := range p.Pairings[r.pairing] {
		seat := r.first ^ sim.Seat(i)
		bots[seat] = e.New(seat, r.setup.Seed)
	}
	arena, err := NewArena(r.setup, bots...)
	if r.err = err; err != nil {
		return r
	}
	r.gained, r.fired = make([]int, len(p.Rules.Kinds)), make([]int, len(p.Rules.Kinds))
	r.upgrades, r.abilities = make([]int, len(p.Rules.Upgrades)), make([]int, len(p.Rules.Abilities))
	r.used = make([]int, len(p.Rules.Kinds))
	unfired := map[emplacement]bool{}
	w := arena.World
	for w.Tick() < p.MaxTicks && !w.Outcome().Over {
		for seat := range r.lost {
			r.lost[seat] = w.Players()[seat].Stats.Lost
		}
		arena.Step()
		for _, e := range w.Events() {
			switch e.Type {
			case sim.Trained, sim.Placed, sim.Captured:
				r.gained[e.Kind]++
				unfired[emplacement{e.Seat, e.Kind}] = true
			case sim.WarpIn, sim.Shielded, sim.StrikeWarned:
				r.fired[e.Kind]++
				if at := (emplacement{e.Seat, e.Kind}); unfired[at] {
					r.used[e.Kind]++
					delete(unfired, at)
				}
			case sim.Researched:
				r.upgrades[e.Amount]++
			case sim.AbilityUsed:
				r.abilities[p.Rules.Kinds[e.Kind].Ability.Index]++
			}
		}
	}
	r.ticks, r.outcome, r.setup.Map = w.Tick(), w.Outcome(), nil
	return r
}
