package tutorial

import (
	"math"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// lesson is one thing that the player must do before the next is shown.
type lesson int

const (
	look lesson = iota
	zoom
	harvest
	power
	refinery
	factory
	tanks
	scout
	attack
	lessonCount
)

// String is the lesson's name in translation keys.
func (l lesson) String() string {
	return [lessonCount]string{"look", "zoom", "harvest", "power", "refinery", "factory", "tanks", "scout", "attack"}[l]
}

const (
	lookCells  = 4    // how far the view must move
	zoomFactor = 1.12 // and how much it must zoom, either way
	armySize   = 4
)

// Scene is what the lessons are judged by.
type Scene struct {
	View *fog.View
	Cmd  *command.Commander
	Sent []sim.Order // in this pass
	Pose rig.Pose
	// Tab is the production queue whose cards are in view, or NoQueue.
	Tab rules.Queue
}

// hint is the very next thing to do within a lesson.
type hint struct {
	name   string      // in translation keys
	kind   *rules.Kind // what its text names, or nil
	widget string      // the widget to point at, if any
	place  fixed.Vec   // the place to point at, if marked
	marked bool
}

// lessons follows the player through the tutorial.
type lessons struct {
	current   lesson
	start     rig.Pose // the camera when the lesson began
	harvested bool
}

// advance moves past the lessons that the player has done, and returns the hint for the next.
func (l *lessons) advance(s Scene) hint {
	if l.start.Zoom == 0 {
		l.start = s.Pose
	}
	for _, order := range s.Sent {
		l.harvested = l.harvested || order.Verb == sim.Harvest
	}
	for {
		h, done := l.judge(s)
		if !done {
			return h
		}
		l.current, l.start = l.current+1, s.Pose
	}
}

func (l *lessons) judge(s Scene) (h hint, done bool) {
	kind := s.View.Rules.Kind
	switch l.current {
	case look:
		return hint{name: "look"}, math.Hypot(s.Pose.X-l.start.X, s.Pose.Y-l.start.Y) > lookCells
	case zoom:
		return hint{name: "zoom"}, max(s.Pose.Zoom/l.start.Zoom, l.start.Zoom/s.Pose.Zoom) > zoomFactor
	case harvest:
		harvester := s.first(func(e *fog.Entity) bool { return e.Owner == pupil && e.Kind.Capacity > 0 })
		if harvester == nil || l.harvested {
			return h, true
		}
		if !s.Cmd.Can(sim.Harvest) {
			return hint{name: "select_harvester", place: harvester.Pos, marked: true}, false
		}
		return hint{name: "harvest", place: s.homeOre(), marked: true}, false
	case power:
		return s.build(kind("power_plant"))
	case refinery:
		return s.build(kind("refinery"))
	case factory:
		return s.build(kind("factory"))
	case tanks:
		return s.train(kind("light_tank"))
	case scout:
		seen := s.first(func(e *fog.Entity) bool { return e.Owner == enemy && e.Kind.Class == rules.Building })
		return s.march("scout", s.View.Map.Starts[enemy].Centre().Toward(s.home(), 6*fixed.One)), seen != nil
	}
	if guard := s.first(func(e *fog.Entity) bool { return e.Owner == enemy && command.Soldier(e) }); guard != nil {
		return s.march("attack_guard", guard.Pos), false
	}
	return s.march("attack", s.View.Map.Starts[enemy].Centre()), false
}

func (s Scene) home() fixed.Vec { return s.View.Players[pupil].Start.Centre() }

func (s Scene) first(test func(*fog.Entity) bool) *fog.Entity {
	for i := range s.View.Entities {
		if e := &s.View.Entities[i]; test(e) {
			return e
		}
	}
	return nil
}

// homeOre returns a place in the ore field by the player's base, a little way in from its edge.
func (s Scene) homeOre() fixed.Vec {
	nearest := s.View.Ore[0].Cell.Centre()
	for _, ore := range s.View.Ore {
		if at := ore.Cell.Centre(); at.DistSq(s.home()) < nearest.DistSq(s.home()) {
			nearest = at
		}
	}
	return nearest.Add(nearest.Sub(s.home()).Resized(2 * fixed.One))
}

// card points at k's card, or first at the tab that has it.
func (s Scene) card(name string, k *rules.Kind) hint {
	if s.Tab != k.Queue {
		return hint{name: name, kind: k, widget: "tab." + hud.QueueID(k.Queue)}
	}
	return hint{name: name, kind: k, widget: "build." + k.ID}
}

func (s Scene) build(k *rules.Kind) (h hint, done bool) {
	done = s.View.Players[pupil].Holdings.Owned[k.Index] > 0
	switch item := command.ItemOf(s.View, k); {
	case s.Cmd.Tool.Kind == k:
		h = hint{name: "place", kind: k}
	case item.State == command.Ready:
		h = s.card("pick_up", k)
	case item.State == command.Available, item.State == command.Paused:
		h = s.card("order", k)
	default:
		h = s.wait(k)
	}
	return h, done
}

// wait has the player wait for k, unless something else that they asked for holds its queue up.
func (s Scene) wait(k *rules.Kind) hint {
	head, _ := command.Head(s.View, k.Queue)
	switch {
	case s.Cmd.Tool.Verb == sim.Place:
		return hint{name: "place", kind: s.Cmd.Tool.Kind}
	case head.State == command.Ready:
		return s.card("pick_up", head.Kind)
	case head.State == command.Paused:
		return s.card("order", head.Kind)
	}
	return hint{name: "wait", kind: k}
}

func (s Scene) train(k *rules.Kind) (h hint, done bool) {
	have := s.Cmd.Count(func(e *fog.Entity) bool { return e.Kind.Class == rules.Vehicle && len(e.Kind.Weapons) > 0 })
	if item := command.ItemOf(s.View, k); have+item.Queued < armySize && item.State != command.Locked {
		return s.card("train", k), false
	}
	return s.wait(k), have >= armySize
}

// march has the player select the army, and send it to a place.
func (s Scene) march(name string, to fixed.Vec) hint {
	army := s.Cmd.Count(command.Soldier)
	if army == 0 {
		return s.card("rebuild", s.View.Rules.Kind("light_tank"))
	}
	if 2*s.Cmd.Able(sim.AttackMove) <= army {
		return hint{name: "select_army", widget: "do.select_army"}
	}
	return hint{name: name, place: to, marked: true}
}
