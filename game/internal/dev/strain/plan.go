package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"ironstep/sim"
)

// A match has two kinds of unit, a and b, each with a weapon of its own, and three crowds: x, y and z.
var unitKinds, crowdNames = []string{"a", "b"}, []string{"x", "y", "z"}

// verbs are what a crowd can be told: nothing, each task, and what else acts on many entities at once.
var verbs = func() []sim.Verb {
	list := []sim.Verb{sim.NoVerb, sim.Sell, sim.Superweapon, sim.Surrender, sim.Research, sim.GiveUnits}
	for v := range sim.Verbs {
		if v.IsTask() {
			list = append(list, v)
		}
	}
	return list
}()

// dials lists the values that each part of a match can take. The first is the default, and the
// numbers mostly lie at the bounds of the rules.
var dials = func() map[string][]string {
	all := map[string][]string{}
	add := func(prefixes []string, values map[string]string) {
		for _, prefix := range prefixes {
			for name, list := range values {
				all[strings.TrimPrefix(prefix+"."+name, ".")] = strings.Fields(list)
			}
		}
	}
	add([]string{""}, map[string]string{
		"terrain": "open ore specks maze pockets coast mesas rivers", "seats": "2 8", "bots": "none brutal",
		"orders": "once flood build", "build_reach": "5 256", "fog": "0 2", "teams": "8 2", "cliffs_stop_fire": "false true",
		"triggers": "none " + strings.Join(slices.Sorted(maps.Keys(triggerBodies)), " "),
	})
	add([]string{"base"}, map[string]string{"hp": "100000 1", "effect": "warp shield lance missile", "armed": "no yes", "income": "0 5", "mends_ships": "0 800"})
	add(unitKinds, map[string]string{
		"class": "vehicle aircraft", "job": "fight harvest deploy capture crush bomb", "cloak": "no yes", "slots": "0 1 64",
		"locomotor": "land sea amphibious", "sonar": "0 2400",
		"ability": "none entrench boost blink smoke pulse",
		"hp":      "100000 1", "radius": "30 10 75", "speed": "300 50 1500", "sight": "8 1 24",
		"delivery": "bullet arc erase shell lob", "damage": "1 10000", "range": "500 50 3200", "splash": "0 100 800", "air": "0 100",
	})
	add(crowdNames, map[string]string{
		"kind": "a b base wall", "owner": "first second all", "layout": "stack dense block spread", "at": "middle beside far",
		"do": strings.Trim(fmt.Sprint(verbs), "[]"), "to": "x y z", "queued": "no yes",
	})
	return all
}()

// plan describes a match of any size, by the dials that it turns from their defaults.
type plan map[string]string

// parsePlan undoes String.
func parsePlan(text string) (plan, error) {
	p := plan{}
	for setting := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(setting, "=")
		if !slices.Contains(dials[name], value) {
			return nil, fmt.Errorf("%s is not one of %v", setting, dials[name])
		}
		p[name] = value
	}
	return p, nil
}

func (p plan) String() string {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(p)) {
		if p[name] != dials[name][0] {
			settings = append(settings, name+"="+p[name])
		}
	}
	return strings.Join(settings, " ")
}

func (p plan) get(name string) string {
	if value, turned := p[name]; turned {
		return value
	}
	return dials[name][0]
}

func (p plan) number(name string) int {
	n, _ := strconv.Atoi(p.get(name)) // only the dials of numbers are asked
	return n
}

// turned returns a copy of p with about one dial in so many turned at random.
func (p plan) turned(random *rand.Rand, oneIn int) plan {
	next := plan{}
	maps.Copy(next, p)
	for _, name := range slices.Sorted(maps.Keys(dials)) {
		if values := dials[name]; random.IntN(oneIn) == 0 {
			next[name] = values[random.IntN(len(values))]
		}
	}
	return next
}
