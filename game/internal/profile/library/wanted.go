package library

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/session"
)

const (
	wishExtension = ".wanted"
	wishVersion   = 1
	// A record is asked for again after a wait that doubles from minPatience to maxPatience, for wishLife.
	// A server answers alike for a match that is still running and for one that it has forgotten.
	minPatience, maxPatience = 2 * time.Second, 2 * time.Minute
	wishLife                 = 3 * 24 * time.Hour
	maxWishes                = 32
)

// Fetch downloads the record of a finished match. It blocks.
type Fetch func(server string, match uint64) ([]byte, error)

// wish is a server's match whose replay is to be filed. It is stored, so that neither leaving before the
// end nor closing the client loses the replay.
type wish struct {
	Version int       `json:"version"`
	Server  string    `json:"server"`
	Match   uint64    `json:"match,string"`
	Since   time.Time `json:"since"`

	due      time.Time
	patience time.Duration
}

func (w *wish) name() string { return fmt.Sprintf("%016x%s", w.Match, wishExtension) }

// wishes returns those that are stored, the latest first, and forgets any past the limits.
func (s *Store) wishes() (kept []*wish) {
	s.mu.Lock()
	defer s.mu.Unlock()
	names, _ := s.shelf.Names() // the list of items reports a shelf that cannot be read
	for _, name := range names {
		if !strings.HasSuffix(name, wishExtension) {
			continue
		}
		w := new(wish)
		if data, err := s.shelf.Read(name); err == nil && json.Unmarshal(data, w) == nil && w.Version == wishVersion {
			kept = append(kept, w)
		}
	}
	slices.SortFunc(kept, func(a, b *wish) int { return b.Since.Compare(a.Since) })
	for i, w := range slices.Backward(kept) {
		if i >= maxWishes || time.Since(w.Since) > wishLife {
			kept, _ = kept[:i], s.shelf.Remove(w.name())
		}
	}
	return kept
}

// Expect notes a server's match that is under way, whose replay is to be filed once it has ended.
func (l *Library) Expect(server string, match uint64) { l.wish(server, match, maxPatience) }

// Want files the replay of a server's match that has just ended.
func (l *Library) Want(server string, match uint64) { l.wish(server, match, 0) }

func (l *Library) wish(server string, match uint64, wait time.Duration) {
	w := &wish{Version: wishVersion, Server: server, Match: match, Since: time.Now(), due: time.Now().Add(wait), patience: wait}
	card, _ := json.Marshal(w) // none of its types can fail
	l.forget(match)
	l.wishes = append(l.wishes, w)
	l.Do(func() func() {
		_ = l.store.shelf.Write(File{Name: w.name(), Data: Content{card}}) // the wish still serves this run
		return func() {}
	})
}

func (l *Library) forget(match uint64) {
	l.wishes = slices.DeleteFunc(l.wishes, func(w *wish) bool { return w.Match == match })
}

// collect downloads one record at a time, outside the queue of jobs, which a slow server must not hold up.
func (l *Library) collect() {
	if then, done := l.download.Poll(); done {
		then()
	}
	i := slices.IndexFunc(l.wishes, func(w *wish) bool { return !time.Now().Before(w.due) })
	if i < 0 || l.download != nil {
		return
	}
	w := l.wishes[i]
	w.due = time.Now().Add(wishLife) // until this attempt has ended
	l.download = platform.Start(func() func() {
		data, err := l.fetch(w.Server, w.Match)
		return func() { l.collected(w, data, err) }
	})
}

func (l *Library) collected(w *wish, data []byte, err error) {
	settle := func(_ Item, err error) {
		if err != nil {
			w.patience = min(max(2*w.patience, minPatience), maxPatience)
			w.due = time.Now().Add(w.patience)
			return
		}
		l.forget(w.Match)
		l.Do(func() func() {
			_ = l.store.shelf.Remove(w.name()) // failing that, the same replay is filed again
			return func() {}
		})
	}
	if err != nil {
		settle(Item{}, err)
		return
	}
	l.Put(Replay, "", data, session.Extras{}, settle)
}
