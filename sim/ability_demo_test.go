package sim_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
	"ironstep/sim/scenario"
)

// demo is a scenario that shows one ability, order or rule at work, together
// with a control that lacks only that. It plays on open ground of 48×24 cells.
type demo struct {
	ticks   rules.Tick
	credits rules.Credits // of each player; by default demoCredits
	land    []patch
	match   bool // with starting forces, at demoStarts, and the victory check
	tune    func(*rules.Rules)
	cast    []entry
	drops   []sim.Refusal // the orders that must be dropped

	key     []entry            // what the control leaves out
	instead []entry            // what only the control has
	disable func(*rules.Rules) // what the control changes in the rules

	option func(*sim.Setup) // what the control leaves out of the set-up

	shows func(*tale) bool // must hold of the demo, and fail for the control
}

// The players of a demo. The first is Meridian, and the others are Foundry.
const (
	us sim.Seat = iota
	them
	ally
)

const demoCredits = 50_000

var demoStarts = [...]fixed.Cell{us: {X: 5, Y: 5}, them: {X: 42, Y: 12}, ally: {X: 5, Y: 19}}

// patch is a rectangle of terrain, with both corners included.
type patch struct {
	mark           byte
	x0, y0, x1, y1 int32
}

// entry is one table of a scenario file.
type entry string

func put(tag string, owner sim.Seat, kind string, x, y int32, more ...string) entry {
	return entry(fmt.Sprintf("[[spawn]]\ntag = %q\nplayer = %d\nkind = %q\nat = [%d, %d]\n%s\n", tag, owner, kind, x, y, strings.Join(more, "\n")))
}

func tell(tick rules.Tick, tag, do string, more ...string) entry {
	return entry(fmt.Sprintf("[[order]]\ntick = %d\ntag = %q\ndo = %q\n%s\n", tick, tag, do, strings.Join(more, "\n")))
}

func toCell(x, y int32) string   { return fmt.Sprintf("to = [%d, %d]", x, y) }
func atTag(tag string) string    { return fmt.Sprintf("target = %q", tag) }
func ofKind(id string) string    { return fmt.Sprintf("kind = %q", id) }
func ofUpgrade(id string) string { return fmt.Sprintf("upgrade = %q", id) }
func gridOf(x, y int32) string   { return fmt.Sprintf("grid = [%d, %d]", x, y) }
func inStance(s string) string   { return fmt.Sprintf("stance = %q", s) }
func holdsFire(tag string) entry { return tell(0, tag, "stance", inStance("hold_fire")) }

func withHP(hp int32) string { return fmt.Sprintf("hp = %d", hp) }

const queued = "queued = true"

// passive returns the entries that put down an entity which neither moves nor fires by itself.
func passive(tag string, owner sim.Seat, kind string, x, y int32, more ...string) entry {
	e, k := put(tag, owner, kind, x, y, more...), stockRules().Kind(kind)
	if len(k.Weapons) > 0 {
		e += holdsFire(tag)
	}
	if k.Class != rules.Building {
		e += tell(0, tag, "hold")
	}
	return e
}

// powered gives a player more power than any demo uses, in a corner.
func powered(owner sim.Seat) entry {
	return put("plants", owner, "power_plant", 40*int32(owner), 22, gridOf(4, 1))
}

// sturdy makes kinds outlast a demo, so that its hits can be counted.
func sturdy(ids ...string) func(*rules.Rules) {
	return func(r *rules.Rules) {
		for _, id := range ids {
			r.Kind(id).HP = 100_000
		}
	}
}

