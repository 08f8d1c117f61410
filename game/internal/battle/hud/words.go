package hud

import (
	"math"
	"strconv"
	"strings"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/screen"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Words puts the things of a match into the player's language.
type Words struct{ *screen.Env }

// Kind names a unit or a building.
func (w Words) Kind(k *rules.Kind) string { return w.KindName(k) }

// Kinds names several.
func (w Words) Kinds(kinds []*rules.Kind) string {
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = w.Kind(k)
	}
	return w.list(names)
}

// Upgrade names an upgrade.
func (w Words) Upgrade(u *rules.Upgrade) string { return w.NameOf("upgrade", u.ID, u.Name, u.Texts) }

// Ability names an ability.
func (w Words) Ability(a *rules.Ability) string { return w.NameOf("ability", a.ID, a.Name, a.Texts) }

// About says what the kind, upgrade or ability with an id is for.
func (w Words) About(id string, texts *rules.Texts) string {
	return w.DescriptionOf("about", id, texts)
}

// Price gives a kind's cost, its time to build, and its power.
func (w Words) Price(k *rules.Kind) string {
	price := w.T("tip.cost", Amount(k.Cost), seconds(k.BuildTicks))
	if k.Power > 0 {
		price += w.T("tip.makes_power", k.Power)
	} else if k.Power < 0 {
		price += w.T("tip.uses_power", -k.Power)
	}
	return price
}

// Figures gives a kind's health, armour and speed in one line, and each weapon's range and damage in another.
func (w Words) Figures(k *rules.Kind) []string {
	body := w.T("tip.body", k.HP, w.T("plating."+armourID(k.Armour)))
	if k.ArmourPercent != 0 {
		body += w.T("tip.takes_less", k.ArmourPercent)
	}
	if k.Class != rules.Building {
		body += w.T("tip.speed", tenths(rig.Cells(k.Speed)*rules.TicksPerSecond))
	}
	lines := []string{body}
	if k.Cargo.Slots > 0 {
		lines = append(lines, w.T("tip.slots", k.Cargo.Slots))
	}
	for _, weapon := range k.Weapons {
		reach := tenths(rig.Cells(weapon.Range))
		if weapon.MinRange > 0 {
			reach = tenths(rig.Cells(weapon.MinRange)) + "–" + reach
		}
		lines = append(lines, w.T("tip.weapon", reach, weapon.Damage, tenths(float64(weapon.Reload)/rules.TicksPerSecond)))
	}
	return lines
}

func armourID(a rules.Armour) string {
	return [rules.Armours]string{"infantry", "light", "heavy", "building", "air"}[a]
}

// tenths writes a number with at most one decimal.
func tenths(x float64) string { return strconv.FormatFloat(math.Round(10*x)/10, 'f', -1, 64) }

// seconds rounds up.
func seconds(t rules.Tick) int { return int((t + rules.TicksPerSecond - 1) / rules.TicksPerSecond) }

func (w Words) list(items []string) string { return strings.Join(items, w.T("hud.comma")) }

// Refusal says why an order cannot be carried out. k is what it was about, or nil.
func (w Words) Refusal(v *fog.View, verb sim.Verb, k *rules.Kind, why sim.Refusal) string {
	if (why == sim.NeedsTech || why == sim.NoProducer) && k != nil && verb != sim.Research {
		if missing := command.Missing(v, k); missing != nil {
			return w.T("cannot.needs", w.Kinds(missing))
		}
	}
	key := "cannot." + refusalID(why)
	return w.Lang.Or(key+"_"+verb.String(), w.T(key))
}

func refusalID(why sim.Refusal) string {
	switch why {
	case sim.OutOfPlay:
		return "out_of_play"
	case sim.NotYours:
		return "not_yours"
	case sim.NoUnits:
		return "no_units"
	case sim.BadTarget:
		return "bad_target"
	case sim.OffMap:
		return "off_map"
	case sim.WrongFaction:
		return "wrong_faction"
	case sim.NoProducer, sim.NeedsTech:
		return "needs_tech"
	case sim.AtLimit:
		return "at_limit"
	case sim.QueueFull:
		return "queue_full"
	case sim.NotReady:
		return "not_ready"
	case sim.Obstructed:
		return "obstructed"
	case sim.TooFar:
		return "too_far"
	case sim.NoPower:
		return "no_power"
	case sim.Forbidden:
		return "forbidden"
	case sim.Excluded:
		return "excluded"
	case sim.Unreachable:
		return "unreachable"
	case sim.NoAmmo:
		return "no_ammo"
	case sim.NoRoom:
		return "no_room"
	case sim.NoExit:
		return "no_exit"
	case sim.Laden:
		return "laden"
	}
	return "malformed"
}

// matchups lists what k's weapons are good against, and what they do little or nothing to.
func (w Words) matchups(k *rules.Kind) (strong, weak string) {
	const strongFrom, weakUpTo = 85, 45 // percent of full damage
	if len(k.Weapons) == 0 {
		return "", ""
	}
	if len(k.Weapons) == 1 && k.Weapons[0].OnlyAfloat {
		return w.T("armour.ships"), ""
	}
	var good, bad []string
	for armour := range rules.Armour(rules.Armours) {
		switch weapon, id := k.WeaponAgainst(armour), armourID(armour); {
		case weapon == nil || weapon.Versus[armour] <= weakUpTo:
			bad = append(bad, w.T("armour."+id))
		case weapon.Versus[armour] >= strongFrom:
			good = append(good, w.T("armour."+id))
		}
	}
	return w.list(good), w.list(bad)
}

// Amount writes a sum that is not negative, with its thousands marked.
func Amount(c rules.Credits) string {
	s := strconv.Itoa(int(c))
	for i := len(s) - 3; i > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}
