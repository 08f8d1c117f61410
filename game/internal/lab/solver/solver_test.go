package solver_test

import (
	"strings"
	"testing"

	"ironstep/fog"
	"ironstep/game/bot"
	"ironstep/game/internal/lab/solver"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// stage has a river with a bridge at its south end, ore in the west, and one objective.
const stage = `format = 1
[mission]
last_stand = true
[seat.me]
human = true
faction = "meridian"
credits = 9000
[seat.foe]
faction = "foundry"
[area]
west = { at = [0, 0], size = [24, 24] }
east = { at = [32, 0], size = [16, 24] }
goal = { at = [36, 2], size = [9, 9] }
[text]
goal = { en = "Goal" }
[objective.goal]
`

// wins reports how a plan ends a mission within four minutes.
func wins(t *testing.T, text string, plan solver.Plan) (won bool, err error) {
	t.Helper()
	land, ore, bridge := "........................~~~~~~~~................\n", "oooo....................~~~~~~~~................\n", "........................++++++++................\n"
	terrain := strings.Repeat(land, 16) + strings.Repeat(ore, 5) + strings.Repeat(bridge, 2) + land
	file, err := catalog.ParseMission([]byte(stage + text + "\n[map]\nterrain = \"\"\"\n" + terrain + `"""`))
	if err != nil {
		t.Fatal(err)
	}
	m, _ := catalog.Compile(file, mission.Terms{}) // as it has been checked
	w, err := sim.New(sim.MissionSetup(m, 1))
	if err != nil {
		t.Fatal(err)
	}
	s, state, view := solver.New(plan, m, 0, 1), record.NewState(w), new(fog.View)
	for !w.Outcome().Over && w.Tick() < 240*rules.TicksPerSecond {
		var orders []sim.Order
		if s.Due(w.Tick()) {
			state.Look(view, 0)
			orders = s.Think(view)
		}
		w.Step(orders)
		state.Fog.Update(w)
	}
	return w.Outcome().Winner == 1, s.Err()
}

func force(id, seat, members string) string {
	return "\n[force." + id + "]\nseat = \"" + seat + "\"\nat = [8, 6]\nhas = [" + members + "]"
}

func TestTheStepsDoTheirJobs(t *testing.T) {
	tanks, base := force("tanks", "me", `{ kind = "light_tank", count = 5 }`), force("base", "me", `{ kind = "base_truck" }`)
	crossing := func(carrier string) string {
		return `done = { count = "men", in = "goal", is = 16 }` + force("men", "me", `{ kind = "rifleman", count = 16 }`) + force("lift", "me", carrier) +
			"\n[trigger.cut]\ndo = { destroy = \"bridge1\" }"
	}
	ferry := func(p *solver.Play) {
		p.Ferry(p.In(p.Army("infantry"), "west"), p.Own("lifter", "landing_craft"), p.Area("goal"))
		p.Move(p.Army(), p.Area("goal"))
	}
	for name, c := range map[string]struct {
		text string
		plan solver.Plan
	}{
		"a way": {"done = [{ after = \"by\" }, { arrived = \"tanks\", in = \"goal\" }]\n[area.corner]\nat = [0, 14]\nsize = [8, 8]\n[trigger.by]\nwhen = { count = \"tanks\", in = \"corner\" }\ndo = { pay = 1 }" + tanks,
			func(p *solver.Play) { p.Move(p.Army(), solver.Cell(4, 17), p.Area("goal")) }},
		"a ferry by air": {crossing(`{ kind = "lifter" }`), ferry},
		"a ferry by sea": {crossing(`{ kind = "landing_craft", at = [27, 6] }`), ferry},
		"a demolition": {"at = [\"post\", \"bridge1\"]\ndone = [{ dead = \"post\" }, { dead = \"bridge1\" }]" + tanks + force("post", "foe", `{ kind = "radar", at = [18, 18] }, { kind = "rifleman", at = [18, 16] }`),
			func(p *solver.Play) { p.Destroy(p.Army(), "goal") }},
		"a bridge rebuilt": {"at = \"bridge1\"\ndone = [{ after = \"cut\", wait = 1 }, { count = \"bridge1\" }]\n[trigger.cut]\ndo = { destroy = \"bridge1\" }" + tanks + force("crew", "me", `{ kind = "engineer" }`),
			func(p *solver.Play) { p.Capture(p.Own(), p.Marker("goal", nil)) }},
		"an escort": {`done = { arrived = "tanks", in = "east" }` + tanks + force("van", "me", `{ kind = "base_truck" }`),
			func(p *solver.Play) {
				p.Move(p.Own("base_truck"), p.Area("goal"))
				p.Escort(p.Own(), p.Own("base_truck"))
			}},
		"a garrison": {`done = { aboard = "men", is = 7 }` + force("men", "me", `{ kind = "rifleman", count = 7 }`) + force("town", "neutral", `{ kind = "house", at = [[12, 4], [12, 8]] }`),
			func(p *solver.Play) { p.Garrison(p.Army(), solver.Cell(12, 6), 8) }},
		"a base": {`done = { count = "me", kind = "rifleman", in = "goal", at_least = 4 }` + base, func(p *solver.Play) {
			home := solver.Cell(12, 12)
			p.Deploy(p.Own(), home)
			_ = p.Build("power_plant", 1, home) && p.Build("barracks", 1, home) && p.Train("rifleman", 5)
			if p.Muster("men", p.Army(), solver.Cell(18, 20), 4*int(p.Rules.Kind("rifleman").Cost)) {
				p.AttackMove(p.Army(), p.Area("goal"))
			}
		}},
		"a bot with little unlocked": {"done = { count = \"me\", kind = \"rifleman\", at_least = 20 }\n[trigger.early]\ndo = [{ lock = \"all\" }, { unlock = [\"power_plant\", \"refinery\", \"barracks\", \"rifleman\"] }]" + base,
			func(p *solver.Play) { p.Bot(bot.Normal) }},
		"a bot's economy": {"done = [{ counter = \"earned\", at_least = 1000 }, { count = \"me\", kind = \"armed\", at_least = 7 }]\nfailed = { count = \"me\", kind = \"armed\", in = \"east\" }" + base + tanks,
			func(p *solver.Play) { p.Economy(bot.Hard) }},
	} {
		if won, err := wins(t, c.text, c.plan); !won || err != nil {
			t.Errorf("%s: the plan does not win: %v", name, err)
		}
	}
}

func TestAMistakenNameIsReported(t *testing.T) {
	_, err := wins(t, "done = { time = 1 }", func(p *solver.Play) { p.Move(p.Own("tank"), p.Area("goal")) })
	if err == nil || !strings.Contains(err.Error(), `kind "tank"`) {
		t.Errorf("the error is %v", err)
	}
}
