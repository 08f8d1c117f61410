package fog

import (
	"encoding/binary"
	"errors"
	"fmt"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// format is the version of what Append writes: this byte and then, as varints
// for each team with a seat, its number, its explored rows (each word XORed
// with the one above), its ore, and its count and list of remembered buildings.
const format = 1

// Append appends the memories to dst, to be sent or stored beside the world's snapshot.
func (m *Memories) Append(dst []byte) []byte {
	dst = append(dst, format)
	for _, t := range m.teams {
		if t == nil {
			continue
		}
		dst = binary.AppendUvarint(dst, uint64(t.team))
		var above maskRow
		for _, row := range t.explored {
			for i, word := range row {
				dst = binary.AppendUvarint(dst, word^above[i])
			}
			above = row
		}
		for _, amount := range t.ore {
			dst = binary.AppendUvarint(dst, uint64(amount))
		}
		dst = binary.AppendUvarint(dst, uint64(len(t.ghosts)))
		for _, g := range t.ghosts {
			for _, n := range [...]int32{int32(g.id), int32(g.kind), int32(g.owner + 1), g.hp, int32(g.pos.X), int32(g.pos.Y), int32(g.aim.Wrap())} {
				dst = binary.AppendUvarint(dst, uint64(n))
			}
		}
	}
	return dst
}

// Decode returns the memories that Append wrote when the world stood as w does.
// A team that they leave out starts afresh.
func Decode(w *sim.World, data []byte) (*Memories, error) {
	if len(data) == 0 || data[0] != format {
		return nil, fmt.Errorf("bad fog memory: it is not in format %d", format)
	}
	m, r := blank(w), reader{data: data[1:]}
	for len(r.data) > 0 && r.err == nil {
		t := m.teams[r.upTo(sim.MaxSeats)]
		if t == nil {
			return nil, errors.New("bad fog memory: it names a team that is not in the match")
		}
		t.decode(w, &r)
	}
	if r.err != nil {
		return nil, fmt.Errorf("bad fog memory: %w", r.err)
	}
	m.Update(w)
	return m, nil
}

func (t *memory) decode(w *sim.World, r *reader) {
	var above maskRow
	for y := range t.explored {
		for i := range above {
			above[i] ^= r.uvarint()
		}
		t.explored[y] = above
	}
	for i := range t.ore {
		t.ore[i] = r.upTo(w.Rules().Economy.OrePerCell)
	}
	kinds, edge := w.Rules().Kinds, w.Map().Size.Corner()
	t.ghosts = t.ghosts[:0]
	for n := r.upTo(rules.MaxMapSide * rules.MaxMapSide); n > 0 && r.err == nil; n-- {
		g := ghost{id: sim.ID(r.upTo(1 << 30)), kind: rules.KindID(r.upTo(int32(len(kinds) - 1)))}
		k := &kinds[g.kind]
		g.owner, g.hp = sim.Seat(r.upTo(int32(len(w.Players())))-1), r.upTo(k.HP)
		g.pos = fixed.Vec{X: fixed.Num(r.upTo(int32(edge.X))), Y: fixed.Num(r.upTo(int32(edge.Y)))}
		g.aim = fixed.Angle(r.upTo(int32(fixed.Turn)))
		site, bounds := k.Footprint(g.pos), w.Map().Bounds()
		if k.Class != rules.Building || !bounds.Has(site.Min) || !bounds.Grow(1).Has(site.Max) ||
			len(t.ghosts) > 0 && g.id <= t.ghosts[len(t.ghosts)-1].id {
			r.fail("a remembered building is impossible")
		}
		t.ghosts = append(t.ghosts, g)
	}
}

type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(why string) {
	if r.err == nil {
		r.data, r.err = nil, errors.New(why)
	}
}

func (r *reader) uvarint() uint64 {
	n, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.fail("it is cut short")
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *reader) upTo(limit int32) int32 {
	n := r.uvarint()
	if n > uint64(limit) {
		r.fail("a number is out of range")
		return 0
	}
	return int32(n)
}
