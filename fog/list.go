package fog

// list is filled anew at each Update, and tells whether it has come out as before.
type list[T comparable] struct {
	items  []T
	filled int
	same   bool // as far as it has been filled; false at first
}

func (l *list[T]) add(item T) {
	if l.filled == len(l.items) {
		l.items, l.same = append(l.items, item), false
	} else if l.items[l.filled] != item {
		l.items[l.filled], l.same = item, false
	}
	l.filled++
}

// end makes the items those that have been added since the last end, and reports whether that has changed them.
func (l *list[T]) end() (changed bool) {
	changed = !l.same || l.filled < len(l.items)
	l.items, l.filled, l.same = l.items[:l.filled], 0, true
	return changed
}
