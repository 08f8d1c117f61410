package battle

import (
	"time"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/gesture"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/keys"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// twiceWithin is how soon a group's second press must follow the first to look at the group.
const twiceWithin = 450 * time.Millisecond

// groupPress is the latest press of a control group's key or button.
type groupPress struct {
	action keys.Action
	at     time.Duration
}

// action returns what this pass's key press does. For an onlooker the keys for watching come first.
// Until the result has been shown, a key is still meant for the match that has just ended.
func (s *Screen) action() (keys.Action, bool) {
	early := s.result.stage != playing && !s.result.hidden
	if a, ok := s.booth.Action(); ok && s.cmd.Seat() == command.Nobody && !early {
		return a, true
	}
	return s.Action()
}

// do carries out a key or a button. Keys that act for as long as they are held are the rig's.
func (s *Screen) do(a keys.Action) {
	if s.cmd.Seat() == command.Nobody && s.booth.Do(a) {
		return
	}
	s.doCamera(a)
	s.doMatch(a)
	if s.cmd.Seat() != command.Nobody {
		s.doOrder(a)
		s.doSelect(a)
		s.doGroup(a)
	}
}

func (s *Screen) doOrder(a keys.Action) {
	verb := hud.VerbOf(a)
	switch a {
	case keys.Sell:
		verb = sim.Sell
	case keys.Repair:
		verb = sim.Repair
	case keys.Superweapon:
		verb = sim.Superweapon
	case keys.Aggressive:
		s.cmd.SetStance(sim.Aggressive)
	case keys.Defensive:
		s.cmd.SetStance(sim.Defensive)
	case keys.HoldFire:
		s.cmd.SetStance(sim.HoldFire)
	case keys.Ping:
		pinging := s.hud.Pinging
		s.hud.PutDown()
		s.hud.Pinging, s.hud.Drawer = !pinging, false
	}
	if verb != sim.NoVerb {
		s.hud.Pinging, s.hud.Drawer = false, false
		s.cmd.Call(verb, s.hud.Queued())
	}
	if i, ok := a.Index(keys.BuildTab, keys.Tabs); ok {
		s.hud.ShowTab(rules.Queue(i))
		if head, _ := command.Head(s.view, s.hud.Tab); head.State == command.Ready {
			s.hud.More(head)
		}
	}
	if i, ok := a.Index(keys.BuildSlot, keys.Slots); ok {
		s.hud.PressSlot(i)
	}
}

func (s *Screen) doSelect(a keys.Action) {
	found, otherwise := false, ""
	switch a {
	case keys.SelectSameType:
		s.cmd.Widen(s.inView())
		found = true
	case keys.SelectArmy:
		found, otherwise = s.cmd.Army(), "cannot.no_army"
	case keys.NextIdleHarvester:
		found, otherwise = s.cmd.Next(command.IdleHarvester), "cannot.no_idle_harvester"
	case keys.NextFactory:
		found, otherwise = s.cmd.Next(command.Factory), "cannot.no_factory"
	default:
		return
	}
	if !found {
		s.refuse(s.T(otherwise))
		return
	}
	s.selected()
	if s.twice(a) || a == keys.NextIdleHarvester || a == keys.NextFactory {
		s.lookAtSelection()
	}
}

func (s *Screen) doGroup(a keys.Action) {
	if i, ok := a.Index(keys.SetGroup, keys.Groups); ok {
		s.cmd.Groups.Assign(i, &s.cmd.Selection, false)
	}
	if i, ok := a.Index(keys.AddToGroup, keys.Groups); ok {
		s.cmd.Groups.Assign(i, &s.cmd.Selection, true)
	}
	if i, ok := a.Index(keys.SelectGroup, keys.Groups); ok && len(s.cmd.Groups[i]) > 0 {
		s.cmd.Set(s.cmd.Groups[i]...)
		s.selected()
		if s.twice(a) {
			s.lookAtSelection()
		}
	}
}

// twice reports whether a is the second of two quick presses.
func (s *Screen) twice(a keys.Action) bool {
	last := s.lastGroup
	s.lastGroup = groupPress{a, s.now()}
	return last.action == a && s.now()-last.at < twiceWithin
}

func (s *Screen) lookAtSelection() {
	if at, ok := s.cmd.Heart(); ok {
		s.rig.Jump(at)
	}
}

func (s *Screen) doCamera(a keys.Action) {
	switch a {
	case keys.ToggleView:
		s.rig.ToggleView()
	case keys.ResetCamera:
		s.rig.Reset()
	case keys.GoToBase:
		s.rig.Jump(s.base())
	case keys.GoToAlert:
		if at, ok := s.feed.Last(); ok {
			s.rig.Jump(at)
		}
	}
	if i, ok := a.Index(keys.SetBookmark, keys.Bookmarks); ok {
		s.rig.Bookmarks[i] = s.rig.Pose()
		s.hud.Tell(s.T("hud.bookmark_set"))
	}
	if i, ok := a.Index(keys.GoToBookmark, keys.Bookmarks); ok && s.rig.Bookmarks[i].Zoom > 0 {
		s.rig.SetPose(s.rig.Bookmarks[i])
	} else if ok {
		s.refuse(s.T("hud.bookmark_unset", s.Keys.Label(keys.SetBookmark+keys.Action(i))))
	}
}

func (s *Screen) doMatch(a keys.Action) {
	switch a {
	case keys.Menu:
		// A key first backs out of whatever is in hand; the button goes straight to the menu.
		busy := s.hud.PutDown() || s.gestures.Drawing().Kind != gesture.None
		s.gestures.Cancel()
		if _, byKey := s.Action(); !byKey || !busy {
			s.menu.page = mainPage
		}
	case keys.Pause:
		s.togglePause()
	case keys.Chat, keys.TeamChat:
		s.openChat(a == keys.TeamChat)
	}
}
