package page

import (
	"slices"
	"strconv"
	"strings"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/sim/rules"
)

// ruleWords puts the keys and values of a set of rules into a player's words and units.
type ruleWords struct {
	*screen.Env
	rules *rules.Rules
}

func (w ruleWords) entry(d rules.Difference) differenceEntry {
	e := differenceEntry{title: w.T("rule_group." + d.Group)}
	if d.ID != "" {
		e.title = w.name(d.Group, d.ID)
	}
	if d.Group == "kind" {
		e.kind = w.rules.Kind(d.ID)
	} else if d.ID != "" {
		e.title = w.T("difference.titled", w.T("rule_group."+d.Group), e.title)
	}
	var lines, figures []string
	if d.Group == "weapon" {
		lines = w.users(d.ID)
	}
	for _, c := range d.Changes {
		switch first, _, _ := strings.Cut(c.Key, "."); {
		case first == "en" || first == "zh" || d.Added && (first == "name" || first == "model"): // the title and the picture show those
		case first == "description":
			lines = append(lines, w.description(d, c))
		case d.Added:
			figures = append(figures, w.T("difference.titled", w.label(c.Key), w.value(c.Key, c.New)))
		default:
			lines = append(lines, w.T("difference.changed", w.label(c.Key), w.value(c.Key, c.Old), w.value(c.Key, c.New)))
		}
	}
	e.text = strings.TrimSpace(strings.Join(append(lines, strings.Join(figures, " · ")), "\n"))
	if d.Added {
		e.badge, e.ink = w.T("difference.added"), ui.Good
	} else if d.Removed {
		e.badge, e.ink = w.T("difference.removed"), ui.Bad
	}
	return e
}

func (w ruleWords) description(d rules.Difference, c rules.Change) string {
	if _, texts, _ := find(w.rules, d.Group, d.ID); texts != nil {
		_, description := texts.In(string(w.Lang.Language))
		return description
	}
	return strings.Join(c.New, "")
}

// users says which kinds fire a weapon, if any does.
func (w ruleWords) users(weapon string) []string {
	var names []string
	for i := range w.rules.Kinds {
		if k := &w.rules.Kinds[i]; slices.ContainsFunc(k.Weapons, func(fired *rules.Weapon) bool { return fired.ID == weapon }) {
			names = append(names, w.KindName(k))
		}
	}
	if names == nil {
		return nil
	}
	return []string{w.T("difference.fired_by", strings.Join(names, w.T("difference.comma")))}
}

// find returns the name and the texts of an entry of a group.
func find(r *rules.Rules, group, id string) (name string, texts *rules.Texts, found bool) {
	switch group {
	case "kind":
		if k := r.Kind(id); k != nil {
			return k.Name, k.Texts, true
		}
	case "upgrade":
		if u := r.Upgrade(id); u != nil {
			return u.Name, u.Texts, true
		}
	case "faction":
		if f, ok := r.Faction(id); ok {
			return r.Factions[f].Name, r.Factions[f].Texts, true
		}
	case "ability":
		if i := slices.IndexFunc(r.Abilities, func(a rules.Ability) bool { return a.ID == id }); i >= 0 {
			return r.Abilities[i].Name, r.Abilities[i].Texts, true
		}
	}
	return "", nil, false
}

// name names an entry of the rules, or one of the standard rules that they have removed.
func (w ruleWords) name(group, id string) string {
	for _, r := range [...]*rules.Rules{w.rules, standardRules()} {
		if name, texts, found := find(r, group, id); found {
			return w.NameOf(strings.Replace(group, "kind", "unit", 1), id, name, texts)
		}
	}
	return strings.ReplaceAll(id, "_", " ")
}

func (w ruleWords) label(key string) string {
	if armour, versus := strings.CutPrefix(key, "versus."); versus {
		return w.T("difference.versus", w.Lang.Or("armour."+armour, armour))
	}
	parts := strings.Split(key, ".")
	for i, part := range parts {
		parts[i] = w.Lang.Or("rule."+part, part)
	}
	return strings.Join(parts, " / ")
}

// namedGroups has the group whose entries a key's values name.
var namedGroups = map[string]string{
	"needs": "kind", "kinds": "kind", "units": "kind", "squad": "kind", "building": "kind", "at": "kind", "gift": "kind",
	"deploys_to": "kind", "faction": "faction", "ability": "ability", "weapons": "weapon", "weapon": "weapon",
}

// lengthKeys are in hundredths of a cell.
var lengthKeys = []string{
	"range", "min_range", "extra_range", "high_range", "radius", "splash", "scatter", "reach", "auto_target", "sonar", "mends_ships", "detect", "length",
}

func (w ruleWords) value(key string, words []string) string {
	if len(words) == 0 {
		return w.T("difference.nothing")
	}
	shown := make([]string, len(words))
	for i, word := range words {
		shown[i] = w.word(key, word)
	}
	return strings.Join(shown, w.T("difference.comma"))
}

func (w ruleWords) word(key, word string) string {
	last := key[strings.LastIndexByte(key, '.')+1:]
	n, err := strconv.ParseFloat(word, 64)
	in := func(unit string, per float64) string {
		return w.T("rule_unit."+unit, strconv.FormatFloat(n/per, 'f', -1, 64))
	}
	switch {
	case strings.HasPrefix(key, "versus.") || strings.HasSuffix(last, "percent") || last == "clears":
		return word + "%"
	case namedGroups[last] != "":
		return w.name(namedGroups[last], word)
	case last == "name" || last == "model" || last == "choice":
		return word
	case err != nil:
		return w.Lang.Or("rule_word."+word, word)
	case strings.Contains(last, "ticks") || last == "reload" || last == "cooldown":
		return in("seconds", rules.TicksPerSecond)
	case last == "speed":
		return in("speed", 100)
	case slices.Contains(lengthKeys, last):
		return in("cells", 100)
	}
	return word
}
