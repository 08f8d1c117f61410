// Package campaign is the order of the story's missions, and what a player's progress means in it: which are
// open, which is next, and what a win earns. It shows nothing. It imports profile, fog, sim and net/catalog.
package campaign

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/internal/profile"
	"ironstep/net/catalog"
	"ironstep/sim/mission"
)

// The ids of the built-in missions that are not the story's.
const (
	Tutorial = "tutorial" // which leads into it
	Survival = "survival"
)

const (
	actLength = 4
	// maySkip is how many missions a player may leave unwon behind them, so that no single one is a wall.
	maySkip = 1
)

// Stage is a mission's place in the story.
type Stage struct {
	ID          string
	Faction     string
	Number, Act int // each from 1
}

// Stages returns the missions in the story's order.
func Stages() (stages []Stage) {
	builtin := catalog.MissionIDs()
	for i, id := range []string{
		"cold-start", "line-fault", "night-shift", "market-day",
		"three-bridges", "the-stair", "long-night", "two-receipts",
		"low-tide", "deep-water", "high-noon", "the-switch",
	} {
		if slices.Contains(builtin, id) {
			stages = append(stages, Stage{ID: id, Faction: [...]string{"foundry", "meridian"}[i%2], Number: i + 1, Act: i/actLength + 1})
		}
	}
	return stages
}

func won(p profile.Progress, id string) bool { return p.Missions[id].Victory != profile.NoMedal }

// Has reports whether a mission is one of the story's.
func Has(id string) bool {
	return slices.ContainsFunc(Stages(), func(s Stage) bool { return s.ID == id })
}

// Open reports whether the campaign offers a mission. A link or a friend's room opens any.
func Open(p profile.Progress, id string) bool {
	skipped := 0
	for _, s := range Stages() {
		if s.ID == id {
			break
		} else if !won(p, s.ID) {
			skipped++
		}
	}
	return skipped <= maySkip || won(p, id)
}

// Next returns the first mission that has not been won, if there is one.
func Next(p profile.Progress) (Stage, bool) {
	for _, s := range Stages() {
		if !won(p, s.ID) {
			return s, true
		}
	}
	return Stage{}, false
}

// After returns the mission that follows one in the story, or follows the tutorial.
func After(id string) (Stage, bool) {
	stages := Stages()
	i := slices.IndexFunc(stages, func(s Stage) bool { return s.ID == id })
	if i < 0 && id != Tutorial || i+1 == len(stages) {
		return Stage{}, false
	}
	return stages[i+1], true
}

// Finished reports whether the story's last mission has been won.
func Finished(p profile.Progress) bool {
	stages := Stages()
	return len(stages) > 0 && won(p, stages[len(stages)-1].ID)
}

// Count returns how many of the story's missions have been won, and how many medals of each metal they gave.
func Count(p profile.Progress) (missions int, medals [profile.Gold + 1]int) {
	for _, s := range Stages() {
		if won(p, s.ID) {
			missions++
		}
		for _, metal := range p.Missions[s.ID].Metals() {
			medals[metal]++
		}
	}
	return missions, medals
}

// MetalOf returns the metal of the medals that are earned at a difficulty.
func MetalOf(d mission.Difficulty) profile.Metal {
	return map[mission.Difficulty]profile.Metal{mission.Easy: profile.Bronze, mission.Normal: profile.Silver, mission.Hard: profile.Gold}[d]
}

// Earned returns what a win is worth, given the view of its last tick.
func Earned(m *mission.Mission, end *fog.View) profile.Awards {
	metal := MetalOf(m.Difficulty)
	awards := profile.Awards{Victory: metal, Medals: map[string]profile.Metal{}, BestTicks: end.Tick}
	for _, medal := range end.Mission.Medals {
		awards.Medals[medal.ID] = metal
	}
	return awards
}

// ScoreKey returns the key in a progress's Best of a mission that keeps a score.
func ScoreKey(id string, d mission.Difficulty) string { return id + "." + d.String() }

// Record adds to p what a player has achieved in a built-in mission, given the view of its last tick.
func Record(p *profile.Progress, m *mission.Mission, end *fog.View, won bool) {
	if won {
		p.Missions[m.ID] = p.Missions[m.ID].With(Earned(m, end))
	}
	if key := ScoreKey(m.ID, m.Difficulty); end.Mission.Scored {
		p.Best[key] = max(p.Best[key], int(end.Mission.Score))
	}
}
