package script

import (
	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/game/bot/internal/survey"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	dockRange = 11 * fixed.One // a dock this near to the middle of a field serves it
	// creepRange is how far from the base a field may be for a chain of power plants to go there.
	creepRange = 30 * fixed.One
	spentField = 3000 // credits' worth of ore that are not worth a trip
	mostSites  = 8    // that a building is offered before it is cancelled
	choreTicks = 4 * second
)

// place puts down the buildings that are finished.
func (p *Player) place() {
	for q := range p.sites {
		queue := p.me.Queue(rules.Queue(q))
		if len(queue.Jobs) == 0 || queue.Progress < fixed.One {
			p.sites[q] = nil
			continue
		}
		k := &p.v.Rules.Kinds[queue.Jobs[0].Kind]
		site, found := p.planner.Site(p.v, k, p.focus(k).Add(p.rand.InDisc(fixed.Half)), p.sites[q])
		if !found || len(p.sites[q]) >= mostSites {
			p.act(sim.Order{Verb: sim.Cancel, Kind: k.Index, Count: 1})
		} else if p.act(sim.Order{Verb: sim.Place, Kind: k.Index, To: site.Centre()}) {
			p.sites[q] = append(p.sites[q], site)
		}
	}
}

// focus returns the point that a new building should be near.
func (p *Player) focus(k *rules.Kind) fixed.Vec {
	t := &p.terrain
	field, gap := p.nextField()
	switch {
	case arsenal.IsTower(k) && p.on(creepDial):
		return p.frontier()
	case arsenal.IsTower(k):
		return t.rally
	case field != nil && (k == p.kit.Dock && p.inReach(gap) || k == p.kit.Plant && !p.inReach(gap)):
		return field.Heart.Centre()
	case k == p.kit.Dock:
		return p.bestField().Heart.Centre()
	}
	return t.home
}

// frontier returns the point of the plan's road that lies just beyond the base.
func (p *Player) frontier() fixed.Vec {
	const lead = 6 * fixed.One
	road := p.terrain.roads[p.route()]
	for i := len(road) - 1; i >= 0; i-- {
		if anyNear(p.base, road[i].Centre(), lead, anything) {
			return road[i].Centre()
		}
	}
	return p.terrain.enemy
}

// ore returns the worth of the ore in a field. Unexplored cells count as full.
func (p *Player) ore(f *survey.Field) (sum int32) {
	for _, i := range f.Cells {
		if cell := p.v.Ore[i]; p.v.State(cell.Cell) == fog.Unexplored {
			sum += p.v.Rules.Economy.OrePerCell
		} else {
			sum += cell.Amount
		}
	}
	return sum
}

// nextField returns the nearest field that is worth a dock and has none, and how far it is from the base; or nil.
func (p *Player) nextField() (*survey.Field, fixed.Num) {
	t := &p.terrain
	for i := range t.fields {
		f := &t.fields[i]
		at := f.Heart.Centre()
		if t.fromHome.To(f.Heart) > t.fromEnemy.To(f.Heart) || p.ore(f) < 2*spentField || anyNear(p.base, at, dockRange, isDock) {
			continue
		}
		if e := nearest(p.base, at, extendsBase); e != nil && e.Pos.Within(at, creepRange) && t.fromHome.Reaches(f.Heart) {
			return f, e.Pos.Dist(at)
		}
	}
	return nil, 0
}

func (p *Player) inReach(gap fixed.Num) bool {
	return gap < dockRange+fixed.Int(p.v.Rules.Economy.BuildReach-1)
}

// bestField returns the nearest field that is not spent, or an empty one at home.
func (p *Player) bestField() *survey.Field {
	for i := range p.terrain.fields {
		if f := &p.terrain.fields[i]; p.ore(f) >= spentField && p.terrain.fromHome.Reaches(f.Heart) {
			return f
		}
	}
	return &survey.Field{Heart: p.terrain.home.Cell()}
}

// expansion returns what to build next toward a new field, once those with a dock are running dry; or nil.
func (p *Player) expansion() *rules.Kind {
	const mostSparePlants, mostDocks = 5, 10
	var stock int32
	for i := range p.terrain.fields {
		if f := &p.terrain.fields[i]; anyNear(p.base, f.Heart.Centre(), dockRange, isDock) {
			stock += p.ore(f)
		}
	}
	switch field, gap := p.nextField(); {
	case field == nil || p.count(p.kit.Dock) == 0 || p.count(p.kit.Dock) >= mostDocks || stock >= spentField*int32(len(p.harvesters)):
	case p.inReach(gap):
		return p.kit.Dock
	case p.kit.Plant != nil && p.purse.power < mostSparePlants*p.kit.Plant.Power:
		return p.kit.Plant
	}
	return nil
}

// doChores sends idle harvesters back to work, and repairs buildings.
func (p *Player) doChores() {
	if p.v.Tick < p.choreAt {
		return
	}
	p.choreAt = p.v.Tick + choreTicks
	if idle := where(p.harvesters, func(e *fog.Entity) bool { return e.Idle }); idle != nil {
		if f := p.bestField(); f.Cells != nil {
			p.act(sim.Order{Verb: sim.Harvest, Units: ids(idle), To: f.Heart.Centre()})
		}
	}
	if hurt := where(p.base, func(e *fog.Entity) bool { return e.Built == fixed.One && !e.Repairing && e.HP*3 < e.Kind.HP*2 }); hurt != nil {
		p.act(sim.Order{Verb: sim.Repair, Units: ids(hurt)})
	}
}

// fireSuperweapon strikes the plan's target, or else the known building that is nearest to the enemy's start.
func (p *Player) fireSuperweapon() {
	for _, super := range p.me.Supers {
		if super.Left > 0 || !super.Kind.Super.Effect.Strikes() || p.me.Holdings.LowPower() {
			continue
		}
		at := p.terrain.enemy
		if e := p.building(p.plan.dials[targetDial], at); e != nil {
			at = e.Pos
		}
		p.struck = p.act(sim.Order{Verb: sim.Superweapon, Kind: super.Kind.Index, To: at}) || p.struck
	}
}
