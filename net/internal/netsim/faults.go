package netsim

import (
	"math/rand/v2"
	"slices"
	"time"

	"ironstep/net/wire"
	"ironstep/sim"
)

// Tally counts what matches have been put through.
type Tally struct {
	Ticks, Orders, Desyncs                                       int
	Stalls, Cuts, Reloads, Hides, Corruptions, Pauses, Takeovers int
	Crashes, FullDisks, Rewinds                                  int
}

// Ordeal plays one match of random length and options, with random orders, paths and faults, and checks
// it as Finish does. Bots may be in the first seat's team only.
func Ordeal(config Config, tally *Tally) error {
	r := rand.New(rand.NewPCG(config.Seed, 1))
	config.Header.ID, config.Header.Setup.Seed = config.Seed+1, config.Seed
	config.Header.Options = wire.Options{Pacing: wire.Pacing(max(r.IntN(5)-2, 0)), Pauses: 2, DelaySeconds: r.IntN(2) * 4}
	s, err := New(config)
	if err != nil {
		return err
	}
	o := faultRun{Sim: s, tally: tally, end: s.between(10*time.Second, 40*time.Second)}
	for seat, p := range config.Header.Players {
		if p.Bot == "" {
			o.join(seat)
		}
	}
	s.After(s.between(0, o.end), func() { o.join(wire.NoSeat) })
	for range 3 + r.IntN(8) {
		at := s.between(0, o.end)
		s.After(at, o.fault)
		if r.IntN(3) == 0 { // a second fault strikes during the recovery from the first
			s.After(min(at+s.between(0, time.Second), o.end), o.fault)
		}
	}
	if err := s.Run(o.end); err != nil {
		return err
	}
	if err := s.Settle(); err != nil {
		return err
	}
	s.After(s.between(0, 300*time.Millisecond), o.clientFault) // round about the last turn
	if err := s.Finish(); err != nil {
		return err
	}
	tally.Ticks += int(s.Host.Tick())
	for _, c := range s.Clients {
		tally.Orders += len(c.ledger.orders)
		tally.Desyncs += len(c.Reports)
	}
	return nil
}

type faultRun struct {
	*Sim
	tally *Tally
	end   time.Duration
}

func (o *faultRun) join(seat int) {
	c := o.Join(seat, Path{RoundTrip: o.between(0, 400*time.Millisecond), Jitter: o.between(0, 60*time.Millisecond)})
	c.Frame, c.Predict = o.between(30*time.Millisecond, 200*time.Millisecond), o.rand.IntN(8) == 0
	var act func()
	act = func() {
		if o.now < o.end {
			c.Act()
			o.After(o.between(0, time.Second), act)
		}
	}
	if seat != wire.NoSeat {
		act()
	}
}

func (o *faultRun) fault() {
	switch o.rand.IntN(12) {
	case 0:
		o.Crash(o.between(0, 3*time.Second), o.rand.IntN(2)*o.rand.IntN(3000))
		o.tally.Crashes++
	case 1:
		o.FillDisk(o.between(0, 5*time.Second))
		o.tally.FullDisks++
	case 2:
		c := o.anyClient()
		c.Follower.Pause(true)
		o.After(o.between(0, 4*time.Second), func() { c.Follower.Pause(false) })
		o.tally.Pauses++
	case 3:
		if seat := o.rand.IntN(len(o.config.Header.Players)); o.Host != nil && !o.taken(seat) && o.Host.TakeOver(seat, "newcomer") == nil {
			o.join(seat)
			o.tally.Takeovers++
		}
	default:
		o.clientFault()
	}
}

func (o *faultRun) taken(seat int) bool {
	return slices.ContainsFunc(o.Clients, func(c *Client) bool { return c.Seat == seat })
}

func (o *faultRun) anyClient() *Client { return o.Clients[o.rand.IntN(len(o.Clients))] }

func (o *faultRun) clientFault() {
	c := o.anyClient()
	switch o.rand.IntN(7) {
	case 0:
		c.Stall(o.between(0, 8*time.Second))
		o.tally.Stalls++
	case 1:
		c.Cut(o.between(0, 2*time.Second), o.rand.IntN(2) == 0)
		o.tally.Cuts++
	case 2:
		c.Cut(o.between(0, 30*time.Second), o.rand.IntN(2) == 0)
		o.tally.Cuts++
	case 3:
		c.Reload()
		o.tally.Reloads++
	case 4:
		c.Hide(o.between(0, 10*time.Second))
		o.tally.Hides++
	case 5:
		c.Rewind()
		o.tally.Rewinds++
	case 6:
		if c.Corruptions < 3 { // a fourth within a minute rightly stops a follower
			verb := []sim.Verb{sim.Produce, sim.Produce, sim.Surrender}[o.rand.IntN(3)]
			c.Corrupt(sim.Order{Seat: sim.Seat(o.rand.IntN(len(o.config.Header.Players))), Verb: verb, Kind: 1, Count: 1})
			o.tally.Corruptions++
		}
	}
}
