package record

import (
	"ironstep/fog"
	"ironstep/net/wire"
	"ironstep/sim"
)

// State is a match at one tick: all that turns change. A host, a follower and a replay each step one.
type State struct {
	World *sim.World
	Fog   *fog.Memories
	Hash  uint64 // the world's
	// Applied is, for each seat, the Seq of the last order of its player that a turn has carried.
	Applied [sim.MaxSeats]uint32

	orders []sim.Order
}

// NewState begins with a world of which nobody remembers anything.
func NewState(world *sim.World) *State {
	return &State{World: world, Fog: fog.New(world), Hash: world.Hash()}
}

// Step advances one tick, and returns the world's hash after it.
func (s *State) Step(orders []wire.Stamped) uint64 {
	s.orders = s.orders[:0]
	for _, o := range orders {
		s.orders = append(s.orders, o.Order)
		if o.Numbered && o.Seat >= 0 && o.Seat < sim.MaxSeats {
			s.Applied[o.Seat]++
		}
	}
	s.World.Step(s.orders)
	s.Fog.Update(s.World)
	s.Hash = s.World.Hash()
	return s.Hash
}

// Look fills in what a viewpoint knows now.
func (s *State) Look(view *fog.View, from fog.Viewpoint) { s.Fog.Look(s.World, from, view) }
