package sim_test

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
	"ironstep/sim/scenario"
)

var extremeRules = flag.Int("extreme-rules", 4, "how many rules files with extreme numbers to play")

// dial is one number in the standard rules, with the least and the most that the lint says it can be.
type dial struct {
	line   int
	text   string // such as "hp = 400"
	key    string
	bounds [2]string
}

func (d dial) turn(lines []string, value string) []string {
	lines = slices.Clone(lines)
	lines[d.line] = strings.Replace(lines[d.line], d.text, d.key+" = "+value, 1)
	return lines
}

func parseLines(lines []string) (*rules.Rules, error) {
	return rules.Parse([]byte(strings.Join(lines, "\n")))
}

// findDials asks the lint for the bounds of every number, and so also shows that each has some.
func findDials(t *testing.T, lines []string) (dials []dial) {
	number, bounds := regexp.MustCompile(`(\w+) = -?\d+`), regexp.MustCompile(`from (-?\d+) to (\d+)`)
	known := map[string][2]string{}
	table := ""
	for i, line := range lines {
		if strings.HasPrefix(line, "[") {
			table, _, _ = strings.Cut(line, ".")
		}
		for _, m := range number.FindAllStringSubmatch(line, -1) {
			d := dial{line: i, text: m[0], key: m[1]}
			if strings.HasPrefix(line, "#") || d.key == "format" {
				continue
			}
			name := table + strings.Fields(line)[0] + d.key
			if _, ok := known[name]; !ok {
				_, err := parseLines(d.turn(lines, "2147483647"))
				found := bounds.FindStringSubmatch(fmt.Sprint(err))
				if found == nil {
					t.Fatalf("line %d: %s has no bounds: %v", i+1, d.key, err)
				}
				known[name] = [2]string(found[1:])
			}
			d.bounds = known[name]
			dials = append(dials, d)
		}
	}
	return dials
}

// extremes turns most numbers to one of their bounds, and then turns back those that the lint objects to.
// It returns nil if that is not enough.
func extremes(random *fixed.Rand, standard []string, dials []dial) *rules.Rules {
	lines := standard
	for _, d := range dials {
		if pick := random.Below(3); pick < 2 {
			lines = d.turn(lines, d.bounds[pick])
		}
	}
	for range 6 {
		r, err := parseLines(lines)
		problems, failed := errors.AsType[rules.Problems](err)
		if !failed {
			return r
		}
		for _, p := range problems { // the whole table, since the cause may lie on another of its lines, or in a weapon
			turnBack(lines, standard, p.Line-1)
			for word := range strings.FieldsSeq(p.Cause) {
				if i := slices.Index(standard, "[weapon."+word+"]"); i >= 0 {
					turnBack(lines, standard, i)
				}
			}
		}
	}
	return nil
}

// turnBack makes the table that holds a line as it is in the standard rules.
func turnBack(lines, standard []string, line int) {
	for !strings.HasPrefix(standard[line], "[") {
		line--
	}
	for ; line < len(lines) && standard[line] != ""; line++ {
		lines[line] = standard[line]
	}
}

// totalWar returns a scenario in which two players have everything, and use it on each other.
func totalWar(r *rules.Rules) string {
	d := demo{ticks: 600, credits: sim.MaxCredits - 1000, land: []patch{{'*', 20, 0, 27, 2}, {'=', 0, 12, 47, 13}, {'~', 23, 14, 24, 20}, {'~', 20, 17, 27, 23}}}
	for _, seat := range []sim.Seat{us, them} {
		mirror := func(x, width int32) int32 { return x + int32(seat)*(48-2*x-width) }
		army, base := fmt.Sprint("army", seat), fmt.Sprint("base", seat)
		var buildings, units, ships int32
		for _, k := range r.Kinds {
			switch {
			case k.Bridge:
			case k.IsShip():
				d.cast = append(d.cast, put(army, seat, k.ID, mirror(20+ships%4, 1), 17+ships/4))
				ships++
			case k.Locomotor == rules.Sea:
				d.cast = append(d.cast, put(base, seat, k.ID, mirror(20, k.Size.X), 20))
			case k.Class == rules.Building:
				d.cast = append(d.cast, put(base, seat, k.ID, mirror(buildings/6*4, k.Size.X), buildings%6*4))
				buildings++
			default:
				d.cast = append(d.cast, put(army, seat, k.ID, mirror(17, 3), units%24, gridOf(3, 1)))
				units++
			}
			if k.Queue != rules.NoQueue {
				d.cast = append(d.cast, tell(0, base, "produce", ofKind(k.ID), "count = 2"))
			}
		}
		for _, u := range r.Upgrades {
			d.cast = append(d.cast, tell(0, base, "research", ofUpgrade(u.ID)))
		}
		for _, id := range []string{"sun_lance", "siege_missile"} {
			d.cast = append(d.cast, tell(60, base, "superweapon", ofKind(id), "from = [20, 4]", toCell(28, 20)))
		}
		d.cast = append(d.cast, tell(30, army, "ability", toCell(24, 11)), tell(80, army, "attack_move", toCell(mirror(46, 1), 11)),
			tell(0, army, "attack_move", toCell(mirror(46, 1), 11)), tell(30, base, "superweapon", "from = [22, 10]", toCell(24, 16)),
			tell(100, army, "harvest", toCell(24, 1)), tell(150, base, "repair"), tell(300, army, "force_fire", toCell(0, 23)),
			tell(400, army, "attack", atTag(fmt.Sprint("base", 1-seat))), tell(590, base, "sell"))
	}
	return d.text(nil)
}

// An overflow shows as a step too long or a number out of range, which a restore refuses.
func TestRulesAtTheLintsBoundsStillPlay(t *testing.T) {
	standard := strings.Split(string(assets.Rules()), "\n")
	dials := findDials(t, standard)
	for seed := range *extremeRules {
		random := fixed.NewRand(uint64(seed))
		var r *rules.Rules
		for try := 0; r == nil; try++ {
			if r = extremes(&random, standard, dials); try == 20 {
				t.Fatal("the lint accepts none of the extremes")
			}
		}
		s, err := scenario.Parse([]byte(totalWar(r)), r)
		if err != nil {
			t.Fatal(err)
		}
		run, err := s.Start(10)
		hits := 0
		for err == nil && !run.Done() {
			before := run.World.Clone()
			if err = run.Step(); err == nil && before.Tick() != 30 {
				err = noLeaps(before, run.World)
			}
			hits += len(slices.DeleteFunc(slices.Clone(run.World.Events()), func(e sim.Event) bool { return e.Type != sim.Hit }))
		}
		if err != nil || hits == 0 {
			t.Errorf("seed %d: %d hits, and the error %v", seed, hits, err)
		}
	}
}

func noLeaps(before, after *sim.World) error {
	for _, e := range after.Entities() {
		blinked := slices.ContainsFunc(after.Events(), func(used sim.Event) bool { return used.Type == sim.AbilityUsed && used.Entity == e.ID })
		if old := before.Entity(e.ID); old != nil && !blinked && !old.Pos.Within(e.Pos, fixed.Int(2)) { // a step on a road, a push, and a nudge off a wall
			return fmt.Errorf("tick %d: entity %d leapt from %v to %v", after.Tick(), e.ID, old.Pos, e.Pos)
		}
	}
	for seat, p := range after.Players() {
		if min(p.Credits, p.Stats.Earned, p.Stats.Spent, p.Stats.Destroyed, p.Stats.Lost) < 0 {
			return fmt.Errorf("tick %d: player %d has %d credits, and the figures %+v", after.Tick(), seat, p.Credits, p.Stats)
		}
	}
	return nil
}
