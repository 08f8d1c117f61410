package sim

// Verb says what an order asks for. The numbers are stored in records and snapshots, so a new verb
// takes the next free one, whichever group it joins.
type Verb int32

// Orders for Units. Each can be Queued.
const (
	NoVerb     Verb = 0
	Move       Verb = 1  // go To, in formation
	AttackMove Verb = 2  // go To, and fight whatever is met
	Attack     Verb = 3  // attack Target; while it is out of sight, look for it at To, where it was last seen
	ForceFire  Verb = 4  // fire at the ground at To; at a bridge, it is an Attack on that
	Stop       Verb = 5  // drop all tasks
	Hold       Verb = 6  // stay put: fire, but neither chase nor make way
	Guard      Verb = 7  // stay by the friendly Target, or at To if there is none, and defend it
	Patrol     Verb = 8  // attack-move between here and To, for ever
	Scatter    Verb = 9  // spread out
	Harvest    Verb = 10 // dig at To; or first unload at the dock Target
	Capture    Verb = 11 // take the building Target, or rebuild that bridge, last seen at To
	Deploy     Verb = 12 // turn into a building, here
	UseAbility Verb = 27 // use their abilities; an aimed one on Target, or else on To
	Enter      Verb = 30 // board the carrier, bunker or house Target, last seen at To; or others near it, if it is full
	Unload     Verb = 31 // let the passengers out at To; for a zero To, here
	Fetch      Verb = 32 // go to meet the unit Target, and any others that want to board
	Mend       Verb = 33 // be repaired at the depot Target
)

// Orders that act at once.
const (
	SetStance   Verb = 13 // give Units a Stance
	Rally       Verb = 14 // new units leave from the buildings in Units, and go To
	Produce     Verb = 15 // queue Count of Kind, to leave from Units[0] if given
	Pause       Verb = 16 // halt the queue that builds Kind
	Resume      Verb = 17 // restart the queue that builds Kind
	Cancel      Verb = 18 // take the last Count of Kind off its queue, for a full refund
	Repeat      Verb = 19 // with Count 1, finished units of Kind's queue are queued again; 0 ends that
	Place       Verb = 20 // put the finished Kind down with its top-left cell at To
	Sell        Verb = 21 // sell the buildings in Units
	Repair      Verb = 22 // start repairing the buildings in Units; or stop, if all are under repair
	Superweapon Verb = 23 // fire the one of Kind at To; a warp takes the units round From, and a lance sweeps from there
	Surrender   Verb = 24

	Research       Verb = 25 // queue Upgrade
	CancelResearch Verb = 26 // take Upgrade off the queue, for a full refund
	GiveCredits    Verb = 28 // give Ally up to Count credits
	GiveUnits      Verb = 29 // give Ally the Units

	Choose Verb = 34 // answer a mission's choice with its option number Count, from 0
	Signal Verb = 35 // give the signal number Count, for a mission's triggers to hear
)

// Verbs is one more than the highest Verb.
const Verbs = Verb(len(verbs))

type verbTraits struct {
	name       string
	task       bool // it gives its Units a task
	production bool // it is about the queue that builds its Kind
}

var verbs = [...]verbTraits{
	NoVerb:      {name: "none"},
	Move:        {name: "move", task: true},
	AttackMove:  {name: "attack_move", task: true},
	Attack:      {name: "attack", task: true},
	ForceFire:   {name: "force_fire", task: true},
	Stop:        {name: "stop", task: true},
	Hold:        {name: "hold", task: true},
	Guard:       {name: "guard", task: true},
	Patrol:      {name: "patrol", task: true},
	Scatter:     {name: "scatter", task: true},
	Harvest:     {name: "harvest", task: true},
	Capture:     {name: "capture", task: true},
	Deploy:      {name: "deploy", task: true},
	SetStance:   {name: "stance"},
	Rally:       {name: "rally"},
	Produce:     {name: "produce", production: true},
	Pause:       {name: "pause", production: true},
	Resume:      {name: "resume", production: true},
	Cancel:      {name: "cancel", production: true},
	Repeat:      {name: "repeat", production: true},
	Place:       {name: "place", production: true},
	Sell:        {name: "sell"},
	Repair:      {name: "repair"},
	Superweapon: {name: "superweapon"},
	Surrender:   {name: "surrender"},

	Research:       {name: "research"},
	CancelResearch: {name: "cancel_research"},
	UseAbility:     {name: "ability", task: true},
	GiveCredits:    {name: "give_credits"},
	GiveUnits:      {name: "give_units"},

	Enter:  {name: "enter", task: true},
	Unload: {name: "unload", task: true},
	Fetch:  {name: "fetch", task: true},
	Mend:   {name: "mend", task: true},

	Choose: {name: "choose"},
	Signal: {name: "signal"},
}

func (v Verb) traits() verbTraits {
	if v < 0 || v >= Verbs {
		return verbTraits{name: "unknown"}
	}
	return verbs[v]
}

// String returns the verb's name in scenario files.
func (v Verb) String() string { return v.traits().name }

// IsTask reports whether the verb gives units a task, and does not act at once.
func (v Verb) IsTask() bool { return v.traits().task }
