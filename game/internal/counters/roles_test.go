package counters

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
	"ironstep/sim/scenario"
)

// role is a problem to which one kind is the best answer that its faction can buy for roleBudget.
type role struct {
	kind, problem string
	faction       string
	tier          int32 // the highest that the faction has reached; 0 for all
	foes          []group
	stand         bool       // the foes wait where they are
	seconds       rules.Tick // to deal with them; 0 for two minutes
	terrain       func(x, y int) byte
}

// group is some foes in a column, so many cells behind their front.
type group struct {
	kind          string
	count, behind int
}

const (
	roleBudget              = 12_000
	stageWidth, stageHeight = 72, 31
	ourFront, theirFront    = 14, 42
	// lead is how much better than every other kind the best answer must do.
	lead = 0.05
)

// pass is land with a long, narrow way between cliffs.
func pass(x, y int) byte {
	if x >= 18 && x < 36 && (y < 14 || y > 16) {
		return '#'
	}
	return '.'
}

func sea(int, int) byte { return '~' }

// strait has the foes' shore out of reach of our own.
func strait(x, _ int) byte {
	if x < theirFront-3 {
		return '~'
	}
	return '.'
}

var roles = []role{
	{kind: "rifleman", problem: "an early rush of crawlers", faction: "meridian", tier: 1, foes: []group{{"crawler", 30, 0}}},
	{kind: "rocketeer", problem: "tanks under gunships", faction: "foundry", foes: []group{{"light_tank", 12, 0}, {"gunship", 4, 3}}},
	{kind: "eraser", problem: "juggernauts behind crawlers", faction: "meridian", foes: []group{{"crawler", 5, 0}, {"juggernaut", 5, 2}}},
	{kind: "light_tank", problem: "an early raid of crawlers and flak", faction: "meridian", tier: 1, foes: []group{{"crawler", 18, 0}, {"flak_truck", 8, 2}}},
	{kind: "flak_truck", problem: "infantry under airships", faction: "meridian", foes: []group{{"rifleman", 40, 0}, {"airship", 4, 3}}},
	{kind: "heavy_tank", problem: "arc and light tanks, before any tech", faction: "meridian", tier: 1, foes: []group{{"light_tank", 8, 0}, {"arc_tank", 6, 1}}},
	{kind: "artillery", problem: "rocketeers and flak in a pass", faction: "foundry", terrain: pass, foes: []group{{"rocketeer", 36, 0}, {"flak_truck", 4, 3}}},
	{kind: "ghost_tank", problem: "harvesters under flak, before help comes", faction: "meridian", tier: 2, stand: true, seconds: 22, foes: []group{{"harvester", 12, 0}, {"flak_truck", 8, 2}}},
	{kind: "beam_tank", problem: "heavy armour with flak", faction: "meridian", foes: []group{{"juggernaut", 3, 0}, {"heavy_tank", 4, 1}, {"flak_truck", 5, 2}}},
	{kind: "crawler", problem: "beam tanks behind flak", faction: "foundry", foes: []group{{"flak_truck", 11, 0}, {"beam_tank", 6, 1}}},
	{kind: "arc_tank", problem: "riflemen with crawlers and flak", faction: "foundry", foes: []group{{"crawler", 12, 0}, {"rifleman", 50, 2}, {"flak_truck", 4, 6}}},
	{kind: "juggernaut", problem: "a column of tanks with flak", faction: "foundry", foes: []group{{"light_tank", 6, 0}, {"arc_tank", 6, 1}, {"flak_truck", 9, 2}}},
	{kind: "strike_jet", problem: "cruisers, at once", faction: "meridian", terrain: sea, stand: true, seconds: 8, foes: []group{{"cruiser", 6, 0}}},
	{kind: "airship", problem: "a base behind ground defences", faction: "foundry", stand: true, seconds: 40, foes: []group{{"gun_turret", 12, 0}, {"factory", 6, 3}, {"power_plant", 4, 7}}},
	{kind: "interceptor", problem: "gunships", faction: "meridian", foes: []group{{"gunship", 11, 0}}},
	{kind: "gunship", problem: "tanks with no flak, soon", faction: "foundry", stand: true, seconds: 22, foes: []group{{"heavy_tank", 12, 0}}},
	{kind: "gunboat", problem: "submarines under interceptors", faction: "foundry", terrain: sea, foes: []group{{"submarine", 9, 0}, {"interceptor", 4, 3}}},
	{kind: "submarine", problem: "monitors under interceptors", faction: "meridian", terrain: sea, foes: []group{{"monitor", 7, 0}, {"interceptor", 4, 3}}},
	{kind: "monitor", problem: "gunboats", faction: "foundry", terrain: sea, foes: []group{{"gunboat", 20, 0}}},
	{kind: "cruiser", problem: "a fortified shore", faction: "foundry", terrain: strait, stand: true, foes: []group{{"beam_tower", 6, 0}, {"flak_tower", 8, 1}, {"power_plant", 7, 3}}},
}

