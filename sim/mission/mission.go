// Package mission reads, writes and checks mission files, which docs/missions.md describes. A Document is a file
// as plain data. Compiling it for some Terms gives a Mission, which never changes, and which sim runs.
// It imports sim/rules and what lies under that.
package mission

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

// Difficulty picks among a file's numbers. The numbers are stored.
type Difficulty int32

// The difficulties.
const (
	Easy         Difficulty = 0
	Normal       Difficulty = 1
	Hard         Difficulty = 2
	Difficulties            = Hard + 1
)

var difficultyNames = []string{"easy", "normal", "hard"}

// String returns the difficulty's name in files and flags.
func (d Difficulty) String() string { return difficultyNames[d] }

// ParseDifficulty returns the difficulty with the given name, in any letter case.
func ParseDifficulty(name string) (Difficulty, error) {
	i := slices.Index(difficultyNames, fold(name))
	if i < 0 {
		return 0, fmt.Errorf("unknown difficulty %.40q: they are %s", name, strings.Join(difficultyNames, ", "))
	}
	return Difficulty(i), nil
}

func fold(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

// Terms are how a mission is played.
type Terms struct {
	Difficulty Difficulty
	// Solo gives the first human seat all that the file gives the second, which is then not in the match.
	Solo bool
}

// Mission is a file compiled for one set of rules and terms.
type Mission struct {
	Source string // TOML text that compiles to this mission, which a match carries with it
	Terms
	Rules *rules.Rules
	Map   *rules.Map // nil in an add-on

	ID, Name, Author string
	Title            *Text // never nil
	Summary          *Text // or nil
	// Briefing is read before the mission, Debriefing after a win, and Defeat after a loss.
	Briefing, Debriefing, Defeat []*Text

	Par    rules.Tick // a good time, or 0
	Fog    string     // the name of a sim.Fog
	Humans int        // the human seats in the file, whatever the Terms

	Seats      []Seat // the human ones first
	Areas      []Area
	Objectives []Objective
	Timers     []Timer
	Counters   []Counter
	Choices    []Choice
	Triggers   []string // their ids
	Medals     []Medal
	Characters []Character
	Texts      []Text

	// Script is for sim.
	Script script.Script

	signals []string
}

// AddOn reports whether m has no map and no seats of its own, and adds its triggers to an ordinary match.
func (m *Mission) AddOn() bool { return m.Map == nil }

// Signal returns the number by which an order gives the signal with a name, or -1 if no condition asks for it.
func (m *Mission) Signal(name string) int32 { return int32(slices.Index(m.signals, name)) }

// Role says who plays a seat.
type Role uint8

// The roles.
const (
	Scripted Role = iota // only the triggers give it orders
	Human                // a player, or a bot in a player's place
	Bot
)

// Seat is one side of a mission.
type Seat struct {
	ID       string
	Name     *Text // never nil
	Role     Role
	Level    string // of a Bot
	Faction  rules.FactionID
	Team     int32
	Colour   int
	Credits  rules.Credits
	Handicap int32
	Start    fixed.Cell
}

// Area is some cells with a name.
type Area struct {
	ID    string
	Cells fixed.Rect
}

// State is how an objective stands.
type State = script.State

// The states. Players know nothing of an objective that is Hidden or Withdrawn.
const (
	Hidden    = script.Hidden
	Open      = script.Open
	Done      = script.Done
	Failed    = script.Failed
	Withdrawn = script.Withdrawn
)

// Objective is something that the players are asked to do.
type Objective struct {
	ID       string
	Text     *Text
	Optional bool
	Hidden   bool         // at the start, or at this difficulty altogether
	Areas    []fixed.Rect // that it marks
	Sites    []fixed.Vec  // the centres of the buildings and bridges that it marks, and that stand from the start
	Timer    int32        // the index of the timer that is shown with it, or -1
}

// Timer counts down.
type Timer struct {
	ID   string
	Text *Text // nil for one that is not shown by itself
}

// Counter is a number that triggers keep.
type Counter struct {
	ID   string
	Text *Text // nil for one that is not shown
	Of   int32 // what it is shown against, or 0
	Team int32 // whose it is, or 0
}

// Choice is a question to a player.
type Choice struct {
	ID      string
	Prompt  *Text
	Options []*Text
}

// Medal is an award for a way of winning.
type Medal struct {
	ID   string
	Text *Text
}

// Character is someone who speaks.
type Character struct {
	ID       string
	Name     *Text
	Portrait string // words that the client draws a face from
}

// Text is something that players read.
type Text struct {
	Key string
	By  *Character // who says it, or nil
	At  *Area      // where it points to, or nil

	words [len(languages)]string
}

var languages = [...]string{"en", "zh"}

// Has reports whether the file gives t in a language.
func (t *Text) Has(language string) bool {
	i := slices.Index(languages[:], language)
	return t != nil && i >= 0 && t.words[i] != ""
}

// In returns t in a language, or else in the first that the file has. It returns "" for a nil Text.
func (t *Text) In(language string) string {
	for _, l := range append([]string{language}, languages[:]...) {
		if t.Has(l) {
			return t.words[slices.Index(languages[:], l)]
		}
	}
	return ""
}

// With is In, with a number in place of each {n}.
func (t *Text) With(language string, n int32) string {
	return strings.ReplaceAll(t.In(language), "{n}", strconv.Itoa(int(n)))
}

// plain returns a text that is the same in every language.
func plain(words string) *Text { return &Text{words: [len(languages)]string{words}} }