func demoRules(t testing.TB) *rules.Rules {
	t.Helper()
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (d demo) text(extra []entry) string {
	var b strings.Builder
	fmt.Fprintf(&b, "ticks = %d\n[map]\nterrain = '''\n", d.ticks)
	for y := range int32(24) {
		row := bytes.Repeat([]byte("."), 48)
		for _, p := range d.land {
			for x := p.x0; x <= p.x1 && y >= p.y0 && y <= p.y1; x++ {
				row[x] = p.mark
			}
		}
		for seat, start := range demoStarts {
			if d.match && start.Y == y {
				row[start.X] = '1' + byte(seat)
			}
		}
		fmt.Fprintf(&b, "%s\n", row)
	}
	b.WriteString("'''\n")
	for seat, faction := range []string{"meridian", "foundry", "foundry"} {
		fmt.Fprintf(&b, "[[player]]\nfaction = %q\nteam = %d\ncredits = %d\n", faction, 1+seat%2, cmp.Or(d.credits, demoCredits))
	}
	for _, e := range slices.Concat(d.cast, extra) {
		b.WriteString(string(e))
	}
	return b.String()
}

func (d demo) play(t *testing.T, extra []entry, change func(*rules.Rules), restoreEvery rules.Tick) *tale {
	t.Helper()
	r := demoRules(t)
	for _, f := range []func(*rules.Rules){d.tune, change} {
		if f != nil {
			f(r)
		}
	}
	r.Derive()
	s, err := scenario.Parse([]byte(d.text(extra)), r)
	if err != nil {
		t.Fatal(err)
	}
	s.Setup.Sandbox = !d.match
	for i := range s.Setup.Seats {
		s.Setup.Seats[i].Start = int32(i)
	}
	if d.option != nil {
		d.option(&s.Setup)
	}
	run, err := s.Start(restoreEvery)
	if err != nil {
		t.Fatal(err)
	}
	story := &tale{Run: run}
	for story.note(); !run.Done(); story.note() {
		if err := run.Step(); err != nil {
			t.Fatal(err)
		}
	}
	return story
}

// prove checks that the demo holds, and that its control does not.
func (d demo) prove(t *testing.T) {
	t.Helper()
	d.holds(t)
	d.option = nil
	if control := d.play(t, d.instead, d.disable, 0); d.shows(control) {
		t.Errorf("it holds of the control too; at the end:\n%s", control)
	}
}

// holds plays the demo, and then again through a snapshot at every tick.
func (d demo) holds(t *testing.T) {
	t.Helper()
	story := d.play(t, d.key, nil, 0)
	var drops []sim.Refusal
	for _, e := range story.all(sim.Refused, "") {
		drops = append(drops, e.Reason)
	}
	if !slices.Equal(drops, d.drops) {
		t.Errorf("dropped orders: got %v, want %v", drops, d.drops)
	}
	if !d.shows(story) {
		t.Errorf("it does not hold; at the end:\n%s", story)
	}
	restored := d.play(t, d.key, nil, 1)
	for tick, m := range story.moments {
		if other := restored.moments[tick]; other.hash != m.hash || !slices.Equal(other.events, m.events) {
			t.Fatalf("a restored world differs at tick %d; at the end: %s", tick, sim.Diff(story.World, restored.World))
		}
	}
}

// tale is all that happened in a run.
type tale struct {
	*scenario.Run
	moments []moment // by tick
}

type moment struct {
	hash     uint64
	entities []sim.Entity
	events   []sim.Event
	credits  rules.Credits // ours
}

type dated struct {
	sim.Event
	tick rules.Tick
}

// never is the tick of what did not happen.
const never rules.Tick = math.MaxInt32 / 2

func (s *tale) note() {
	w := s.World
	s.moments = append(s.moments, moment{w.Hash(), slices.Clone(w.Entities()), slices.Clone(w.Events()), w.Players()[us].Credits})
}

func (s *tale) String() string {
	var b strings.Builder
	for _, e := range s.World.Entities() {
		fmt.Fprintf(&b, "%q %s of %d in %v, hp %d, %s\n", s.Tag(e.ID), s.World.Rules().Kinds[e.Kind].ID, e.Owner, e.Pos.Cell(), e.HP, e.Task.Verb)
	}
	return fmt.Sprintf("%swe gained %d credits", &b, s.gained())
}

// at returns the first entity of a tag as it was at a tick. A dead one is the zero Entity.
func (s *tale) at(tick rules.Tick, tag string) sim.Entity {
	entities := s.moments[tick].entities
	if i := slices.IndexFunc(entities, func(e sim.Entity) bool { return s.Tag(e.ID) == tag }); i >= 0 {
		return entities[i]
	}
	return sim.Entity{}
}

func (s *tale) end(tag string) sim.Entity { return s.at(s.Ticks, tag) }

func (s *tale) alive(tag string) bool { return s.end(tag).HP > 0 }

func standsBy(e sim.Entity, x, y, cells int32) bool {
	return e.HP > 0 && e.Pos.Within(fixed.Cell{X: x, Y: y}.Centre(), fixed.Int(cells))
}

// visits returns the first tick from the given one at which a tag is within a cell of a place.
func (s *tale) visits(from rules.Tick, tag string, x, y int32) rules.Tick {
	for tick := from; tick <= s.Ticks; tick++ {
		if standsBy(s.at(tick, tag), x, y, 1) {
			return tick
		}
	}
	return never
}

// strays returns the furthest that a tag got from where it began.
func (s *tale) strays(tag string) (furthest fixed.Num) {
	for tick := range s.Ticks + 1 {
		if e := s.at(tick, tag); e.HP > 0 {
			furthest = max(furthest, e.Pos.Dist(s.at(0, tag).Pos))
		}
	}
	return furthest
}

// walked returns the longest way that any entity of a tag went.
func (s *tale) walked(tag string) (longest fixed.Num) {
	for _, id := range s.IDs(tag) {
		var length fixed.Num
		var last *sim.Entity
		for _, m := range s.moments {
			if i := slices.IndexFunc(m.entities, func(e sim.Entity) bool { return e.ID == id }); i >= 0 {
				if last != nil {
					length += last.Pos.Dist(m.entities[i].Pos)
				}
				last = &m.entities[i]
			}
		}
		longest = max(longest, length)
	}
	return longest
}

// every reports whether a tag has living entities at the end, and all of them are as wanted.
func (s *tale) every(tag string, wanted func(*sim.Entity) bool) bool {
	return s.alive(tag) && !slices.ContainsFunc(s.Living(tag), func(e *sim.Entity) bool { return !wanted(e) })
}

// all returns the events of a type about a tag's entities, or for "" about anything.
func (s *tale) all(what sim.EventType, tag string) (found []dated) {
	for tick, m := range s.moments {
		for _, e := range m.events {
			if e.Type == what && (tag == "" || s.Tag(e.Entity) == tag) {
				found = append(found, dated{e, rules.Tick(tick)})
			}
		}
	}
	return found
}

func (s *tale) count(what sim.EventType, tag string) int { return len(s.all(what, tag)) }

// first returns the first such event, or an empty one that is dated never.
func (s *tale) first(what sim.EventType, tag string) dated {
	return append(s.all(what, tag), dated{tick: never})[0]
}

func (s *tale) hit(tag string) bool { return s.count(sim.Hit, tag) > 0 }

// made returns the living entities of a kind that were not spawned.
func (s *tale) made(kind string) []sim.Entity {
	return slices.DeleteFunc(slices.Clone(s.World.Entities()), func(e sim.Entity) bool {
		return s.Tag(e.ID) != "" || s.World.Rules().Kinds[e.Kind].ID != kind
	})
}

// gained returns how many credits more we have than at the start.
func (s *tale) gained() rules.Credits { return s.moments[s.Ticks].credits - s.moments[0].credits }

// roughly reports whether two durations differ by no more than rounding explains.
func roughly(got, want rules.Tick) bool { return max(got-want, want-got) <= 3+want/50 }
