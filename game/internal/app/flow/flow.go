// Package flow is the state machine of where the player is. The player's own choices set a State; Next
// gives the changes that a room causes. It shows nothing and does no I/O: app gathers the Facts, and
// does what each State asks on entering it. It imports only net/wire.
package flow

import "ironstep/net/wire"

// State is where the player is.
type State string

// Outside any room.
const (
	Menu    State = "menu"    // on any page but a lobby
	Solo    State = "solo"    // in a skirmish or a replay
	Editing State = "editing" // a map
)

// In a room, or on the way into one.
const (
	Connecting State = "connecting" // the server has not answered yet
	Choosing   State = "choosing"   // the player is in the room in another window, and is asked what to do
	Lobby      State = "lobby"
	Playing    State = "playing"    // the room's match is on screen, to play or to watch
	Rematching State = "rematching" // its result is on screen, and the player has asked to go on
	// Fetching gets the record of the room's last match. The server forgets a match when its room goes
	// back to the lobby, so whoever has yet to see the end goes on in the record.
	Fetching  State = "fetching"
	Reviewing State = "reviewing" // that record is on screen
	Searching State = "searching" // the room is gone, and the record that was come for is being fetched
)

// These last only for the change of screen that they stand for.
const (
	Starting State = "starting" // the room has a match that has not been on screen
	Found    State = "found"    // Searching has brought a record
	Lost     State = "lost"     // the room has ended the connection for good
)

// InRoom reports whether the client has a connection to a room, or is making one.
func (s State) InRoom() bool { return s != Menu && s != Solo && s != Editing }

// Connection is how the client stands with the room.
type Connection uint8

// The states of a Connection.
const (
	Waiting   Connection = iota // for the room's first word
	Entered                     // even if it is reconnecting just now
	NoRoom                      // closed, because the server has no such room
	Elsewhere                   // closed, because the player is there in another window
	Closed                      // for any other cause
)

// Download is how the fetching of a record stands.
type Download uint8

// The states of a Download.
const (
	Pending Download = iota
	Arrived
	Failed
)

// Screen is how far the match on screen has come.
type Screen uint8

// The states of a match on Screen.
const (
	InPlay   Screen = iota // it is loading, or the player's team is playing it
	Watching               // an onlooker has yet to see its end
	AtResult
	GivenUp // its record has been watched to an end that has no result
)

// Facts is all that Next goes by.
type Facts struct {
	Connection Connection
	Room       wire.RoomState // once Entered
	WatchLink  bool           // the client came to watch
	Seated     bool
	// Unseen means that the player had a seat in a match of this room when they were last here, and has not
	// seen it end.
	Unseen   bool
	NewMatch bool // the room's latest match has not been on screen
	Screen   Screen
	Download Download
}

func (f Facts) inLobby() bool { return f.Room == wire.RoomLobby }

// Next returns the state that follows, which is s itself while there is no reason to leave it.
func Next(s State, f Facts) State {
	switch s {
	case Menu, Solo, Editing, Choosing:
		return s
	case Found:
		return Solo
	case Lost:
		return Menu
	case Starting:
		return Playing
	case Searching:
		return afterDownload(s, f, Found, Lost)
	case Fetching:
		return afterDownload(s, f, Reviewing, present(f))
	}
	switch {
	case s == Connecting && f.Connection == NoRoom && (f.WatchLink || f.Unseen):
		return Searching
	case f.Connection == Elsewhere:
		return Choosing
	case f.Connection == NoRoom || f.Connection == Closed:
		return Lost
	case f.Connection == Waiting:
		return s
	}
	return follow(s, f)
}

func afterDownload(pending State, f Facts, arrived, failed State) State {
	return [...]State{Pending: pending, Arrived: arrived, Failed: failed}[f.Download]
}

// present returns the state that shows the room as it is now.
func present(f Facts) State {
	if f.inLobby() {
		return Lobby
	}
	return Starting
}

// follow is Next in a room that answers.
func follow(s State, f Facts) State {
	outside := s == Connecting || s == Lobby
	switch {
	case s == Connecting && f.inLobby() && f.Unseen:
		return Fetching
	case outside && f.Room == wire.RoomFinished && f.WatchLink && !f.Seated:
		return Fetching // so that the result is not the first thing shown
	case outside || f.Screen == GivenUp:
		return present(f)
	case s == Reviewing && f.Screen != AtResult && (f.inLobby() || !f.Seated):
		return s // only a seat in the next match is reason to interrupt
	case !f.inLobby() && f.NewMatch:
		return Starting
	case !f.inLobby():
		return s
	case s == Rematching:
		return Lobby
	case f.Screen != AtResult:
		return Fetching
	}
	return s // the result stays until the player goes on
}
