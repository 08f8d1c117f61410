package hud

import (
	"slices"
	"strconv"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
)

// verbKey ties a unit order to its key.
type verbKey struct {
	action keys.Action
	verb   sim.Verb
}

// verbKeys lists the orders of the selection panel: first what only a few units can do, then the most used.
func verbKeys() [15]verbKey {
	return [...]verbKey{
		{keys.Unload, sim.Unload}, {keys.Mend, sim.Mend},
		{keys.Deploy, sim.Deploy}, {keys.Capture, sim.Capture}, {keys.Harvest, sim.Harvest}, {keys.Rally, sim.Rally},
		{keys.AttackMove, sim.AttackMove}, {keys.Move, sim.Move}, {keys.Stop, sim.Stop}, {keys.Hold, sim.Hold},
		{keys.Enter, sim.Enter}, {keys.Guard, sim.Guard}, {keys.Patrol, sim.Patrol}, {keys.Scatter, sim.Scatter}, {keys.ForceFire, sim.ForceFire},
	}
}

// VerbOf returns the order that an action calls, or NoVerb.
func VerbOf(a keys.Action) sim.Verb {
	for _, k := range verbKeys() {
		if k.action == a {
			return k.verb
		}
	}
	return sim.NoVerb
}

// order is a button of the selection panel. It asks for its intent, or flips flag if that is set.
type order struct {
	tile
	intent Intent
	flag   *bool
	// cooldown is how much of an ability's is still to run, from 1 down to 0.
	cooldown float64
}

// orders returns the buttons for which the selection has a use.
func (h *HUD) orders() []order {
	orders := make([]order, 0, 17)
	add := func(a keys.Action, name string, icon ui.Icon, tint ui.Color, selected bool) {
		t := h.labelled(a, name, icon)
		t.tint, t.selected = tint, selected
		orders = append(orders, order{tile: t, intent: Do{a}})
	}
	special := h.frame.Selection.Special()
	for _, r := range h.frame.Selection.Abilities() {
		orders = append(orders, h.abilityButton(r, special))
	}
	for _, k := range verbKeys() {
		if h.frame.Selection.Can(k.verb) {
			icon, tint := VerbLook(k.verb)
			add(k.action, k.verb.String(), icon, tint.Mix(ui.White, 0.25), h.frame.Tool.Verb == k.verb)
		}
	}
	if h.frame.Selection.Can(sim.SetStance) {
		stance, same := h.frame.Selection.Stance()
		add(keys.Aggressive, "aggressive", iconChase, ui.Dim, same && stance == sim.Aggressive)
		add(keys.Defensive, "defensive", iconDefend, ui.Dim, same && stance == sim.Defensive)
		add(keys.HoldFire, "hold_fire", iconNoFire, ui.Dim, same && stance == sim.HoldFire)
	}
	if h.frame.Selection.Can(sim.Move) {
		orders = append(orders, order{flag: &h.queueing, tile: tile{
			id: "orders.queue", icon: iconWaypoints, label: h.T("short.queue"), title: h.T("hud.queue"), help: h.T("help.queue"),
			key: "Shift", selected: h.Queued(),
		}})
	} else {
		h.queueing = false
	}
	return orders
}

// abilityButton bears the key if its ability is the special one, which the key would use.
func (h *HUD) abilityButton(r command.Readiness, special command.Tool) order {
	a, tool := r.Ability, command.Tool{Verb: sim.UseAbility, Ability: r.Ability}
	icon, tint := VerbLook(tool.Verb)
	t := tile{
		id: "ability." + a.ID, icon: icon, tint: tint, label: h.Ability(a), title: h.Ability(a),
		help: h.T("tip.cooldown", h.About(a.ID, a.Texts), seconds(a.Cooldown)), selected: r.Active || h.frame.Tool.Is(tool),
	}
	if r.Left > 0 {
		t.tint = ui.Faint
	}
	if special.Is(tool) {
		t.key = h.Keys.Label(keys.Deploy)
	}
	return order{tile: t, intent: Take{tool}, cooldown: float64(r.Left) / float64(max(a.Cooldown, 1))}
}

