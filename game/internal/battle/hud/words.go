package hud

import (
	"strconv"
	"strings"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/screen"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Words puts the things of a match into the player's language.
type Words struct{ *screen.Env }

// Kind names a unit or a building.
func (w Words) Kind(k *rules.Kind) string { return w.Lang.Or("unit."+k.ID, k.Name) }

func (w Words) list(items []string) string { return strings.Join(items, w.T("hud.comma")) }

// Refusal says why an order cannot be carried out. k is what it was about, or nil.
func (w Words) Refusal(v *fog.View, verb sim.Verb, k *rules.Kind, why sim.Refusal) string {
	if (why == sim.NeedsTech || why == sim.NoProducer) && k != nil {
		var names []string
		for _, need := range command.Missing(v, k) {
			names = append(names, w.Kind(need))
		}
		if names != nil {
			return w.T("cannot.needs", w.list(names))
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
	var good, bad []string
	for armour, id := range [rules.Armours]string{"infantry", "light", "heavy", "building", "air"} {
		switch weapon := k.WeaponAgainst(rules.Armour(armour)); {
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
