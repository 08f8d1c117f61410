package sim

import (
	"fmt"

	"ironstep/sim/rules"
)

// Options are the choices that hold for a whole match. The zero value is the ordinary game.
type Options struct {
	Fog            Fog        `json:"fog"`
	NoSuperweapons bool       `json:"no_superweapons"`
	MaxTier        int32      `json:"max_tier"` // the highest tier that can be built or researched; 0 for all
	Forces         Forces     `json:"forces"`
	ShortGame      bool       `json:"short_game"` // a player is defeated on losing the last producer
	TimeLimit      rules.Tick `json:"time_limit"` // after which the team with the highest score wins; 0 for none
	// GrandBattle, unless 0, gives the players armies of up to so many units in all, and no bases.
	GrandBattle int32 `json:"grand_battle,omitzero"`
}

// Fog says how much of the map is hidden. The numbers are stored.
type Fog int32

const (
	FullFog     Fog = 0
	ExploredFog Fog = 1 // the ore and the neutral buildings are known from the start
	NoFog       Fog = 2 // everything is in sight, but what is cloaked
	Fogs            = NoFog + 1
)

// Forces says what each player starts with, beside a headquarters. The numbers are stored.
type Forces int32

const (
	StandardForces Forces = 0 // the rules' starting units
	NoForces       Forces = 1
	SquadForces    Forces = 2 // the starting units, and the rules' squad
	ArmyForces     Forces = 3 // the starting units, and three squads
	ForcesChoices         = ArmyForces + 1
)

// Limits on the options.
const (
	MaxTimeLimit = 6 * 3600 * second
	MaxHandicap  = 90
)

var (
	fogNames    = [Fogs]string{"full", "explored", "off"}
	forcesNames = [ForcesChoices]string{"standard", "none", "squad", "army"}
)

// String returns the name by which the lab and the languages know the choice.
func (f Fog) String() string { return fogNames[f] }

// String returns the name by which the lab and the languages know the choice.
func (f Forces) String() string { return forcesNames[f] }

// Check returns an error that names the option which is out of range, if any is.
func (o Options) Check() error {
	switch {
	case o.Fog < 0 || o.Fog >= Fogs:
		return fmt.Errorf("there is no fog number %d", o.Fog)
	case o.Forces < 0 || o.Forces >= ForcesChoices:
		return fmt.Errorf("there are no starting forces number %d", o.Forces)
	case o.MaxTier < 0 || o.MaxTier > rules.MaxTier:
		return fmt.Errorf("the highest tier is %d, and must be from 1 to %d, or 0 for all", o.MaxTier, rules.MaxTier)
	case o.GrandBattle < 0 || o.GrandBattle > MaxGrandBattle:
		return fmt.Errorf("a grand battle has at most %d units, not %d", MaxGrandBattle, o.GrandBattle)
	case o.TimeLimit < 0 || o.TimeLimit > MaxTimeLimit:
		return fmt.Errorf("the time limit is %d ticks, and must be at most %d", o.TimeLimit, MaxTimeLimit)
	}
	return nil
}

// Allows reports whether a kind can be built under these options.
func (o Options) Allows(k *rules.Kind) bool {
	return o.allowsTier(k.Tier) && (!o.NoSuperweapons || k.Super.Effect == rules.NoEffect)
}

func (o Options) allowsTier(tier int32) bool { return o.MaxTier == 0 || tier <= o.MaxTier }

// storedOptions is Options in the words of the state.
type storedOptions struct {
	fog            Fog        `core:"1"`
	noSuperweapons flag       `core:"2"`
	maxTier        int32      `core:"3"`
	forces         Forces     `core:"4"`
	shortGame      flag       `core:"5"`
	timeLimit      rules.Tick `core:"6"`
	grandBattle    int32      `core:"7"`
}

func (o Options) stored() storedOptions {
	return storedOptions{o.Fog, flagOf(o.NoSuperweapons), o.MaxTier, o.Forces, flagOf(o.ShortGame), o.TimeLimit, o.GrandBattle}
}

// Options returns the options of the match.
func (w *World) Options() Options {
	s := &w.counters[0].options
	return Options{s.fog, s.noSuperweapons.on(), s.maxTier, s.forces, s.shortGame.on(), s.timeLimit, s.grandBattle}
}

func (w *World) fogless() bool { return w.counters[0].options.fog == NoFog }
