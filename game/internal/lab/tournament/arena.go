package tournament

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Player plays a seat, as a bot.Bot does.
type Player interface {
	Due(tick rules.Tick) bool
	Think(v *fog.View) []sim.Order
}

// Arena is a world played by bots, with no host and no record.
type Arena struct {
	World    *sim.World
	Memories *fog.Memories
	Bots     []Player // by seat; nil for a player who does nothing

	view fog.View
}

// NewArena starts a match.
func NewArena(setup sim.Setup, bots ...Player) (*Arena, error) {
	w, err := sim.New(setup)
	if err != nil {
		return nil, err
	}
	return &Arena{World: w, Memories: fog.New(w), Bots: bots}, nil
}

// Step plays one tick, and returns the bots' orders in it.
func (a *Arena) Step() []sim.Order {
	var orders []sim.Order
	for seat, b := range a.Bots {
		if b != nil && b.Due(a.World.Tick()) {
			a.Memories.Look(a.World, sim.Seat(seat), &a.view)
			orders = append(orders, b.Think(&a.view)...)
		}
	}
	a.World.Step(orders)
	a.Memories.Update(a.World)
	return orders
}
