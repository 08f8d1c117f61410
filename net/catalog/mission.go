package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"ironstep/assets"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// ErrUnknownMission is wrapped by the error for an id that is no built-in mission's.
var ErrUnknownMission = errors.New("no such mission")

// MissionIDs lists the built-in missions in alphabetical order.
func MissionIDs() []string { return assets.MissionIDs() }

// Mission parses a built-in mission, anew at each call. It reads no file, so the id may come from anyone.
func Mission(id string) (*mission.Document, error) {
	text := assets.Mission(slug(id))
	if text == nil {
		return nil, fmt.Errorf("%w: %.60q; the missions are %s", ErrUnknownMission, id, strings.Join(MissionIDs(), ", "))
	}
	return mission.Parse(text)
}

// LoadMission is Mission for a command line, where a word that names no mission is a file's path.
func LoadMission(word string) (*mission.Document, error) {
	file, err := Mission(word)
	if !errors.Is(err, ErrUnknownMission) {
		return file, err
	}
	file, fileErr := Load(word, mission.MaxFileBytes, ParseMission)
	if errors.Is(fileErr, fs.ErrNotExist) && !strings.ContainsAny(word, `./\`) {
		return nil, err
	}
	return file, fileErr
}

// ParseMission reads a player's mission, and checks that it can be played at every difficulty, alone and by two.
// It refuses an add-on, which is no match by itself. Its error is a rules.Problems.
func ParseMission(data []byte) (*mission.Document, error) {
	file, err := mission.Parse(data)
	if err == nil && file.Map == nil {
		err = rules.Problems{{Line: max(file.Head.Line, 1), Cause: "mission: it needs a [map] and seats to be played"}}
	}
	if err == nil {
		_, err = CheckMission(file)
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

// CheckMission is Document.Check under the mission's own rules.
func CheckMission(file *mission.Document) (warnings rules.Problems, err error) {
	r, err := MissionRules(file)
	if err != nil {
		return nil, err
	}
	return file.Check(r)
}

// Compile is Document.Compile under the mission's own rules.
func Compile(file *mission.Document, terms mission.Terms) (*mission.Mission, error) {
	r, err := MissionRules(file)
	if err != nil {
		return nil, err
	}
	return file.Compile(r, terms)
}

// MissionRules returns the rules that a mission brings, or else the standard ones. Its error is a rules.Problems.
func MissionRules(file *mission.Document) (*rules.Rules, error) {
	if file.Rules() == "" {
		return Standard(), nil
	}
	r, err := ParseRules([]byte(file.Rules()))
	if problems, ok := errors.AsType[rules.Problems](err); ok {
		for i, p := range problems {
			problems[i] = rules.Problem{Line: max(file.Head.Value("rules").Line, 1), Cause: fmt.Sprintf("mission.rules, line %d: %s", p.Line, p.Cause)}
		}
	}
	return r, err
}

// IsBuiltin reports whether m is one of this build's own missions, unchanged.
func IsBuiltin(m *mission.Mission) bool {
	file, err := Mission(m.ID)
	return err == nil && file.Text() == m.Source
}
