// Package keys names what the keyboard can do in a match and holds the player's bindings.
// It imports only Ebitengine's key names, so both the settings and the match screen can use it.
package keys

import (
	"strconv"
	"strings"
)

// Action is one thing that a key can do. Its Name is stored in the player's settings.
type Action uint8

// How many of each numbered action there are.
const (
	Groups    = 10
	Bookmarks = 3
	Tabs      = 7
	Slots     = 12
	Seats     = 8
)

// The actions. A numbered one is its first member plus an index: BuildSlot+2 is the third slot.
const (
	Move Action = iota
	AttackMove
	ForceFire
	Stop
	Hold
	Guard
	Patrol
	Scatter
	Harvest
	Capture
	Deploy
	Enter
	Unload
	Mend
	Rally
	Aggressive
	Defensive
	HoldFire

	SelectArmy
	SelectSameType
	NextIdleHarvester
	NextFactory

	PanLeft
	PanRight
	PanUp
	PanDown
	ZoomIn
	ZoomOut
	RotateLeft
	RotateRight
	TiltUp
	TiltDown
	ToggleView
	ResetCamera
	GoToBase
	GoToAlert

	Sell
	Repair
	Superweapon

	Menu
	Pause
	Chat
	TeamChat
	Ping
	Journal
	NextLine
	Fullscreen

	BuildTab
	BuildSlot    = BuildTab + Tabs
	GoToBookmark = BuildSlot + Slots
	SetBookmark  = GoToBookmark + Bookmarks
	SelectGroup  = SetBookmark + Bookmarks
	SetGroup     = SelectGroup + Groups
	AddToGroup   = SetGroup + Groups
	actionCount  = SeeAs + Seats
)

// The actions of someone who only watches. They may share keys with the others, and then come first.
const (
	PlayPause = AddToGroup + Groups + iota
	Rewind
	Forward
	PreviousMark
	NextMark
	Slower
	Faster
	GoLive
	Director
	Follow
	Graphs
	TakeControl
	Reveal
	HideHUD
	Overlay
	SeeAll
	SeeAs
)

func (a Action) watching() bool { return a >= PlayPause }

// family is a run of actions that differ only in their number; most have one member.
type family struct {
	first    Action
	name     string
	group    string
	defaults []string // for each member, its chords separated by spaces
}

