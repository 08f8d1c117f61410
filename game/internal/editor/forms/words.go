package forms

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ironstep/game/internal/editor/missionedit"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// This file puts a mission into the player's words.

// typeNames names what a list of forms holds, and what the first key of a condition or an action does.
var typeNames = map[mission.Type]string{
	mission.Conditions: "condition", mission.Actions: "action", mission.Members: "member", mission.Options: "option",
	mission.WhoName: "who", mission.TagName: "who", mission.PartyName: "seat", mission.AreaName: "area", mission.ForceName: "force",
	mission.ObjectiveName: "objective", mission.TimerName: "timer", mission.CounterName: "counter", mission.ChoiceName: "choice",
	mission.TriggerName: "trigger", mission.TextName: "text", mission.Where: "where", mission.BuildableName: "what",
	mission.UpgradeName: "what", mission.NewName: "name",
}

// lookUp returns a text of the panel's, or "".
func (p *Panel) lookUp(table, name string) string {
	return p.env.Lang.Or("mission_editor."+table+"."+name, "")
}

// text is lookUp for one that should exist. For one that does not, it returns the file's own word.
func (p *Panel) text(table, name string) string { return cmp.Or(p.lookUp(table, name), name) }

func (p *Panel) newName(s mission.Section) string { return p.text("new", s.Schema().Name) }

// holder returns what the list that holds a form is of, or "" for a table.
func (p *Panel) holder(n missionedit.Node) string {
	if len(n.Path.Steps) == 0 {
		return ""
	}
	parent, step := n.Path.Parent()
	return typeNames[missionedit.Find(p.host.Mission(), parent).Key(step.Key).Type]
}

func (p *Panel) isClause(n missionedit.Node) bool {
	return p.holder(n) == "condition" || p.holder(n) == "action"
}

// kindOfForm says what a form is, as "Trigger" or "Condition".
func (p *Panel) kindOfForm(n missionedit.Node) string {
	return p.text("form", cmp.Or(p.holder(n), n.Schema.Name))
}

func (p *Panel) note(n missionedit.Node) string {
	if p.isClause(n) {
		return p.lookUp("clause_note", n.Schema.Name)
	}
	return p.lookUp("form_note", cmp.Or(p.holder(n), n.Schema.Name))
}

// keyName labels a key: as in its schema, or by its type if a clause is known by it, or else as anywhere.
func (p *Panel) keyName(n missionedit.Node, key mission.Key) string {
	byType := ""
	if key.Name == n.Schema.Name && p.isClause(n) {
		byType = p.lookUp("type", typeNames[key.Type])
	}
	return cmp.Or(p.lookUp("key", n.Schema.Name+"_"+key.Name), byType, p.text("key", key.Name))
}

// hint returns what an empty number stands for, or how it is written.
func (p *Panel) hint(n missionedit.Node, key mission.Key) string {
	return cmp.Or(p.lookUp("hint", n.Schema.Name+"_"+key.Name), p.lookUp("hint", key.Name))
}

// wordName names one word of a value.
func (p *Panel) wordName(t mission.Type, word string) string {
	env, r := p.env, p.host.Rules()
	switch t {
	case mission.Level:
		return env.Lang.Or("level."+word, word)
	case mission.TextName:
		return "“" + missionedit.Words(p.host.Mission(), word, string(p.language)) + "”"
	case mission.FactionName:
		if i := slices.IndexFunc(r.Factions, func(f rules.Faction) bool { return f.ID == word }); i >= 0 {
			return env.FactionName(r.Factions[i])
		}
	case mission.KindName, mission.ClassName, mission.BuildableName, mission.UpgradeName:
		if k := r.Kind(word); k != nil {
			return env.KindName(k)
		}
		if i := slices.Index(upgrades(r), word); i >= 0 {
			return env.NameOf("upgrade", word, r.Upgrades[i].Name, r.Upgrades[i].Texts)
		}
		return p.text("word", word)
	case mission.OneOf:
		return p.text("word", word)
	case mission.WhoName, mission.PartyName:
		if slices.Contains(missionedit.Parties(), word) {
			return p.text("word", word)
		}
	}
	return word
}

