package watch

import (
	"math"
	"slices"
	"time"

	"ironstep/fog"
	"ironstep/game/internal/battle/rig"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Heat is measured in credits: about what is being destroyed at a place.
const (
	sceneRadius   = 8 // cells
	maxScenes     = 32
	halfLifeTicks = 50
	coldHeat      = 2    // below which a scene is forgotten
	fightHeat     = 150  // above which a scene does not grow stale
	superHeat     = 4000 // of a superweapon

	// A shot lasts at least leastShot, unless another scene is outshine times as hot. After that
	// it gives way to one that is rival times as hot; a quiet one counts for half with each staleAfter.
	leastShot, staleAfter = 4 * time.Second, 4 * time.Second
	rival, outshine       = 1.6, 8
)

// scene is a place where something is going on.
type scene struct {
	at   camera.Vec
	heat float64
}

// director chooses what is worth looking at: a fight, else an army on the march, else a growing base.
// It knows only the view, so it never points into fog.
type director struct {
	scenes   []scene
	surveyed bool // the view's entities have been counted since the scenes were forgotten

	shooting bool
	shot     camera.Vec
	since    time.Duration
	chosen   bool // the viewer has asked for the shot, which is to outlast the next jump
}

// forget drops what was going on, when the view has jumped in time or to another's eyes.
func (d *director) forget() {
	d.scenes, d.surveyed, d.shooting, d.chosen = d.scenes[:0], false, d.shooting && d.chosen, false
}

// hold starts a shot.
func (d *director) hold(at camera.Vec, now time.Duration) {
	d.shooting, d.shot, d.since = true, at, now
}

// observe takes in one tick.
func (d *director) observe(v *fog.View) {
	for i := range d.scenes {
		d.scenes[i].heat *= math.Exp2(-1.0 / halfLifeTicks)
	}
	d.scenes = slices.DeleteFunc(d.scenes, func(s scene) bool { return s.heat < coldHeat })
	for i := range v.Events {
		d.warm(rig.Ground(v.Events[i].At), heatOf(v, &v.Events[i]))
	}
	if v.Tick%rules.TicksPerSecond == 0 {
		d.survey(v)
	}
}

func heatOf(v *fog.View, e *sim.Event) float64 {
	if e.Kind == rules.NoKind {
		return 0
	}
	kind := &v.Rules.Kinds[e.Kind]
	switch cost := float64(kind.Cost); e.Type {
	case sim.Hit:
		return 10 + cost*float64(e.Amount)/float64(kind.HP)
	case sim.Died, sim.Crushed, sim.Erased:
		return cost / 2
	case sim.Captured:
		return 2 * fightHeat
	case sim.WarpIn, sim.Shielded, sim.StrikeWarned, sim.StrikeLanded:
		return superHeat
	case sim.Placed:
		return 30 + cost/50
	}
	return 0
}

// survey warms the places of armies on the move, and of bases a little. Since a view that has been
// jumped to brings no events, the first survey also counts who has just been hit.
func (d *director) survey(v *fog.View) {
	for i := range v.Entities {
		e, heat := &v.Entities[i], 0.0
		switch {
		case e.Owner == sim.Neutral || e.Remembered:
		case !d.surveyed && e.HitAt > 0 && v.Tick-e.HitAt < 2*rules.TicksPerSecond:
			heat = fightHeat
		case e.Moving && len(e.Kind.Weapons) > 0:
			heat = float64(e.Kind.Cost) / 200
		case e.Kind.Makes[rules.StructureQueue]:
			heat = 2 * coldHeat
		}
		d.warm(rig.Ground(e.Pos), heat)
	}
	d.surveyed = true
}

// warm adds heat to the scene at a place, and draws the scene towards it.
func (d *director) warm(at camera.Vec, heat float64) {
	if heat <= 0 {
		return
	}
	s := d.near(at)
	switch {
	case s != nil:
		s.heat += heat
		s.at = between(s.at, at, heat/s.heat)
	case len(d.scenes) < maxScenes:
		d.scenes = append(d.scenes, scene{at, heat})
	default:
		if i := slices.IndexFunc(d.scenes, func(s scene) bool { return s.heat < heat }); i >= 0 {
			d.scenes[i] = scene{at, heat}
		}
	}
}

// near returns the hottest scene that a place belongs to, or nil.
func (d *director) near(at camera.Vec) (hottest *scene) {
	for i := range d.scenes {
		if s := &d.scenes[i]; distance(s.at, at) < sceneRadius && (hottest == nil || s.heat > hottest.heat) {
			hottest = s
		}
	}
	return hottest
}

// aim returns where the camera should be. It reports false while there is nothing to see.
func (d *director) aim(v *fog.View, now time.Duration) (camera.Vec, bool) {
	if !d.surveyed {
		d.survey(v)
	}
	var current, best *scene
	if d.shooting {
		current = d.near(d.shot)
	}
	for i := range d.scenes {
		if s := &d.scenes[i]; s != current && (best == nil || s.heat > best.heat) {
			best = s
		}
	}
	needed, age := 0.0, now-d.since
	if current != nil {
		d.shot, needed = current.at, current.heat*rival
		if current.heat < fightHeat {
			needed *= math.Exp2(-(age - leastShot).Seconds() / staleAfter.Seconds())
		}
	}
	if d.shooting && age < leastShot {
		needed = max(needed/rival, fightHeat) * outshine
	}
	if best != nil && best.heat > needed {
		d.hold(best.at, now)
	}
	return d.shot, d.shooting
}
