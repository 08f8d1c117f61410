package host_test

import (
	"bytes"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"ironstep/fog"
	"ironstep/net/host"
	"ironstep/net/internal/bounds"
	"ironstep/net/internal/matchtest"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// inbox is a Peer that keeps what it is sent.
type inbox struct{ messages [][]byte }

func (p *inbox) Send(message []byte) { p.messages = append(p.messages, message) }

// sent returns the messages of one type that a peer has had.
func sent[M wire.Message](t *testing.T, p *inbox) (found []M) {
	t.Helper()
	for _, data := range p.messages {
		m, err := wire.Decode(data)
		must(t, err)
		if m, ok := m.(M); ok {
			found = append(found, m)
		}
	}
	return found
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func start(tb testing.TB, config host.Config, levels ...string) *host.Host {
	tb.Helper()
	header := matchtest.Header(tb, levels...)
	matchtest.Tanks(&header, 0, 12, 2, 1, 1)
	h, err := host.New(header, config, 0)
	must(tb, err)
	return h
}

func join(tb testing.TB, h *host.Host, seat int) *inbox {
	tb.Helper()
	p := new(inbox)
	must(tb, h.Attach(p, seat))
	must(tb, h.Receive(p, &wire.Join{}, 0))
	return p
}

func steps(h *host.Host, n int) {
	for range n {
		h.Step()
	}
}

var moveTank = sim.Order{Verb: sim.Move, Units: []sim.ID{1}, To: fixed.Cell{X: 20, Y: 2}.Centre()}

func TestAnOrderIsStampedWithItsSendersSeat(t *testing.T) {
	h := start(t, host.Config{}, "", "")
	owner, other := join(t, h, 0), join(t, h, 1)
	at := h.State().World.Entity(1).Pos
	must(t, h.Receive(other, &wire.Order{Seq: 1, Order: moveTank}, 0)) // it claims seat 0
	steps(h, 20)
	if o := sent[*wire.Turn](t, owner)[0].Orders; len(o) != 1 || o[0].Seat != 1 || h.State().World.Entity(1).Pos != at {
		t.Fatalf("another's order, %+v, moved the tank", o)
	}
	must(t, h.Receive(owner, &wire.Order{Seq: 1, Order: moveTank}, 0))
	if steps(h, 20); h.State().World.Entity(1).Pos == at {
		t.Error("its owner's order did not move the tank")
	}
}

func TestABrokenProtocolIsAnErrorAndDisturbsNothing(t *testing.T) {
	huge := moveTank
	huge.Units = make([]sim.ID, 5000)
	calm := start(t, host.Config{}, "", "")
	steps(calm, 5)
	for want, test := range map[string]struct {
		seat    int
		message wire.Message
	}{
		"a spectator cannot give orders": {wire.NoSeat, &wire.Order{Seq: 1, Order: moveTank}},
		"order 2 follows order 0":        {0, &wire.Order{Seq: 2, Order: moveTank}},
		"over the limit":                 {0, &wire.Order{Seq: 1, Order: huge}},
		"may not send a *wire.Turn":      {0, &wire.Turn{Tick: 1}},
	} {
		h := start(t, host.Config{}, "", "")
		err := h.Receive(join(t, h, test.seat), test.message, 0)
		if steps(h, 5); err == nil || !strings.Contains(err.Error(), want) || h.State().Hash != calm.State().Hash {
			t.Errorf("got %v, want %q and the same match", err, want)
		}
	}
}

func TestKeyframeRequestsAreLimited(t *testing.T) {
	h := start(t, host.Config{}, "", "")
	p := join(t, h, wire.NoSeat)
	for i := range 100 {
		must(t, h.Receive(p, &wire.Repair{}, time.Duration(i)*3*time.Second))
	}
	var err error
	for range 5 {
		err = h.Receive(p, &wire.Repair{}, 300*time.Second)
	}
	if err == nil {
		t.Error("a burst of requests was served")
	}
}

func TestAFloodOfOrdersFitsTheTurnsAndDelaysNobodyElse(t *testing.T) {
	h := start(t, host.Config{}, "", "", "", "")
	big := moveTank
	big.Units = make([]sim.ID, bounds.OrderBytes-20)
	var p *inbox
	for seat := range 3 {
		p = join(t, h, seat)
		for seq := range uint32(bounds.Unconfirmed) {
			must(t, h.Receive(p, &wire.Order{Seq: seq + 1, Order: []sim.Order{big, moveTank}[seat%2]}, 0))
		}
		if h.Receive(p, &wire.Order{Seq: bounds.Unconfirmed + 1}, 0) == nil {
			t.Error("the backlog has no limit")
		}
	}
	must(t, h.Receive(join(t, h, 3), &wire.Order{Seq: 1}, 0))
	if h.Step(); h.State().Applied[3] != 1 {
		t.Error("the quiet player's order had to wait")
	}
	steps(h, bounds.Unconfirmed)
	applied := 0
	for _, turn := range sent[*wire.Turn](t, p) { // each decodes, and so fits a message
		applied += len(turn.Orders)
	}
	if applied != 3*bounds.Unconfirmed+1 {
		t.Errorf("%d orders were applied", applied)
	}
}

func TestANewConnectionReplacesTheOld(t *testing.T) {
	h := start(t, host.Config{}, "", "")
	old, fresh := join(t, h, 0), join(t, h, 0)
	must(t, h.Receive(old, &wire.Order{Seq: 1, Order: moveTank}, 0))
	h.Detach(old, 0)
	h.Step()
	if len(sent[*wire.Turn](t, old)) != 0 || len(sent[*wire.Turn](t, fresh)[0].Orders) != 0 || h.Status().Seats[0].Controller != wire.ByHuman {
		t.Error("the old connection still counts")
	}
}

// eager is a bot that always has an order.
type eager struct{}

func (eager) Due(rules.Tick) bool         { return true }
func (eager) Think(*fog.View) []sim.Order { return []sim.Order{{Seat: 0, Verb: sim.Stop}} }

func withBots(config host.Config) host.Config {
	config.NewBot = func(string, sim.Seat, uint64) (host.Bot, error) { return eager{}, nil }
	return config
}

func TestASpectatorTakesOverABotsSeat(t *testing.T) {
	var file bytes.Buffer
	h := start(t, withBots(host.Config{Journal: &file}), "", "hard")
	p := join(t, h, wire.NoSeat)
	if h.Attach(p, 1) == nil || h.TakeOver(0, "Ada") == nil {
		t.Fatal("a seat was taken that is not free")
	}
	h.Step()
	must(t, h.TakeOver(1, "Ada"))
	must(t, h.Attach(p, 1))
	h.Step()
	must(t, h.Receive(p, &wire.Order{Seq: 1}, 0))
	h.Step()
	turns := sent[*wire.Turn](t, p)
	if len(turns) != 3 || turns[0].Orders[0].Seat != 1 || turns[0].Orders[0].Numbered || len(turns[1].Orders) != 0 || !turns[2].Orders[0].Numbered {
		t.Errorf("the turns are %+v", turns)
	}
	if syncs := sent[*wire.Sync](t, p); syncs[1].Seat != 1 || syncs[1].Reload {
		t.Errorf("the newcomer is told %+v", syncs[1])
	}

	rec, err := record.Open(file.Bytes())
	must(t, err)
	h, err = host.Resume(rec, withBots(host.Config{Epoch: 1}), 0)
	must(t, err)
	if join(t, h, 1); h.Status().Seats[1].Name != "Ada" {
		t.Error("a restart gives the seat back to the bot")
	}
}

func TestAPlayerWhoLeavesGetsAStandInAtOnce(t *testing.T) {
	h := start(t, withBots(host.Config{}), "", "")
	a, _ := join(t, h, 0), join(t, h, 1)
	h.Vacate(1)
	if h.Step(); len(sent[*wire.Turn](t, a)[0].Orders) != 1 || h.Status().Seats[1].Controller != wire.ByStandIn {
		t.Errorf("the status is %+v", h.Status())
	}
}

func TestTheClockWaitsForPlayersAtTheStartAndThenKeepsItsGrid(t *testing.T) {
	h := start(t, host.Config{}, "", "")
	join(t, h, 0)
	if h.Advance(4 * time.Second); h.Tick() != 0 || !h.Status().Seats[1].Awaited {
		t.Fatalf("the match began without a player, at tick %d", h.Tick())
	}
	h.Advance(4950 * time.Millisecond)
	h.Advance(5 * time.Second)
	began := h.Tick()
	if next := h.Advance(5*time.Second + 170*time.Millisecond); h.Tick() != began+3 || next != 5200*time.Millisecond {
		t.Errorf("170 ms hold %d ticks, and the next is due at %v", h.Tick()-began, next)
	}
	if h.Advance(time.Hour); h.Tick() > began+15 {
		t.Errorf("a frozen host sealed %d turns in one go", h.Tick()-began)
	}
}

// journal notes what a peer had been sent at each write.
type journal struct {
	peer *inbox
	had  []int
	fail bool
}

func (j *journal) Write(p []byte) (int, error) {
	if j.fail {
		return 0, errors.New("no space left")
	}
	if j.peer != nil {
		j.had = append(j.had, len(j.peer.messages))
	}
	return len(p), nil
}

func TestATurnIsRecordedBeforeItIsSentAndAFullDiskIsLoggedOnce(t *testing.T) {
	var j journal
	var log strings.Builder
	h := start(t, host.Config{Journal: &j, Log: slog.New(slog.NewTextHandler(&log, nil))}, "", "")
	j.peer = join(t, h, 0)
	if h.Step(); len(j.had) != 1 || j.had[0] != len(j.peer.messages)-1 {
		t.Errorf("the peer had %v messages at the write, and %d after", j.had, len(j.peer.messages))
	}
	j.fail = true
	if steps(h, 10); len(sent[*wire.Turn](t, j.peer)) != 11 || strings.Count(log.String(), "no space left") != 1 {
		t.Errorf("the log is %q", log.String())
	}
}

func TestJoinersShareTheirBytesAtAnyAge(t *testing.T) {
	h := start(t, host.Config{}, "", "")
	steps(h, 150)
	young := join(t, h, wire.NoSeat)
	h.Detach(young, 0)
	steps(h, 20*record.KeyframeTicks)
	a, b := join(t, h, wire.NoSeat), join(t, h, wire.NoSeat)
	if len(a.messages) > len(young.messages)+record.KeyframeTicks {
		t.Errorf("a late joiner gets %d messages", len(a.messages))
	}
	for i := 1; i < len(a.messages)-1; i++ { // all but the Sync and the Status
		if &a.messages[i][0] != &b.messages[i][0] {
			t.Fatalf("message %d was encoded twice", i)
		}
	}
}
