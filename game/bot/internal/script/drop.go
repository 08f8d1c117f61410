package script

import (
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	mostCarriers  = 6
	boardingTicks = 25 * second
	// dropDistance is how far short of its target a wave gets out.
	dropDistance = 4 * fixed.One
)

// carrier returns the kind that can take the plan's leading units to the enemy, by road if one can; or nil.
func (p *Player) carrier() *rules.Kind {
	rider := p.mix.next(p.lead())
	for _, way := range [...]rules.Locomotor{rules.Land, rules.Air} {
		if k := p.kit.Carriers[way]; k != nil && rider != nil && k.Carries(rider) && (way == rules.Air || !p.terrain.overseas()) {
			return k
		}
	}
	return nil
}

// carriersFor returns how many carriers troops of some worth would fill. There must be a carrier.
func (p *Player) carriersFor(troops rules.Credits) int {
	rider, slots := p.mix.next(p.lead()), int64(p.carrier().Cargo.Slots)
	bulk := int64(troops/max(rider.Cost, 1)) * int64(rider.Bulk)
	return int(min(max((bulk+slots/2)/slots, 1), mostCarriers))
}

// buyCarriers keeps enough carriers for the troops at home, once those are half a wave.
func (p *Player) buyCarriers() {
	waiting := worth(where(p.troops, p.unassigned))
	if p.tactic() != drop || waiting < p.waveWorth()/2 {
		return
	}
	k := p.carrier()
	if len(where(p.carriers, p.unassigned))+int(p.queued(k)) < p.carriersFor(max(waiting, p.waveWorth())) {
		p.wish(k, 1)
	}
}

// load gives a new wave the carriers that are at home, and reports whether they are enough.
func (p *Player) load(w *wave) bool {
	free := where(p.carriers, func(e *fog.Entity) bool { return p.unassigned(e) && e.Pos.Within(p.terrain.home, baseRadius) })
	if len(free) < p.carriersFor(p.waveWorth()) {
		return false
	}
	var room int32
	for _, e := range free {
		room += e.Room()
	}
	w.members = ids(where(p.guard.units, func(e *fog.Entity) bool {
		fits := free[0].Kind.Carries(e.Kind) && e.Kind.Bulk <= room
		if fits {
			room -= e.Kind.Bulk
		}
		return fits
	}))
	w.carriers, w.phase = ids(free), boarding
	return len(w.members) > 0
}

// carry has a wave board its carriers, and then takes it to its target.
func (p *Player) carry(w *wave) {
	carriers := where(p.carriers, w.has)
	laden := where(carriers, func(e *fog.Entity) bool { return len(e.Passengers) > 0 })
	if w.phase == boarding {
		open := slices.IndexFunc(carriers, func(e *fog.Entity) bool { return len(w.units) > 0 && e.Room() >= w.units[0].Kind.Bulk })
		if open >= 0 && p.v.Tick < w.phaseAt+boardingTicks {
			p.send(&w.squad, sim.Enter, carriers[open].ID, carriers[open].Pos)
			return
		}
		// Those who are left behind go back to the guard.
		w.members = slices.DeleteFunc(w.members, func(id sim.ID) bool { return p.v.Entity(id) != nil })
		w.enter(riding, p.v.Tick)
	}
	if len(laden) == 0 {
		if len(carriers) == 0 || p.act(sim.Order{Verb: sim.Move, Units: ids(carriers), To: p.terrain.rally}) {
			w.carriers, w.legs = nil, nil
			w.enter(attacking, p.v.Tick)
		}
		return
	}
	if w.units = laden; !p.follow(w, sim.Move) {
		p.send(&w.squad, sim.Unload, 0, p.landing(w))
	}
}

// landing returns where a wave gets out. It keeps to the first place that it chose.
func (p *Player) landing(w *wave) fixed.Vec {
	if w.last.Verb == sim.Unload {
		return w.last.To
	}
	at, goal := w.core(), p.terrain.enemy
	if fields := p.terrain.enemyFields(); w.target == harvesterTarget && len(fields) > 0 {
		return fields[0]
	}
	if e := nearest(p.targets, at, sorts[w.target]); e != nil {
		goal = e.Pos
	} else if w.target == powerTarget {
		return p.terrain.behindEnemy()
	}
	return goal.Toward(at, dropDistance)
}
