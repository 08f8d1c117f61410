package battle

import (
	"ironstep/game/internal/battle/watch"
	"ironstep/sim/rules"
)

// Options say how a match is shown, and where the screen's buttons lead.
type Options struct {
	Flat  bool // start in the flat view
	Brief bool // a mission's briefing has not been seen, and is to be spoken in the match

	// Trial is set for a match that only tries something out, and so is left with no question.
	Trial bool

	Leave   func()
	Rematch func() // nil hides its button; in a mission it starts again
	// LeaveLabel, if set, is what the result calls Leave.
	LeaveLabel string
	// Retry, if set, goes back to a mission's checkpoint.
	Retry func(checkpoint rules.Tick)
	// Next is offered after a win, if its Go is set.
	Next Offer
	// Again is offered once the match is over, whoever has won, if its Go is set.
	Again Offer
	// Ratings, if set, is asked what a rated match has done.
	Ratings Ratings
	// Share, if set, adds a button to the result that copies the match's lasting link.
	Share func()
	// Ended, if set, is called once, when the player has won or lost. The result shows what it returns.
	Ended func(won bool) Word

	// Save and Export each add a button to the menu, if set. Autosaved, if set, reports
	// whether leaving would lose nothing.
	Save, Export func()
	Autosaved    func() bool
	Ways         watch.Ways

	// Complete, if set, is called once the match has loaded, to fill in what depends on its header.
	Complete func(*Options)
}

// Offer is a button that leads on from a result.
type Offer struct {
	Label string
	Go    func()
}
