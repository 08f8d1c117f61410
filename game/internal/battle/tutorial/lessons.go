// Package tutorial coaches a newcomer through the mission of that name. The mission's objectives are the lessons,
// so a saved game goes on with the same one; this package finds, from a fog.View, the next click for each.
package tutorial

import (
	"cmp"
	"math"
	"slices"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// The mission's seats.
const pupil, enemy = 0, 1

const (
	lookCells  = 4    // how far the view must move
	zoomFactor = 1.12 // and how much it must zoom, either way
	armySize   = 4    // as the mission asks
)

// Scene is what the lessons are judged by.
type Scene struct {
	View *fog.View
	Cmd  *command.Commander
	Sent []sim.Order // in this pass
	Pose rig.Pose
	// Tab is the production queue whose cards are in view, or NoQueue.
	Tab rules.Queue

	outpost fixed.Vec
}

// hint is the very next thing to do within a lesson.
type hint struct {
	name   string      // in translation keys
	kind   *rules.Kind // what its text names, or nil
	widget string      // the widget to point at, if any
	place  fixed.Vec   // the place to point at, if marked
	marked bool
}

// lesson is the objective that is open, with what only the client knows of it.
type lesson struct {
	id        string
	start     rig.Pose // the camera when it began
	signalled bool     // the mission has been told that it is over
}

// follow moves on to the view's open objective, and reports whether that is a new one.
func (l *lesson) follow(s Scene) (changed bool) {
	for _, o := range s.View.Mission.Objectives {
		if o.State == mission.Open && o.ID != l.id {
			*l = lesson{id: o.ID, start: s.Pose}
			return true
		}
	}
	return false
}

// judge returns the lesson's hint, and whether the player has done what no trigger can see.
func (l *lesson) judge(s Scene) (h hint, done bool) {
	kind := s.View.Rules.Kind
	switch l.id {
	case "look":
		return hint{name: "look"}, math.Hypot(s.Pose.X-l.start.X, s.Pose.Y-l.start.Y) > lookCells
	case "zoom":
		return hint{name: "zoom"}, max(s.Pose.Zoom/l.start.Zoom, l.start.Zoom/s.Pose.Zoom) > zoomFactor
	case "harvest":
		harvester := s.harvester()
		if harvester == nil {
			return hint{name: "wait", kind: kind("harvester")}, false
		}
		return s.harvest(harvester), slices.ContainsFunc(s.Sent, func(o sim.Order) bool { return o.Verb == sim.Harvest })
	case "power":
		return s.build(kind("power_plant")), false
	case "refinery", "factory":
		return s.build(kind(l.id)), false
	case "tanks":
		have := s.Cmd.Count(func(e *fog.Entity) bool { return e.Kind.Class == rules.Vehicle && len(e.Kind.Weapons) > 0 })
		return s.recruit("train", kind("light_tank"), armySize-have), false
	case "scout":
		return s.march("scout", s.outpost.Toward(s.home(), 17*fixed.One/2)), false
	}
	if guard := s.first(func(e *fog.Entity) bool { return e.Owner == enemy && command.Soldier(e) }); guard != nil {
		return s.march("attack_guard", guard.Pos), false
	}
	return s.march("attack", s.outpost), false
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

// harvester returns one of the player's harvesters, if there is any: a working one rather than an idle one.
func (s Scene) harvester() *fog.Entity {
	own := func(e *fog.Entity) bool { return e.Owner == pupil && e.Kind.Capacity > 0 }
	return cmp.Or(s.first(func(e *fog.Entity) bool { return own(e) && !e.Idle }), s.first(own))
}

// harvest has the player put a harvester to work.
func (s Scene) harvest(harvester *fog.Entity) hint {
	if !s.Cmd.Can(sim.Harvest) {
		return hint{name: "select_harvester", place: harvester.Pos, marked: true}
	}
	return hint{name: "harvest", place: s.homeOre(), marked: true}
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
		return hint{name: name, kind: k, widget: "tab." + hud.Tab(k.MadeIn()).ID()}
	}
	return hint{name: name, kind: k, widget: "build." + k.ID}
}

func (s Scene) build(k *rules.Kind) (h hint) {
	switch item := command.ItemOf(s.View, k); {
	case s.View.Players[pupil].Holdings.Owned[k.Index] > 0: // and still rising
		h = hint{name: "wait", kind: k}
	case item.State == command.Locked:
		h = s.unlock(k)
	case s.Cmd.Tool.Kind == k:
		h = hint{name: "place", kind: k}
	case item.State == command.Ready:
		h = s.card("pick_up", k)
	case item.State == command.Available, item.State == command.Paused:
		h = s.card("order", k)
	default:
		h = s.wait(k)
	}
	return h
}

// unlock has the player put up, perhaps again, a building that k needs.
func (s Scene) unlock(k *rules.Kind) hint {
	missing := command.Missing(s.View, k)
	if len(missing) == 0 || missing[0].Queue == rules.NoQueue {
		return hint{name: "rescue"} // the headquarters is gone, and the mission sends another
	}
	need := missing[0]
	h := s.build(need)
	if h.name == "order" && h.kind == need {
		h.name = "replace"
	}
	return h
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
	if harvester := s.harvester(); s.View.Players[pupil].Credits == 0 && harvester != nil && harvester.Idle {
		return s.harvest(harvester)
	}
	return hint{name: "wait", kind: k}
}

// recruit has the player queue so many of k, and wait for them.
func (s Scene) recruit(name string, k *rules.Kind, count int) hint {
	switch item := command.ItemOf(s.View, k); {
	case item.State == command.Locked:
		return s.unlock(k)
	case item.Queued < count && item.Refusal == sim.Accepted:
		return s.card(name, k)
	}
	return s.wait(k)
}

// march has the player select the army, and send it to a place.
func (s Scene) march(name string, to fixed.Vec) hint {
	army := s.Cmd.Count(command.Soldier)
	if army == 0 {
		return s.recruit("rebuild", s.View.Rules.Kind("light_tank"), armySize)
	}
	if 2*s.Cmd.Able(sim.AttackMove) <= army {
		return hint{name: "select_army", widget: "do.select_army"}
	}
	return hint{name: name, place: to, marked: true}
}
