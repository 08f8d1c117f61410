package battle

import (
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/keys"
	"ironstep/sim"
)

// action returns what this pass's key press does. For an onlooker the keys for watching come first.
// Until the result has been shown, a key is still meant for the match that has just ended.
func (s *Screen) action() (keys.Action, bool) {
	a, ok := s.Action()
	if s.playing() || s.result.unseen() {
		return a, ok
	}
	if watching, ok := s.viewer.Action(); ok {
		return watching, true
	}
	if a == keys.Pause {
		a = keys.PlayPause
	}
	return a, ok
}

// do hands a key or a button to the part that it is for.
func (s *Screen) do(a keys.Action) {
	if !s.playing() && s.viewer.Do(a) || s.guide != nil && s.guide.Do(a) {
		return
	}
	switch a {
	case keys.Menu:
		// A key first backs out of whatever is in hand; the button goes straight to the menu.
		_, byKey := s.Action()
		if busy := s.pointer.cancel(); !byKey || !busy {
			s.menu.open()
		}
	case keys.Pause:
		s.pause.toggle()
	case keys.Chat, keys.TeamChat:
		if s.chat.toggle(a == keys.TeamChat) {
			s.hud.CloseDrawer()
		}
	default:
		s.controls.do(a)
		if s.playing() {
			s.carryOut(s.hud.Key(a, s.hudFrame()))
		}
	}
}

// carryOut hands each of the HUD's intents to the part that it is for.
func (s *Screen) carryOut(intents []hud.Intent) {
	for _, intent := range intents {
		switch in := intent.(type) {
		case hud.Do:
			s.do(in.Action)
		case hud.Take:
			s.controls.take(in.Tool)
		case hud.Research:
			s.cmd.Research(in.Verb, in.Upgrade)
		case hud.Refuse:
			s.notices.refuse(in.Why)
		case hud.Look:
			s.rig.Jump(in.At)
		case hud.PointAt:
			s.pointer.pointAt(in.At)
		case hud.Confirm:
			s.pointer.confirm()
		case hud.PutDown:
			s.cmd.PutDown()
		case hud.Deselect:
			s.cmd.Set()
		case hud.Narrow:
			s.cmd.Narrow(in.Kind, in.Drop)
		case hud.SelectKind:
			s.cmd.Kind(in.Kind, in.Add)
		case hud.More:
			if s.cmd.More(in.Item, in.Count); s.cmd.Tool.Verb == sim.Place {
				s.hud.CloseDrawer()
			}
		case hud.Less:
			s.cmd.Less(in.Item, in.Count)
		case hud.Manage:
			s.cmd.Manage(in.Verb, in.Kind, in.Count)
		}
	}
}
