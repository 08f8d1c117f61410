//go:build !js

package solutions_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ironstep/game/internal/lab/trial"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

var mishapCount = flag.Int("mishaps", 0, "how many mishaps befall each mission (default 2, and 8 with -missions)")

// mishapScript is added to a mission. Its truce ensures that what ends the mission is the mission, and not an enemy who happens by.
const mishapScript = `
[area.mishap_half]
%s
[trigger.mishap]
when = { time = %d }
do = { %s }
[trigger.mishap_truce]
when = { after = "mishap", wait = 120 }
every = 10
do = [{ destroy = "enemies", kind = "armed" }, { pay = 300 }]
`

// mishaps returns the actions that could befall a mission.
func mishaps(file *mission.Document, r *rules.Rules) (actions []string) {
	kinds := func(fit func(*rules.Kind) bool) string {
		var ids []string
		for i := range r.Kinds {
			if fit(&r.Kinds[i]) {
				ids = append(ids, fmt.Sprintf("%q", r.Kinds[i].ID))
			}
		}
		return "[" + strings.Join(ids, ", ") + "]"
	}
	capturable := kinds(func(k *rules.Kind) bool { return k.Capturable })
	for _, victim := range victims(file) {
		for _, action := range []string{
			`destroy = %q`, `destroy = %q, in = "mishap_half"`, `order = %q, do = "sell"`,
			`give = %q, to = "players", kind = ` + capturable, `give = %q, to = "enemies", kind = ` + capturable,
		} {
			actions = append(actions, fmt.Sprintf(action, victim))
		}
	}
	for i := range file.Map.Bridges {
		actions = append(actions, fmt.Sprintf(`destroy = "bridge%d"`, i+1))
	}
	return actions
}

// sinkings are the mishaps that are tried first: the loss of the transports, and of all that captures.
func sinkings(r *rules.Rules) []string {
	var transports, capturers []string
	for _, k := range r.Kinds {
		if k.Cargo.Slots > 0 && k.Class != rules.Building {
			transports = append(transports, fmt.Sprintf("%q", k.ID))
		} else if k.Captures {
			capturers = append(capturers, fmt.Sprintf("%q", k.ID))
		}
	}
	const action = `destroy = "everyone", kind = [%s]`
	return []string{fmt.Sprintf(action, strings.Join(transports, ", ")), fmt.Sprintf(action, strings.Join(capturers, ", "))}
}

// victims returns the tags and parties that the conditions of a file's objectives and triggers name.
func victims(file *mission.Document) (names []string) {
	eachForm(slices.Concat(file.Sections[mission.Objectives], file.Sections[mission.Triggers]), func(f *mission.Form) {
		if schema, ok := mission.Conditions.SchemaOf(f.Has); ok && (schema.Keys[0].Type == mission.WhoName || schema.Keys[0].Type == mission.TagName) {
			names = append(names, f.Word(schema.Name))
		}
	})
	slices.Sort(names)
	return slices.Compact(names)
}

// suffer plays a mission by its solver, with a mishap at some second.
func (s subject) suffer(t *testing.T, terms mission.Terms, action string, second int, dice *rand.Rand) *game {
	t.Helper()
	file := s.document(t)
	at, size := [2]int32{}, [2]int32{file.Map.Size.X, file.Map.Size.Y}
	axis := dice.IntN(len(size))
	size[axis] /= 2
	at[axis] = size[axis] * dice.Int32N(2)
	half := fmt.Sprintf("at = [%d, %d]\nsize = [%d, %d]", at[0], at[1], size[0], size[1])
	s.text = file.Text() + fmt.Sprintf(mishapScript, half, second, action)
	return play(t, s.compile(t, terms), trial.Solver, 1, trial.Limit, nil)
}

func TestNoMishapLeavesAMissionUndecided(t *testing.T) {
	eachMission(t, func(t *testing.T, s subject) {
		if len(s.terms) == 0 {
			return
		}
		m := s.compile(t, s.terms[0])
		seconds := int(play(t, m, trial.Solver, 1, trial.Limit, nil).Tick() / rules.TicksPerSecond)
		for seed := range *seeds {
			dice, actions := rand.New(rand.NewPCG(seed, 0)), mishaps(s.document(t), m.Rules)
			dice.Shuffle(len(actions), func(i, j int) { actions[i], actions[j] = actions[j], actions[i] })
			count := cmp.Or(*mishapCount, 2)
			if *chosen != "" || s.id == exampleID {
				actions, count = append(sinkings(m.Rules), actions...), cmp.Or(*mishapCount, 8)
			}
			for _, action := range actions[:min(count, len(actions))] {
				second := dice.IntN(seconds + 1)
				g := s.suffer(t, s.terms[0], action, second, dice)
				if t.Logf("{ %.60s } at second %d: %v", action, second, g); g.Outcome() == trial.Undecided {
					t.Errorf("that mishap strands the player:\n%s", g.ending())
				}
			}
		}
	})
}

func TestAStrandedPlayerIsNoticed(t *testing.T) {
	const guard = "failed = { any = [{ timer = \"patience\" }, { dead = \"bridge1\" }] }\n"
	guarded := subject{text: guide(t, "toml")}
	unguarded := subject{text: strings.Replace(guarded.text, guard, "", 1)}
	for want, s := range map[trial.Outcome]subject{trial.Loss: guarded, trial.Undecided: unguarded} {
		if g := s.suffer(t, mission.Terms{Solo: true}, `destroy = "bridge1"`, 0, rand.New(rand.NewPCG(0, 0))); g.Outcome() != want {
			t.Errorf("%v; want %s", g, want)
		}
	}
}
