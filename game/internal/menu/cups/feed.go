package cups

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"ironstep/net/ws"
)

// How often a cup is fetched while it is on screen; and otherwise while it runs, and before that.
const shownEvery, runningEvery, waitingEvery = 2 * time.Second, 5 * time.Second, 15 * time.Second

// feed keeps a cup up to date. It has a goroutine of its own, since a hidden tab has no frames.
type feed struct {
	link    ws.CupLink
	player  string
	stop    func()
	wake    chan struct{}
	summon  func() // when a room of the player's has opened
	shown   atomic.Bool
	entered bool // as stored; it belongs to the game loop

	mu     sync.Mutex
	latest snapshot
}

// snapshot is a cup as it was last heard of.
type snapshot struct {
	*ws.Cup // nil until the first answer
	at      time.Time
	err     error // of the last attempt
}

// secondsTo returns how far off a time is, by the server's clock.
func (s snapshot) secondsTo(unix int64) int64 {
	return unix - s.Now - int64(time.Since(s.at).Seconds())
}

func startFeed(link ws.CupLink, player string, fetch func(server, id string) (ws.Cup, error), summon func()) *feed {
	ctx, stop := context.WithCancel(context.Background())
	f := &feed{link: link, player: player, stop: stop, wake: make(chan struct{}, 1), summon: summon}
	go func() {
		for ctx.Err() == nil {
			asked := time.Now()
			cup, err := fetch(link.Server, link.ID)
			select {
			case <-time.After(f.take(asked, cup, err)):
			case <-f.wake:
			case <-ctx.Done():
			}
		}
	}()
	return f
}

func (f *feed) hurry() {
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

// take notes an answer unless a later one has come, and returns how soon to ask again.
func (f *feed) take(asked time.Time, cup ws.Cup, err error) time.Duration {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch before := roomOf(f.latest.Cup, f.player); {
	case asked.Before(f.latest.at):
	case errors.Is(err, ws.ErrNotFound):
		f.latest = snapshot{err: err}
	case err != nil:
		f.latest.err = err
	default:
		f.latest = snapshot{Cup: &cup, at: time.Now()}
		if room := roomOf(&cup, f.player); room != "" && room != before {
			f.summon()
		}
	}
	if f.shown.Load() {
		return shownEvery
	} else if cup.State != ws.CupRunning {
		return waitingEvery
	}
	return runningEvery
}

func (f *feed) now() snapshot {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.latest
}

// seated reports whether the player has a seat in a cup that is not over, and whether the server has told yet.
func (f *feed) seated() (in, known bool) {
	s := f.now()
	return s.Cup != nil && !s.Over() && seatOf(s.Cup, f.player) >= 0, s.Cup != nil || errors.Is(s.err, ws.ErrNotFound)
}

// ownRoom returns the cup, and the room that waits for the player or has their game, if there is one.
func (f *feed) ownRoom() (*ws.Cup, ws.Link) {
	cup := f.now().Cup
	return cup, ws.Link{Server: f.link.Server, Code: roomOf(cup, f.player)}
}

// seatOf returns the seat of a player who has not withdrawn, or a negative number.
func seatOf(cup *ws.Cup, player string) int {
	return slices.IndexFunc(cup.Seats, func(s ws.CupSeat) bool { return s.ID == player && !s.Gone })
}

// latestPairing returns the furthest pairing that a player has come to, and their side of it. It may be nil.
func latestPairing(cup *ws.Cup, player string) (*ws.Pairing, int) {
	seat := seatOf(cup, player)
	for _, round := range slices.Backward(cup.Rounds) {
		for i := range round {
			if side := slices.IndexFunc(round[i].Sides[:], func(s ws.Side) bool { return slices.Contains(s.Seats, seat) }); side >= 0 {
				return &round[i], side
			}
		}
	}
	return nil, 0
}

func roomOf(cup *ws.Cup, player string) string {
	if cup != nil {
		if p, _ := latestPairing(cup, player); p != nil {
			return p.Room
		}
	}
	return ""
}
