package record

import (
	"cmp"
	"fmt"
	"slices"

	"ironstep/fog"
	"ironstep/net/internal/codec"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Chronicle is a match's chapters, by rising tick.
type Chronicle []wire.Chapter

// Before returns the chapters up to a tick.
func (c Chronicle) Before(tick rules.Tick) Chronicle {
	n, found := slices.BinarySearchFunc(c, tick, func(ch wire.Chapter, t rules.Tick) int { return cmp.Compare(ch.Tick, t) })
	if found {
		n++
	}
	return c[:n:n]
}

// Add appends a chapter of a match with a number of seats, and refuses one that does not belong.
func (c *Chronicle) Add(chapter *wire.Chapter, seats int) error {
	stranger := func(m wire.Mark) bool { return int(m.Seat) >= seats }
	if len(chapter.Seats) != seats || slices.ContainsFunc(chapter.Marks, stranger) {
		return fmt.Errorf("the chapter of tick %d has other seats than the match", chapter.Tick)
	}
	if n := len(*c); n > 0 && (*c)[n-1].Tick >= chapter.Tick {
		return fmt.Errorf("the chapter of tick %d follows that of tick %d", chapter.Tick, (*c)[n-1].Tick)
	}
	*c = append(*c, *chapter)
	return nil
}

// Encode returns the chronicle as the wire carries it.
func (c Chronicle) Encode() []byte {
	w := codec.Writer(nil)
	for i := range c {
		chapter := wire.Encode(&c[i])
		w.Bytes(&chapter, wire.MaxMessage)
	}
	return w.Data()
}

// DecodeChronicle undoes Encode.
func DecodeChronicle(data []byte, seats int) (Chronicle, error) {
	var c Chronicle
	for r := codec.Reader(data); len(r.Data()) > 0; {
		var encoded []byte
		r.Bytes(&encoded, wire.MaxMessage)
		if err := cmp.Or(r.Err(), c.addEncoded(encoded, seats)); err != nil {
			return nil, fmt.Errorf("chronicle: %w", err)
		}
	}
	return c, nil
}

func (c *Chronicle) addEncoded(data []byte, seats int) error {
	chapter, err := decode[*wire.Chapter](data)
	if err != nil {
		return err
	}
	return c.Add(chapter, seats)
}

// Measure samples every seat, in a view of fog.Everything.
func Measure(view *fog.View) []wire.Sample {
	samples := make([]wire.Sample, len(view.Players))
	for i := range view.Players {
		p := &view.Players[i]
		samples[i] = wire.Sample{
			Credits: p.Credits, Earned: p.Stats.Earned, Lost: p.Stats.Lost, Destroyed: p.Stats.Destroyed, Orders: p.Stats.Orders,
		}
	}
	for i := range view.Entities {
		if e := &view.Entities[i]; e.Owner != sim.Neutral && e.Kind.Class != rules.Building && len(e.Kind.Weapons) > 0 {
			samples[e.Owner].Army += e.Kind.Cost
		}
	}
	return samples
}
