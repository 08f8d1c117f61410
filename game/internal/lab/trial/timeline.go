package trial

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	lossTicks   = 15 * rules.TicksPerSecond // losses are summed over so long
	censusTicks = 60 * rules.TicksPerSecond
	// repeats is how often the same trigger or refusal is listed.
	repeats = 3
)

// Timeline is an account of a mission, for whoever tunes it. The zero one is ready.
type Timeline struct {
	text   strings.Builder
	counts map[string]int // of the lines that may repeat
	losses [sim.MaxSeats]losses
}

type losses struct {
	kinds map[string]int
	last  fixed.Cell
}

// Clock returns a tick as minutes and seconds.
func Clock(tick rules.Tick) string {
	seconds := tick / rules.TicksPerSecond
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Observe takes in the tick that a world has just played.
func (t *Timeline) Observe(w *sim.World) {
	for _, e := range w.Events() {
		t.note(w, e)
	}
	over := w.Outcome().Over
	for seat := range w.Players() {
		if l := &t.losses[seat]; len(l.kinds) > 0 && (w.Tick()%lossTicks == 0 || over) {
			t.add(w, "lost", "%s: %s, the last at [%d, %d]", w.Mission().Seats[seat].ID, list(l.kinds), l.last.X, l.last.Y)
			clear(l.kinds)
		}
	}
	if w.Tick()%censusTicks == 0 || w.Tick() == 1 || over {
		t.census(w)
	}
}

func (t *Timeline) note(w *sim.World, e sim.Event) {
	m, at := w.Mission(), e.At.Cell()
	switch e.Type {
	case sim.Triggered:
		t.addFew(w, "trigger", m.Triggers[e.Amount])
	case sim.ObjectiveChanged:
		t.add(w, "objective", "%s is %s", m.Objectives[e.Amount].ID, w.Story().Objectives[e.Amount].State)
	case sim.Said:
		t.add(w, "said", "%s", m.Texts[e.Amount].Key)
	case sim.Checkpointed:
		t.add(w, "checkpoint", "")
	case sim.Offered:
		t.add(w, "offered", "%s to %s", m.Choices[e.Amount].ID, m.Seats[e.Seat].ID)
	case sim.Reinforced:
		t.add(w, "joined", "%s: %d at [%d, %d]", m.Seats[e.Seat].ID, e.Amount, at.X, at.Y)
	case sim.Captured:
		t.add(w, "captured", "%s: %s at [%d, %d]", m.Seats[e.Seat].ID, w.Rules().Kinds[e.Kind].ID, at.X, at.Y)
	case sim.BridgeFell:
		t.add(w, "bridge", "fell at [%d, %d]", at.X, at.Y)
	case sim.BridgeRebuilt:
		t.add(w, "bridge", "was rebuilt at [%d, %d]", at.X, at.Y)
	case sim.Refused:
		t.addFew(w, "refused", fmt.Sprintf("%s: %s: %s", m.Seats[e.Seat].ID, e.Verb, e.Reason))
	case sim.Died, sim.Crushed, sim.Erased:
		if e.Seat != sim.Neutral {
			t.losses[e.Seat].add(w.Rules().Kinds[e.Kind].ID, at)
		}
	}
}

func (l *losses) add(kind string, at fixed.Cell) {
	if l.kinds == nil {
		l.kinds = map[string]int{}
	}
	l.kinds[kind]++
	l.last = at
}

func (t *Timeline) add(w *sim.World, what, format string, args ...any) {
	t.text.WriteString(strings.TrimRight(fmt.Sprintf("%6s  %-10s %s", Clock(w.Tick()), what, fmt.Sprintf(format, args...)), " ") + "\n")
}

func (t *Timeline) addFew(w *sim.World, what, text string) {
	if t.counts == nil {
		t.counts = map[string]int{}
	}
	if t.counts[text]++; t.counts[text] <= repeats {
		t.add(w, what, "%s", text)
	}
}

// census lists what each seat has, and for the first where its units are.
func (t *Timeline) census(w *sim.World) {
	for i, p := range w.Players() {
		units, buildings, worth := map[string]int{}, 0, rules.Credits(0)
		for id, n := range w.Holdings(sim.Seat(i)).Owned[:len(w.Rules().Kinds)] {
			if k := &w.Rules().Kinds[id]; k.Class == rules.Building {
				buildings += int(n)
			} else if n > 0 {
				units[k.ID], worth = int(n), worth+rules.Credits(n)*k.Cost
			}
		}
		if buildings+len(units) > 0 {
			t.add(w, "has", "%s: %d credits, %d buildings, units worth %d%s: %s", w.Mission().Seats[i].ID, p.Credits, buildings, worth, whereabouts(w, sim.Seat(i)), list(units))
		}
	}
}

// whereabouts names the middle of a seat's armed units.
func whereabouts(w *sim.World, seat sim.Seat) string {
	var sum fixed.Cell
	var n int32
	for _, e := range w.Entities() {
		if k := w.KindOf(&e); e.Owner == seat && k.Class != rules.Building && len(k.Weapons) > 0 {
			sum, n = sum.Add(e.Pos.Cell()), n+1
		}
	}
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(" round [%d, %d]", sum.X/n, sum.Y/n)
}

func list(counts map[string]int) string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		items = append(items, fmt.Sprintf("%d %s", counts[name], name))
	}
	return strings.Join(items, ", ")
}

// Text returns the account up to a world's tick, which ends with the counters and the triggers that have not fired.
func (t *Timeline) Text(w *sim.World) string {
	m, counters := w.Mission(), map[string]int{}
	for i, c := range m.Counters {
		counters[c.ID] = int(w.Counter(i))
	}
	text := t.text.String()
	if len(counters) > 0 {
		text += "Counters: " + list(counters) + "\n"
	}
	if unfired := slices.DeleteFunc(slices.Clone(m.Triggers), func(id string) bool { return t.counts[id] > 0 }); len(unfired) > 0 {
		text += "Never fired: " + strings.Join(unfired, ", ") + "\n"
	}
	return text
}