// scenario returns the role's file, with our credits spent on k.
func (ro *role) scenario(r *rules.Rules, k *rules.Kind) string {
	var b strings.Builder
	b.WriteString("ticks = 0\n[map]\nterrain = '''\n")
	for y := range stageHeight {
		for x := range stageWidth {
			b.WriteByte(ro.at(x, y))
		}
		b.WriteByte('\n')
	}
	fmt.Fprintf(&b, "'''\n[[player]]\nfaction = %q\n[[player]]\nfaction = %[1]q\n", ro.faction)
	column := func(player int, k *rules.Kind, count, x, backward int) {
		const longest = 15
		step := int(max(k.Size.Y, 1))
		for i := range count {
			y := stageHeight/2 + (i%longest-min(count, longest)/2)*step
			fmt.Fprintf(&b, "[[spawn]]\nplayer = %d\nkind = %q\nat = [%d, %d]\n", player, k.ID, x+i/longest*backward, y)
		}
	}
	column(0, k, int(roleBudget/k.Cost), ourFront, -1)
	for _, g := range ro.foes {
		column(1, r.Kind(g.kind), g.count, theirFront+g.behind, 1)
	}
	if k.Ammo > 0 {
		b.WriteString("[[spawn]]\nplayer = 0\nkind = \"airfield\"\nat = [0, 0]\n")
	}
	return b.String()
}

// at returns a cell of the stage. The airfield's corner is always land.
func (ro *role) at(x, y int) byte {
	if ro.terrain == nil || x < 3 && y < 3 {
		return '.'
	}
	return ro.terrain(x, y)
}

// score returns the share of its worth that an army of k has left in the end, less that of the foes.
func (ro *role) score(t *testing.T, r *rules.Rules, k *rules.Kind) float64 {
	s, err := scenario.Parse([]byte(ro.scenario(r, k)), r)
	if err != nil {
		t.Fatal(err)
	}
	w, err := sim.New(s.Setup)
	if err != nil {
		t.Fatal(err)
	}
	end := ro.seconds * rules.TicksPerSecond
	if end == 0 {
		end = 120 * rules.TicksPerSecond
	}
	full := worth(w)
	left := full
	for w.Tick() < end && left[0] > 0 && left[1] > 0 {
		orders := advance(w, 0)
		if !ro.stand {
			orders = append(orders, advance(w, 1)...)
		}
		for range rules.TicksPerSecond {
			w.Step(orders)
			orders = nil
		}
		left = worth(w)
	}
	return left[0]/full[0] - left[1]/full[1]
}

// worth returns the cost of what each side has, less its damage, and leaves the airfield out.
func worth(w *sim.World) (credits [2]float64) {
	for _, e := range w.Entities() {
		if k := w.KindOf(&e); !k.Rearms {
			credits[e.Owner] += float64(k.Cost) * float64(e.HP) / float64(k.HP)
		}
	}
	return credits
}

// advance sends a side's idle units together at the middle one of its enemies.
func advance(w *sim.World, seat sim.Seat) []sim.Order {
	o := sim.Order{Seat: seat, Verb: sim.AttackMove}
	var enemies []fixed.Vec
	for _, e := range w.Entities() {
		switch k := w.KindOf(&e); {
		case e.Owner != seat && !k.Rearms:
			enemies = append(enemies, e.Pos)
		case e.Owner == seat && k.Class != rules.Building && w.Idle(&e):
			o.Units = append(o.Units, e.ID)
		}
	}
	o.To = enemies[len(enemies)/2]
	return []sim.Order{o}
}

func TestEachFighterIsTheBestAnswerToSomething(t *testing.T) {
	t.Parallel()
	r := standard(t)
	for _, k := range Fighters(r) {
		i := slices.IndexFunc(roles, func(ro role) bool { return ro.kind == k.ID })
		if i < 0 {
			t.Errorf("%s has no role", k.ID)
			continue
		}
		ro := &roles[i]
		faction, _ := r.Faction(ro.faction)
		best, afloat := ro.score(t, r, k), ro.at(ourFront, stageHeight/2) == '~'
		if best < Clear || !builds(faction, k) {
			t.Errorf("against %s, %s scores only %.2f for %s", ro.problem, k.ID, best, ro.faction)
		}
		for _, other := range Fighters(r) {
			fits := other.Class == rules.Aircraft || other.IsShip() == afloat
			if other == k || !fits || !builds(faction, other) || ro.tier > 0 && other.Tier > ro.tier {
				continue
			}
			if score := ro.score(t, r, other); score > best-lead {
				t.Errorf("against %s, %s scores %.2f, and %s %.2f", ro.problem, k.ID, best, other.ID, score)
			}
		}
	}
}
