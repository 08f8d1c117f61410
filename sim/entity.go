package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// ID names an entity, or a shot, for the whole of a match. 0 names none.
type ID uint32

// Entity is the state of a unit or a building.
type Entity struct {
	ID       ID           `core:"1"`
	Kind     rules.KindID `core:"2"`
	Owner    Seat         `core:"3"`
	HP       int32        `core:"4"`
	Pos      fixed.Vec    `core:"5"` // its centre
	Altitude fixed.Num    `core:"6"`
	Facing   fixed.Angle  `core:"7"`
	Aim      fixed.Angle  `core:"8"` // the heading of its turret
	Stance   Stance       `core:"9"`
	Task     Task         `core:"10"`
	Target   ID           `temp:"11"` // what it is fighting
	Rank     int32        `core:"12"`
	Load     int32        `core:"13"` // a harvester's ore in credits, or an aircraft's shots
	FiredAt  rules.Tick   `core:"14"`
	HitAt    rules.Tick   `core:"15"`

	experience    rules.Credits `core:"16"`
	readyAt       rules.Tick    `core:"17"` // when its weapon is loaded
	risesAt       rules.Tick    `core:"18"` // when a building starts to work
	shieldedUntil rules.Tick    `core:"19"`
	revealedUntil rules.Tick    `core:"20"`
	faded         int32         `core:"21"` // hit points' worth of erasing
	repairing     flag          `core:"22"`

	chore chore `temp:"23"`
	drive drive `temp:"24"`
}
