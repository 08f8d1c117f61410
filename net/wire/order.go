package wire

import (
	"math"
	"slices"

	"ironstep/net/internal/codec"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

const (
	// unitsPerOrder fit bounds.OrderBytes whatever their ids.
	unitsPerOrder = 750

	// A point on a grid of 1/16 cell, within the largest map, takes 12 bits a coordinate.
	gridShift = 12
	gridMask  = 1<<12 - 1
)

// Order is a player's order on its way to the host, which stamps it with the sender's seat.
type Order struct {
	// Seq counts a seat's orders from 1. The host takes each number once, so resending is safe.
	Seq uint32
	sim.Order
}

func (*Order) kind() kind { return kindOrder }

func (m *Order) code(c *codec.Coder) {
	codec.Uint(c, &m.Seq, math.MaxUint32)
	codeOrder(c, &m.Order)
}

// Compact returns a copy of o in the form that encodes shortest: its units sorted, and its points
// floored to 1/16 of a cell. An order for a great many units becomes several.
func Compact(o sim.Order) []sim.Order {
	const fine = 1<<gridShift - 1
	o.To = fixed.Vec{X: o.To.X &^ fine, Y: o.To.Y &^ fine}
	o.From = fixed.Vec{X: o.From.X &^ fine, Y: o.From.Y &^ fine}
	if len(o.Units) == 0 {
		o.Units = nil
		return []sim.Order{o}
	}
	var parts []sim.Order
	for o.Units = range slices.Chunk(slices.Sorted(slices.Values(o.Units)), unitsPerOrder) {
		parts = append(parts, o)
	}
	return parts
}

// codeOrder codes all of an order but its seat, and loses nothing: whether an order is valid is for the
// simulation to say. A mask tells which fields are not zero.
func codeOrder(c *codec.Coder, o *sim.Order) {
	units, target := len(o.Units) > 0, o.Target != 0
	to, from := o.To != fixed.Vec{}, o.From != fixed.Vec{}
	kind, count, stance := o.Kind != 0, o.Count != 0, o.Stance != 0
	upgrade, ally := o.Upgrade != 0, o.Ally != 0
	offGrid := !onGrid(o.To) || !onGrid(o.From)

	codec.Signed(c, &o.Verb)
	c.Flags(&units, &to, &target, &o.Queued, &kind, &count, &stance, &o.Line, &from, &offGrid, &upgrade, &ally)
	if units {
		codeIDs(c, &o.Units)
	}
	if target {
		codec.Uint(c, &o.Target, math.MaxUint32)
	}
	if to {
		codePoint(c, &o.To, offGrid)
	}
	if from {
		codePoint(c, &o.From, offGrid)
	}
	if kind {
		codec.Signed(c, &o.Kind)
	}
	if count {
		codec.Signed(c, &o.Count)
	}
	if stance {
		codec.Signed(c, &o.Stance)
	}
	if upgrade {
		codec.Signed(c, &o.Upgrade)
	}
	if ally {
		codec.Signed(c, &o.Ally)
	}
}

// codeIDs codes each id as its step from the one before. Steps wrap round, so any order is kept.
func codeIDs(c *codec.Coder, ids *[]sim.ID) {
	var last sim.ID
	codec.List(c, ids, sim.MaxEntities, func(id *sim.ID) {
		step := *id - last
		codec.Uint(c, &step, math.MaxUint32)
		if last += step; c.Reading() {
			*id = last
		}
	})
}

func onGrid(v fixed.Vec) bool { return (v.X|v.Y)&^(gridMask<<gridShift) == 0 }

func codePoint(c *codec.Coder, v *fixed.Vec, offGrid bool) {
	if offGrid {
		codec.Signed(c, &v.X)
		codec.Signed(c, &v.Y)
		return
	}
	x, y := v.X>>gridShift, v.Y>>gridShift
	p := [3]byte{byte(x), byte(y), byte(x>>8 | y>>8<<4)}
	if c.Raw(p[:]); c.Reading() {
		v.X = (fixed.Num(p[0]) | fixed.Num(p[2]&15)<<8) << gridShift
		v.Y = (fixed.Num(p[1]) | fixed.Num(p[2]>>4)<<8) << gridShift
	}
}
