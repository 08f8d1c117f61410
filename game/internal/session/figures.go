package session

import (
	"ironstep/fog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	// Income and actions are averaged over about this long.
	rateTicks = 30 * rules.TicksPerSecond
	minute    = 60 * rules.TicksPerSecond
)

// Figures are one seat's sample, with its rates over the half minute before.
type Figures struct {
	wire.Sample
	Income  rules.Credits // a minute
	Actions int           // a minute
}

// figures rates the samples of a tick against the chapters before it.
func figures(samples []wire.Sample, tick rules.Tick, chronicle record.Chronicle) []Figures {
	earlier := chronicle.Before(tick - rateTicks)
	if len(earlier) == 0 {
		earlier = chronicle[:min(len(chronicle), 1)].Before(tick - 1)
	}
	all := make([]Figures, len(samples))
	for i, now := range samples {
		if all[i].Sample = now; len(earlier) > 0 {
			then := earlier[len(earlier)-1]
			ticks := int64(tick - then.Tick)
			all[i].Income = rules.Credits(int64(now.Earned-then.Seats[i].Earned) * minute / ticks)
			all[i].Actions = int(int64(now.Orders-then.Seats[i].Orders) * minute / ticks)
		}
	}
	return all
}

// Point is every seat's figures at one tick.
type Point struct {
	Tick  rules.Tick
	Seats []Figures
}

// Series returns a point for the Timeline's start, every ten seconds and its end, as Marks does marks.
func (m *Match) Series() []Point {
	m.mu.Lock()
	defer m.mu.Unlock()
	var points []Point
	chronicle := m.chronicle()
	for _, chapter := range chronicle {
		points = append(points, Point{chapter.Tick, figures(chapter.Seats, chapter.Tick, chronicle)})
	}
	return points
}

// Standing is one seat's line in an onlooker's table.
type Standing struct {
	fog.Player
	Army    rules.Credits // the cost of its armed units
	Income  rules.Credits // a minute
	Actions int           // a minute

	Harvesters int
	Troops     []Troop // its other units, passengers included, in the order of the rules
}

// Troop is a player's units of one kind.
type Troop struct {
	Kind  *rules.Kind
	Count int
}

// muster counts each seat's units into its row.
func muster(view *fog.View, rows []Standing) {
	counts := make([][rules.MaxKinds]int, len(rows))
	for i := range view.Entities {
		if e := &view.Entities[i]; e.Owner != sim.Neutral {
			counts[e.Owner][e.Kind.Index]++
			for _, passenger := range e.Passengers {
				counts[e.Owner][passenger.Kind.Index]++
			}
		}
	}
	for seat := range rows {
		for i := range view.Rules.Kinds {
			switch kind := &view.Rules.Kinds[i]; {
			case counts[seat][i] == 0 || kind.Class == rules.Building:
			case kind.Capacity > 0:
				rows[seat].Harvesters += counts[seat][i]
			default:
				rows[seat].Troops = append(rows[seat].Troops, Troop{kind, counts[seat][i]})
			}
		}
	}
}

// standings keeps the Standings of the tick shown.
type standings struct {
	view     fog.View
	of       sight
	chapters int
	rows     []Standing
}

// Standings returns every seat at the tick shown, whatever the viewpoint, or nil if there is no Timeline.
// They last until the next Update.
func (m *Match) Standings() []Standing {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.source.onlooker() {
		return nil
	}
	t, chronicle := &m.standings, m.chronicle()
	stale := t.of != m.shown || t.chapters != len(chronicle)
	view := &m.view
	if view.Seat != fog.Everything {
		view = &t.view
	}
	if stale && (view == &m.view || m.feed().look(view, fog.Everything)) {
		t.of, t.chapters, t.rows = m.shown, len(chronicle), t.rows[:0]
		for i, f := range figures(record.Measure(view), view.Tick, chronicle) {
			t.rows = append(t.rows, Standing{Player: view.Players[i], Army: f.Army, Income: f.Income, Actions: f.Actions})
		}
		muster(view, t.rows)
	}
	return t.rows
}
