package sim

// Refusal says why an order was dropped, at once or when a unit gave it up.
type Refusal int32

const (
	Accepted     Refusal = 0
	Malformed    Refusal = 1  // an unknown verb, seat, kind or stance, or a count out of range
	OutOfPlay    Refusal = 2  // the seat is defeated, or the match is over
	NotYours     Refusal = 3  // it names another player's units
	NoUnits      Refusal = 4  // none of its units is alive and able to do that
	BadTarget    Refusal = 5  // the order cannot be used on that target
	OffMap       Refusal = 6  // the place lies outside the map
	WrongFaction Refusal = 7  // the player's faction cannot build that
	NoProducer   Refusal = 8  // the player has no building that makes that
	NeedsTech    Refusal = 9  // a building in Kind.Needs is missing
	AtLimit      Refusal = 10 // the player has as many as are allowed
	QueueFull    Refusal = 11 // a production queue or a unit's task list is full
	NotReady     Refusal = 12 // nothing of that kind is queued or finished, or the superweapon or ability is not ready
	Obstructed   Refusal = 13 // terrain, a building or an enemy is in the way
	TooFar       Refusal = 14 // the site is too far from the player's other buildings
	NoPower      Refusal = 15 // the superweapon is short of power
	Unreachable  Refusal = 16 // a unit has found no way to where it could carry the order out
	NoAmmo       Refusal = 17 // an aircraft has no ammunition, and no airfield
	Forbidden    Refusal = 18 // the options of the match, or its mission, rule it out
	Excluded     Refusal = 19 // the other upgrade of an either-or is done or queued
	NoRoom       Refusal = 20 // the carrier is full, and so is any that could stand in for it
	NoExit       Refusal = 21 // a carrier's passengers have no ground to get out onto
	Laden        Refusal = 22 // a carrier with passengers cannot board another
)

var refusalTexts = [...]string{
	Accepted:     "accepted",
	Malformed:    "the order is malformed",
	OutOfPlay:    "the player is out of play",
	NotYours:     "those are another player's units",
	NoUnits:      "no unit can do that",
	BadTarget:    "that is no valid target",
	OffMap:       "that lies outside the map",
	WrongFaction: "the faction cannot build that",
	NoProducer:   "no building makes that",
	NeedsTech:    "a prerequisite is missing",
	AtLimit:      "the limit is reached",
	QueueFull:    "the queue is full",
	NotReady:     "it is not ready",
	Obstructed:   "the site is obstructed",
	TooFar:       "the site is too far from the base",
	NoPower:      "power is short",
	Unreachable:  "there is no way there",
	NoAmmo:       "it has no ammunition and no airfield",
	Forbidden:    "the options of the match rule that out",
	Excluded:     "the other choice has been taken",
	NoRoom:       "there is no room inside",
	NoExit:       "there is no room to get out",
	Laden:        "a loaded carrier cannot be carried",
}

// String gives the reason in plain words.
func (r Refusal) String() string {
	if r < 0 || int(r) >= len(refusalTexts) {
		return "unknown"
	}
	return refusalTexts[r]
}
