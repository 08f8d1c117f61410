package battle

import (
	"ironstep/game/internal/battle/watch"
)

// Options say how a match is shown, and where the screen's buttons lead.
type Options struct {
	Flat     bool    // start in the flat view
	Tutorial bool    // the match is tutorial.Game
	Speed    float64 // of a skirmish; 0 is the normal one

	Leave   func()
	Rematch func() // nil hides its button
	// Next is offered after a win, if its Go is set.
	Next Offer
	// Won, if set, is called once, when the player has won.
	Won func()

	// Save and Export each add a button to the menu, if set. Autosaved says that leaving loses nothing.
	Save, Export func()
	Autosaved    bool
	Ways         watch.Ways
}

// Offer is a button that leads on from a result.
type Offer struct {
	Label string
	Go    func()
}
