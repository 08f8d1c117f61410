package missionedit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ironstep/sim/mission"
	"ironstep/sim/outline"
)

// namedBy gives the types whose words are the ids of each section's tables. The first names nothing else, but for Seats.
var namedBy = [mission.Sections][]mission.Type{
	mission.Seats:      {mission.PartyName, mission.WhoName},
	mission.Areas:      {mission.AreaName},
	mission.Forces:     {mission.ForceName, mission.TagName, mission.WhoName},
	mission.Objectives: {mission.ObjectiveName},
	mission.Timers:     {mission.TimerName},
	mission.Counters:   {mission.CounterName},
	mission.Choices:    {mission.ChoiceName},
	mission.Triggers:   {mission.TriggerName},
	mission.Characters: {mission.CharacterName},
	mission.Texts:      {mission.TextName},
}

// SectionOf returns the section whose tables a type names, if it names nothing else.
func SectionOf(t mission.Type) (s mission.Section, ok bool) {
	i := slices.IndexFunc(namedBy[:], func(types []mission.Type) bool { return len(types) > 0 && types[0] == t })
	return mission.Section(max(i, 0)), i > int(mission.Seats)
}

// IDs returns those of a section's tables.
func IDs(d *mission.Document, s mission.Section) (ids []string) {
	for i := range d.Sections[s] {
		ids = append(ids, d.Sections[s][i].ID)
	}
	return ids
}

// Named returns the table of a section that has an id. Its Form is nil if none has.
func Named(d *mission.Document, s mission.Section, id string) Node {
	if i := slices.IndexFunc(d.Sections[s], func(f mission.Form) bool { return f.ID == id }); i >= 0 {
		return Find(d, Path{Section: s, Index: i})
	}
	return Node{}
}

// Tags returns the forces' ids, and then the tags that forces, members and actions give.
func Tags(d *mission.Document) []string {
	tags := IDs(d, mission.Forces)
	for n := range Nodes(d) {
		for _, key := range [...]string{"tag", "as"} {
			for _, word := range n.Value(key).Words {
				if n.Key(key).Type == mission.NewName && !slices.Contains(tags, word) {
					tags = append(tags, word)
				}
			}
		}
	}
	return tags
}

// Parties returns the words that mean some seats in every mission.
func Parties() []string {
	return []string{"players", "allies", "enemies", "neutral", "everyone", "chooser"}
}

// AsID returns what can stand in a file for a name as it was typed. That may be empty.
func AsID(typed string) string {
	id := strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '_'
		case r == '_' || r >= 'a' && r <= 'z' || r >= '0' && r <= '9':
			return r
		}
		return -1
	}, strings.ToLower(strings.TrimSpace(typed)))
	return id[:min(len(id), outline.MaxName)]
}

// namesBeside returns those that a table of a section cannot have, because some key could mean either.
func namesBeside(d *mission.Document, s mission.Section) []string {
	switch s {
	case mission.Seats, mission.Areas, mission.Forces:
		return slices.Concat(Parties(), Tags(d), IDs(d, mission.Seats), IDs(d, mission.Areas))
	}
	return IDs(d, s)
}

// freeID returns a word with a number at its end that names nothing yet.
func freeID(d *mission.Document, like string) string {
	const mostDigits = 4
	taken := map[string]bool{}
	for s := range mission.Sections {
		for _, id := range IDs(d, s) {
			taken[id] = true
		}
	}
	for _, tag := range Tags(d) {
		taken[tag] = true
	}
	stem := strings.TrimRight(like, "0123456789")
	for n := 1; ; n++ {
		if id := stem[:min(len(stem), outline.MaxName-mostDigits)] + strconv.Itoa(n); !taken[id] {
			return id
		}
	}
}

// CanRename reports whether a table can have an id.
func CanRename(d *mission.Document, p Path, id string) bool {
	return id == Find(d, p).ID || id != "" && !slices.Contains(namesBeside(d, p.Section), id)
}

// expressionWord matches a name in an expression.
var expressionWord = regexp.MustCompile(`[a-z_][a-z0-9_]*`)

// Rename gives a table an id for which CanRename holds, here and wherever it is named.
func Rename(d *mission.Document, p Path, id string) {
	table := Find(d, p)
	old := table.ID
	if old == id {
		return
	}
	for n := range Nodes(d) {
		if n.ID == old {
			n.nameOwnText(d)
		}
	}
	renamed := func(word string) string {
		if word == old {
			return id
		}
		return word
	}
	// A place's name is an area's if there is one, and otherwise a tag.
	isPlace := p.Section == mission.Areas || p.Section == mission.Forces && Named(d, mission.Areas, old).Form == nil
	for n := range Nodes(d) {
		for _, v := range n.Values {
			t := n.Key(v.Key).Type
			for i, word := range v.Words {
				if slices.Contains(namedBy[p.Section], t) || p.Section == mission.Forces && t == mission.NewName && v.Key != "id" && v.Key != "signal" {
					v.Words[i] = renamed(word)
				} else if p.Section == mission.Counters && t == mission.Amount {
					v.Words[i] = expressionWord.ReplaceAllStringFunc(word, renamed)
				}
			}
			for i := range v.Places {
				if isPlace {
					v.Places[i].Name = renamed(v.Places[i].Name)
				}
			}
		}
	}
	table.ID = id
}
