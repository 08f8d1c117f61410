package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// upgrade returns the table of an upgrade that any faction can research.
func upgrade(id, kinds, rest string) string {
	return fmt.Sprintf("\n[upgrade.%s]\ncost = 1\nticks = 1\nat = \"hq\"\nkinds = [%s]\n%s\n", id, kinds, rest)
}

func TestModifiersApplyOneAfterTheOther(t *testing.T) {
	r := parse(t, string(assets.Rules())+
		upgrade("a", `"beam_tank"`, "damage_percent = 50\narmour_percent = 50\nspeed_percent = 300\nrate_percent = 100")+
		upgrade("b", `"beam_tank"`, "damage_percent = 100\narmour_percent = 50\nspeed_percent = 300"))
	plain := r.Kind("beam_tank")
	var all rules.UpgradeSet
	for _, id := range []string{"a", "b", "split_beams", "turbines"} {
		all |= r.Upgrade(id).Index.Set()
	}
	k, damage := plain.With(all), parse(t, string(assets.Rules())).Kind("beam_tank").Weapons[0].Damage
	split := plain.With(r.Upgrade("split_beams").Index.Set()).Weapons[0]
	halfAgain := (3*split.Damage + 1) / 2 // each step rounds to the nearest
	if w := k.Weapons[0]; w.ID != "tank_split_beam" || w.Damage != 2*halfAgain || w.Reload != split.Reload/2 || k.ArmourPercent != 75 || k.Speed != rules.MaxSpeed {
		t.Errorf("with all it is %+v, and its weapon %+v", k, w)
	}
	if braced := k.Active(); braced.Weapons[0].Range != fixed.Int(10) || braced.ArmourPercent != 70 {
		t.Errorf("braced it is %+v", braced)
	}
	if plain.With(r.Upgrade("turbines").Index.Set()) != plain || plain.Weapons[0].Damage != damage || plain.With(r.Upgrade("b").Index.Set()).Weapons[0].Damage != 2*damage {
		t.Error("an upgrade has changed what does not wear it")
	}
}

func TestMistakesInUpgradesAndAbilitiesAreNamed(t *testing.T) {
	const plane = "\n[kind.plane]\nclass = \"aircraft\"\ncost = 1\nhp = 1\narmour = \"air\"\nsight = 1\nradius = 10\nspeed = 50\nturn = 30\n"
	many := func(count int, kinds string) (text string) {
		for i := range count {
			text += upgrade(fmt.Sprint("u", i), kinds, "armour_percent = 1")
		}
		return text
	}
	for want, c := range map[string]struct {
		text   string
		unsafe bool // stored rules are refused for it too
	}{
		"changes nothing; give":         {text: upgrade("x", `"hq"`, "")},
		"changes nothing that hq has":   {text: upgrade("x", `"hq"`, "speed_percent = 5")},
		"must name the kinds":           {text: upgrade("x", "", "speed_percent = 5")},
		"no other upgrade has this":     {text: upgrade("x", `"hq"`, "extra_sight = 1\nchoice = \"lone\"")},
		"can never be researched":       {text: upgrade("x", `"hq"`, "extra_sight = 1\nfaction = \"foundry\"\nneeds = [\"beam_tower\"]")},
		"must name the classes":         {text: "\n[ability.x]\neffect = \"pulse\"\ncooldown = 20\nticks = 1\nrange = 100\nradius = 50"},
		"changes nothing that the kind": {text: plane + "ability = \"x\"\n[ability.x]\neffect = \"boost\"\ncooldown = 20\nticks = 1\nrate_percent = 5"},
		`did you mean "harvester"`:      {upgrade("x", `"harvestor"`, "extra_sight = 1"), true},
		"this must be a building":       {upgrade("x", `"hq"`, "extra_sight = 1\nneeds = [\"harvester\"]"), true},
		"aim at the same armours":       {upgrade("x", `"rifleman"`, `swap = [{ old = "rifle", new = "rocket" }]`), true},
		"9 upgrades name this kind":     {many(9, `"hq"`), true},
		"different sets of upgrades":    {many(8, `"hq", "radar", "barracks", "factory"`), true},
		"an aircraft can have a boost":  {plane + `ability = "blink"`, true},
		"not be more than the cooldown": {"\n[ability.x]\neffect = \"boost\"\ncooldown = 20\nticks = 21\nextra_sight = 1", true},
	} {
		text := append(assets.Rules(), c.text...)
		if _, err := rules.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is not in the error %v", want, err)
		}
		if _, err := rules.ParseStored(text); (err != nil) != c.unsafe {
			t.Errorf("%s: as stored rules they give %v", want, err)
		}
	}
}

func TestRulesThatAskForNothingNewGetNothingNew(t *testing.T) {
	r := parse(t, sample(t, "rules"))
	if len(r.Upgrades)+len(r.Abilities) != 0 || r.Economy.Superweapons != 1 || r.TopTier() != 1 {
		t.Errorf("they have %d upgrades, %d abilities, %d superweapons and %d tiers", len(r.Upgrades), len(r.Abilities), r.Economy.Superweapons, r.TopTier())
	}
}