// PartyName names a seat, or one of missionedit.Parties.
func (p *Panel) PartyName(word string) string { return p.wordName(mission.PartyName, word) }

func placeText(p mission.Place) string {
	return cmp.Or(p.Name, "["+strconv.Itoa(int(p.Cell.X))+", "+strconv.Itoa(int(p.Cell.Y))+"]")
}

// valueText puts what stands under a key in a few words.
func (p *Panel) valueText(n missionedit.Node, key mission.Key) string {
	v := n.Value(key.Name)
	var parts []string
	if key.Type == mission.TextName {
		v.Words = n.TextIDs(p.host.Mission(), key.Name)
	}
	for _, word := range v.Words {
		parts = append(parts, p.wordName(key.Type, word))
	}
	for _, place := range v.Places {
		parts = append(parts, placeText(place))
	}
	for i := range v.Forms {
		child := n.Child(key.Name, i)
		text := p.title(child)
		if key.Type == mission.Conditions {
			text += ": " + p.valueText(child, child.Schema.Keys[0])
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, ", ")
}

// title is the first line of a form's card.
func (p *Panel) title(n missionedit.Node) string {
	switch holder := p.holder(n); {
	case n.Path.Section == missionedit.Head:
		return cmp.Or(n.Word("name"), p.kindOfForm(n))
	case holder == "":
		return n.ID
	case p.isClause(n):
		return p.text("clause", n.Schema.Name)
	case holder == "member" && max(len(n.Value("at").Places), 1) > 1:
		return strconv.Itoa(len(n.Value("at").Places)) + " × " + p.valueText(n, n.Schema.Keys[0])
	case holder == "member" && n.Has("count"):
		return strings.Join(n.Value("count").Words, "/") + " × " + p.valueText(n, n.Schema.Keys[0])
	}
	return p.valueText(n, n.Schema.Keys[0])
}

// summary is the second: the form's values, with the names of those that would not be understood alone.
func (p *Panel) summary(n missionedit.Node) string {
	if n.Path.Section == missionedit.Head {
		return p.text("do", "head")
	}
	if n.Path.Section == mission.Texts {
		return missionedit.Words(p.host.Mission(), n.ID, string(p.language))
	}
	var parts []string
	clause := p.isClause(n)
	for i, key := range n.Schema.Keys {
		inTitle := len(n.Path.Steps) > 0 && !clause && (i == 0 || key.Name == "count")
		switch text := p.valueText(n, key); {
		case text == "" || inTitle || key.Type == mission.Flag && (clause || !n.Flag(key.Name)):
		case key.Type == mission.Flag:
			parts = append(parts, p.keyName(n, key))
		case clause && i == 0, key.Type == mission.TextName, key.Type == mission.FactionName, key.Type >= mission.Conditions, key.Name == "seat" && !clause:
			parts = append(parts, text)
		default:
			parts = append(parts, p.keyName(n, key)+" "+text)
		}
	}
	return strings.Join(parts, " · ")
}

// Explain words a problem that missionedit.Check has found, after its key, and if it is to stand alone, its table.
func (p *Panel) Explain(problem rules.Problem, alone bool) string {
	d := p.host.Mission()
	n, key := missionedit.Locate(d, problem)
	_, cause, _ := strings.Cut(problem.Cause, ": ")
	if p.lookUp("problem", problem.Code) != "" {
		cause = p.env.T("mission_editor.problem."+problem.Code, p.wordName(mission.KindName, problem.Subject))
	}
	if n.Form == nil {
		return problem.Cause
	}
	var where []string
	if table := missionedit.Find(d, n.Path.Table()); alone && table.ID != "" {
		where = append(where, p.kindOfForm(table)+" "+table.ID)
	}
	if alone && len(n.Path.Steps) > 0 {
		where = append(where, p.title(n))
	}
	if key != "" {
		where = append(where, p.keyName(n, n.Key(key)))
	}
	if where == nil {
		return cause
	}
	return p.env.T("mission_editor.problem.at", strings.Join(where, " › "), cause)
}
