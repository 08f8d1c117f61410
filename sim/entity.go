package sim

import (
	"cmp"
	"slices"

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

	halted  flag       `core:"25"` // told to stop, so it does not look for work
	fadedAt rules.Tick `core:"29"` // when an erasing ray last hit it

	charge      rules.Tick `core:"40"` // how long a superweapon has charged
	abilityAt   rules.Tick `core:"41"` // when its ability is ready
	active      flag       `core:"42"` // its ability's modifier applies
	disabledFor rules.Tick `core:"43"` // what is left of a pulse
	smokedUntil rules.Tick `core:"44"`

	fallen   flag       `core:"30"` // a bridge is down
	mendedAt rules.Tick `core:"31"` // when a shipyard or a depot last repaired it

	chore  chore  `temp:"23"`
	drive  drive  `temp:"24"`
	berth  berth  `temp:"26"`
	alarm  alarm  `temp:"27"`
	claims claims `temp:"28"`
}

// chore is where a unit has got to in its task. Every task can start from the zero chore.
type chore struct {
	phase    phase         `temp:"1"`
	partner  ID            `temp:"2"`  // a harvester's dock, a dock's harvester, or a depot's vehicle
	ore      int32         `temp:"3"`  // a harvester's place in the ore table, from 1
	since    rules.Tick    `temp:"4"`  // when the phase began
	until    rules.Tick    `temp:"5"`  // it neither chases nor looks for work before this
	post     fixed.Vec     `temp:"6"`  // where it means to fire or dock from, relative to its target
	unloaded rules.Credits `temp:"7"`  // of the load that a harvester is delivering
	anchor   fixed.Vec     `temp:"8"`  // where it left its way to fight; zero while it is on it. A carrier's berth
	obstacle ID            `temp:"9"`  // what it must destroy to get through
	fired    flag          `temp:"10"` // it has fired at what its task names
	sighted  rules.KindID  `temp:"11"` // the kind of its target, from 1, while it heads for where that was in range
	climbs   flag          `temp:"12"` // it had to go up to see its target, and so fights from there
	shotFrom fixed.Vec     `temp:"13"` // where on higher ground the last shot came from, until it has answered that
}

type phase int32

const (
	starting    phase = iota
	strayed           // has left its place to fight, and owes a return
	toOre             // a harvester's round, in order
	digging           //
	toDock            //
	queueing          //
	docking           //
	unloading         //
	chasing           // an attacker whose team sees the target
	seeking           // has lost it, and makes for where it can see the place
	searching         // has seen the place empty, and goes there
	entrenching       // is setting its ability up
	meeting           // a carrier or its passenger knows where to go
	inLine            // a vehicle's visit to a depot, in order
	called            //
	mending           //
)

func (c *chore) enter(p phase, now rules.Tick) { c.phase, c.since = p, now }

// Status is what can be told of an entity beyond its exported fields.
type Status struct {
	Built fixed.Num // 0 to One, while a building rises
	Faded fixed.Num // 0 to One, while it is being erased

	Cloaked, Shielded, Unpowered, Repairing, Moving, Digging, Unloading bool

	Fallen bool // a bridge is down

	Active      bool       // its ability is in effect
	Disabled    bool       // by a pulse
	AbilityLeft rules.Tick // of its ability's cooldown
}

// Status describes e.
func (w *World) Status(e *Entity) Status {
	k := w.kind(e)
	s := Status{
		Built: fixed.One, Cloaked: w.cloaked(e), Shielded: w.shielded(e), Unpowered: w.unpowered(e),
		Fallen: e.fallen.on(), Repairing: e.repairing.on() || w.beingMended(e), Moving: e.drive.moving(),
		Digging: e.chore.phase == digging, Unloading: e.chore.phase == unloading,
		Active: e.active.on(), Disabled: e.disabledFor > 0, AbilityLeft: max(e.abilityAt-w.Tick(), 0),
	}
	if e.faded > 0 {
		s.Faded = fixed.Ratio(min(e.faded, k.HP), k.HP)
	}
	if left := e.risesAt - w.Tick(); left > 0 {
		s.Built -= fixed.Ratio(int32(left), int32(max(left, w.rules.Economy.RiseTicks)))
	}
	return s
}

