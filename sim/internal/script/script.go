// Package script is a mission as the simulation runs it: every name has become an index, and every choice
// by difficulty has been made. sim/mission writes it, and sim reads it. It imports sim/fixed and sim/rules.
package script

import (
	"math/bits"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Limits that the simulation's state relies on.
const (
	MaxTags    = 256
	MaxSignals = 32
	MaxOptions = 32 // of one choice
	MaxMedals  = 32
	MaxWay     = 8   // places in a list
	MaxCount   = 500 // of one member of a force, whatever its expression comes to
)

// None stands for an index that is absent.
const None = -1

// Script never changes, so worlds share it.
type Script struct {
	Roles      []Role // by seat; empty in an add-on
	Tags       []Tag
	Forces     []Force
	Orders     []Order
	Objectives []Objective
	Counters   []int32 // the value of each at the start
	Timers     int
	Choices    []Choice
	Triggers   []Trigger
	Medals     []Condition
	Score      Expr // or nil
	// Winners are the triggers that can win, and Capturers those that can hand something over, or bring what
	// captures or builds. In each list of triggers, None stands for a choice.
	Winners, Capturers []int32
	// LastStand keeps the players in the mission while they have anything, and not only while they can fight or build.
	LastStand bool
}

// Role is how a seat starts.
type Role struct {
	Asleep bool
	Locks  Locks
}

// Set has a bit for each kind, or for each tag.
type Set [rules.MaxKinds / 32]uint32

// Full returns the set that has everything.
func Full() (s Set) {
	for i := range s {
		s[i] = ^uint32(0)
	}
	return s
}

// All yields what is in the set, in order.
func (s *Set) All(yield func(int32) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(int32(i<<5 + bits.TrailingZeros32(word))) {
				return
			}
		}
	}
}

// Has reports whether i is in the set.
func (s *Set) Has(i int32) bool { return s[i>>5]>>(i&31)&1 != 0 }

// Add puts i in the set.
func (s *Set) Add(i int32) { s[i>>5] |= 1 << (i & 31) }

// Merge adds all of other.
func (s *Set) Merge(other Set) {
	for i := range s {
		s[i] |= other[i]
	}
}

// Drop takes all of other out.
func (s *Set) Drop(other Set) {
	for i := range s {
		s[i] &^= other[i]
	}
}

// Meets reports whether two sets have anything in common.
func (s *Set) Meets(other Set) bool {
	rest := *s
	rest.Drop(other)
	return rest != *s
}

// Locks is what a player may neither build nor research.
type Locks struct {
	Kinds    Set
	Upgrades rules.UpgradeSet
}

// Add locks all that other does.
func (l *Locks) Add(other Locks) {
	l.Kinds.Merge(other.Kinds)
	l.Upgrades |= other.Upgrades
}

// Drop frees all that other locks.
func (l *Locks) Drop(other Locks) {
	l.Kinds.Drop(other.Kinds)
	l.Upgrades &^= other.Upgrades
}

// Party is a set of owners. Teams and the chooser become seats only as the match runs.
type Party uint32

const (
	// MaxSeats is that of the simulation.
	MaxSeats = 8

	AllSeats Party = 1<<MaxSeats - 1
	Neutral  Party = 1 << MaxSeats
	Everyone       = AllSeats | Neutral
	// Chooser is the seat whose answer to a choice is being carried out.
	Chooser Party = 1 << (2*MaxSeats + 1)
)

// Seat returns the party of one seat, from 0.
func Seat(seat int) Party { return 1 << seat }

// Team returns the party of one team, from 1.
func Team(team int) Party { return Neutral << team }

// Tag is a name that entities carry.
type Tag struct {
	Bridge int32 // the one of the map's that carries it from the start, or None
	// Sources are the triggers that can give the tag to more entities.
	Sources []int32
}

// Who selects entities, passengers included.
type Who struct {
	Tag    int32 // or None
	Owners Party
	Kinds  Set
	Cells  fixed.Rect
}

// Place is some cells, or wherever the oldest entity with a tag stands.
type Place struct {
	Cells fixed.Rect
	Tag   int32 // or None
}

// Force is a group of entities that arrive together.
type Force struct {
	Tag     int32 // that of its own name
	Reserve bool
	Owner   Party
	At      []Place // one is drawn by lot
	Members []Member
	Ferry   rules.KindID // what brings its units and leaves again, or NoKind
	Land    []Place      // where that sets them down, parallel to At
	Order   int32        // or None
}

// Member is the entities of one kind in a force.
type Member struct {
	Kind    rules.KindID
	Count   Expr
	At      []Place // empty for where its force is. One building stands at each.
	Tags    Set
	Health  int32 // percent
	Rank    int32
	Carries []Member
}