// Queued reports whether an order given now goes after the units' other tasks. Alt does as Shift does,
// because Firefox opens its own menu on every right-click with Shift.
func (h *HUD) Queued() bool { return h.queueing || h.u.In.Mods&(input.Shift|input.Alt) != 0 }

func (h *HUD) order(r ui.Rect, o order) {
	switch {
	case !h.tile(r, o.tile).Clicked:
	case o.flag == nil:
		h.ask(o.intent)
	default:
		*o.flag = !*o.flag
	}
	if o.cooldown > 0 {
		Meter(h.u, ui.Rect{X: r.X + 3, Y: r.Y + 2, W: r.W - 6, H: 2}, 1-o.cooldown, ui.Info)
	}
}

// quickBar is the row of shortcuts: the army, an idle harvester, the base, and the control groups.
func (h *HUD) quickBar(r ui.Rect) {
	next := func() ui.Rect { return cutLeft(&r, thumb) }
	h.button(next(), keys.SelectArmy, h.labelled(keys.SelectArmy, "select_army", iconVehicle))
	if !h.grand() {
		h.baseButtons(next)
	}
	if Phone(h.u) {
		h.button(next(), keys.ToggleView, h.viewTile())
		if h.frame.Chat {
			h.button(next(), keys.Ping, h.labelled(keys.Ping, "ping", IconPing))
		}
	}
	h.groups(r)
}

func (h *HUD) baseButtons(next func() ui.Rect) {
	at, harvester := next(), h.labelled(keys.NextIdleHarvester, "next_idle_harvester", iconOre)
	idle := h.frame.Selection.Count(command.IdleHarvester)
	if idle == 0 {
		harvester.tint = ui.Faint
	}
	h.button(at, keys.NextIdleHarvester, harvester)
	if idle > 0 {
		badge(h.u, at, strconv.Itoa(idle), ui.Accent)
	}
	h.button(next(), keys.GoToBase, h.labelled(keys.GoToBase, "go_to_base", iconHome))
}

// groups has a button for each control group in use, and one that makes the selection a new group.
func (h *HUD) groups(r ui.Rect) {
	unused, grouped := -1, false
	for i, members := range h.frame.Groups {
		if len(members) == 0 {
			if unused < 0 {
				unused = i
			}
			continue
		}
		if r.W < thumb {
			return
		}
		at, number := cutLeft(&r, thumb), GroupLabel(i)
		t := tile{
			id: "group." + number, title: h.T("hud.group", number), help: h.T("help.group"),
			selected: slices.Equal(members, h.frame.Selection.IDs()),
		}
		grouped = grouped || t.selected
		switch response := h.tile(at, t); {
		case response.Clicked:
			h.ask(Do{keys.SelectGroup + keys.Action(i)})
		case response.RightClicked, response.Hover && h.rested() && h.u.In.Released(input.Left):
			h.ask(Do{keys.SetGroup + keys.Action(i)})
		}
		if lead := h.view.Entity(members[0]); lead != nil {
			h.portrait(at.Inset(2), lead.Kind, lead.Owner, ui.White)
		}
		badge(h.u, at, number, ui.Ink)
		count := ui.Rect{X: at.X, Y: at.Bottom() - 15, W: at.W - 6, H: 13}
		h.u.Text(count, strconv.Itoa(len(members)), ui.Style{Size: 10, Bold: true, Align: ui.Right, Shadow: true})
	}
	if unused >= 0 && !grouped && h.frame.Selection.Commands() && r.W >= thumb {
		set := keys.SetGroup + keys.Action(unused)
		t := tile{id: "group.new", icon: ui.IconPlus, tint: ui.Dim, label: h.T("short.group"), title: h.T("hud.new_group"), key: h.Keys.Label(set)}
		h.button(r.CutLeft(thumb), set, t)
	}
}

// GroupLabel returns the digit of the i-th control group, as a keyboard orders them.
func GroupLabel(i int) string { return "1234567890"[i : i+1] }
