package mission

import (
	"slices"

	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

// Schema lists the keys of one kind of table. The reader, the writer, the compiler and an editor all go by it.
type Schema struct {
	Name string // for a condition or an action, also its first key, by which it is known
	Keys []Key
	Most int // of a section: how many tables it may have
}

// Key describes one key of a table.
type Key struct {
	Name     string
	Type     Type
	Required bool
	Most     int      // values; with 1 it is no list
	Choices  []string // of a OneOf
}

// Type says what a key holds.
type Type uint8

// The types. Those before Pair are held in a Value's Words, and those after Where in its Forms.
const (
	Flag    Type = iota // "true" or "false"
	Number              // a whole number or m:ss; or three, by difficulty
	Amount              // a Number, or an expression
	Level               // of a bot; or three, by difficulty
	OneOf               // one of the key's Choices
	Prose               // a line for people to read
	Listing             // the text of another file

	NewName       // a word of the author's choice: a tag or a signal
	WhoName       // a tag, or a PartyName
	TagName       // a force, a bridge, or what a `tag` key has named
	PartyName     // a seat; players, allies, enemies, neutral, everyone or chooser; seatN or teamN
	KindName      // a kind's id
	ClassName     // a KindName, or one of Classes
	BuildableName // a ClassName, an upgrade's id, "upgrade" for all of those, or "all"
	UpgradeName
	FactionName
	AreaName
	ForceName
	ObjectiveName
	TimerName
	CounterName
	ChoiceName
	TriggerName
	CharacterName
	TextName

	Pair  // two numbers, as a Place with no name
	Where // a Place

	Conditions // all of which must hold
	Actions
	Members
	Options
)

// Limits on a mission file.
const (
	MaxFileBytes = 512 << 10
	maxParts     = 60_000 // keys, tables and items
	maxList      = 32     // names in a list, members of a force
	maxWay       = script.MaxWay
	maxLateSites = 64   // buildings of a force that a trigger brings
	maxSites     = 128  // buildings of one member
	maxActions   = 64   // of a trigger
	maxTests     = 24   // conditions under one key, the nested ones included
	maxMembers   = 2000 // of all forces
	maxProse     = 600  // characters
	maxPortrait  = 200
	maxHumans    = 2
)

func one(name string, t Type) Key            { return Key{Name: name, Type: t, Most: 1} }
func list(name string, t Type, most int) Key { return Key{Name: name, Type: t, Most: most} }

func oneOf(name string, choices ...string) Key {
	return Key{Name: name, Type: OneOf, Most: 1, Choices: choices}
}

func graded(name string, t Type) Key { return list(name, t, int(Difficulties)) }
func number(name string) Key         { return graded(name, Number) }
func amount(name string) Key         { return graded(name, Amount) }
func tests(name string) Key          { return list(name, Conditions, maxTests) }

func required(k Key) Key {
	k.Required = true
	return k
}

// on is the key that limits a table to some difficulties.
func on() Key {
	k := oneOf("on", difficultyNames...)
	k.Most = int(Difficulties)
	return k
}

var (
	stanceNames = []string{"defensive", "aggressive", "hold_fire"}
	fogNames    = []string{"full", "explored", "off"}
	orderNames  = []string{
		"move", "attack_move", "patrol", "guard", "attack", "force_fire", "capture", "enter", "unload", "harvest", "deploy",
		"ability", "hold", "stop", "scatter", "sell", "superweapon", script.Hunt, script.Leave,
	}
	taskNames = []string{
		"move", "attack_move", "patrol", "guard", "attack", "force_fire", "capture", "enter", "unload", "harvest", "hold", script.Idle,
	}

	filterKeys = []Key{list("kind", ClassName, maxList), one("in", AreaName), list("owner", PartyName, script.MaxSeats)}
	boundKeys  = []Key{amount("at_least"), amount("at_most"), amount("is")}
	orderKeys  = []Key{oneOf("do", orderNames...), list("to", Where, maxWay), one("target", WhoName), oneOf("stance", stanceNames...)}
)

var headSchema = Schema{Name: "mission", Keys: []Key{
	one("id", Prose), one("name", Prose), one("author", Prose), one("title", TextName), one("summary", TextName),
	list("briefing", TextName, maxList), list("debriefing", TextName, maxList), list("defeat", TextName, maxList),
	number("par"), oneOf("fog", fogNames...), amount("score"), one("last_stand", Flag), one("rules", Listing),
}}

var sectionSchemas = [Sections]Schema{
	Seats: {"seat", []Key{
		one("name", TextName), one("human", Flag), graded("bot", Level), one("asleep", Flag), required(one("faction", FactionName)),
		number("team"), number("colour"), number("credits"), number("handicap"), one("start", Where),
		list("builds", BuildableName, rules.MaxKinds), list("locked", BuildableName, rules.MaxKinds),
	}, script.MaxSeats},
	Areas: {"area", []Key{required(one("at", Pair)), one("size", Pair)}, 256},
	Forces: {"force", slices.Concat([]Key{
		required(one("seat", PartyName)), one("reserve", Flag), on(), list("tag", NewName, maxWay), list("at", Where, maxWay),
		one("by", KindName), list("land", Where, maxWay),
	}, orderKeys, []Key{required(list("has", Members, maxList))}), 200},
	Objectives: {"objective", []Key{
		one("text", TextName), one("optional", Flag), one("hidden", Flag), one("keep", Flag), on(),
		list("at", Where, maxWay), one("timer", TimerName), tests("done"), tests("failed"),
	}, 32},
	Timers:   {"timer", []Key{one("text", TextName)}, 32},
	Counters: {"counter", []Key{one("text", TextName), number("start"), number("of"), number("team")}, 128},
	Choices: {"choice", []Key{
		one("text", TextName), number("pick"), number("for"), required(list("option", Options, script.MaxOptions)),
	}, 16},
	Triggers:   {"trigger", []Key{on(), tests("when"), amount("every"), number("times"), required(list("do", Actions, maxActions))}, 512},
	Medals:     {"medal", []Key{one("text", TextName), on(), tests("when")}, script.MaxMedals},
	Characters: {"character", []Key{one("name", TextName), one("portrait", Prose)}, 32},
	Texts:      {"text", []Key{one("by", CharacterName), one("at", AreaName), one(languages[0], Prose), one(languages[1], Prose)}, 1000},
}

var memberSchema = Schema{Name: "kind", Keys: []Key{
	required(one("kind", KindName)), amount("count"), list("at", Where, maxSites), one("to", Pair), list("tag", NewName, maxWay),
	number("health"), number("rank"), on(), list("carries", Members, maxWay),
}}

var optionSchema = Schema{Name: "text", Keys: []Key{required(one("text", TextName)), tests("when"), list("do", Actions, maxActions)}}

// clause returns the schema of a condition or an action that is known by the key head.
func clause(head Key, others ...[]Key) Schema {
	return Schema{Name: head.Name, Keys: append([]Key{required(head)}, slices.Concat(others...)...)}
}

func with(keys ...Key) []Key { return keys }

func party(name string) Key { return list(name, PartyName, script.MaxSeats) }

var conditionSchemas = []Schema{
	clause(amount("time")),
	clause(one("timer", TimerName)),
	clause(one("after", TriggerName), with(amount("wait"))),
	clause(one("count", WhoName), filterKeys, boundKeys),
	clause(one("arrived", TagName), with(required(one("in", AreaName))), boundKeys),
	clause(one("dead", TagName), boundKeys),
	clause(one("captured", TagName), with(party("by")), boundKeys),
	clause(one("seen", WhoName), with(party("by")), filterKeys, boundKeys),
	clause(one("aboard", WhoName), filterKeys, boundKeys),
	clause(one("attacked", WhoName), filterKeys, boundKeys),
	clause(one("damaged", WhoName), with(amount("percent")), filterKeys, boundKeys),
	clause(one("busy", WhoName), with(required(oneOf("with", taskNames...))), filterKeys, boundKeys),
	clause(one("holds", AreaName), with(party("by"))),
	clause(party("credits"), boundKeys),
	clause(amount("counter"), boundKeys),
	clause(one("open", ObjectiveName)),
	clause(one("done", ObjectiveName)),
	clause(one("failed", ObjectiveName)),
	clause(one("choosing", ChoiceName)),
	clause(one("signal", NewName)),
	clause(tests("all")),
	clause(tests("any")),
	clause(tests("not")),
}

func action(head Key, others ...[]Key) Schema {
	return clause(head, append(others, with(tests("if"), on()))...)
}

var actionSchemas = []Schema{
	action(amount("wait")),
	action(list("say", TextName, maxList), with(amount("n"))),
	action(one("camera", Where)),
	action(one("checkpoint", Flag)),
	action(list("reinforce", ForceName, maxWay), with(list("at", Where, maxWay))),
	action(one("order", WhoName), orderKeys, filterKeys),
	action(one("give", WhoName), with(required(one("to", PartyName))), filterKeys),
	action(one("destroy", WhoName), filterKeys),
	action(one("remove", WhoName), filterKeys),
	action(one("health", WhoName), with(amount("percent")), filterKeys),
	action(one("charge", WhoName), with(amount("percent")), filterKeys),
	action(one("tag", WhoName), with(required(one("as", NewName))), filterKeys),
	action(one("untag", TagName), filterKeys),
	action(one("reveal", AreaName), with(amount("for"), party("seat"))),
	action(one("conceal", AreaName), with(party("seat"))),
	action(list("lock", BuildableName, rules.MaxKinds), with(party("seat"))),
	action(list("unlock", BuildableName, rules.MaxKinds), with(party("seat"))),
	action(list("grant", UpgradeName, maxList), with(party("seat"))),
	action(amount("pay"), with(party("seat"))),
	action(party("wake")),
	action(party("sleep")),
	action(list("assign", ObjectiveName, maxList)),
	action(list("complete", ObjectiveName, maxList)),
	action(list("fail", ObjectiveName, maxList)),
	action(list("withdraw", ObjectiveName, maxList)),
	action(one("set", CounterName), with(required(amount("to")))),
	action(one("add", CounterName), with(amount("by"))),
	action(one("start", TimerName), with(required(amount("for")))),
	action(one("stop", TimerName)),
	action(one("offer", ChoiceName), with(party("seat"))),
	action(one("win", PartyName), with(one("why", TextName))),
	action(one("lose", PartyName), with(one("why", TextName))),
}

// HeadSchema returns the schema of the [mission] table. Like all schemas, it must not be changed.
func HeadSchema() Schema { return headSchema }

// Schema returns that of each of the section's tables.
func (s Section) Schema() Schema { return sectionSchemas[s] }

// Schemas returns those of the forms that a key of this type holds, or nil.
func (t Type) Schemas() []Schema {
	switch t {
	case Conditions:
		return conditionSchemas
	case Actions:
		return actionSchemas
	case Members:
		return []Schema{memberSchema}
	case Options:
		return []Schema{optionSchema}
	}
	return nil
}

// SchemaOf returns the one of t's Schemas that fits a form with the keys for which has is true.
func (t Type) SchemaOf(has func(key string) bool) (Schema, bool) {
	schemas := t.Schemas()
	i := slices.IndexFunc(schemas, func(s Schema) bool { return len(schemas) == 1 || has(s.Name) })
	if i < 0 {
		return Schema{}, false
	}
	return schemas[i], true
}

// graded reports whether a list of this type has a value for each difficulty.
func (t Type) graded() bool { return t == Number || t == Amount || t == Level }
