// Package results says what a finished match came to, from its record alone. It knows nothing of ratings or
// of SQL. It may import sim, net, names and mappic.
package results

import (
	"cmp"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/mappic"
	"ironstep/server/internal/names"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// maxLabelRunes bounds the name of a map, a faction or a bot, which may come from anyone's file.
const maxLabelRunes = 40

// Ending is how a match has ended. The values are stored.
type Ending string

// The endings.
const (
	Decided    Ending = "decided"    // by the game's rules: with a winner, or as a draw
	Unfinished Ending = "unfinished" // abandoned, called off, or gone on in another record
	NoShow     Ending = "no_show"    // it was arranged, and never started
	Removed    Ending = "removed"    // by the operator
)

// Presence is whether a seat's player saw the match through. The values are stored.
type Presence string

// The presences. A bot is Present.
const (
	Present Presence = ""
	StoodIn Presence = "stood_in" // a bot was standing in for them at the end
	Absent  Presence = "absent"   // they did not show, forfeited by staying away, or were kicked
)

// Result is a match that is over. All its text is clean.
type Result struct {
	ID, Parent uint64
	Started    int64 // Unix seconds
	Ticks      rules.Tick
	Ending     Ending
	Winner     int  // a team, or 0
	Listed     bool // its room was
	Tag        string
	Queue      wire.Queue
	Map        string
	Terrain    []byte // from mappic.Terrain
	Seats      []Seat
	// Appeal is about how good it is to watch, whoever played: from 0 to about 150.
	Appeal int
}

// Seat is a player of a match, as at its start.
type Seat struct {
	Player             wire.PlayerID // 0 for a bot or a guest
	Name, Bot, Faction string
	Team, Colour       int
	Start              fixed.Cell
	Presence           Presence
}

// Public returns a seat as the API has it.
func (s Seat) Public() ws.MatchPlayer {
	return ws.MatchPlayer{
		ID: ws.FormatPlayer(s.Player), Name: s.Name, Bot: s.Bot, Faction: s.Faction, Team: s.Team, Colour: s.Colour, Presence: string(s.Presence),
	}
}

// Begun returns what is known of a match at its start, less the Terrain.
func Begun(h *record.Header) *Result {
	label := func(text string) string { return names.Clean(text, maxLabelRunes) }
	r := &Result{
		ID: h.ID, Parent: h.Parent, Started: h.Started, Ending: Unfinished, Listed: h.Options.Public && !h.Locked,
		Tag: names.Clean(h.Arranged.Tag, wire.MaxTagBytes), Queue: wire.Queue(label(string(h.Arranged.Queue))), Map: cmp.Or(label(h.Setup.Map.Name), "map"),
	}
	for i, p := range h.Players {
		setup := h.Setup.Seats[i]
		seat := Seat{
			Player: p.ID, Name: names.Clean(p.Name, wire.MaxNameRunes), Bot: label(p.Bot),
			Faction: label(h.Setup.Rules.Factions[setup.Faction].ID), Team: int(setup.Team), Colour: p.Colour,
		}
		if starts := h.Setup.Map.Starts; h.Setup.Scripted() {
			seat.Start = h.Setup.Mission.Seats[i].Start
		} else if int(setup.Start) < len(starts) {
			seat.Start = starts[setup.Start]
		}
		r.Seats = append(r.Seats, seat)
	}
	return r
}

// Read returns the result in a record, up to any damage. It plays no turns: a whole record ends on a keyframe.
func Read(data []byte) (*Result, error) {
	rec, err := record.Open(data)
	if rec == nil {
		return nil, err
	}
	end, err := rec.Seek(rec.KeyframeBefore(rec.Last))
	if err != nil {
		return nil, err
	}
	r, world := Begun(&rec.Header), end.State.World
	r.Ticks, r.Terrain = rec.Last, mappic.Terrain(rec.Setup.Map)
	if outcome := world.Outcome(); outcome.Over {
		r.Ending, r.Winner = Decided, int(outcome.Winner)
	}
	var byWinners, byLosers float64
	for i := range r.Seats {
		s, player := &r.Seats[i], &world.Players()[i]
		switch s.Team = int(player.Team); {
		case s.Bot != "":
		case end.Seats[i].Controller == wire.ByStandIn:
			s.Presence = StoodIn
		case end.Seats[i].Controller == wire.ByBot:
			s.Presence = Absent
		}
		if s.Team == r.Winner {
			byWinners += float64(player.Stats.Destroyed)
		} else {
			byLosers += float64(player.Stats.Destroyed)
		}
	}
	r.Appeal = appeal(r, time.Duration(rec.Last-rec.First)*wire.TickTime, min(byWinners, byLosers)/max(byWinners, byLosers, 1))
	return r, nil
}

// appeal favours a close match of some length between humans. closeness is from 0 to 1.
func appeal(r *Result, length time.Duration, closeness float64) int {
	const (
		forRivals, forCloseness, forLength = 50, 50, 50
		walkover, fullLength               = 2 * time.Minute, 15 * time.Minute
	)
	if r.Ending != Decided || length < walkover {
		return 0
	}
	points := forCloseness*closeness + forLength*min(length.Seconds()/fullLength.Seconds(), 1)
	teams := map[int]bool{}
	for _, s := range r.Seats {
		if s.Bot == "" && s.Presence == Present {
			teams[s.Team] = true
		}
	}
	if len(teams) > 1 {
		points += forRivals
	}
	return int(points)
}
