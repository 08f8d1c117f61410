//go:build !js

package input

// trail remembers where each button last went down and came up, which Ebitengine does not. The system
// feeds it the pointer's moves and the buttons' edges in order, except for moves while a button is held.
// Positions are in device pixels. A trail that is not fed answers with the cursor.
type trail struct {
	at                Point
	moved             bool // a move is the last thing that this frame has brought
	pressed, released [buttonCount]spot
}

// spot is where a button's edge happened.
type spot struct {
	at      Point
	known   bool
	awaited bool // the next move will tell
}

func (t *trail) move(to Point) {
	t.at, t.moved = to, true
	for b, s := range t.released {
		if s.awaited {
			t.released[b] = spot{at: to, known: true}
		}
	}
}

func (t *trail) press(b Button) {
	t.pressed[b], t.released[b], t.moved = spot{at: t.at, known: true}, spot{}, false
}

func (t *trail) release(b Button) { t.released[b], t.moved = spot{awaited: true}, false }

// finish ends a frame's feeding. The cursor makes up for the moves that were not reported.
func (t *trail) finish(cursor Point) {
	if !t.moved {
		t.at = cursor
	}
	t.moved = false
}

// take returns the spot, or else the cursor, and forgets it.
func (s *spot) take(cursor Point) Point {
	if s.known {
		cursor = s.at
	}
	*s = spot{}
	return cursor
}
