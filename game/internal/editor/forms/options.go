package forms

import (
	"slices"
	"strconv"

	"ironstep/game/bot"
	"ironstep/game/internal/editor/missionedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/net/catalog"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// options returns what the key's words can be, each by the word as its ID.
func (f field) options() (options []ui.Option) {
	for _, word := range f.words() {
		options = append(options, ui.Option{ID: word, Label: f.wordName(f.key.Type, word)})
	}
	return options
}

func (f field) words() []string {
	d, r := f.host.Mission(), f.host.Rules()
	if s, ok := missionedit.SectionOf(f.key.Type); ok {
		return missionedit.IDs(d, s)
	}
	switch f.key.Type {
	case mission.Level:
		return levels()
	case mission.WhoName:
		return slices.Concat(f.tags(), f.parties())
	case mission.TagName:
		return f.tags()
	case mission.PartyName:
		return f.parties()
	case mission.Where:
		areas := missionedit.IDs(d, mission.Areas)
		return append(areas, slices.DeleteFunc(f.tags(), func(tag string) bool { return slices.Contains(areas, tag) })...)
	case mission.KindName:
		return kinds(r)
	case mission.ClassName:
		return append(classes(r), kinds(r)...)
	case mission.BuildableName:
		return slices.Concat([]string{"all", "upgrade"}, classes(r), kinds(r), upgrades(r))
	case mission.UpgradeName:
		return upgrades(r)
	case mission.FactionName:
		return idsOf(r.Factions, func(f *rules.Faction) string { return f.ID })
	}
	return f.key.Choices
}

func idsOf[T any](list []T, id func(*T) string) (ids []string) {
	for i := range list {
		ids = append(ids, id(&list[i]))
	}
	return ids
}

func kinds(r *rules.Rules) []string {
	return idsOf(r.Kinds, func(k *rules.Kind) string { return k.ID })
}

func upgrades(r *rules.Rules) []string {
	return idsOf(r.Upgrades, func(u *rules.Upgrade) string { return u.ID })
}

// classes leaves out a word that is also a kind's id, and then means that.
func classes(r *rules.Rules) []string {
	return slices.DeleteFunc(mission.Classes(), func(class string) bool { return r.Kind(class) != nil })
}

func levels() (names []string) {
	for level := range bot.Levels {
		names = append(names, level.String())
	}
	return names
}

func (p *Panel) tags() []string {
	tags := missionedit.Tags(p.host.Mission())
	for i := range p.host.Bridges() {
		tags = append(tags, "bridge"+strconv.Itoa(i+1))
	}
	return tags
}

// parties returns the seats and the words for several. An add-on has no seats, and names them by number.
func (p *Panel) parties() []string {
	seats := missionedit.IDs(p.host.Mission(), mission.Seats)
	parties := slices.Concat(seats, missionedit.Parties())
	for _, stem := range [...]string{"seat", "team"} {
		for i := 0; len(seats) == 0 && i < rules.MaxStarts; i++ {
			parties = append(parties, stem+strconv.Itoa(i+1))
		}
	}
	return parties
}

// placeRules places the choice among the standard rules, those that the mission has, and the player's mods, whose text it then takes.
func (f field) placeRules() {
	texts, options := []string{""}, []ui.Option{{ID: "standard", Label: f.text("word", "standard_rules")}}
	for _, item := range f.env.Files.Items(catalog.ModFile) {
		texts, options = append(texts, item.Text), append(options, ui.Option{Label: item.Name})
	}
	own := f.node.Word(f.key.Name)
	if !slices.Contains(texts, own) {
		texts, options = append(texts, own), append(options, ui.Option{ID: "own", Label: f.text("word", "own_rules")})
	}
	switch index := slices.Index(texts, own); {
	case !f.u.Choice(f.id(0), f.row(0), options, &index, false):
	case index == 0:
		f.setWords("")
	default:
		f.setWords("", texts[index])
	}
}
