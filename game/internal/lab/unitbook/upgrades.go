package unitbook

import (
	"fmt"
	"strings"

	"ironstep/sim/rules"
)

func (b *book) upgrades() {
	if len(b.Upgrades) == 0 {
		return
	}
	b.section("Upgrades", "Upgrade", "Id", "Faction", "Cost", "Time", "At", "Needs", "Rules out", "Worn by", "Effect")
	for i := range b.Upgrades {
		u := &b.Upgrades[i]
		var rivals notes
		for _, other := range b.Upgrades {
			rivals.add(u.Excludes.Has(other.Index), "%s", other.Name)
		}
		effect := changes(&u.Modifier)
		for _, swap := range u.Swaps {
			effect.add(true, "`%s` for `%s`", b.Weapons[swap.New].ID, b.Weapons[swap.Old].ID)
		}
		b.row(u.Name, "`"+u.ID+"`", b.faction(u.Faction), fmt.Sprint(u.Cost), seconds(u.Ticks), b.Kinds[u.At].Name, b.names(u.Needs),
			strings.Join(rivals, ", "), b.names(u.Kinds), strings.Join(effect, "; "))
	}
}

func (b *book) abilities() {
	if len(b.Abilities) == 0 {
		return
	}
	b.section("Abilities", "Ability", "Id", "Type", "Cooldown", "Effect")
	for i := range b.Abilities {
		a := &b.Abilities[i]
		effect := changes(&a.Modifier)
		for _, class := range a.Affects {
			effect.add(true, "disables every enemy %s", class)
		}
		effect.add(a.Range > 0, "range %s", cells(a.Range))
		effect.add(a.Radius > 0, "radius %s", cells(a.Radius))
		effect.add(a.Effect == rules.Entrench, "sets up in %s", seconds(a.Ticks))
		effect.add(a.Effect != rules.Entrench && a.Ticks > 0, "lasts %s", seconds(a.Ticks))
		b.row(a.Name, "`"+a.ID+"`", a.Effect.String(), seconds(a.Cooldown), strings.Join(effect, "; "))
	}
}

func changes(m *rules.Modifier) (n notes) {
	n.add(m.DamagePercent != 0, "damage %+d%%", m.DamagePercent)
	n.add(m.RatePercent != 0, "rate of fire %+d%%", m.RatePercent)
	n.add(m.Range != 0, "range +%s", cells(m.Range))
	n.add(m.Sight != 0, "sight %+d", m.Sight)
	n.add(m.SpeedPercent != 0, "speed %+d%%", m.SpeedPercent)
	n.add(m.ArmourPercent != 0, "damage taken %+d%%", -m.ArmourPercent)
	n.add(m.HealPerSecond != 0, "heals %d a second out of combat", m.HealPerSecond)
	n.add(m.DigPercent != 0, "digging %+d%%", m.DigPercent)
	return n
}
