package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/rules"
)

// drive is how a unit gets to where its task wants it. Tasks name the goal
// again on every tick, so the zero drive is always a valid start.
type drive struct {
	mode       driveMode     `temp:"1"`
	need       need          `temp:"2"`
	goal       fixed.Vec     `temp:"3"`  // as the task named it
	hub        fixed.Vec     `temp:"4"`  // units with the same hub share a search
	end        fixed.Vec     `temp:"5"`  // the nearest to the goal that it can get
	corner     path.CornerID `temp:"6"`  // the next on its route; 0 to head straight for the end
	best       fixed.Num     `temp:"7"`  // the least that has been left of its way; 0 before it sets out
	stall      rules.Tick    `temp:"8"`  // how long since that fell
	stirredAt  rules.Tick    `temp:"9"`  // when it last drove, or made way
	queuedAt   rules.Tick    `temp:"10"` // when it last stood in line behind a fight
	exactUntil rules.Tick    `temp:"11"` // it cuts no corners before this
	zone       zone          `temp:"12"` // the ground round the goal that will do as well
	cutOff     flag          `temp:"13"` // the end is not in that zone
	sealed     flag          `temp:"14"` // nor would it be, whatever the unit destroyed
	heldAt     fixed.Vec     `temp:"15"` // where standing enemies last held it up
	setbacks   int32         `temp:"16"` // how badly they have, on this drive
}

type driveMode int32

const (
	parked driveMode = iota
	driving
	arrived
)

// need is what a driving unit wants from the route planner. It drives on while it waits.
type need int32

const (
	nothing need = iota
	newRoute
	wayBack // to the corner that it has lost sight of
	detour  // round standing enemies
)

const (
	// progress is the gain that shows a unit is not stalled.
	progress = fixed.One / 4
	// far is further than any two points of a map are apart.
	far = 2 * rules.MaxMapSide * fixed.One
	// A stalled unit settles for a place this much further from its goal on each tick.
	patience = fixed.One / 48
	// lostTicks is how long a unit stalls before it checks that its waypoint is still in sight.
	lostTicks = 5
)

func (d *drive) moving() bool { return d.mode == driving }

func (d *drive) park() { *d = drive{stirredAt: d.stirredAt} }

// tolerance returns how far short of its end a unit settles. One that has to get into a zone never does.
func (d *drive) tolerance() fixed.Num {
	if !d.zone.is(zone{}) && !d.zone.loose.on() && !d.cutOff.on() {
		return 0
	}
	return fixed.Num(d.stall) * patience
}

// replan asks for a new route, whose length cannot be compared with the old one's.
func (d *drive) replan() { d.mode, d.need, d.best, d.sealed = driving, newRoute, 0, 0 }

// measure counts the ticks in which a unit gets no nearer than it has been, so
// that being pushed to and fro is a stall too.
func (d *drive) measure(left fixed.Num) {
	d.stall++
	switch {
	case d.best == 0:
		d.best = left
	case left <= d.best-progress:
		d.best, d.stall = left, 0
	}
}

// goTo sends e to goal, and reports whether it has got as close as it can.
// A hub other than zero is where the rest of its group is going.
func (w *World) goTo(e *Entity, goal, hub fixed.Vec) bool {
	d := &e.drive
	if goal = w.onMap(goal); d.mode != parked && d.goal == goal && d.zone.is(zone{}) {
		return d.mode == arrived
	}
	if hub == (fixed.Vec{}) {
		hub = goal
	}
	w.setOut(e, goal, hub, zone{})
	return false
}

// approach is goTo for a zone round a goal that may drift. The further off it is, the less often the route is planned again.
func (w *World) approach(e *Entity, goal fixed.Vec, z zone) bool {
	d := &e.drive
	if goal = w.onMap(goal); d.mode != parked && d.zone.is(z) && d.goal.DistSq(goal) <= max(e.Pos.DistSq(goal)/16, progress.Sq()) {
		return d.mode == arrived
	}
	w.setOut(e, goal, goal, z)
	return false
}

// enter is approach for a unit that must get into the zone, and so starts again if the
// zone has drifted off its end. It reports false once the unit is as close as it can get, and that is outside.
func (w *World) enter(e *Entity, goal fixed.Vec, z zone) bool {
	d := &e.drive
	if !w.approach(e, goal, z) && !w.crowdedOut(e) {
		return true
	}
	failed := d.cutOff.on() && d.goal == goal
	d.park()
	return !failed
}

// crowdedOut reports whether e is cut off, and has come up behind others who are. Only one of them can get to the end.
func (w *World) crowdedOut(e *Entity) bool {
	d := &e.drive
	return d.cutOff.on() && d.corner == 0 && d.stall >= blockedTicks && w.taken(e, e.Pos.Toward(d.end, 2*w.kind(e).Radius))
}

