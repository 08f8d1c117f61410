package battle

import (
	"time"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/sound"
	"ironstep/render"
	"ironstep/sim"
)

// twiceWithin is how soon a group's second press must follow the first to look at the group.
const twiceWithin = 450 * time.Millisecond

// groupPress is the latest press of a control group's key or button.
type groupPress struct {
	action keys.Action
	at     time.Duration
}

// controls carries out the actions that give orders, select, or move the camera.
type controls struct {
	*state
	cmd      *command.Commander
	rig      *rig.Rig
	hud      *hud.HUD
	renderer *render.Renderer
	notices  *notices

	lastGroup groupPress
}

// do ignores an action that is another part's. Keys that act for as long as they are held are the rig's.
func (c *controls) do(a keys.Action) {
	c.doCamera(a)
	if c.playing() {
		c.doOrder(a)
		c.doSelect(a)
		c.doGroup(a)
	}
}

func (c *controls) doOrder(a keys.Action) {
	tool := command.Tool{Verb: hud.VerbOf(a)}
	switch a {
	case keys.Deploy:
		tool = c.cmd.Special()
	case keys.Sell:
		tool.Verb = sim.Sell
	case keys.Repair:
		tool.Verb = sim.Repair
	case keys.Superweapon:
		c.hud.CloseDrawer()
		c.cmd.NextSuperweapon()
	case keys.Aggressive:
		c.cmd.SetStance(sim.Aggressive)
	case keys.Defensive:
		c.cmd.SetStance(sim.Defensive)
	case keys.HoldFire:
		c.cmd.SetStance(sim.HoldFire)
	case keys.Ping:
		c.cmd.TogglePing()
		c.hud.CloseDrawer()
	}
	if tool.Verb != sim.NoVerb {
		c.take(tool)
	}
}

func (c *controls) take(tool command.Tool) {
	c.hud.CloseDrawer()
	c.cmd.Take(tool, c.hud.Queued())
}

func (c *controls) doSelect(a keys.Action) {
	found, otherwise := false, ""
	switch a {
	case keys.SelectSameType:
		c.cmd.Widen(c.inView())
		found = true
	case keys.SelectArmy:
		found, otherwise = c.cmd.Army(), "cannot.no_army"
	case keys.NextIdleHarvester:
		found, otherwise = c.cmd.Next(command.IdleHarvester), "cannot.no_idle_harvester"
	case keys.NextFactory:
		found, otherwise = c.cmd.Next(command.Factory), "cannot.no_factory"
	default:
		return
	}
	if !found {
		c.notices.refuse(c.T(otherwise))
		return
	}
	c.selected()
	if c.twice(a) || a == keys.NextIdleHarvester || a == keys.NextFactory {
		c.lookAtSelection()
	}
}

func (c *controls) doGroup(a keys.Action) {
	if i, ok := a.Index(keys.SetGroup, keys.Groups); ok {
		c.cmd.Groups.Assign(i, &c.cmd.Selection, false)
	}
	if i, ok := a.Index(keys.AddToGroup, keys.Groups); ok {
		c.cmd.Groups.Assign(i, &c.cmd.Selection, true)
	}
	if i, ok := a.Index(keys.SelectGroup, keys.Groups); ok && len(c.cmd.Groups[i]) > 0 {
		c.cmd.Set(c.cmd.Groups[i]...)
		c.selected()
		if c.twice(a) {
			c.lookAtSelection()
		}
	}
}

// twice reports whether a is the second of two quick presses.
func (c *controls) twice(a keys.Action) bool {
	last := c.lastGroup
	c.lastGroup = groupPress{a, c.now}
	return last.action == a && c.now-last.at < twiceWithin
}

func (c *controls) lookAtSelection() {
	if at, ok := c.cmd.Heart(); ok {
		c.rig.Jump(at)
	}
}

func (c *controls) doCamera(a keys.Action) {
	switch a {
	case keys.ToggleView:
		c.rig.ToggleView()
	case keys.ResetCamera:
		c.rig.Reset()
	case keys.GoToBase:
		c.rig.Jump(c.base())
	case keys.GoToAlert:
		if at, ok := c.notices.feed.Last(); ok {
			c.rig.Jump(at)
		}
	}
	if i, ok := a.Index(keys.SetBookmark, keys.Bookmarks); ok {
		c.rig.Bookmarks[i] = c.rig.Pose()
		c.notices.tell(c.T("hud.bookmark_set"))
	}
	if i, ok := a.Index(keys.GoToBookmark, keys.Bookmarks); ok && c.rig.Bookmarks[i].Zoom > 0 {
		c.rig.SetPose(c.rig.Bookmarks[i])
	} else if ok {
		c.notices.refuse(c.T("hud.bookmark_unset", c.Keys.Label(keys.SetBookmark+keys.Action(i))))
	}
}

// selected follows every change of the selection that the player makes.
func (c *controls) selected() {
	for e := range c.cmd.Own() {
		c.Sound.Acknowledge(sound.Select, e.Kind)
		break
	}
	if len(c.cmd.IDs()) > 0 {
		c.hud.CloseDrawer()
	}
	if !c.cmd.Usable(c.cmd.Tool) {
		c.cmd.PutDown()
	}
	if ids := c.cmd.IDs(); len(ids) == 1 && c.cmd.Can(sim.Rally) {
		for q := range c.view.Entity(ids[0]).Kind.Products {
			c.hud.TurnTo(q)
		}
	}
}

func (c *controls) inView() []sim.ID { return c.renderer.PickBox(nil, c.rig.Camera.Viewport) }
