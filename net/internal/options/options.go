// Package options codes a match's options, alike for the wire and the record.
// It may import sim and net/internal/codec.
package options

import (
	"ironstep/net/internal/codec"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Code lists the fields of o. What it reads passes o.Check.
func Code(c *codec.Coder, o *sim.Options) {
	c.Flags(&o.NoSuperweapons, &o.ShortGame)
	codec.Uint(c, &o.Fog, sim.Fogs-1)
	codec.Uint(c, &o.MaxTier, rules.MaxTier)
	codec.Uint(c, &o.Forces, sim.ForcesChoices-1)
	codec.Uint(c, &o.TimeLimit, sim.MaxTimeLimit)
}
