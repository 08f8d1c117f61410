package lobby

import (
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/sim/mapgen"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// game is what the next match is played by and on.
type game struct {
	rules  *rules.Rules
	choice wire.MapChoice
	// parsedMap is nil for a random map, which costs too much to make each time that the seed changes.
	parsedMap *rules.Map
	saved     *save // or nil
	// mission, if there is one, stands in for the rules and the map.
	mission    *missionFile
	difficulty mission.Difficulty

	ownMap, ownRules, ownRecord string // the names of uploaded files
}

func (g *game) starts() int {
	if g.parsedMap == nil {
		return g.choice.Players
	}
	return len(g.parsedMap.Starts)
}

func (g *game) mapName() string {
	if g.mission != nil {
		return g.missionChoice().Title
	}
	if g.ownMap != "" {
		return g.ownMap
	}
	return g.choice.Name
}

// makeMap returns the map, checked against the rules. The built-in maps are known to suit the built-in rules.
func (g *game) makeMap(b *Builtins) (*rules.Map, error) {
	if g.parsedMap == nil {
		return catalog.Match{Rules: g.rules, Players: g.choice.Players, Seed: g.choice.Seed}.Map(g.choice.Name)
	}
	if g.rules == b.rules && g.parsedMap == b.maps[g.choice.Name] {
		return g.parsedMap, nil
	}
	return g.parsedMap, g.parsedMap.Check(g.rules)
}

// find returns a built-in map, or nil for a random one, and whether the choice is either.
func (b *Builtins) find(choice wire.MapChoice) (parsed *rules.Map, known bool) {
	_, _, random := catalog.ParseRandom(choice.Name)
	parsed = b.maps[choice.Name]
	return parsed, parsed != nil || random && choice.Players >= 2 ||
		choice.Name == catalog.Plain && choice.Players >= 2 && choice.Players <= mapgen.PlainPlayers
}

func (l *Lobby) setMap(choice wire.MapChoice) error {
	parsed, known := l.builtins.find(choice)
	if !known {
		return wire.Refuse(wire.RefusedChoice, "map")
	}
	g := l.game
	g.choice, g.parsedMap, g.ownMap, g.mission = choice, parsed, "", nil
	l.setGame(g)
	return nil
}

// setGame replaces the game with one that starts afresh.
func (l *Lobby) setGame(g game) {
	g.saved, g.ownRecord = nil, ""
	l.editor().ChangeRules(l.game.playedRules(), g.playedRules())
	if l.game.mission != nil {
		l.leaveMission()
	}
	if l.game = g; g.mission != nil {
		l.seatMission()
	} else {
		l.editor().Fit(g.starts())
	}
}

// playedRules returns those of the next match.
func (g *game) playedRules() *rules.Rules {
	if g.mission != nil {
		return g.mission.sample.Rules
	}
	return g.rules
}
