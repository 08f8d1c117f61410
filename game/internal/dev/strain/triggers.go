package main

import (
	"fmt"
	"strings"

	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// triggerBodies are the costliest that the dial "triggers" can give each of a mission's.
var triggerBodies = map[string]string{
	"count":   `when = [` + strings.Repeat(`{ count = "all" }, `, 23) + `{ time = 0 }]` + "\ndo = { pay = 1 }",
	"seen":    `when = { any = [` + strings.Repeat(`{ seen = "everyone", by = "seat2", at_least = 99999 }, `, 23) + "] }\ndo = { pay = 1 }",
	"order":   `do = { order = "everyone", do = "attack_move", to = [[9, 9], [240, 9], [240, 240], [9, 240], [9, 9], [240, 9], [240, 240], [9, 240]] }`,
	"hunt":    `do = [{ order = "everyone", do = "hunt" }, { wait = 99 }]`,
	"give":    `do = [{ give = "everyone", to = "seat2" }, { give = "all", to = "seat1" }]`,
	"retag":   `do = [{ untag = "all" }, { tag = "everyone", as = "all" }, { health = "all", percent = 50 }]`,
	"arrive":  `do = [{ destroy = "host" }, { reinforce = "host" }]`,
	"destroy": `do = { destroy = "everyone" }`,
	"say":     `do = [{ say = [` + strings.Repeat(`"line", `, 32) + `] }, { reveal = "world" }]`,
}

// addOn returns the mission that the plan adds to its match, or nil.
func (p plan) addOn(r *rules.Rules) (*mission.Mission, error) {
	const triggers, members = 200, 8
	body := triggerBodies[p.get("triggers")]
	if body == "" {
		return nil, nil
	}
	var text strings.Builder
	fmt.Fprintf(&text, `[mission]
[area]
world = { at = [0, 0], size = [%d, %[1]d] }
[text]
line = { en = "A line" }
[force.host]
seat = "seat1"
reserve = true
do = "hunt"
has = [%s{ kind = "wall", at = [100, 100], to = [163, 100] }]
[trigger.first]
do = { tag = "everyone", as = "all" }
`, side, strings.Repeat(`{ kind = "a", count = 100, at = [128, 128] }, `, members))
	for i := range triggers {
		fmt.Fprintf(&text, "[trigger.t%d]\nevery = 0\n%s\n", i, body)
	}
	file, err := mission.Parse([]byte(text.String()))
	if err != nil {
		return nil, err
	}
	return file.Compile(r, mission.Terms{})
}
