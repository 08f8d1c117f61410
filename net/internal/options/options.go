// Package options codes a match's options, alike for the wire and the record.
// It may import sim and net/internal/codec.
package options

import (
	"ironstep/net/internal/codec"
	"ironstep/sim"
	"ironstep/sim/muster"
	"ironstep/sim/rules"
)

// Code lists the fields of o. What it reads passes o.Check.
func Code(c *codec.Coder, o *sim.Options) {
	grand := o.GrandBattle != 0
	c.Flags(&o.NoSuperweapons, &o.ShortGame, &grand)
	codec.Uint(c, &o.Fog, sim.Fogs-1)
	codec.Uint(c, &o.MaxTier, rules.MaxTier)
	codec.Uint(c, &o.Forces, sim.ForcesChoices-1)
	codec.Uint(c, &o.TimeLimit, sim.MaxTimeLimit)
	if grand {
		codec.Int(c, &o.GrandBattle, 1, sim.MaxGrandBattle)
	}
}

// CodeArmy lists the companies of an army.
func CodeArmy(c *codec.Coder, a *muster.Army) {
	for i := range a {
		codec.Uint(c, &a[i], muster.Companies)
	}
}
