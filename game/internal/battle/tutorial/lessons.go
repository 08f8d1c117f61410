package tutorial

import (
	"cmp"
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
	lastLesson = lessonCount - 1
)

// String is the lesson's name in translation keys.
func (l lesson) String() string {
	return [lessonCount]string{"look", "zoom", "harvest", "power", "refinery", "factory", "tanks", "scout", "attack"}[l]
}

const (
	lookCells  = 4    // how far the view must move
	zoomFactor = 1.12 // and how much it must zoom, either way
	armySize   = 4
	// stallTicks is how long a wait may bring nothing before the coach offers a new start. A harvester's round is shorter.
	stallTicks = 90 * rules.TicksPerSecond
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

	// The queues last moved, or the player last had something to do, at movedAt.
	progress [rules.Queues]fixed.Num
	movedAt  rules.Tick
}

// restart is the hint for a player who cannot go on.
func restart() hint { return hint{name: "restart", widget: "tutorial.restart"} }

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
			return l.unlessStalled(s, h)
		}
		l.next(s)
	}
}

// next goes on to the next lesson. There must be one.
func (l *lessons) next(s Scene) { l.current, l.start, l.movedAt = l.current+1, s.Pose, s.View.Tick }

// unlessStalled returns h, unless that is a wait in which nothing has moved for long, whatever the cause.
func (l *lessons) unlessStalled(s Scene, h hint) hint {
	var progress [rules.Queues]fixed.Num
	for q, queue := range s.View.Players[pupil].Queues {
		progress[q] = queue.Progress
	}
	if h.name != "wait" || progress != l.progress {
		l.progress, l.movedAt = progress, s.View.Tick
	}
	if s.View.Tick-l.movedAt > stallTicks {
		return restart()
	}
	return h
}

func (l *lessons) judge(s Scene) (h hint, done bool) {
	kind := s.View.Rules.Kind
	switch l.current {
	case look:
		return hint{name: "look"}, math.Hypot(s.Pose.X-l.start.X, s.Pose.Y-l.start.Y) > lookCells
	case zoom:
		return hint{name: "zoom"}, max(s.Pose.Zoom/l.start.Zoom, l.start.Zoom/s.Pose.Zoom) > zoomFactor
	case harvest:
		harvester := s.harvester()
		if harvester == nil || l.harvested {
			return h, true
		}
		return s.harvest(harvester), false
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

func (s Scene) build(k *rules.Kind) (h hint, done bool) {
	done = s.View.Players[pupil].Holdings.Owned[k.Index] > 0
	switch item := command.ItemOf(s.View, k); {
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
	return h, done
}

// unlock has the player put up, perhaps again, a building that k needs.
func (s Scene) unlock(k *rules.Kind) hint {
	missing := command.Missing(s.View, k)
	if len(missing) == 0 {
		return restart()
	}
	need := missing[0]
	switch {
	case s.View.Players[pupil].Holdings.Owned[need.Index] > 0: // and still rising
		return hint{name: "wait", kind: need}
	case need.Queue == rules.NoQueue:
		return restart()
	}
	h, _ := s.build(need)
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

func (s Scene) train(k *rules.Kind) (h hint, done bool) {
	have := s.Cmd.Count(func(e *fog.Entity) bool { return e.Kind.Class == rules.Vehicle && len(e.Kind.Weapons) > 0 })
	return s.recruit("train", k, armySize-have), have >= armySize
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
