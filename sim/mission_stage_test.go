package sim_test

import (
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// playScript has two players with a tank each, west of a river with one bridge, and a scripted enemy with nothing.
const playScript = `
[seat.ann]
human = true
faction = "meridian"
[seat.bob]
human = true
faction = "foundry"
[seat.foe]
faction = "foundry"
[area]
home = { at = [1, 1], size = [8, 8] }
far = { at = [34, 2], size = [6, 6] }
[force.tank]
seat = "ann"
has = { kind = "light_tank", at = [3, 3] }
[force.partner]
seat = "bob"
has = { kind = "light_tank", at = [3, 16] }
[text]
a = { en = "A {n}" }
b = { en = "B" }
c = { en = "C" }
`

// play is a mission under test. Each second it goes on from its snapshot, which must change nothing.
type play struct {
	*testing.T
	*sim.World
	setup  sim.Setup
	twin   *sim.World // which is never restored
	fog    *fog.Memories
	events []sim.Event
}

func playFile(head, text string) string {
	land, crossing := "....................~~~~~~..................\n", "....................++++++..................\n"
	terrain := strings.Repeat(land, 9) + strings.Repeat(crossing, 2) + strings.Repeat(land, 9)
	return "format = 1\n[mission]\n" + head + playScript + text + "\n[map]\nname = \"Stage\"\nterrain = \"\"\"\n" + terrain + `"""`
}

func newPlay(t *testing.T, text string) *play {
	t.Helper()
	return playOn(t, playFile("", text), mission.Terms{Difficulty: mission.Normal})
}

func playOn(t *testing.T, file string, terms mission.Terms) *play {
	t.Helper()
	p := &play{T: t}
	r, err := rules.Parse(assets.Rules())
	p.must(err)
	d, err := mission.Parse([]byte(file))
	p.must(err)
	m, err := d.Compile(r, terms)
	p.must(err)
	p.setup = sim.MissionSetup(m, 1)
	p.World, err = sim.New(p.setup)
	p.must(err)
	p.twin, p.fog = p.Clone(), fog.New(p.World)
	return p
}

func (p *play) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// run plays some seconds, the first tick with some orders.
func (p *play) run(seconds int, orders ...sim.Order) *play {
	p.Helper()
	for range seconds {
		var err error
		p.World, err = p.setup.Restore(p.AppendSnapshot(nil))
		p.must(err)
		for range rules.TicksPerSecond {
			p.Step(orders)
			p.twin.Step(orders)
			p.fog.Update(p.World)
			orders, p.events = nil, append(p.events, p.Events()...)
		}
		if diff := sim.Diff(p.World, p.twin); diff != "" {
			p.Fatalf("a restored world differs at tick %d: %s", p.Tick(), diff)
		}
	}
	return p
}

func (p *play) look(seat sim.Seat) *fog.View {
	v := new(fog.View)
	p.fog.Look(p.World, seat, v)
	return v
}

// ids returns what a seat owns of a kind, less its passengers.
func (p *play) ids(seat sim.Seat, kind string) (ids []sim.ID) {
	for _, e := range p.Entities() {
		if e.Owner == seat && p.Rules().Kinds[e.Kind].ID == kind {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

func (p *play) send(kind string, verb sim.Verb, x, y int32) sim.Order {
	return sim.Order{Verb: verb, Units: p.ids(0, kind), To: fixed.Cell{X: x, Y: y}.Centre()}
}

// story sums the mission up: each objective's state, the lines, and who has won.
func (p *play) story() string {
	var words []string
	for _, o := range p.Story().Objectives {
		words = append(words, o.State.String())
	}
	for _, line := range p.look(0).Mission.Dialogue {
		words = append(words, line.Text.With("en", line.N))
	}
	if o := p.Outcome(); o.Over {
		words = append(words, map[bool]string{true: "won", false: "lost"}[o.Winner == 1])
	}
	return strings.Join(words, ", ")
}

func (p *play) wantStory(want string) *play {
	p.Helper()
	return wantSame(p, "the story", p.story(), want)
}

func (p *play) wantOwned(seat sim.Seat, kind string, want int) *play {
	p.Helper()
	return wantSame(p, "the number of "+kind, len(p.ids(seat, kind)), want)
}

func (p *play) wantRefusal(want sim.Refusal) {
	p.Helper()
	if !slices.ContainsFunc(p.events, func(e sim.Event) bool { return e.Type == sim.Refused && e.Reason == want }) {
		p.Errorf("no order was refused with %q", want)
	}
	p.events = nil
}

func wantSame[T comparable](p *play, what string, got, want T) *play {
	p.Helper()
	if got != want {
		p.Errorf("at tick %d %s is %v, want %v", p.Tick(), what, got, want)
	}
	return p
}
