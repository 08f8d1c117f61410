package mission

import (
	"slices"

	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

var deeds = map[string]script.Deed{
	"wait": script.Wait, "say": script.Say, "camera": script.Camera, "checkpoint": script.Checkpoint, "reinforce": script.Reinforce,
	"order": script.Command, "give": script.Give, "destroy": script.Destroy, "remove": script.Remove, "health": script.Health,
	"charge": script.Charge, "tag": script.AddTag, "untag": script.DropTag, "reveal": script.Reveal, "conceal": script.Conceal,
	"lock": script.Lock, "unlock": script.Unlock, "grant": script.Grant, "pay": script.Pay, "wake": script.Wake, "sleep": script.Sleep,
	"assign": script.Advance, "complete": script.Advance, "fail": script.Advance, "withdraw": script.Advance,
	"set": script.SetCounter, "add": script.AddCounter, "start": script.StartTimer, "stop": script.StopTimer,
	"offer": script.Offer, "win": script.Win, "lose": script.Lose,
}

var advances = map[string]State{"assign": Open, "complete": Done, "fail": Failed, "withdraw": Withdrawn}

// actions returns those under key that apply at this difficulty.
func (e entry) actions(key string) (actions []script.Action) {
	for _, form := range e.forms(key) {
		a := form.action()
		if !form.applies() || a.Deed == script.Checkpoint && !form.Flag("checkpoint") {
			continue
		}
		e.c.noteSource(&a)
		switch {
		case a.Deed == script.Reinforce: // one force at a time, so that no one action costs much
			for _, force := range a.Indexes {
				a.Index = force
				actions = append(actions, a)
			}
		case a.Deed == script.Pay && form.paysBoth():
			second := a
			second.Party = script.Seat(0)
			actions = append(actions, a, second)
		default:
			actions = append(actions, a)
		}
	}
	return actions
}

// paysBoth reports whether a payment is for both human seats, which one player holds.
func (e entry) paysBoth() bool {
	words, humans := e.Value("seat").Words, 0
	for _, seat := range e.c.entries[Seats] {
		if seat.Flag("human") && slices.Contains(words, seat.ID) {
			humans++
		}
	}
	return e.c.Solo && (humans == maxHumans || slices.Contains(words, "players") || len(words) == 0 && e.c.source != script.None)
}

// action compiles one action.
func (e entry) action() script.Action {
	head, seats := e.schema.Name, e.c.players()
	if e.c.source == script.None {
		seats = script.Chooser
	}
	a := script.Action{Deed: deeds[head], If: e.condition("if"), Party: e.party("seat", seats)}
	switch a.Deed {
	case script.Wait:
		if a.Amount = e.amount(head, nil); e.c.source == script.None {
			e.fail(head, "an option cannot wait; let it set a counter for a trigger")
		}
	case script.Pay:
		a.Amount = e.amount(head, nil)
	case script.Say:
		a.Indexes, a.Amount = e.findAll(head, e.c.ids[Texts]), e.amount("n", nil)
	case script.Camera:
		a.Places = e.places(head)
	case script.Reinforce:
		a.Indexes, a.Places = e.findAll(head, e.c.ids[Forces]), e.places("at")
		if slices.ContainsFunc(a.Indexes, func(f int32) bool { return e.c.buildings(&e.c.Script.Forces[f]) > maxLateSites }) {
			e.fail(head, "a force that a trigger brings has at most %d buildings", maxLateSites)
		}
	case script.Command:
		a.Who, a.Index = e.who(head), e.order()
	case script.Give:
		a.Who, a.Party = e.who(head), e.owner("to")
	case script.Destroy, script.Remove, script.Health, script.Charge:
		a.Who, a.Amount = e.who(head), e.amount("percent", script.Constant(100))
	case script.AddTag:
		a.Who, a.Index = e.who(head), int32(slices.Index(e.c.tags, e.Word("as")))
	case script.DropTag:
		a.Who = e.tagged(head)
		a.Index = a.Who.Tag
	case script.Reveal, script.Conceal:
		a.Who.Cells, a.Amount = e.area(head), e.amount("for", nil)
	case script.Lock, script.Unlock:
		a.Locks = e.locks(head)
	case script.Grant:
		for _, u := range e.findAll(head, e.c.upgradeIDs()) {
			a.Locks.Upgrades |= rules.UpgradeID(u).Set()
		}
	case script.Wake, script.Sleep:
		a.Party = e.party(head, 0)
	case script.Advance:
		a.Indexes, a.State = e.findAll(head, e.c.ids[Objectives]), advances[head]
	case script.SetCounter:
		a.Index, a.Amount = e.ref(head, Counters), e.amount("to", nil)
	case script.AddCounter:
		a.Index, a.Amount = e.ref(head, Counters), e.amount("by", script.Constant(1))
	case script.StartTimer, script.StopTimer:
		a.Index, a.Amount = e.ref(head, Timers), e.amount("for", nil)
	case script.Offer:
		a.Index = e.ref(head, Choices)
	case script.Win, script.Lose:
		a.Party, a.Index = e.party(head, 0), e.ref("why", Texts)
	}
	return a
}

// noteSource lists the present trigger with all that one of its actions can bring about.
func (c *compiler) noteSource(a *script.Action) {
	note := func(sources *[]int32) {
		if !slices.Contains(*sources, c.source) {
			*sources = append(*sources, c.source)
		}
	}
	s, tags := &c.Script, c.tagsGiven(a)
	for tag := range tags.All {
		note(&s.Tags[tag].Sources)
	}
	if a.Deed == script.Win {
		note(&s.Winners)
	}
	if a.Deed == script.Give {
		note(&s.Capturers)
	}
	for _, i := range a.Indexes {
		switch {
		case a.Deed == script.Reinforce && c.bringsCapturer(s.Forces[i].Members):
			note(&s.Capturers)
		case a.Deed != script.Advance || a.State == Failed:
		case a.State == Open:
			note(&s.Objectives[i].Openers)
		default:
			note(&s.Objectives[i].Closers)
		}
	}
}

func (c *compiler) bringsCapturer(members []script.Member) bool {
	return slices.ContainsFunc(members, func(m script.Member) bool {
		k := &c.Rules.Kinds[m.Kind]
		return k.Captures || k.IsProducer() || k.DeploysTo != rules.NoKind || c.bringsCapturer(m.Carries)
	})
}

func (c *compiler) tagsGiven(a *script.Action) (tags script.Set) {
	switch {
	case a.Deed == script.AddTag && a.Index != script.None:
		tags.Add(a.Index)
	case a.Deed == script.Reinforce:
		for _, force := range a.Indexes {
			tags.Merge(tagsOf(c.Script.Forces[force].Members))
		}
	}
	return tags
}

func tagsOf(members []script.Member) (tags script.Set) {
	for _, m := range members {
		tags.Merge(m.Tags)
		tags.Merge(tagsOf(m.Carries))
	}
	return tags
}
