package ui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
)

// ring is the keyboard's place among the widgets. It appears with the first Tab, and goes at a click.
type ring struct {
	// ids holds its widget on each layer, so that it comes back from a list or a dialog.
	ids     [maxLayers]string
	allowed bool       // in this pass, even with no dialog open
	moved   bool       // at the end of the previous pass
	entered bool       // a list, in this pass
	key     ebiten.Key // this pass's, if keyed, which only its widget sees
	keyed   bool
	at      Rect // its widget, before clipping, once this pass has placed it
}

// AllowTab lets Tab move among this pass's widgets, as it always does in a dialog.
func (u *UI) AllowTab() { u.ring.allowed = true }

// Ringed returns the id of the widget that Enter would press, or "".
func (u *UI) Ringed() string { return u.ring.ids[u.top] }

// takeRingKey hides from the screen a key that is meant for the widget in the ring.
func (u *UI) takeRingKey() {
	r, in := &u.ring, u.In
	r.allowed, r.keyed, r.at = false, false, Rect{}
	if in.Pressed(input.Left) {
		clear(r.ids[:])
	}
	if u.Ringed() == "" || in.Mods != 0 || u.keysWanted {
		return
	}
	switch e := in.Event; e.Key {
	case ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeySpace:
		r.keyed = e.Kind == input.KeyDown
	case ebiten.KeyArrowLeft, ebiten.KeyArrowRight:
		r.keyed = e.Kind == input.KeyDown || e.Kind == input.KeyRepeat
	}
	if r.keyed {
		r.key, in.Event = in.Event.Key, input.Event{}
	}
}

// WantKeys leaves every key of the next pass to the screen, which is waiting for one.
func (u *UI) WantKeys() { u.keysWanted = true }

// ringKey reports whether one of keys has been pressed on the widget id.
func (u *UI) ringKey(id string, keys ...ebiten.Key) bool {
	return u.ring.keyed && u.Ringed() == id && slices.Contains(keys, u.ring.key)
}

// ringStep returns which way this pass's key moves the ring, if nothing else has taken the key.
func (u *UI) ringStep() int {
	e := u.In.Event
	if u.editing.id != "" {
		e = u.editing.key
	}
	arrows := u.Ringed() != "" && u.editing.id == ""
	switch {
	case e.Kind != input.KeyDown && e.Kind != input.KeyRepeat || !u.ring.allowed && u.nextTop == 0:
	case e.Key == ebiten.KeyTab && e.Mods == 0, e.Key == ebiten.KeyArrowDown && arrows:
		return 1
	case e.Key == ebiten.KeyTab && e.Mods == input.Shift, e.Key == ebiten.KeyArrowUp && arrows:
		return -1
	}
	return 0
}

// finishRing moves the ring, and draws it.
func (u *UI) finishRing() {
	r := &u.ring
	clear(r.ids[u.nextTop+1:])
	if r.moved, r.entered = r.entered, false; !r.allowed {
		r.ids[0] = ""
	}
	id, step := &r.ids[u.nextTop], u.ringStep()
	if step != 0 && u.editing.id != "" {
		*id = u.editing.id
	}
	if *id == "" && step == 0 {
		return
	}
	stops := slices.DeleteFunc(slices.Clone(u.regions), func(w region) bool {
		return !w.stop || w.layer < u.nextTop || w.disabled && w.id != *id
	})
	i := slices.IndexFunc(stops, func(w region) bool { return w.id == *id })
	switch {
	case step != 0 && len(stops) > 0:
		if i < 0 && step < 0 {
			i = 0
		}
		next := stops[(i+step+len(stops))%len(stops)]
		if *id, r.moved = next.id, true; next.field {
			u.Focus(next.id)
		} else {
			u.Focus("")
		}
	case i < 0:
		*id = ""
	default:
		u.raise(stops[i].layer, func() { u.Outline(stops[i].rect.Inset(-2), Corner+1, 2, White) })
	}
}