// Idle reports whether e has no order, no movement and no target.
func (w *World) Idle(e *Entity) bool {
	return (e.Task.Verb == NoVerb || e.Task.Verb == Rally) && !e.drive.moving() && e.Target == 0
}

// Entity returns the living entity with the given id, or nil.
func (w *World) Entity(id ID) *Entity {
	if e := w.find(id); e != nil && e.HP > 0 {
		return e
	}
	return nil
}

// find is Entity for the dead of this step too.
func (w *World) find(id ID) *Entity {
	if id == 0 {
		return nil
	}
	i := int(w.index.hints[id%hintSlots])
	if i >= len(w.entities) || w.entities[i].ID != id {
		var found bool
		if i, found = slices.BinarySearchFunc(w.index.ids, id, cmp.Compare); !found {
			return nil
		}
	}
	return &w.entities[i]
}

// spawn adds an entity, which may move the others in memory. Queries by place
// find it from the next step on.
func (w *World) spawn(k *rules.Kind, owner Seat, pos fixed.Vec) *Entity {
	w.counters[0].lastEntity++
	e := Entity{ID: w.counters[0].lastEntity, Kind: k.Index, Owner: owner, HP: k.HP, Pos: pos, Load: k.Ammo}
	e.Task.To = pos
	e.drive.stirredAt = w.Tick()
	e.Aim = w.terrain.Bounds().Centre().Sub(pos).Angle()
	switch k.Class {
	case rules.Aircraft:
		e.Facing, e.Altitude = e.Aim, CruiseAltitude
	case rules.Infantry, rules.Vehicle:
		e.Facing = e.Aim
	}
	w.entities = append(w.entities, e)
	w.index.ids = append(w.index.ids, e.ID)
	return &w.entities[len(w.entities)-1]
}

func (w *World) isKind(k rules.KindID) bool { return k >= 0 && int(k) < len(w.rules.Kinds) }

func (w *World) isSeat(s Seat) bool { return s >= 0 && int(s) < len(w.players) }

func (w *World) footprint(e *Entity) fixed.Rect { return w.terrain.Footprint(w.kind(e), e.Pos) }

// halfOf returns the way from the centre of an entity of kind k at pos to its corner, which for a unit is zero.
func (w *World) halfOf(k *rules.Kind, pos fixed.Vec) fixed.Vec {
	if k.Bridge {
		return w.terrain.Footprint(k, pos).Max.Corner().Sub(pos)
	}
	return fixed.Vec{X: fixed.Num(k.Size.X) * fixed.Half, Y: fixed.Num(k.Size.Y) * fixed.Half}
}

// team returns the team of a seat, and 0 for Neutral.
func (w *World) team(s Seat) Team {
	if s == Neutral {
		return 0
	}
	return w.players[s].Team
}

func (w *World) allied(a, b Seat) bool { return w.team(a) == w.team(b) }

func (w *World) hostile(a, b Seat) bool { return a != Neutral && b != Neutral && !w.allied(a, b) }

// nearestPoint returns the point of e to which ranges from p are measured.
func (w *World) nearestPoint(e *Entity, p fixed.Vec) fixed.Vec {
	k := w.kind(e)
	if k.Class != rules.Building {
		return e.Pos
	}
	half := w.halfOf(k, e.Pos)
	return p.Clamp(e.Pos.Sub(half), e.Pos.Add(half))
}

// near reports whether target is within r of p.
func (w *World) near(p fixed.Vec, target *Entity, r fixed.Num) bool {
	return p.Within(w.nearestPoint(target, p), r)
}

// onGround reports whether k is a unit that does not fly. A ship is one.
func onGround(k *rules.Kind) bool { return k.Class == rules.Infantry || k.Class == rules.Vehicle }
