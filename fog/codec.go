package fog

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
	"ironstep/sim/varint"
)

// decoders has one for each format, from 1, which reads all that follows the format byte. A change to
// what Append writes adds a decoder, and leaves the earlier ones as they are.
var decoders = [...]func(*Memories, *sim.World, *varint.Reader){
	(*Memories).decodeFormat1,
	(*Memories).decodeFormat2,
}

// format is the version of what Append writes: this byte and then, as varints
// for each team with a seat, its number, its explored rows (each word XORed
// with the one above), its ore, and its count and list of remembered buildings.
// A bridge that is down has no hit points.
// From format 2, the upgrades that each of those wears come after the team's list.
const format = byte(len(decoders))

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
		for _, g := range t.ghosts {
			dst = binary.AppendUvarint(dst, uint64(g.upgrades))
		}
	}
	return dst
}

// Decode returns the memories that Append wrote when the world stood as w does.
// A team that they leave out starts afresh.
func Decode(w *sim.World, data []byte) (*Memories, error) {
	m, r := blank(w), varint.NewReader(data)
	if version := r.Uint(); version >= 1 && version <= uint64(format) {
		decoders[version-1](m, w, &r)
	} else {
		r.Fail(fmt.Errorf("it has format %d, and this build reads formats 1 to %d", version, format))
	}
	if r.Err() != nil {
		return nil, fmt.Errorf("bad fog memory: %w", r.Err())
	}
	m.Update(w)
	return m, nil
}

func (m *Memories) decodeFormat1(w *sim.World, r *varint.Reader) {
	m.decodeTeams(w, r, func(*memory) {})
}

func (m *Memories) decodeFormat2(w *sim.World, r *varint.Reader) {
	m.decodeTeams(w, r, func(t *memory) {
		for i := range t.ghosts {
			g := &t.ghosts[i]
			g.upgrades = rules.UpgradeSet(r.UpTo(math.MaxUint32)) & w.Rules().Kinds[g.kind].Upgrades
		}
	})
}

// decodeTeams reads what every format has for each team, and then has rest read what follows that.
func (m *Memories) decodeTeams(w *sim.World, r *varint.Reader, rest func(*memory)) {
	for len(r.Rest()) > 0 {
		t := m.teams[r.UpTo(sim.MaxSeats)]
		if t == nil {
			r.Fail(errors.New("it names a team that is not in the match"))
			return
		}
		t.decodeExplored(r)
		t.decodeOre(w, r)
		t.decodeGhosts(w, r)
		rest(t)
	}
}

func (t *memory) decodeExplored(r *varint.Reader) {
	var above maskRow
	for y := range t.explored {
		for i := range above {
			above[i] ^= r.Uint()
		}
		t.explored[y] = above
	}
}

func (t *memory) decodeOre(w *sim.World, r *varint.Reader) {
	for i := range t.ore {
		t.ore[i] = upTo(r, w.Rules().Economy.OrePerCell)
	}
}

func (t *memory) decodeGhosts(w *sim.World, r *varint.Reader) {
	kinds, edge := w.Rules().Kinds, w.Map().Size.Corner()
	t.ghosts = t.ghosts[:0]
	for n := upTo(r, rules.MaxMapSide*rules.MaxMapSide); n > 0 && r.Err() == nil; n-- {
		g := ghost{id: sim.ID(upTo(r, 1<<30)), kind: rules.KindID(upTo(r, int32(len(kinds)-1)))}
		k := &kinds[g.kind]
		g.owner, g.hp = sim.Seat(upTo(r, int32(len(w.Players())))-1), upTo(r, k.HP)
		g.pos = fixed.Vec{X: fixed.Num(upTo(r, int32(edge.X))), Y: fixed.Num(upTo(r, int32(edge.Y)))}
		g.aim = fixed.Angle(upTo(r, int32(fixed.Turn)))
		site, bounds := k.Footprint(g.pos), w.Map().Bounds()
		if k.Class != rules.Building || k.Bridge && w.Map().SpanOf(k, g.pos) == nil || !bounds.Has(site.Min) || !bounds.Grow(1).Has(site.Max) ||
			len(t.ghosts) > 0 && g.id <= t.ghosts[len(t.ghosts)-1].id {
			r.Fail(errors.New("a remembered building is impossible"))
		}
		t.ghosts = append(t.ghosts, g)
	}
}

func upTo(r *varint.Reader, limit int32) int32 { return int32(r.UpTo(uint64(limit))) }
