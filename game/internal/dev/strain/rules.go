package main

import (
	"fmt"
	"os"
	"strings"

	"ironstep/sim/rules"
)

const commonRules = `
start = {credits = 0, building = "base"}
veterans = {rank_percent = [1, 2], damage_percent = 100, armour_percent = 45, heal_per_second = 1}
terrain = {high_sight = 8, high_range = 800, cliffs_stop_fire = ${cliffs_stop_fire}}
faction.red = {}

[economy]
ore_per_cell = 10000
regrow_ore = 1
regrow_ticks = 20
ticks_per_1000 = 1
low_power_percent = 100
extra_producer_percent = 0
max_producers = 16
build_reach = ${build_reach}
rise_ticks = 0
sell_percent = 50
repair_percent = 50
repair_per_second = 1
road_speed_percent = 100

[kind.wall]
class = "building"
queue = "defences"
cost = 1
hp = ${base.hp}
armour = "building"
sight = 1
size = [1, 1]
wall_span = 16

[kind.base]
class = "building"
queue = "structures"
cost = 1
hp = ${base.hp}
armour = "building"
sight = ${a.sight}
size = [1, 1]
makes = ["structures", "defences", "vehicles", "aircraft"]
unload = 100000
income = ${base.income}
mends_ships = ${base.mends_ships}
rearms = true
capturable = true
${base.arms}

[kind.dome]
class = "building"
cost = 1
hp = 100000
armour = "building"
sight = 1
size = [1, 1]
superweapon = {effect = "${base.effect}", charge_ticks = 30, radius = 800${base.strike}}

[kind.bridge]
class = "building"
bridge = true
cost = 1
hp = ${base.hp}
armour = "building"
sight = 1

[weapon.ray]
delivery = "beam"
damage = 1
reload = 4
range = 100
versus = {heavy = 100, building = 100, air = 100}

[upgrade.all]
cost = 1
ticks = 1
at = "base"
kinds = ["a", "b", "base"]
extra_range = 800
extra_sight = 8
speed_percent = 300
damage_percent = 300
heal_per_second = 1

[ability]
entrench = {effect = "entrench", cooldown = 20, ticks = 1, armour_percent = 20}
boost = {effect = "boost", cooldown = 20, ticks = 20, speed_percent = 20}
blink = {effect = "blink", cooldown = 20, range = 1600}
smoke = {effect = "smoke", cooldown = 20, ticks = 20, range = 1600, radius = 500}
pulse = {effect = "pulse", cooldown = 20, ticks = 2, range = 1600, radius = 500, affects = ["vehicle", "building"]}
`

// unitRules has $kind for the kind's id, and its own dials without that prefix.
const unitRules = `
[weapon.$kind]
delivery = "$delivery"
damage = $damage
reload = 1
range = $range
versus = {heavy = 100, building = 100, air = $air}
$delivers

[kind.$kind]
class = "$class"
cost = 1
hp = $hp
sight = $sight
radius = $radius
speed = $speed
sonar = $sonar
turn = 3600
turret_turn = 3600
$abilities
`

// rules returns the plan's rules. They are read as stored ones are, which is the least that any rules are checked.
func (p plan) rules() (*rules.Rules, error) {
	text := os.Expand(commonRules, func(name string) string {
		switch name {
		case "base.arms":
			return map[string]string{"yes": p.arms("a")}[p.get("base.armed")]
		case "base.strike":
			const warned = `, warning_ticks = 20, weapon = "ray"`
			return map[string]string{"shield": ", ticks = 5", "lance": ", ticks = 5" + warned, "missile": warned}[p.get("base.effect")]
		}
		return p.get(name)
	})
	for _, kind := range unitKinds {
		text += os.Expand(unitRules, func(name string) string {
			switch name {
			case "kind":
				return kind
			case "delivers":
				return p.delivery(kind)
			case "abilities":
				return p.abilities(kind)
			}
			return p.get(kind + "." + name)
		})
	}
	return rules.ParseStored([]byte(text))
}

func (p plan) delivery(kind string) string {
	splash := p.number(kind + ".splash")
	switch p.get(kind + ".delivery") {
	case "arc":
		return fmt.Sprintf("splash = %d\nchain = {jumps = 8, reach = 800, percent = 100}", splash)
	case "shell":
		return fmt.Sprintf("splash = %d\nspeed = 10000", splash)
	case "lob":
		return fmt.Sprintf("splash = %d\nspeed = 2000\nscatter = 800", max(splash, 1))
	}
	return fmt.Sprintf("splash = %d", splash)
}

// arms gives a kind's weapon, and the widest look for targets that its sight allows.
func (p plan) arms(kind string) string {
	return fmt.Sprintf("weapons = [%q]\nauto_target = %d\n", kind, max(100*p.number(kind+".sight")-150, 0))
}

func (p plan) abilities(kind string) string {
	job, lines := p.get(kind+".job"), []string{p.arms(kind)}
	if p.get(kind+".cloak") == "yes" {
		lines = append(lines, "cloak = {reveal_ticks = 1, detect = 800}")
	}
	if slots := p.number(kind + ".slots"); slots > 0 && job != "harvest" && job != "bomb" {
		lines = append(lines, fmt.Sprintf(`cargo = {slots = %d, takes = ["vehicle"]}`, slots))
	}
	flies := p.get(kind+".class") == "aircraft"
	if ability := p.get(kind + ".ability"); ability != "none" && (!flies || ability == "boost") {
		lines = append(lines, fmt.Sprintf("ability = %q", ability))
	}
	if flies {
		lines = append(lines, `armour = "air"`, `queue = "aircraft"`, map[string]string{"bomb": "ammo = 1\nrearm_ticks = 1"}[job])
		return strings.Join(lines, "\n")
	}
	// A ship needs water to start on, and cannot harvest.
	if locomotor := p.get(kind + ".locomotor"); locomotor != "sea" || p.get("terrain") == "rivers" && job != "harvest" {
		lines = append(lines, fmt.Sprintf("locomotor = %q", locomotor))
	}
	return strings.Join(append(lines, `armour = "heavy"`, `queue = "vehicles"`, map[string]string{
		"fight": "crushable = true", "harvest": "harvest = {capacity = 2, dig = 1}", "deploy": `deploys_to = "base"`,
		"capture": "captures = true", "crush": "crushes = true",
	}[job]), "\n")
}