func (w *World) setOut(e *Entity, goal, hub fixed.Vec, z zone) {
	d := &e.drive
	if !d.moving() {
		d.stall = 0
	}
	d.mode, d.goal, d.end, d.hub, d.zone = driving, goal, goal, hub, z
	d.best, d.exactUntil, d.cutOff, d.sealed, d.setbacks = 0, 0, 0, 0, 0
	if onGround(w.kind(e)) {
		d.need = newRoute
	} else {
		d.end = w.endInAir(e)
	}
}

func (w *World) waypoint(d *drive) fixed.Vec {
	if d.corner == 0 {
		return d.end
	}
	return w.routes.At(d.corner).Cell.Centre()
}

// steer turns a driving unit, and returns the step that it wants to take and its heading as a unit vector.
func (w *World) steer(e *Entity, k *rules.Kind) (step, heading fixed.Vec) {
	d := &e.drive
	d.stirredAt = w.Tick()
	if onGround(k) {
		w.followRoute(e)
	}
	way := w.waypoint(d).Sub(e.Pos)
	dist, speed := way.Len(), w.speed(e, k)
	if d.corner == 0 && d.need == nothing && dist <= max(speed, d.tolerance()) {
		d.mode = arrived
		if dist > speed {
			way = fixed.Vec{}
		}
		return way, fixed.Vec{}
	}
	if dist == 0 {
		return way, way
	}
	bearing := way.Angle()
	turned := e.Facing.Toward(bearing, k.Turn)
	e.Aim = (e.Aim + e.Facing.To(turned)).Wrap()
	e.Facing = turned
	heading = way.Scale(fixed.One, dist)

	const easy, sharp = fixed.Turn / 12, fixed.Turn / 4
	off := e.Facing.Apart(bearing)
	switch {
	case k.Class == rules.Aircraft && int64(dist)*int64(k.Turn) > int64(speed)*int64(fixed.HalfTurn):
		if off <= easy {
			d.measure(dist)
		}
		return e.Facing.Vec(speed), heading // with room to turn, an aircraft flies where it points
	case off >= sharp:
		return fixed.Vec{}, heading
	case off > easy:
		speed = speed.Mul(fixed.Ratio(int32(sharp-off), int32(sharp-easy)))
	}
	switch {
	case d.need == newRoute:
	case d.corner == 0:
		d.measure(dist)
	default:
		d.measure(dist + w.routes.At(d.corner).Left)
	}
	return heading.Mul(min(speed, dist)), heading
}

func (w *World) speed(e *Entity, k *rules.Kind) fixed.Num {
	speed := k.Speed
	if e.Task.pace > 0 && (e.Target == 0 || e.Task.Verb == Move) {
		speed = min(speed, e.Task.pace)
	}
	if t := w.terrain.At(e.Pos.Cell()); onGround(k) && k.Locomotor != rules.Sea && (t == rules.Road || t == rules.Bridge || t == rules.Water && k.Locomotor == rules.Land) {
		speed = speed * fixed.Num(w.rules.Economy.RoadSpeedPercent) / 100
	}
	return speed
}

// followRoute cuts each corner as soon as what lies beyond is in sight, and asks for help when it is lost.
func (w *World) followRoute(e *Entity) {
	d := &e.drive
	if d.need == nothing && d.stall >= lostTicks && w.due(e, 8) && w.under(e).ByWall(e.Pos.Cell()) && !w.under(e).Clear(e.Pos, w.waypoint(d)) {
		d.need = wayBack
	}
	if d.corner == 0 {
		return
	}
	corner := w.routes.At(d.corner)
	distSq := e.Pos.DistSq(corner.Cell.Centre())
	reached := distSq <= (fixed.One / 16).Sq()
	looks := w.due(e, 8) || w.due(e, 2) && distSq <= fixed.Int(4).Sq()
	exact := w.Tick() < d.exactUntil
	if distSq > fixed.Half.Sq() && (exact || !looks) {
		return
	}
	switch {
	case (corner.Next == 0 || !exact && e.Pos.Within(d.end, fixed.Int(12))) && w.under(e).Clear(e.Pos, d.end):
		if d.corner = 0; d.hub != d.goal {
			d.hub, d.best = d.goal, 0 // it leaves its group's route
		}
	case corner.Next != 0:
		if reached || w.under(e).Clear(e.Pos, w.routes.At(corner.Next).Cell.Centre()) {
			d.corner = corner.Next
		}
	case corner.Cell != d.end.Cell() && distSq <= fixed.Int(3).Sq():
		// The shared route ends here, and its own place is round a corner.
		d.hub = d.goal
		d.replan()
	case reached:
		d.corner = 0
	}
}

func clearance(k *rules.Kind) fixed.Num {
	return min(max(k.Radius, path.MinClearance), path.MaxClearance)
}
