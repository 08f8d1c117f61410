package session

import (
	"cmp"
	"slices"
	"time"

	"ironstep/fog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

const (
	// battleLosses is the least that a chapter must destroy to count as a battle.
	battleLosses rules.Credits = 500
	// Income and actions are averaged over about this long.
	rateTicks = 30 * rules.TicksPerSecond
	minute    = 60 * rules.TicksPerSecond
)

// Timeline is where an onlooker's playback stands.
type Timeline struct {
	First, At, Last rules.Tick // At is where a seek is heading
	Live            bool       // the match is shown as it stands
	Ongoing         bool       // Last is still growing
	Seeking, Paused bool
	Speed           float64
	Delay           time.Duration // by which spectators are held behind the match
	// Approximate means that another simulation version made the record: it is true every ten seconds
	// and at its end. Truncated means that the file is cut short.
	Approximate, Truncated bool
	// Err is why playback has stopped. Seek or GoLive clears it.
	Err error
}

// Timeline reports false while the match is loading, and while the player's own team is in play.
func (m *Match) Timeline() (Timeline, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.onlooker() {
		return Timeline{}, false
	}
	t := Timeline{Live: m.deck == nil, Ongoing: m.file == nil && !m.follower.Over(), Paused: m.pace.paused, Speed: m.pace.speed}
	t.First, t.Last = m.span()
	if t.At = t.Last; m.deck != nil {
		t.At, t.Seeking, t.Err = m.deck.target, m.deck.seeking() && m.deck.err == nil, m.deck.err
	}
	if m.file != nil {
		t.Approximate, t.Truncated = !m.file.Exact(), m.file.Truncated
	} else if t.Ongoing && m.follower.Seat() == wire.NoSeat {
		t.Delay = time.Duration(m.header().Options.DelaySeconds) * time.Second
	}
	return t, true
}

// chronicle returns the chapters that an onlooker may know.
func (m *Match) chronicle() record.Chronicle {
	if m.file != nil {
		return m.file.Chronicle
	}
	if !m.onlooker() {
		return nil
	}
	if m.follower.Chronicle(); m.local != nil {
		m.local.deliver()
	}
	return m.follower.Chronicle().Before(m.follower.Tick())
}

// Mark is a moment of the Timeline. A battle lasts Until a later tick.
type Mark struct {
	wire.Mark
	Until rules.Tick
}

// Marks returns the battles, superweapons and defeats of the whole Timeline, by rising tick. On a server
// they come a round trip after the first call, and a live event is marked within ten seconds.
func (m *Match) Marks() []Mark {
	m.mu.Lock()
	defer m.mu.Unlock()
	var marks []Mark
	battle := -1 // the one that the last chapter had
	var fiercest rules.Credits
	for _, chapter := range m.chronicle() {
		before := battle
		battle = -1
		for _, mark := range chapter.Marks {
			switch {
			case mark.Kind != wire.MarkBattle:
				marks = append(marks, Mark{mark, mark.Tick})
			case mark.Weight < battleLosses:
			case before < 0:
				battle, fiercest, marks = len(marks), mark.Weight, append(marks, Mark{mark, chapter.Tick})
			default:
				battle = before
				b := &marks[battle]
				if b.Until, b.Weight = chapter.Tick, b.Weight+mark.Weight; mark.Weight > fiercest {
					fiercest, b.Seat, b.At = mark.Weight, mark.Seat, mark.At
				}
			}
		}
	}
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(a.Tick, b.Tick) })
	return marks
}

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
}

// table keeps the Standings of the tick shown.
type table struct {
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
	if !m.onlooker() {
		return nil
	}
	t, chronicle := &m.table, m.chronicle()
	if (t.of != m.shown || t.chapters != len(chronicle)) && m.lookInto(&t.view, fog.Everything) {
		t.of, t.chapters, t.rows = m.shown, len(chronicle), t.rows[:0]
		for i, f := range figures(record.Measure(&t.view), t.view.Tick, chronicle) {
			t.rows = append(t.rows, Standing{t.view.Players[i], f.Army, f.Income, f.Actions})
		}
	}
	return t.rows
}
