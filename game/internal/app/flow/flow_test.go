package flow

import (
	"slices"
	"testing"

	"ironstep/net/wire"
)

// settle returns the states that follow s until one holds.
func settle(s State, f Facts) (path []State) {
	for next := Next(s, f); next != s && len(path) < 10; s, next = next, Next(next, f) {
		path = append(path, next)
		switch next { // as entering them does
		case Starting, Reviewing:
			f.NewMatch, f.Screen = false, Watching
		case Fetching, Searching:
			f.Download = Pending
		}
	}
	return path
}

func TestWhereARoomLeads(t *testing.T) {
	const lobby, playing, finished = wire.RoomLobby, wire.RoomPlaying, wire.RoomFinished
	for name, c := range map[string]struct {
		from  State
		facts Facts
		want  []State
	}{
		"no answer yet":                     {Connecting, Facts{}, nil},
		"into a lobby":                      {Connecting, Facts{Connection: Entered}, []State{Lobby}},
		"into a running match":              {Connecting, Facts{Connection: Entered, Room: playing, NewMatch: true}, []State{Starting, Playing}},
		"a player comes back to a result":   {Connecting, Facts{Connection: Entered, Room: finished, NewMatch: true}, []State{Starting, Playing}},
		"a watch link, after the end":       {Connecting, Facts{Connection: Entered, Room: finished, NewMatch: true, WatchLink: true}, []State{Fetching}},
		"whose record does not come":        {Fetching, Facts{Connection: Entered, Room: finished, NewMatch: true, Download: Failed}, []State{Starting, Playing}},
		"an invite to no room":              {Connecting, Facts{Connection: NoRoom}, []State{Lost, Menu}},
		"a watch link to no room":           {Connecting, Facts{Connection: NoRoom, WatchLink: true}, []State{Searching}},
		"which has left a record":           {Searching, Facts{Connection: NoRoom, Download: Arrived}, []State{Found, Solo}},
		"which has left none":               {Searching, Facts{Connection: NoRoom, Download: Failed}, []State{Lost, Menu}},
		"in the room in another window":     {Connecting, Facts{Connection: Elsewhere}, []State{Choosing}},
		"cut off until after the rematch":   {Playing, Facts{Connection: Entered, Seated: true}, []State{Fetching}},
		"reloaded after the rematch":        {Connecting, Facts{Connection: Entered, Unseen: true}, []State{Fetching}},
		"back after the room has closed":    {Connecting, Facts{Connection: NoRoom, Unseen: true}, []State{Searching}},
		"a match that was given up":         {Reviewing, Facts{Connection: Entered, Screen: GivenUp}, []State{Lobby}},
		"kicked from a match":               {Playing, Facts{Connection: Closed, Room: playing}, []State{Lost, Menu}},
		"a result outlasts the match":       {Playing, Facts{Connection: Entered, Screen: AtResult}, nil},
		"a rematch is asked for":            {Rematching, Facts{Connection: Entered, Room: finished, Screen: AtResult}, nil},
		"and granted":                       {Rematching, Facts{Connection: Entered, Screen: AtResult}, []State{Lobby}},
		"the next match replaces a result":  {Playing, Facts{Connection: Entered, Room: playing, NewMatch: true, Screen: AtResult}, []State{Starting, Playing}},
		"a delayed spectator is left":       {Playing, Facts{Connection: Entered, Screen: Watching}, []State{Fetching}},
		"and goes on in the record":         {Fetching, Facts{Connection: Entered, Screen: Watching, Download: Arrived}, []State{Reviewing}},
		"or, without it, to the lobby":      {Fetching, Facts{Connection: Entered, Screen: Watching, Download: Failed}, []State{Lobby}},
		"a spectator watches to the end":    {Reviewing, Facts{Connection: Entered, Room: playing, NewMatch: true, Screen: Watching}, nil},
		"and then follows":                  {Reviewing, Facts{Connection: Entered, Room: playing, NewMatch: true, Screen: AtResult}, []State{Starting, Playing}},
		"a seat does not wait for a review": {Reviewing, Facts{Connection: Entered, Room: playing, NewMatch: true, Seated: true, Screen: Watching}, []State{Starting, Playing}},
	} {
		if got := settle(c.from, c.facts); !slices.Equal(got, c.want) {
			t.Errorf("%s: %s leads to %v, want %v", name, c.from, got, c.want)
		}
	}
}

// everyFacts returns all the Facts that there can be.
func everyFacts() (all []Facts) {
	const flags = 1 << 4
	for connection := range Closed + 1 {
		for room := range wire.RoomFinished + 1 {
			for screen := range GivenUp + 1 {
				for download := range Failed + 1 {
					for n := range flags {
						all = append(all, Facts{
							Connection: connection, Room: room, Screen: screen, Download: download,
							WatchLink: n&1 != 0, Seated: n&2 != 0, NewMatch: n&4 != 0, Unseen: n&8 != 0,
						})
					}
				}
			}
		}
	}
	return all
}

func TestEveryStateSettlesAndNoneOutlastsItsRoom(t *testing.T) {
	for _, from := range []State{Menu, Solo, Connecting, Choosing, Lobby, Playing, Rematching, Fetching, Reviewing, Searching, Starting, Found, Lost} {
		for _, f := range everyFacts() {
			path := append([]State{from}, settle(from, f)...)
			end := path[len(path)-1]
			if len(path) > 10 || slices.Contains([]State{Starting, Found, Lost}, end) {
				t.Fatalf("with %+v it goes %v", f, path)
			}
			if gone := f.Connection == NoRoom || f.Connection == Closed; gone && end.InRoom() && end != Fetching && end != Searching && end != Choosing {
				t.Fatalf("with %+v it stays in %s", f, end)
			}
		}
	}
}
