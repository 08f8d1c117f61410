package session

import (
	"time"

	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// hello returns a connection's first message, which has no token and so asks for a challenge.
func (r *Room) hello() *wire.Hello {
	return &wire.Hello{Version: wire.Version, SimVersion: sim.Version, Intent: r.entry.Intent, Public: r.entry.Public, Name: r.entry.Name}
}

// take handles one message from the server.
func (r *Room) take(message wire.Message, now time.Duration) {
	r.heartbeat.Heard(message, now)
	switch m := message.(type) {
	case *wire.Challenge:
		hello := r.hello()
		hello.Token, hello.Window = r.entry.token(r.window.Persona), r.window
		hello.Proof = m.Prove(r.entry.Key, hostName(r.entry.Server))
		r.send(hello)
	case *wire.Welcome:
		r.takeWelcome(m)
	case *wire.Room:
		r.takeState(m)
	case *wire.Refusal:
		r.takeRefusal(m)
	case *wire.Chat:
		r.chat.add(*m)
		r.chat.release(r.reached)
	case *wire.Saved:
		r.saves = keepLast(r.saves, *m)
	case *wire.Beacon:
		r.beacons = keepLast(r.beacons, *m)
	default:
		if r.joined {
			r.source.follower.Receive(m, now)
		}
	}
}

func (r *Room) takeWelcome(m *wire.Welcome) {
	r.you, r.network, r.returning, r.stoodIn = m.You, Online, true, r.stoodIn || m.StoodIn
	// From now on the player is asked again if another window has taken over during a cut.
	r.window.Move, r.entry.Elsewhere = false, Ask
	if r.entry.Intent == wire.IntentCreate {
		r.entry.Intent = wire.IntentPlay // a room that is lost is not to be made again, empty
	}
	r.entry.keepWindow(r.window)
	if r.entry.Record != nil {
		for _, part := range wire.UploadParts(wire.FileRecord, "saved match", r.entry.Record) {
			r.send(part)
		}
	}
	if file := r.entry.File; file.Text != "" {
		for _, part := range wire.UploadParts(UploadKind(file.Kind), file.Name, []byte(file.Text)) {
			r.send(part)
		}
	}
}

func (r *Room) takeRefusal(m *wire.Refusal) {
	switch {
	case m.Reason == wire.RefusedCodeTaken && r.entry.Intent == wire.IntentCreate:
		r.entry.Code = wire.NewRoomCode()
		r.hangUp()
	case m.Reason == wire.RefusedElsewhere && r.entry.Elsewhere == AnotherPlayer && r.window.Persona+1 < wire.MaxPersonas:
		r.window.Persona++
		r.returning = true // so that these tries do not count as a server's silence
		r.hangUp()
	case r.you != 0 && (m.Reason == wire.RefusedFull || m.Reason == wire.RefusedTooMany):
		r.hangUp() // the client's own dead connection may be what takes up the space
	case m.Reason == wire.RefusedUnavailable && r.you != 0 && r.network != Online:
		r.hangUp() // the room comes back with the database
	case m.Fatal || m.Reason == wire.RefusedUnavailable && r.you == 0:
		r.fail(m)
	default:
		r.refusals = keepLast(r.refusals, m)
	}
}

func (r *Room) takeState(state *wire.Room) {
	r.state = state
	if state.OwnRecord != "" || state.State != wire.RoomLobby {
		r.entry.Record = nil
	}
	if state.Files != (wire.RoomFiles{}) || state.Mission.Title != "" || state.State != wire.RoomLobby {
		r.entry.File = catalog.File{}
	}
	if state.State == wire.RoomLobby {
		r.matchNo = -1 // a server that died as a match began has lost it, and gives its number to the next
		return
	}
	if r.match == nil || r.matchNo != state.Match {
		r.leaveMatch()
		r.chat.release(func(rules.Tick) bool { return true })
		r.matchNo = state.Match
		r.source = newLive(r)
		r.match = newMatch(r.source, &r.mu, r.origin)
	}
	if !r.joined {
		r.joined = true
		r.source.follower.Connect()
	}
}

func (r *Room) leaveMatch() {
	if r.joined {
		r.joined = false
		r.source.follower.Disconnect()
	}
}