// families lists every action in the order that the key reference shows.
func families() []family {
	one := func(a Action, group, name, chords string) family { return family{a, name, group, []string{chords}} }
	each := func(pattern, keys string) (chords []string) {
		for key := range strings.FieldsSeq(keys) {
			chords = append(chords, strings.ReplaceAll(pattern, "#", key))
		}
		return chords
	}
	const digits = "1 2 3 4 5 6 7 8 9 0"
	return []family{
		one(Move, "orders", "move", "M"),
		one(AttackMove, "orders", "attack_move", "A"),
		one(ForceFire, "orders", "force_fire", "F"),
		one(Stop, "orders", "stop", "S"),
		one(Hold, "orders", "hold", "H"),
		one(Guard, "orders", "guard", "G"),
		one(Patrol, "orders", "patrol", "P"),
		one(Scatter, "orders", "scatter", "X"),
		one(Harvest, "orders", "harvest", "N"),
		one(Capture, "orders", "capture", "C"),
		one(Deploy, "orders", "deploy", "D"),
		one(Enter, "orders", "enter", "Alt+C"),
		one(Unload, "orders", "unload", "Alt+X"),
		one(Mend, "orders", "mend", "Alt+V"),
		one(Rally, "orders", "rally", "Y"),
		one(Aggressive, "orders", "aggressive", "U"),
		one(Defensive, "orders", "defensive", "I"),
		one(HoldFire, "orders", "hold_fire", "O"),

		one(SelectArmy, "selection", "select_army", "Backquote Ctrl+A"),
		one(SelectSameType, "selection", "select_same_type", "Quote"),
		one(NextIdleHarvester, "selection", "next_idle_harvester", "Period"),
		one(NextFactory, "selection", "next_factory", "Comma"),

		{BuildTab, "tab", "building", each("#", "Q W E R T Alt+T Alt+R")},
		{BuildSlot, "slot", "building", each("#", "F1 F2 F3 F4 F5 F6 F7 F8 F9 Alt+Q Alt+W Alt+E")},
		one(Sell, "building", "sell", "Z"),
		one(Repair, "building", "repair", "V"),
		one(Superweapon, "building", "superweapon", "Slash"),

		one(PanLeft, "camera", "pan_left", "ArrowLeft"),
		one(PanRight, "camera", "pan_right", "ArrowRight"),
		one(PanUp, "camera", "pan_up", "ArrowUp"),
		one(PanDown, "camera", "pan_down", "ArrowDown"),
		one(ZoomIn, "camera", "zoom_in", "Equal NumpadAdd"),
		one(ZoomOut, "camera", "zoom_out", "Minus NumpadSubtract"),
		one(RotateLeft, "camera", "rotate_left", "BracketLeft"),
		one(RotateRight, "camera", "rotate_right", "BracketRight"),
		one(TiltUp, "camera", "tilt_up", "PageUp"),
		one(TiltDown, "camera", "tilt_down", "PageDown"),
		one(ToggleView, "camera", "toggle_view", "Tab"),
		one(ResetCamera, "camera", "reset_camera", "Backspace"),
		one(GoToBase, "camera", "go_to_base", "B Home"),
		one(GoToAlert, "camera", "go_to_alert", "Space"),
		{GoToBookmark, "go_to_bookmark", "camera", each("#", "J K L")},
		{SetBookmark, "set_bookmark", "camera", each("Shift+#", "J K L")},

		one(Menu, "match", "menu", "Escape F10"),
		one(Pause, "match", "pause", "Pause Backslash"),
		one(Chat, "match", "chat", "Enter"),
		one(TeamChat, "match", "team_chat", "Shift+Enter"),
		one(Ping, "match", "ping", "Semicolon"),
		one(Journal, "match", "journal", "Alt+O"),
		one(NextLine, "match", "next_line", "Alt+N"),
		one(Fullscreen, "match", "fullscreen", "Alt+Enter F11"),

		{SelectGroup, "select_group", "groups", each("Digit#", digits)},
		// A browser may keep Ctrl and a digit for its tabs; Alt is the second way. Shift always reaches the page.
		{SetGroup, "set_group", "groups", each("Ctrl+Digit# Alt+Digit#", digits)},
		{AddToGroup, "add_to_group", "groups", each("Shift+Digit#", digits)},

		one(PlayPause, "watching", "play_pause", "Space"),
		one(Rewind, "watching", "rewind", "Q Comma"),
		one(Forward, "watching", "forward", "E Period"),
		one(PreviousMark, "watching", "previous_mark", "P"),
		one(NextMark, "watching", "next_mark", "N"),
		one(Slower, "watching", "slower", "S Shift+Comma"),
		one(Faster, "watching", "faster", "W Shift+Period"),
		one(GoLive, "watching", "go_live", "R End"),
		one(Director, "watching", "director", "D"),
		one(Follow, "watching", "follow", "F"),
		one(Graphs, "watching", "graphs", "G"),
		one(TakeControl, "watching", "take_control", "T"),
		one(Reveal, "watching", "reveal", "X"),
		one(HideHUD, "watching", "hide_hud", "H"),
		one(Overlay, "watching", "overlay", "O"),
		one(SeeAll, "watching", "see_all", "Digit0"),
		{SeeAs, "see_as", "watching", each("Digit#", "1 2 3 4 5 6 7 8")},
	}
}

// Info describes an action for the key reference.
type Info struct {
	Action Action
	// Name is the action's stable id, such as "stop" or "set_group_3".
	Name string
	// Label and Heading are translation keys. Label takes Number as its argument when that is not 0.
	Label, Heading string
	Number         int
}

// All lists the actions in display order, with those under one heading together.
func All() []Info {
	all := make([]Info, 0, actionCount)
	for _, f := range families() {
		for i := range f.defaults {
			info := Info{Action: f.first + Action(i), Name: f.name, Label: "key." + f.name, Heading: "keygroup." + f.group}
			if len(f.defaults) > 1 {
				info.Number = i + 1
				info.Name += "_" + strconv.Itoa(info.Number)
			}
			all = append(all, info)
		}
	}
	return all
}

// Index reports which of the count actions that start at first a is.
func (a Action) Index(first Action, count int) (int, bool) {
	i := int(a) - int(first)
	return i, i >= 0 && i < count
}
