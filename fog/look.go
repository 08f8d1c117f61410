package fog

import (
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// warpDistance is further than anything drives in a tick.
const warpDistance = 3 * fixed.Half

// Look fills v with what a viewpoint knows of w, which the memories must be up
// to date with. If v last showed the tick before, Prev poses come from there.
func (m *Memories) Look(w *sim.World, as Viewpoint, v *View) {
	l := looker{world: w, view: v}
	if as != Everything {
		l.memory = m.teams[w.Players()[as].Team]
		v.visible = append(v.visible[:0], l.memory.visible...)
		v.explored = append(v.explored[:0], l.memory.explored...)
	}
	v.Entities, v.lastEntities = v.lastEntities[:0], v.Entities
	v.Shots, v.lastShots = v.lastShots[:0], v.Shots
	if v.Map != w.Map() || v.Tick+1 != w.Tick() {
		v.lastEntities, v.lastShots = v.lastEntities[:0], v.lastShots[:0]
	}
	v.Rules, v.Map, v.Seat, v.Tick, v.Outcome = w.Rules(), w.Map(), as, w.Tick(), w.Outcome()
	v.Options, v.Strikes = w.Options(), append(v.Strikes[:0], w.Strikes()...)
	l.players()
	l.entities()
	l.shots()
	l.clouds()
	l.ore()
	l.events()
	l.mission()
}

type looker struct {
	world  *sim.World
	view   *View
	memory *memory // nil for Everything
}

func (l *looker) friendly(seat sim.Seat) bool {
	return l.memory == nil || teamOf(l.world, seat) == l.memory.team
}

func (l *looker) sees(p fixed.Vec) bool { return l.view.State(p.Cell()) == Visible }

func (l *looker) players() {
	w, v := l.world, l.view
	v.Players, v.jobs, v.projects, v.supers = v.Players[:0], v.jobs[:0], v.projects[:0], v.supers[:0]
	v.tallies, v.buildSteps = v.tallies[:0], v.buildSteps[:0]
	for i := range w.Players() {
		seat := sim.Seat(i)
		p, h := &w.Players()[i], w.Holdings(seat)
		v.Players = append(v.Players, Player{Faction: p.Faction, Team: p.Team, Defeated: p.Defeated(), Handicap: p.Handicap})
		out := &v.Players[i]
		before := len(v.supers)
		v.supers = w.AppendSupers(v.supers, seat)
		if out.Supers = tail(v.supers, before); out.Supers != nil {
			out.Super, out.SuperLeft = out.Supers[0].Kind, out.Supers[0].Left
		}
		if l.friendly(seat) || v.Outcome.Over {
			out.Stats, out.Score = p.Stats, p.Stats.Score()
			l.hindsight(out, seat)
		}
		if !l.friendly(seat) {
			continue
		}
		out.Friendly, out.Start, out.Credits, out.Holdings = true, p.Start, p.Credits, *h
		out.PowerMade, out.PowerUsed, out.Radar = h.PowerMade, h.PowerUsed, h.Radar()
		out.Upgrades, out.Research = p.Upgrades, l.research(seat)
		for queue := range rules.Queue(rules.AllQueues) {
			first := len(v.jobs)
			for _, j := range w.Jobs() {
				if j.Seat == seat && v.Rules.Kinds[j.Kind].MadeIn() == queue {
					v.jobs = append(v.jobs, j)
				}
			}
			*out.Queue(queue) = Queue{*p.Queue(queue), tail(v.jobs, first)}
		}
	}
}

// hindsight fills in what a seat has built, killed and lost. A player in play gets none
// of it, since a kill out of sight would tell what was there.
func (l *looker) hindsight(out *Player, seat sim.Seat) {
	w, v := l.world, l.view
	if v.Seat != Everything && !v.Outcome.Over && !w.Players()[v.Seat].Defeated() {
		return
	}
	tallies, steps := len(v.tallies), len(v.buildSteps)
	v.tallies, v.buildSteps = append(v.tallies, w.Tallies(seat)...), append(v.buildSteps, w.BuildOrder(seat)...)
	out.Tallies, out.BuildOrder = tail(v.tallies, tallies), tail(v.buildSteps, steps)
}

func (l *looker) research(seat sim.Seat) []sim.Project {
	v := l.view
	first := len(v.projects)
	for _, p := range l.world.Projects() {
		if p.Seat == seat {
			v.projects = append(v.projects, p)
		}
	}
	return tail(v.projects, first)
}

// tail returns what was appended to s from first on, or nil.
func tail[T comparable](s []T, first int) []T {
	if first == len(s) {
		return nil
	}
	return s[first:len(s):len(s)]
}

// entities merges what is in sight with what is remembered, by rising ID.
func (l *looker) entities() {
	w, v := l.world, l.view
	v.tasks, v.passengers = v.tasks[:0], v.passengers[:0]
	var ghosts []ghost
	if l.memory != nil {
		ghosts = l.memory.ghosts
	}
	all, last := w.Entities(), v.lastEntities
	for i := range all {
		e := &all[i]
		k := &v.Rules.Kinds[e.Kind]
		if !l.friendly(e.Owner) && (!l.memory.sees(v.Map, k, e.Pos) || w.Status(e).Cloaked) {
			continue
		}
		for ; len(ghosts) > 0 && ghosts[0].id <= e.ID; ghosts = ghosts[1:] {
			if ghosts[0].id < e.ID {
				l.addGhost(ghosts[0])
			}
		}
		out := l.addEntity(e, k)
		for len(last) > 0 && last[0].ID < e.ID {
			last = last[1:]
		}
		if len(last) > 0 && last[0].ID == e.ID && last[0].Pos.Within(e.Pos, warpDistance) {
			out.Prev = last[0].Pose
		}
	}
	for _, g := range ghosts {
		l.addGhost(g)
	}
	if l.memory == nil {
		return
	}
	for i := range v.Entities {
		if e := &v.Entities[i]; e.Target != 0 && !l.inSight(e.Target) {
			e.Target = 0
		}
	}
}

func (l *looker) inSight(id sim.ID) bool {
	e := l.view.Entity(id)
	return e != nil && !e.Remembered
}

func (l *looker) addGhost(g ghost) {
	pose, k := Pose{Pos: g.pos, Aim: g.aim}, &l.view.Rules.Kinds[g.kind]
	l.view.Entities = append(l.view.Entities, Entity{
		ID: g.id, Kind: k, Owner: g.owner, Pose: pose, Prev: pose, HP: g.hp, Built: fixed.One, Remembered: true,
		Span: l.view.Map.SpanOf(k, g.pos), Fallen: k.Bridge && g.hp == 0,
		Upgrades: g.upgrades,
	})
}

func (l *looker) addEntity(e *sim.Entity, k *rules.Kind) *Entity {
	w, v := l.world, l.view
	pose, s := Pose{e.Pos, e.Altitude, e.Facing, e.Aim}, w.Status(e)
	v.Entities = append(v.Entities, Entity{}) // and filled in place, which spares a copy
	out := &v.Entities[len(v.Entities)-1]
	out.ID, out.Kind, out.Owner, out.Pose, out.Prev = e.ID, k, e.Owner, pose, pose
	out.HP, out.Rank, out.FiredAt, out.HitAt, out.Upgrades = e.HP, e.Rank, e.FiredAt, e.HitAt, worn(w, e)
	out.Built, out.Faded, out.Cloaked, out.Shielded, out.Unpowered = s.Built, s.Faded, s.Cloaked, s.Shielded, s.Unpowered
	out.Repairing, out.Moving, out.Digging, out.Unloading = s.Repairing, s.Moving, s.Digging, s.Unloading
	out.Active, out.Disabled = s.Active, s.Disabled
	if out.Span, out.Fallen = v.Map.SpanOf(k, e.Pos), s.Fallen; s.Fallen {
		out.HP = 0
	}
	if full := max(k.Ammo, int32(k.Capacity)); full > 0 {
		out.Load = fixed.Ratio(e.Load, full)
	}
	if l.friendly(e.Owner) {
		first := len(v.tasks)
		v.tasks = w.AppendTasks(v.tasks, e)
		out.Idle, out.Stance, out.Target, out.Tasks = w.Idle(e), e.Stance, e.Target, tail(v.tasks, first)
		out.AbilityLeft, out.Passengers = s.AbilityLeft, l.passengers(e)
	}
	return out
}

// worn returns the upgrades that show on e. They are all that an enemy learns of its owner's research.
func worn(w *sim.World, e *sim.Entity) rules.UpgradeSet {
	if e.Owner == sim.Neutral {
		return 0
	}
	return w.Players()[e.Owner].Upgrades & w.Rules().Kinds[e.Kind].Upgrades
}

func (l *looker) clouds() {
	v := l.view
	v.Clouds = v.Clouds[:0]
	for _, c := range l.world.Clouds() {
		if l.friendly(c.Seat) || l.seesDisc(c.Pos, c.Radius) {
			v.Clouds = append(v.Clouds, c)
		}
	}
}

// seesDisc reports whether the centre of a disc, or one of eight points on its edge, is in sight.
func (l *looker) seesDisc(centre fixed.Vec, radius fixed.Num) bool {
	const points = 8
	for i := range fixed.Angle(points) {
		if l.sees(centre.Add((i * fixed.Turn / points).Vec(radius))) {
			return true
		}
	}
	return l.sees(centre)
}

func (l *looker) shots() {
	v := l.view
	last := v.lastShots
	for _, s := range l.world.Shots() {
		if !l.sees(s.Pos) {
			continue
		}
		out := Shot{s.ID, &v.Rules.Weapons[s.Weapon], s.Owner, s.Pos, s.Pos, s.Flown, s.Pos.Dist(s.To), s.FromAir(), s.ToAir()}
		for len(last) > 0 && last[0].ID < s.ID {
			last = last[1:]
		}
		if len(last) > 0 && last[0].ID == s.ID {
			out.Prev = last[0].Pos
		}
		v.Shots = append(v.Shots, out)
	}
}

func (l *looker) ore() {
	v := l.view
	v.Ore = v.Ore[:0]
	for i, o := range l.world.Ore() {
		if l.memory != nil {
			o.Amount = l.memory.ore[i]
		}
		v.Ore = append(v.Ore, Ore{o.Cell, v.Map.At(o.Cell) == rules.RichOre, o.Amount})
	}
}

func (l *looker) events() {
	v := l.view
	v.Events = v.Events[:0]
	for _, e := range l.world.Events() {
		if l.memory != nil && !l.knows(&e) {
			continue
		}
		if l.memory != nil && !l.inSight(e.Target) {
			e.Target = 0
		}
		if e.Type == sim.Exited && e.Target == 0 {
			e.To = e.At
		}
		if e.Type == sim.AbilityUsed && !l.friendly(e.Seat) {
			l.hideEnds(&e)
		}
		v.Events = append(v.Events, e)
	}
}

// hideEnds moves whichever end of an event is out of sight to the other, and names no entity that is out of sight.
func (l *looker) hideEnds(e *sim.Event) {
	if !l.inSight(e.Entity) {
		e.Entity = 0
	}
	switch {
	case !l.sees(e.To):
		e.To = e.At
	case !l.sees(e.At):
		e.At, e.Facing = e.To, 0
	}
}

// knows reports whether an event reaches the viewpoint's team.
func (l *looker) knows(e *sim.Event) bool {
	switch audience := e.Type.Audience(); {
	case audience != sim.Witnesses:
		return audience == sim.Everyone || audience == sim.OwnSeat && e.Seat == l.view.Seat
	case e.Type == sim.BridgeFell && l.memory.wentDownWith(l.world, e):
		return true
	case e.Type == sim.Impact && e.Air:
		return l.memory.sky.has(e.At.Cell())
	case e.Type == sim.Impact || e.Type == sim.Arced:
		return l.sees(e.At)
	case l.friendly(e.Seat) || e.Type == sim.Captured && l.friendly(sim.Seat(e.Amount)):
		return true
	case e.Type == sim.AbilityUsed && l.view.Rules.Kinds[e.Kind].Ability.Aimed():
		return l.sees(e.At) || l.sees(e.To)
	case e.Entity == 0:
		return l.sees(e.At)
	case l.world.Entity(e.Entity) != nil:
		return l.inSight(e.Entity)
	}
	return l.memory.sees(l.view.Map, &l.view.Rules.Kinds[e.Kind], e.At)
}
