//go:build !js

package input

import "testing"

func TestATrailPlacesTheEdgesOfOneFrame(t *testing.T) {
	before, a, b, cursor := Point{1, 1}, Point{10, 10}, Point{90, 60}, Point{300, 5}
	for name, c := range map[string]struct {
		feed     func(*trail)
		down, up Point
	}{
		"nothing reported":     {func(*trail) {}, cursor, cursor},
		"a drag from rest":     {func(t *trail) { t.press(Left); t.release(Left) }, before, cursor},
		"a move, then a drag":  {func(t *trail) { t.move(a); t.press(Left); t.release(Left) }, a, cursor},
		"a drag, then a move":  {func(t *trail) { t.move(a); t.press(Left); t.release(Left); t.move(b); t.move(cursor) }, a, b},
		"a click, then a move": {func(t *trail) { t.move(a); t.press(Left); t.release(Left); t.move(a); t.move(cursor) }, a, a},
		"then a right-click": {func(t *trail) {
			t.press(Left)
			t.release(Left)
			t.move(before)
			t.move(cursor)
			t.press(Right)
			t.release(Right)
		}, before, before},
	} {
		var tr trail
		tr.finish(before)
		c.feed(&tr)
		tr.finish(cursor)
		if down, up := tr.pressed[Left].take(cursor), tr.released[Left].take(cursor); down != c.down || up != c.up {
			t.Errorf("%s: from %v to %v, want from %v to %v", name, down, up, c.down, c.up)
		}
	}
}
