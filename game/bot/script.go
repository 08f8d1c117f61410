package bot

import (
	"ironstep/fog"
	"ironstep/game/bot/internal/script"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// A scripted player is about as quick as a person.
const (
	scriptReaction = 2 * sim.MaxSeats
	scriptAPM      = 60
)

// Script is the parameters of a scripted player, which follows one plan to the end and
// gives at most 60 orders a minute. Scripts are comparable. Get one from ParseScript or a Trick.
type Script struct{ plan script.Plan }

// ParseScript reads parameters such as "main=crawler:tactic=raid:target=harvesters".
// Those that the text leaves out keep their defaults.
func ParseScript(text string) (Script, error) {
	plan, err := script.Usual().With(text)
	return Script{plan}, err
}

// String returns the parameters that are not at their defaults, as ParseScript reads them.
func (s Script) String() string { return s.plan.String() }

// Check returns an error if the script names a unit that the rules do not have.
func (s Script) Check(r *rules.Rules) error { return s.plan.Check(r) }

// Vary returns s with so many parameters drawn anew, or with all if it has no more. Units are drawn from a faction's.
func (s Script) Vary(changes int, r *rules.Rules, faction rules.FactionID, rand *fixed.Rand) Script {
	return Script{s.plan.Vary(changes, script.Recruits(r, faction), rand)}
}

// New returns a player of the script for a seat.
func (s Script) New(seat sim.Seat, seed uint64) *Bot {
	b := &Bot{}
	b.seat, b.skill.reaction = seat, scriptReaction
	b.script = script.New(s.plan, seed^uint64(seat+1)<<56, b.act)
	return b
}

// followScript is Think for a scripted player.
func (b *Bot) followScript(v *fog.View) []sim.Order {
	if b.v = v; v.Players[b.seat].Defeated || v.Outcome.Over {
		return nil
	}
	b.refill(v.Tick, scriptAPM)
	b.script.Think(v)
	return b.orders
}
