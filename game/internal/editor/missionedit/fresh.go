package missionedit

import (
	"slices"
	"strconv"

	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// This file makes new forms. Each starts with the likeliest values, so that few must be chosen.

// FromMap returns a mission in which a player at a map's first start must destroy a bot at each other. Every seat
// has what a skirmish gives it, and the map's units. With no starts it has two seats and two empty forces.
func FromMap(m *rules.Map, r *rules.Rules, goal, language string) *mission.Document {
	d := &mission.Document{}
	head := Find(d, Path{Section: Head})
	head.SetProse("name", m.Name)
	head.SetProse("author", m.Author)
	Write(d, head.Path, "briefing", 0, language, m.Description)
	for i := range max(len(m.Starts), 2) {
		seat := Find(d, Add(d, r, mission.Seats))
		seat.ID = "enemy" + strconv.Itoa(i)
		if i < 2 {
			seat.ID = [...]string{"player", "enemy"}[i]
		}
		if i == 0 {
			seat.SetWords("human", "true")
		} else if i < len(m.Starts) {
			seat.SetWords("bot", "easy", "normal", "hard")
		}
		force := Find(d, Add(d, r, mission.Forces))
		force.ID = seat.ID + "_force"
		if force.SetWords("seat", seat.ID); i < len(m.Starts) {
			seat.SetWords("credits", strconv.Itoa(int(r.Start.Credits)))
			addBase(d, force.Path, m, r, i)
		}
	}
	objective := Add(d, r, mission.Objectives)
	Write(d, objective, "text", 0, language, goal)
	Find(d, objective).Set(mission.Value{Key: "done", Forms: []mission.Form{{Values: []mission.Value{
		{Key: "count", Words: []string{"enemies"}}, {Key: "at_most", Words: []string{"0"}},
	}}}})
	return d
}

func addBase(d *mission.Document, force Path, m *rules.Map, r *rules.Rules, start int) {
	hq := &r.Kinds[r.Start.Building]
	AddPiece(d, force.Index, hq, hq.Footprint(m.Starts[start].Centre()).Min)
	for _, u := range m.Units {
		if k := r.Kind(u.Kind); k != nil && u.Start == start {
			AddPiece(d, force.Index, k, u.At)
		}
	}
}

// Add appends a table to a section, which must have room, and returns its path.
func Add(d *mission.Document, r *rules.Rules, s mission.Section) Path {
	p, stem := Path{Section: s, Index: len(d.Sections[s])}, s.Schema().Name
	if s == mission.Seats {
		stem = "side" // seat1 already means one
	}
	d.Sections[s] = append(d.Sections[s], mission.Form{ID: freeID(d, stem)})
	n := Find(d, p)
	switch fill(d, r, n); s {
	case mission.Seats:
		n.SetWords("faction", r.Factions[min(p.Index, 1)%len(r.Factions)].ID)
	case mission.Forces:
		n.SetWords("seat", last(IDs(d, mission.Seats), "enemies"))
	}
	return p
}

// AddForm appends a form of some schema to those under a key, which must have room, and returns its path.
func AddForm(d *mission.Document, r *rules.Rules, p Path, key string, schema mission.Schema) Path {
	parent := Find(d, p)
	n := Node{new(mission.Form), p.Into(key, len(parent.Value(key).Forms)), schema}
	fill(d, r, n)
	parent.Set(mission.Value{Key: key, Forms: append(parent.Value(key).Forms, *n.Form)})
	return n.Path
}

// fill gives a form the keys that it must have. A name is that of the newest table that it could mean.
func fill(d *mission.Document, r *rules.Rules, n Node) {
	for _, key := range n.Schema.Keys {
		if !key.Required {
			continue
		}
		v := mission.Value{Key: key.Name}
		if word := likeliest(d, r, n, key); word != "" {
			v.Words = []string{word}
		} else if key.Type == mission.Pair {
			v.Places = []mission.Place{{Cell: fixed.Cell{}}}
		}
		n.Set(v)
	}
}

func likeliest(d *mission.Document, r *rules.Rules, n Node, key mission.Key) string {
	if s, ok := SectionOf(key.Type); ok && s != mission.Texts {
		own := Find(d, n.Path.Table()).ID
		return last(slices.DeleteFunc(IDs(d, s), func(id string) bool { return s == n.Path.Section && id == own }), "")
	}
	switch key.Type {
	case mission.Flag:
		return "true"
	case mission.OneOf:
		return key.Choices[0]
	case mission.Amount:
		return map[string]string{"time": "0:30", "wait": "5", "for": "1:00", "pay": "1000", "to": "0", "counter": last(IDs(d, mission.Counters), "kills")}[key.Name]
	case mission.WhoName, mission.PartyName:
		return "players"
	case mission.TagName:
		forces := IDs(d, mission.Forces)
		if n.Schema.Name == "arrived" { // who is awaited somewhere is mostly the player, whose force comes first
			slices.Reverse(forces)
		}
		return last(forces, "")
	case mission.KindName:
		return r.Kinds[max(slices.IndexFunc(r.Kinds, func(k rules.Kind) bool { return k.Class == rules.Infantry }), 0)].ID
	}
	return ""
}

func last(words []string, otherwise string) string {
	if len(words) == 0 {
		return otherwise
	}
	return words[len(words)-1]
}
