package bot

import (
	"fmt"
	"slices"
	"strings"
)

// Level is how well a bot plays. Levels differ in skill, reaction time and
// actions a minute, never in money or sight.
type Level int32

// The levels, from the weakest up.
const (
	Easy Level = iota
	Normal
	Hard
	Brutal
	Levels = Brutal + 1
)

var levelNames = [Levels]string{"easy", "normal", "hard", "brutal"}

// String returns the level's name in flags, rooms and records.
func (l Level) String() string { return levelNames[l] }

// ParseLevel returns the level with the given name, in any letter case.
func ParseLevel(name string) (Level, error) {
	i := slices.Index(levelNames[:], strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, fmt.Errorf("unknown bot level %.40q: the levels are %s", name, strings.Join(levelNames[:], ", "))
	}
	return Level(i), nil
}
