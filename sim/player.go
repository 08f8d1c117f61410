package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Seat is a player's number, from 0.
type Seat int32

// Neutral owns what no player does.
const Neutral Seat = -1

// Team is a side, from 1 to MaxSeats. Allies share sight and win together.
type Team int32

// Player is the state of one seat.
type Player struct {
	Faction rules.FactionID `core:"1"`
	Team    Team            `core:"2"`
	Start   fixed.Cell      `core:"3"`
	Credits rules.Credits   `core:"4"`
	// Charge is how long the player's oldest superweapon has charged.
	//
	// Deprecated: a player can have several. Use World.AppendSupers.
	Charge rules.Tick          `core:"5"`
	Stats  Stats               `core:"6"`
	Queues [rules.Queues]Queue `core:"7"` // but for that of ships: see Queue

	Upgrades rules.UpgradeSet `core:"20"` // those that it has researched
	Handicap int32            `core:"21"` // see SeatSetup

	ships    Queue      `core:"11"`
	defeated flag       `core:"8"`
	lowPower flag       `temp:"9"`  // as last announced
	gaveUpAt rules.Tick `temp:"10"` // when it was last told that a unit had given up
}

// Defeated reports whether the player is out of the match.
func (p *Player) Defeated() bool { return p.defeated.on() }

// Queue returns one of the player's production queues. q must not be NoQueue.
func (p *Player) Queue(q rules.Queue) *Queue {
	if q == rules.ShipQueue {
		return &p.ships
	}
	return &p.Queues[q]
}

// Stats counts what a player has done.
type Stats struct {
	Earned    rules.Credits `core:"1"`
	Spent     rules.Credits `core:"2"`
	Destroyed rules.Credits `core:"3"` // the cost of what it killed
	Lost      rules.Credits `core:"4"` // the cost of what it lost
	Built     int32         `core:"5"`
	Kills     int32         `core:"6"`
	Losses    int32         `core:"7"`
	Orders    int32         `core:"8"`
}

// Score is what decides a match at its time limit: the cost of what the player has destroyed, and half of what it has earned.
func (s Stats) Score() rules.Credits { return s.Destroyed + s.Earned/2 }

// Queue is the state of one production queue.
type Queue struct {
	Progress fixed.Num     `core:"1"` // of the first job's next item; at One a building waits to be placed
	Paid     rules.Credits `core:"2"` // toward that item

	paused    flag       `core:"3"`
	repeats   flag       `core:"4"`
	primary   ID         `core:"5"` // the producer that was last given a rally point
	stalledAt rules.Tick `temp:"6"` // when it last lacked credits or an exit
}

// Paused reports whether the player has halted the queue.
func (q *Queue) Paused() bool { return q.paused.on() }

// Repeats reports whether finished units are queued again.
func (q *Queue) Repeats() bool { return q.repeats.on() }

// Job is a run of one kind in a production queue.
type Job struct {
	Seat  Seat         `core:"1"`
	Kind  rules.KindID `core:"2"`
	Count int32        `core:"3"`

	producer ID `core:"4"` // the building that the order named, if any
}

// Outcome is how a match stands.
type Outcome struct {
	Over   bool
	Winner Team // 0 for a draw, or while it is not over
}

func addCredits(sum *rules.Credits, amount rules.Credits) { *sum = min(*sum+amount, MaxCredits) }

func (p *Player) earn(amount rules.Credits) {
	addCredits(&p.Credits, amount)
	addCredits(&p.Stats.Earned, amount)
}

func (p *Player) spend(amount rules.Credits) {
	p.Credits -= amount
	addCredits(&p.Stats.Spent, amount)
}

// refund pays back what was spent on something that is not finished.
func (p *Player) refund(paid rules.Credits) {
	addCredits(&p.Credits, paid)
	p.Stats.Spent -= paid
}
