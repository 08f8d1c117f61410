package hud

import (
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/keys"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Intent is something that the player has asked for on the HUD. It is one of the types below, and
// the HUD's caller carries it out.
type Intent interface{ isIntent() }

type (
	// Do is a button that means exactly what its action's key does.
	Do struct{ Action keys.Action }
	// Take is a button for a tool that has no key of its own; see [command.Commander.Take].
	Take struct{ Tool command.Tool }
	// Research is a click on an upgrade's card; see [command.Commander.Research].
	Research struct {
		Verb    sim.Verb
		Upgrade *rules.Upgrade
	}
	// Refuse is a click on something that cannot be done, with the reason in the player's words.
	Refuse struct{ Why string }
	// Look moves the camera to a place.
	Look struct{ At fixed.Vec }
	// PointAt is an order given on the minimap, with the tool in hand or without one.
	PointAt struct{ At fixed.Vec }
	// Confirm uses the tool in hand where a finger has aimed it.
	Confirm struct{}
	// PutDown empties the player's hand.
	PutDown struct{}
	// Deselect empties the selection.
	Deselect struct{}
	// Narrow keeps only one kind in the selection or, with Drop, all but it.
	Narrow struct {
		Kind *rules.Kind
		Drop bool
	}
	// SelectKind selects all of the player's entities of a kind or, with Add, selects them too.
	SelectKind struct {
		Kind *rules.Kind
		Add  bool
	}
	// More is a click on a card; see [command.Commander.More].
	More struct {
		Item  command.Item
		Count int32
	}
	// Less is a right-click on a card; see [command.Commander.Less].
	Less struct {
		Item  command.Item
		Count int32
	}
	// Manage is a button of a queue; see [command.Commander.Manage].
	Manage struct {
		Verb  sim.Verb
		Kind  *rules.Kind
		Count int32
	}
)

func (Do) isIntent()         {}
func (Take) isIntent()       {}
func (Research) isIntent()   {}
func (Refuse) isIntent()     {}
func (Look) isIntent()       {}
func (PointAt) isIntent()    {}
func (Confirm) isIntent()    {}
func (PutDown) isIntent()    {}
func (Deselect) isIntent()   {}
func (Narrow) isIntent()     {}
func (SelectKind) isIntent() {}
func (More) isIntent()       {}
func (Less) isIntent()       {}
func (Manage) isIntent()     {}

func (h *HUD) ask(intent Intent) { h.intents = append(h.intents, intent) }

// asked hands over the intents so far.
func (h *HUD) asked() []Intent {
	intents := h.intents
	h.intents = nil
	return intents
}
