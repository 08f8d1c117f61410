package rules

import "ironstep/sim/internal/tomlfile"

// Bounds on abilities. Lengths are in hundredths of a cell.
const (
	maxAbilityRange = 1600
	maxAbilityArea  = 500
)

var abilityEffectNames = [...]string{"entrench", "boost", "blink", "smoke", "pulse"}

// String returns the effect's name in rules files.
func (e AbilityEffect) String() string { return abilityEffectNames[e] }

func readAbility(t *tomlfile.Table, index int) Ability {
	effects := abilityEffectNames
	a := Ability{
		Index: index, ID: t.Key, Name: t.Name("name", t.Key), Texts: readTexts(t), Effect: AbilityEffect(t.Choice("effect", effects[:])),
		Cooldown: ticks(t, "cooldown", TicksPerSecond),
	}
	if a.Effect < 0 {
		t.Abandon()
		return a
	}
	if a.Effect != Blink {
		a.Ticks = ticks(t, "ticks", 1)
	}
	if a.Lasts() {
		a.Modifier = readModifier(t)
	} else {
		a.Range = length(t, "range", 100, maxAbilityRange)
	}
	if a.Effect == Smoke || a.Effect == Pulse {
		a.Radius = length(t, "radius", 50, maxAbilityArea)
	}
	if a.Effect == Pulse {
		classes := classNames
		for _, name := range t.Strings("affects", len(classes)) {
			a.Affects = append(a.Affects, Class(t.Find("affects", name, classes[:])))
		}
	}
	if a.Effect != Entrench && !t.Failed() && a.Ticks > a.Cooldown {
		t.Fail("ticks", "must not be more than the cooldown")
	}
	return a
}

func (p *parser) readKindAbility(t *tomlfile.Table, k *Kind) {
	if !t.Has("ability") {
		return
	}
	if i := t.Choice("ability", p.abilityIDs); i >= 0 {
		k.Ability = &p.rules.Abilities[i]
	}
}

// checkAbility is the part of checkSafety that is about a kind's ability.
func checkAbility(t *tomlfile.Table, k *Kind) {
	if a := k.Ability; a != nil && k.Class == Aircraft && a.Effect != Boost && (k.Ammo > 0 || a.Effect == Entrench || a.Effect == Blink) {
		t.Fail("ability", "an aircraft can have a boost, or if it needs no ammo a smoke or a pulse")
	}
}

func lintAbility(t *tomlfile.Table, a *Ability) {
	switch {
	case a.Lasts() && a.Modifier == Modifier{}:
		t.Fail("", "changes nothing; give it a modifier, such as armour_percent")
	case a.Effect == Pulse && len(a.Affects) == 0:
		t.Fail("affects", "must name the classes that the pulse disables")
	}
}
