package scenario

import (
	"fmt"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// Run is a scenario being played.
type Run struct {
	*Scenario
	// World is the world so far. A restore replaces it.
	World *sim.World
	// Dropped counts the orders that the world has refused.
	Dropped int

	restoreEvery rules.Tick
	snapshot     []byte
}

// Start begins a run. With a restoreEvery above 0, the world is swapped for its
// own decoded snapshot before each step whose tick is a multiple of that.
func (s *Scenario) Start(restoreEvery rules.Tick) (*Run, error) {
	w, err := sim.New(s.Setup)
	if err != nil {
		return nil, err
	}
	return &Run{Scenario: s, World: w, restoreEvery: restoreEvery}, nil
}

// Play parses a scenario, and runs it to its end.
func Play(text string, r *rules.Rules, restoreEvery rules.Tick) (*Run, error) {
	s, err := Parse([]byte(text), r)
	if err != nil {
		return nil, err
	}
	run, err := s.Start(restoreEvery)
	for err == nil && !run.Done() {
		err = run.Step()
	}
	return run, err
}

// Done reports whether the run has reached the scenario's last tick.
func (r *Run) Done() bool { return r.World.Tick() >= r.Ticks }

// Step plays one tick. Afterwards World.Events tells what happened in it.
func (r *Run) Step() error {
	orders, err := r.Prepare()
	if err == nil {
		r.Apply(orders)
	}
	return err
}

// Prepare is the first half of Step: it restores the world if that is due, and returns the tick's orders.
func (r *Run) Prepare() ([]sim.Order, error) {
	if r.restoreEvery > 0 && r.World.Tick()%r.restoreEvery == 0 {
		r.snapshot = r.World.AppendSnapshot(r.snapshot[:0])
		w, err := sim.Restore(r.Setup.Rules, r.Setup.Map, r.snapshot)
		if err != nil {
			return nil, fmt.Errorf("restoring tick %d: %w", r.World.Tick(), err)
		}
		r.World = w
	}
	return r.Orders(r.World), nil
}

// Apply is the second half of Step.
func (r *Run) Apply(orders []sim.Order) {
	r.World.Step(orders)
	for _, e := range r.World.Events() {
		if e.Type == sim.Refused {
			r.Dropped++
		}
	}
}

// Living returns a tag's living entities, by rising id. The pointers last until the next step.
func (r *Run) Living(tag string) []*sim.Entity {
	var living []*sim.Entity
	for _, id := range r.IDs(tag) {
		if e := r.World.Entity(id); e != nil {
			living = append(living, e)
		}
	}
	return living
}
