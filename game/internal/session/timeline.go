package session

import (
	"cmp"
	"slices"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// battleLosses is the least that a chapter must destroy to count as a battle.
const battleLosses rules.Credits = 500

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
	if !m.source.onlooker() {
		return Timeline{}, false
	}
	t := m.source.timeline()
	t.At, t.Live, t.Paused, t.Speed = t.Last, m.playback == nil, m.pace.paused, m.pace.speed
	if p := m.playback; p != nil {
		t.At, t.Seeking, t.Err = p.target, p.seeking() && p.err == nil, p.err
	}
	return t, true
}

func (t Timeline) clamp(tick rules.Tick) rules.Tick { return min(max(tick, t.First), t.Last) }

// chronicle returns the chapters that an onlooker may know.
func (m *Match) chronicle() record.Chronicle {
	if !m.source.onlooker() {
		return nil
	}
	return m.source.chronicle()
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
