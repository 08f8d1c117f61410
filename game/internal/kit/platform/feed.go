package platform

import "time"

// Feed keeps the latest answer to a question that blocks, and asks again from time to time. The zero Feed has
// asked nothing yet.
type Feed[T any] struct {
	Value    T     // the last that came without an error
	Err      error // of the last answer
	Answered bool

	asking Task[answer[T]]
	due    time.Duration
}

type answer[T any] struct {
	value T
	err   error
}

// Follow takes an answer that has come, and asks if the last is older than every. Call it in each pass.
func (f *Feed[T]) Follow(now, every time.Duration, ask func() (T, error)) {
	if a, ok := f.asking.Poll(); ok {
		if f.Err, f.Answered, f.due = a.err, true, now+every; a.err == nil {
			f.Value = a.value
		}
	}
	if f.asking == nil && now >= f.due {
		f.asking = Start(func() (a answer[T]) {
			a.value, a.err = ask()
			return a
		})
	}
}

// Refresh has the next Follow ask again, and forgets an answer that is on its way.
func (f *Feed[T]) Refresh() { f.asking, f.due = nil, 0 }
