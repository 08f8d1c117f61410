//go:build !js

package app

import (
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/profile/library"
)

func (b *browser) replays() int {
	return len(slices.DeleteFunc(b.items(), func(item library.Item) bool { return item.Kind != library.Replay }))
}

func TestWithOnlyBotsLeftAPlayerCanEndTheMatch(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob, _ := w.duel("lobby.map", "maps.for.4", "maps.four-fords", "lobby.seat2.holder", "lobby.seat2.holder.easy", "lobby.seat3.holder", "lobby.seat3.holder.easy")
		bob.surrender()
		if bob.await("result.look"); bob.Has("result.rematch") {
			t.Error("one player can end another's match")
		}
		ann.surrender()
		bob.press("result.rematch")
		bob.await("lobby.ready")
		w.wait(10 * time.Second)
		if ann.app.state != flow.Lobby || ann.browser.replays() != 1 {
			t.Errorf("the other is in the state %s, with %+v", ann.app.state, ann.browser.items())
		}
	})
}

func TestAWinnerWhoIsAwaySeesTheResult(t *testing.T) {
	for name, away := range map[string]func(w *town, winner *tab) (back func()){
		"a stall": func(_ *town, c *tab) func() {
			c.kill()
			c.load()
			c.await("do.menu")
			c.browser.line.stall(15 * time.Second)
			return func() {}
		},
		"a reload": func(_ *town, c *tab) func() { c.kill(); return c.load },
		"until the room has closed": func(w *town, c *tab) func() {
			c.kill()
			return func() {
				w.tabs[1].press("lobby.leave")
				time.Sleep(10 * time.Minute)
				c.load()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			inTown(t, func(w *town) {
				ann, bob, _ := w.duel()
				back := away(w, ann)
				bob.surrender()
				bob.press("result.rematch")
				bob.await("lobby.ready")
				back()
				ann.await("result.leave")
				ann.wantText("Victory")
				if ann.wait(time.Second); ann.browser.replays() != 1 {
					t.Errorf("she has %+v", ann.browser.items())
				}
			})
		})
	}
}

func TestTheResultShowsThatARematchIsWanted(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob, _ := w.duel()
		bob.surrender()
		ann.await("result.rematch")
		bob.press("result.rematch")
		ann.wantText("Bob wants a rematch")
	})
}

func TestOneWhoLeavesEarlyGetsTheReplayLater(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob := w.threeSides()
		bob.surrender()
		bob.press("result.leave")
		bob.reload()
		w.wait(5 * time.Second) // in which the server says that the match is not over
		ann.surrender()
		bob.reload()
		if w.wait(5 * time.Second); bob.browser.replays() != 1 {
			t.Errorf("he has %+v", bob.browser.items())
		}
	})
}

func TestADelayedSpectatorWhomTheRoomLeavesBehindGetsTheReplay(t *testing.T) {
	inTown(t, func(w *town) {
		ann, _, code := w.duel(delay30...)
		fan := w.person("Fan").watch(code)
		w.wait(5 * time.Second)
		ann.surrender()
		ann.press("result.rematch")
		if fan.await("result.leave"); fan.browser.replays() != 1 {
			t.Errorf("the spectator has %+v", fan.browser.items())
		}
	})
}

// closedRoom returns the code of a room that has closed after a match.
func (w *town) closedRoom() string {
	ann, bob, code := w.duel()
	ann.surrender()
	ann.press("result.leave")
	bob.press("result.leave")
	time.Sleep(5 * time.Minute)
	return code
}

func TestARecordThatDoesNotComeSaysWhyAndCanBeCancelled(t *testing.T) {
	inTown(t, func(w *town) {
		code, fan := w.closedRoom(), w.person("Fan")
		fan.line.answerRecords(func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: http.StatusServiceUnavailable, Body: http.NoBody}, nil
		})
		fan.watch(code).wantText("503")

		var cancelled atomic.Bool
		fan.line.answerRecords(func(r *http.Request) (*http.Response, error) {
			<-r.Context().Done()
			cancelled.Store(true)
			return nil, r.Context().Err()
		})
		c := fan.watch(code)
		c.wait(time.Second)
		c.press("connecting.cancel", "rooms.back", "title.play")
		if c.wait(2 * time.Second); !cancelled.Load() || len(fan.items()) != 1 {
			t.Errorf("cancelled: %v; the library has %+v", cancelled.Load(), fan.items())
		}
	})
}

func TestALobbyAsksBeforeEscLeavesAndAfterTheTeamsChange(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("Ann").open("")
		bob := w.person("Bob").join(ann.create())
		ann.press("lobby.map", "maps.for.4", "maps.four-fords", "lobby.seat2.holder", "lobby.seat2.holder.brutal")
		bob.press("lobby.ready")
		ann.press("lobby.seat2.team", "lobby.seat2.team.1")
		bob.Key(ebiten.KeyEscape, 0)
		if bob.press("leave.back"); bob.room().Seats[bob.seat()].Ready {
			t.Error("he is still ready, though it is now two against one")
		}
	})
}
