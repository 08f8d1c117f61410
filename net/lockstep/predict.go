package lockstep

import (
	"cmp"
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// A freshly ordered unit is drawn ahead of the confirmed world by its own lead, a time. The lead grows
// by one tick for each tick that the order is unconfirmed, so the unit sets off at the click. After the
// confirmation it shrinks slowly: the unit keeps to its true path, a little slower, and never overshoots.
const (
	maxLead   = 12 * fixed.One // ticks
	leadDecay = fixed.One / 4  // ticks a tick

	// hurry is the most by which a drawn unit outruns its speed to reach its predicted pose.
	hurry = fixed.One * 6 / 5
	// fade is the share of its speed at which a unit with no prediction slides back to its confirmed pose.
	fade     = fixed.One / 4
	fadeTurn = fixed.Turn / 64
)

// prediction is the poses of the player's freshly ordered units.
type prediction struct {
	units  []guess // by rising ID
	world  sim.World
	orders []sim.Order
}

// guess is one unit's departure from the confirmed world.
type guess struct {
	id    sim.ID
	lead  fixed.Num
	speed fixed.Num

	pose, prevPose     fog.Pose // confirmed, at this tick and the one before
	offset, prevOffset fog.Pose // what is drawn, less the confirmed pose
	aim                fog.Pose // the speculative pose, while it is being found

	waiting, slipped, gone bool
}

func (p *prediction) search(id sim.ID) (int, bool) {
	return slices.BinarySearchFunc(p.units, id, func(g guess, id sim.ID) int { return cmp.Compare(g.id, id) })
}

func (p *prediction) find(id sim.ID) *guess {
	if i, ok := p.search(id); ok {
		return &p.units[i]
	}
	return nil
}

// moves reports whether an order can change its units' poses.
func moves(o *sim.Order) bool { return o.Verb.IsTask() }

// ordered takes in the units of a new order, and returns the step of a speculation at which it belongs:
// the moment at which its units are being drawn.
func (p *prediction) ordered(world *sim.World, o *sim.Order) (wait int) {
	if !moves(o) {
		return 0
	}
	var lead fixed.Num
	for _, id := range o.Units {
		i, known := p.search(id)
		if e := world.Entity(id); !known && e != nil && e.Owner == o.Seat {
			if speed := world.Rules().Kinds[e.Kind].Speed; speed > 0 {
				p.units = slices.Insert(p.units, i, guess{id: id, speed: speed, pose: poseOf(e), prevPose: poseOf(e)})
			}
		} else if known {
			lead = max(lead, p.units[i].lead)
		}
	}
	p.each(o, func(g *guess) { g.lead = lead })
	return int(lead.Floor())
}

func (p *prediction) each(o *sim.Order, visit func(*guess)) {
	if !moves(o) {
		return
	}
	for _, id := range o.Units {
		if g := p.find(id); g != nil {
			visit(g)
		}
	}
}

// advance follows a confirmed turn. It fades every offset; a speculation then sets those that it can.
func (p *prediction) advance(world *sim.World, unconfirmed []pending) {
	for i := range p.units {
		p.units[i].waiting, p.units[i].slipped = false, false
	}
	for i := range unconfirmed {
		// An order that was expected by now slips a tick, and so do later orders to the same units.
		o := &unconfirmed[i]
		slips := o.wait == 0
		p.each(&o.order, func(g *guess) { slips = slips || g.slipped })
		p.each(&o.order, func(g *guess) { g.waiting, g.slipped = true, g.slipped || slips })
		if !slips {
			o.wait--
		}
	}
	p.units = slices.DeleteFunc(p.units, func(g guess) bool {
		return g.gone || !g.waiting && g.lead == 0 && g.offset == fog.Pose{}
	})
	for i := range p.units {
		g := &p.units[i]
		if g.slipped {
			g.lead = min(g.lead+fixed.One, maxLead)
		} else if !g.waiting {
			g.lead = max(g.lead-leadDecay, 0)
		}
		g.prevPose, g.prevOffset = g.pose, g.offset
		e := world.Entity(g.id)
		if g.gone = e == nil; g.gone {
			continue // kept for this tick, so that its death is seen where it was drawn
		}
		g.pose = poseOf(e)
		g.offset = fog.Pose{
			Pos:      g.offset.Pos.Toward(fixed.Vec{}, g.speed.Mul(fade)+1),
			Altitude: g.offset.Altitude / 2,
			Facing:   fixed.Angle(0).To(g.offset.Facing.Toward(0, fadeTurn)),
			Aim:      fixed.Angle(0).To(g.offset.Aim.Toward(0, fadeTurn)),
		}
	}
}

// Predict rolls a copy of the world back to the turn just played, and runs it ahead with the unconfirmed
// orders, for the poses that Look gives. It returns the number of steps that it took: none while no unit
// has fresh orders. Leaving it out, for one tick or for all, only makes units answer later.
func (f *Follower) Predict() (steps int) {
	p := &f.guess
	for i := range p.units {
		steps = max(steps, int((p.units[i].lead + fixed.One - 1).Floor()))
		p.units[i].aim = p.units[i].pose
	}
	if steps == 0 || f.conn.reloading {
		return 0
	}
	p.world.CopyFrom(f.state.World)
	unconfirmed := f.book.after(f.applied())
	for step := range steps {
		p.orders = p.orders[:0]
		for i := range unconfirmed {
			if o := &unconfirmed[i]; o.wait == step && moves(&o.order) {
				p.orders = append(p.orders, o.order)
			}
		}
		p.world.Step(p.orders)
		for i := range p.units {
			g := &p.units[i]
			if e, share := p.world.Entity(g.id), g.lead-fixed.Int(int32(step)); e != nil && share > 0 {
				g.aim = between(g.aim, poseOf(e), min(share, fixed.One))
			}
		}
	}
	for i := range p.units {
		if g := &p.units[i]; g.lead > 0 && !g.gone {
			g.chase()
		}
	}
	return steps
}

// chase draws the unit at its speculative pose, or as near as it can get without a jump.
func (g *guess) chase() {
	reach := max(g.speed, g.pose.Pos.Dist(g.prevPose.Pos)).Mul(hurry)
	g.offset = fog.Pose{
		Pos:      g.prevPose.Pos.Add(g.prevOffset.Pos).Toward(g.aim.Pos, reach).Sub(g.pose.Pos),
		Altitude: g.aim.Altitude - g.pose.Altitude,
		Facing:   g.pose.Facing.To(g.aim.Facing),
		Aim:      g.pose.Aim.To(g.aim.Aim),
	}
}

// apply moves the predicted units of a view, and the effects that belong to them.
func (p *prediction) apply(view *fog.View) {
	if len(p.units) == 0 {
		return
	}
	for i := range p.units {
		g := &p.units[i]
		if e := view.Entity(g.id); e != nil && g.pose.Pos.Within(g.prevPose.Pos, fixed.One) { // not if it has warped
			e.Prev, e.Pose = shifted(g.prevPose, g.prevOffset), shifted(g.pose, g.offset)
			e.Moving = e.Pos != e.Prev.Pos
		}
	}
	for i := range view.Events {
		e := &view.Events[i]
		if g := p.find(e.Entity); g != nil {
			e.At, e.Facing = e.At.Add(g.offset.Pos), (e.Facing + g.offset.Facing).Wrap()
		}
		if g := p.find(e.Target); g != nil {
			e.To = e.To.Add(g.offset.Pos)
		}
	}
}

func poseOf(e *sim.Entity) fog.Pose {
	return fog.Pose{Pos: e.Pos, Altitude: e.Altitude, Facing: e.Facing, Aim: e.Aim}
}

func shifted(p, by fog.Pose) fog.Pose {
	return fog.Pose{
		Pos: p.Pos.Add(by.Pos), Altitude: max(p.Altitude+by.Altitude, 0),
		Facing: (p.Facing + by.Facing).Wrap(), Aim: (p.Aim + by.Aim).Wrap(),
	}
}

func between(a, b fog.Pose, share fixed.Num) fog.Pose {
	turn := func(from, to fixed.Angle) fixed.Angle { return fixed.Angle(fixed.Num(from.To(to)).Mul(share)) }
	return shifted(a, fog.Pose{
		Pos: b.Pos.Sub(a.Pos).Mul(share), Altitude: (b.Altitude - a.Altitude).Mul(share),
		Facing: turn(a.Facing, b.Facing), Aim: turn(a.Aim, b.Aim),
	})
}
