package screen

import (
	"cmp"

	"ironstep/sim/rules"
)

// NameOf names something of a set of rules in the player's language. table is where the game's own names of
// such things stand, as "unit". A mod's translation comes first, and a name that it has changed is not translated.
func (e *Env) NameOf(table, id, name string, texts *rules.Texts) string {
	if own, _ := texts.In(string(e.Lang.Language)); own != "" {
		return own
	}
	if name == id { // its file gives it none
		return e.Lang.Or(table+"."+id, name)
	}
	return e.Lang.Translate(table+"."+id, name)
}

// DescriptionOf returns what its rules say of something, or else the game's own text, which may be empty.
func (e *Env) DescriptionOf(table, id string, texts *rules.Texts) string {
	_, own := texts.In(string(e.Lang.Language))
	return cmp.Or(own, e.Lang.Or(table+"."+id, ""))
}

// KindName names a unit or a building.
func (e *Env) KindName(k *rules.Kind) string { return e.NameOf("unit", k.ID, k.Name, k.Texts) }

// FactionName names a faction.
func (e *Env) FactionName(f rules.Faction) string { return e.NameOf("faction", f.ID, f.Name, f.Texts) }
