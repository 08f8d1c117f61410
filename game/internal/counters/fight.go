package counters

import (
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// A fight is called off after longestFight, or when nobody has been hit for longestLull.
	longestFight = 180 * rules.TicksPerSecond
	longestLull  = 40 * rules.TicksPerSecond
	// orderPeriod is the ticks between a side's orders.
	orderPeriod = rules.TicksPerSecond / 2
	// A kiting unit backs away by kiteStep, from an enemy that is within kiteMargin of being able to fire.
	kiteStep   = 3 * fixed.One
	kiteMargin = 3 * fixed.One
)

// fight is one battle of two armies. Nobody uses abilities or focuses fire.
type fight struct {
	world  *sim.World
	kinds  [2]*rules.Kind
	kites  [2]bool
	full   [2]int64 // each army's health at the start
	hitAt  rules.Tick
	orders []sim.Order
}

func newFight(r *rules.Rules, kinds [2]*rules.Kind, t Terms) (*fight, error) {
	w, err := sim.New(setUp(r, kinds, t))
	if err != nil {
		return nil, err
	}
	f := &fight{world: w, kinds: kinds}
	for side, k := range kinds {
		f.kites[side] = t.Kiting && outranges(k, kinds[1-side])
	}
	f.full = f.health()
	return f, nil
}

// outranges reports whether k and its enemy can harm each other, and k from further.
func outranges(k, enemy *rules.Kind) bool {
	ours, theirs := k.WeaponFor(enemy), enemy.WeaponFor(k)
	return ours != nil && theirs != nil && ours.Range > theirs.Range
}

// fighting reports whether e is one of an army, and no airfield.
func (f *fight) fighting(e *sim.Entity) bool { return e.Kind == f.kinds[e.Owner].Index }

// attacks reports whether e is one of an army that can harm the other. One that cannot stays where it is.
func (f *fight) attacks(e *sim.Entity) bool {
	return f.fighting(e) && f.kinds[e.Owner].WeaponFor(f.kinds[1-e.Owner]) != nil
}

func (f *fight) health() (hp [2]int64) {
	entities := f.world.Entities()
	for i := range entities {
		if e := &entities[i]; f.fighting(e) {
			hp[e.Owner] += int64(e.HP)
		}
	}
	return hp
}

// margin returns the share of its health that the first army has left, less that of the second.
func (f *fight) margin() float64 {
	hp := f.health()
	return float64(hp[0])/float64(f.full[0]) - float64(hp[1])/float64(f.full[1])
}

// round gives both sides their orders and plays until the next are due. It reports whether the fight is over.
func (f *fight) round() (over bool) {
	w := f.world
	f.command()
	for range orderPeriod {
		w.Step(f.orders)
		f.orders = f.orders[:0]
	}
	entities := w.Entities()
	for i := range entities {
		if e := &entities[i]; f.fighting(e) {
			f.hitAt = max(f.hitAt, e.HitAt, e.FiredAt)
		}
	}
	hp := f.health()
	return hp[0] == 0 || hp[1] == 0 || w.Tick() >= longestFight || w.Tick()-f.hitAt >= longestLull
}

// command sends each army across the field at the start, and later each unit that has nothing to do at its nearest enemy.
func (f *fight) command() {
	w := f.world
	entities := w.Entities()
	if w.Tick() == 0 {
		size := w.Map().Size
		for side, x := range [2]int32{size.X - 1 - rearRoom, rearRoom} {
			o := sim.Order{Seat: sim.Seat(side), Verb: sim.AttackMove, To: fixed.Cell{X: x, Y: size.Y / 2}.Centre()}
			for i := range entities {
				if e := &entities[i]; e.Owner == o.Seat && f.attacks(e) {
					o.Units = append(o.Units, e.ID)
				}
			}
			f.orders = append(f.orders, o)
		}
		return
	}
	for i := range entities {
		e := &entities[i]
		if !f.attacks(e) || !f.kites[e.Owner] && !w.Idle(e) {
			continue
		}
		o := sim.Order{Seat: e.Owner, Verb: sim.AttackMove, Units: []sim.ID{e.ID}, To: f.nearestEnemy(e)}
		if away, ok := f.retreat(e, o.To); ok {
			o.Verb, o.To = sim.Move, away
		} else if !w.Idle(e) && e.Task.Verb != sim.Move {
			continue
		}
		f.orders = append(f.orders, o)
	}
}

func (f *fight) nearestEnemy(e *sim.Entity) (at fixed.Vec) {
	entities, found := f.world.Entities(), false
	for i := range entities {
		if other := &entities[i]; other.Owner != e.Owner && f.fighting(other) && (!found || e.Pos.DistSq(other.Pos) < e.Pos.DistSq(at)) {
			at, found = other.Pos, true
		}
	}
	return at
}

// retreat returns where a kiting unit should back away to, if it should. One that cannot fire on the move does so only while it reloads.
func (f *fight) retreat(e *sim.Entity, enemyAt fixed.Vec) (fixed.Vec, bool) {
	if !f.kites[e.Owner] {
		return fixed.Vec{}, false
	}
	k, enemy := f.kinds[e.Owner], f.kinds[1-e.Owner]
	weapon := k.WeaponFor(enemy)
	firesOnTheMove := k.TurretTurn > 0 && k.Cloak.RevealTicks == 0
	reloading := e.FiredAt > 0 && f.world.Tick()+orderPeriod < e.FiredAt+weapon.Reload
	danger := min(enemy.WeaponFor(k).Range+kiteMargin, weapon.Range)
	away := e.Pos.Add(e.Pos.Sub(enemyAt).Angle().Vec(kiteStep))
	return away, (firesOnTheMove || reloading) && e.Pos.Within(enemyAt, danger) && f.world.Map().Carries(k.Locomotor, away.Cell())
}
