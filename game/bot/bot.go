// Package bot plays one seat of a match: a fog.View goes in, and ordinary
// orders come out. It imports only sim and fog.
package bot

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Bot is one computer player. It can take over its seat at any tick.
type Bot struct {
	level Level
	seat  sim.Seat
	rand  fixed.Rand
}

// New returns a bot for a seat. The bots of one match may share a seed.
func New(level Level, seat sim.Seat, seed uint64) *Bot {
	return &Bot{level: level, seat: seat, rand: fixed.NewRand(seed + uint64(seat)<<32)}
}

// Due reports whether the bot thinks at this tick, and so needs a View. No two
// seats are due at the same tick.
func (b *Bot) Due(tick rules.Tick) bool {
	return (int32(tick)-int32(b.seat))%(sim.MaxSeats*int32(Levels-b.level)) == 0
}

// Think returns the bot's orders, given its own seat's View at a tick when it
// is Due. It keeps nothing of the View, and the orders are the caller's to keep.
func (b *Bot) Think(v *fog.View) []sim.Order {
	return nil
}