// The orders that only a script can give. All others go by the name of a verb.
const (
	Hunt  = "hunt"
	Leave = "leave"
	Idle  = "idle" // what a unit with no order is doing
)

// Order is what scripted units are told to do.
type Order struct {
	Verb   string // or "" to leave their tasks alone
	To     []Place
	Target *Who  // or nil
	Stance int32 // or None
}

// Objective is the rules of one objective.
type Objective struct {
	Absent       bool       // at this difficulty
	Keep         bool       // it is done when the mission is won, unless it has failed
	Done, Failed *Condition // either may be nil
	Marks        Set        // the tags whose entities are marked
	// Openers are the triggers that can assign it, and Closers those that can complete or withdraw it.
	Openers, Closers []int32
}

// Choice is a question that players answer by an order.
type Choice struct {
	Pick    int32      // how many of the options are drawn by lot
	Wait    rules.Tick // until the first is taken unasked; 0 for no limit
	Options []Option
}

// Option is one answer to a choice.
type Option struct {
	When Condition
	Do   []Action
}

// Trigger does its actions, in order, whenever its condition holds and it is free to fire.
type Trigger struct {
	When  Condition
	Do    []Action
	Every Expr  // the least seconds from one firing to the next
	Times int32 // the most firings
}

// Test says what a condition asks.
type Test uint8

// The tests. Each comes to a number, which is held against the condition's Least and Most.
const (
	All      Test = iota // Parts all hold
	Any                  // one of Parts does
	Not                  // Parts do not all hold
	Value                // Amount
	Expired              // the timer Index has run out
	After                // the trigger Index has fired, at least Amount seconds ago
	Count                // Who
	Aboard               // those of Who that are passengers
	Seen                 // those that Party sees
	Damaged              // those with at most Amount percent of their hit points
	Attacked             // those that have just been hit
	Doing                // those whose task is Verb
	Dead                 // those that have had Who's tag, and are gone
	Captured             // Who, against all that have had its tag
	Arrived              // Who, against all that have its tag now
	Holds                // Party has armed ground units in Who's cells, and its enemies have none
	Credits              // of Party
	Stands               // the objective Index is in State
	Signal               // the signal Index has been given
	Choosing             // the choice Index waits for an answer
)

// Condition is one question about the world.
type Condition struct {
	Test        Test
	Parts       []Condition
	Who         Who
	Party       Party
	Index       int32
	State       State
	Verb        string
	Amount      Expr
	Least, Most Expr // either may be nil; with neither, the least is 1, or all of those that it is held against
}

// IsTime reports whether the condition asks for the seconds since the start.
func (c *Condition) IsTime() bool {
	return c.Test == Value && slices.Equal(c.Amount, Expr{{Figure, Seconds}})
}

// State is how an objective stands. The numbers are stored.
type State int32

// The states.
const (
	Hidden State = iota
	Open
	Done
	Failed
	Withdrawn
	States
)

// String returns the state's name in the lab's output.
func (s State) String() string {
	return [States]string{"hidden", "open", "done", "failed", "withdrawn"}[s]
}

// Final reports whether an objective stays in this state.
func (s State) Final() bool { return s == Done || s == Failed }

// Deed says what an action does.
type Deed uint8

// The deeds.
const (
	Wait       Deed = iota // for Amount seconds
	Say                    // the texts Indexes, with Amount for their number
	Camera                 // shows Places
	Checkpoint             //
	Reinforce              // the forces Indexes arrive, at Places if there are any
	Command                // Who gets the order Index
	Give                   // Who passes to Party
	Destroy                // Who
	Remove                 // Who vanishes
	Health                 // Who gets Amount percent of its hit points
	Charge                 // Who's superweapons get Amount percent of their charge
	AddTag                 // Who gets the tag Index
	DropTag                // Who loses it
	Reveal                 // Party sees Who's cells, for Amount seconds if that is set
	Conceal                // it no longer does
	Lock                   // Party gets Locks
	Unlock                 // it is rid of them
	Grant                  // Party gets the upgrades in Locks
	Pay                    // Party gets Amount credits
	Wake                   // Party's bots start to play
	Sleep                  // they stop
	Advance                // the objectives Indexes pass into State
	SetCounter             // Index becomes Amount
	AddCounter             // it grows by Amount
	StartTimer             // Index runs for Amount seconds
	StopTimer              // it neither runs nor has run out
	Offer                  // Party is asked the choice Index
	Win                    // Party wins, for the reason in the text Index
	Lose                   // it loses
)

// Action is one change to the world.
type Action struct {
	Deed    Deed
	If      Condition
	Who     Who
	Party   Party
	Index   int32
	Indexes []int32
	State   State
	Amount  Expr
	Places  []Place
	Locks   Locks
}
