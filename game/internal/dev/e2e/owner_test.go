//go:build !js

package e2e_test

import (
	"fmt"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// awaitRoom waits until a client's room is as wanted, or has ended the connection.
func awaitRoom(t testing.TB, room *session.Room, what string, ok func(state *wire.Room, you wire.MemberID) bool) {
	t.Helper()
	e2e.Await(t, what, func() bool {
		state, you := room.State()
		if err := room.Connection().Err; err != nil {
			t.Fatalf("waiting for %s: %v", what, err)
		}
		return state != nil && ok(state, you)
	})
}

func awaitRefusal(t *testing.T, room *session.Room, reason wire.Reason) {
	t.Helper()
	e2e.Await(t, "the refusal "+string(reason), func() bool { return room.Connection().Err != nil })
	if err := room.Connection().Err; err.Error() != wire.Refuse(reason, "").Error() {
		t.Errorf("refused with %v", err)
	}
}

func TestAHostKeepsStrangersOutAndSharesTheReplay(t *testing.T) {
	server, code := e2e.StartServer(t), wire.NewRoomCode()
	enter := func(name string, intent wire.Intent) *session.Room {
		room := session.Enter(session.Entry{Server: server.URL, Code: code, Name: name, Intent: intent})
		t.Cleanup(room.Close)
		return room
	}
	owns := func(state *wire.Room, you wire.MemberID) bool { return state.Owner == you }
	friend := enter("Bob", wire.IntentCreate)
	awaitRoom(t, friend, "the room", owns)
	friend.Do(&wire.Sit{Seat: wire.NoSeat})
	friend.Do(&wire.SetOptions{Options: wire.Options{Credits: 5000, Takeover: true}})
	friend.Do(&wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"})
	const bob, alice, stranger = 1, 2, 3 // members are numbered as they come
	b := e2e.OpenBrowser(t, "alice", server.URL+"/r/"+code+"?name=Alice&lang=zh", e2e.Window{Width: 640, Height: 480, Scale: 0.5})
	b.Widget("lobby.ready")
	friend.Do(&wire.HandOver{Member: alice})
	b.Widget("lobby.start")

	for _, locked := range []bool{true, false} {
		b.Press("lobby.lock")
		awaitRoom(t, friend, "the lock to turn", func(state *wire.Room, _ wire.MemberID) bool { return state.Locked == locked })
		b.Settle()
	}
	b.Press(fmt.Sprint("lobby.watcher", bob))
	b.Press(fmt.Sprint("lobby.watcher", bob, ".hand_over"))
	awaitRoom(t, friend, "the room to be Bob's", owns)
	friend.Do(&wire.HandOver{Member: alice})
	b.Press("lobby.start")

	b.Press("do.menu")
	eve := enter("ꓮliϲe", wire.IntentPlay)
	b.Press("pause.room")
	awaitText(b.Client, "ꓮliϲe 2")
	b.Press("room.lock")
	awaitRoom(t, friend, "the lock", func(state *wire.Room, _ wire.MemberID) bool { return state.Locked })
	b.Screenshot("room")
	b.Press(fmt.Sprint("room.member", stranger, ".kick"))
	b.Press("kick.confirm")
	awaitRefusal(t, eve, wire.RefusedKicked)
	awaitRefusal(t, enter("Eve again", wire.IntentPlay), wire.RefusedLocked)
	b.Press(fmt.Sprint("room.member", bob, ".hand_over"))
	awaitRoom(t, friend, "the room to be Bob's again", owns)

	b.Press("pause.surrender")
	b.Press("surrender.confirm")
	b.Press("result.copy_link")
	link := ws.MatchLink{Server: server.URL, ID: server.Record(code).ID}
	awaitText(b.Client, link.String())
	b.Screenshot("result")

	// The result is still there after a restart, and the link after that.
	server.Kill()
	server.Restart()
	b.Reload()
	b.Widget("result.copy_link")
	b.Visit(link.String() + "?lang=en&t=0")
	b.AwaitStatus("the replay to play", func(s e2e.Status) bool { return s.Tick > 5 })
}
