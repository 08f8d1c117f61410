package ws

import (
	"fmt"
	"net/url"
	"strconv"

	"ironstep/net/record"
	"ironstep/net/wire"
)

// FormatPlayer returns a player's id as the API has it: 16 hexadecimal digits, or "" for a guest.
func FormatPlayer(id wire.PlayerID) string {
	if id == 0 {
		return ""
	}
	return record.FormatID(uint64(id))
}

// ParsePlayer undoes FormatPlayer, in either letter case. It returns 0 for any other text.
func ParsePlayer(text string) wire.PlayerID {
	id, err := strconv.ParseUint(text, 16, 64)
	if err != nil || len(text) != len(record.FormatID(id)) {
		return 0
	}
	return wire.PlayerID(id)
}

// Match is a finished match, and the body of /api/matches/ID.
type Match struct {
	ID      string        `json:"id"`
	Map     string        `json:"map"`
	Started int64         `json:"started"` // Unix seconds
	Ticks   int           `json:"ticks"`
	Rated   bool          `json:"rated"`
	Queue   wire.Queue    `json:"queue,omitempty"`
	Over    bool          `json:"over"`   // false if it was abandoned
	Winner  *int          `json:"winner"` // a team, or nil
	Players []MatchPlayer `json:"players"`
	Public  bool          `json:"public"`
	Replay  bool          `json:"replay"`        // false once its record has been swept
	Cup     string        `json:"cup,omitempty"` // the id of the one that it is a game of
	// Pending means that the database has yet to take it, so that its players have no ratings here yet.
	Pending bool `json:"pending,omitempty"`
}

// MatchPlayer is a seat of a match. A bot has no ID, nor has a guest; a player who is deleted has no Name either.
type MatchPlayer struct {
	ID       string `json:"id,omitempty"`
	Name     string `json:"name"`
	Bot      string `json:"bot,omitempty"`
	Faction  string `json:"faction"`
	Team     int    `json:"team"`
	Colour   int    `json:"colour"`
	Presence string `json:"presence,omitempty"` // stood_in or absent, for one who was not there at the end
	// In a rated match, Rating is as it was before, and Change what the match did to it.
	Rating      int  `json:"rating,omitempty"`
	Provisional bool `json:"provisional,omitempty"`
	Change      int  `json:"change,omitempty"`
}

// MatchList is the body of /api/matches.
type MatchList struct {
	Matches []Match `json:"matches"`
	Next    string  `json:"next,omitempty"` // what to give as before for the next page, if there is one
}

// Standing is a player's rating in a queue.
type Standing struct {
	ID          string     `json:"id"`
	Name        string     `json:"name"`
	Queue       wire.Queue `json:"queue"`
	Rank        int        `json:"rank"` // from 1; 0 for a player who is banned
	Rating      int        `json:"rating"`
	Deviation   int        `json:"deviation"`
	Provisional bool       `json:"provisional"`
	Wins        int        `json:"wins"`
	Losses      int        `json:"losses"`
}

// Ladder is the body of /api/ladder.
type Ladder struct {
	Players []Standing `json:"players"`
	More    bool       `json:"more"` // there is a next page
}

// Player is the body of /api/players/ID.
type Player struct {
	ID      string     `json:"id"`
	Name    string     `json:"name"`
	Joined  int64      `json:"joined"`  // Unix seconds
	Ratings []Standing `json:"ratings"` // in the queues that they have played
}

// LiveMatch is a running match that anyone may watch.
type LiveMatch struct {
	Code       string        `json:"code"`
	Map        string        `json:"map"`
	Queue      wire.Queue    `json:"queue,omitempty"`
	Ticks      int           `json:"ticks"` // as far as a spectator may see
	Spectators int           `json:"spectators"`
	Players    []MatchPlayer `json:"players"`
}

// Front is the body of /api/front. Each list has the best first.
type Front struct {
	Live   []LiveMatch `json:"live"`
	Recent []Match     `json:"recent"`
}

// FetchFront asks a server what there is to watch. Like the others here it blocks.
func FetchFront(server string) (Front, error) { return get[Front](server, "front") }

// FetchLadder fetches a page of a queue's ladder. The first is 1.
func FetchLadder(server string, queue wire.Queue, page int) (Ladder, error) {
	return get[Ladder](server, fmt.Sprintf("ladder?queue=%s&page=%d", url.QueryEscape(string(queue)), page))
}

// FetchPlayer fetches a player's name and ratings.
func FetchPlayer(server string, id wire.PlayerID) (Player, error) {
	return get[Player](server, "players/"+FormatPlayer(id))
}

// FetchMatches fetches a page of a player's public matches, or for 0 of everyone's. before is the last page's
// Next, or empty.
func FetchMatches(server string, player wire.PlayerID, before string) (MatchList, error) {
	return get[MatchList](server, "matches?player="+FormatPlayer(player)+"&before="+url.QueryEscape(before))
}

// FetchMatch fetches a finished match.
func FetchMatch(server string, id uint64) (Match, error) {
	return get[Match](server, "matches/"+record.FormatID(id))
}
