// Package solutions holds the solver's plan for each built-in mission, in a file of the mission's name, and the tests
// that every one of those missions must pass. Only the lab links it. It imports solver and game/bot.
package solutions

import (
	"ironstep/game/internal/lab/solver"
)

// Solution is how a mission is won.
type Solution struct {
	Plan solver.Plan
	// Lesson marks a mission that nobody can lose by doing nothing.
	Lesson bool
}

// byID is filled as the program starts, so that a new mission touches no file but its own.
var byID = map[string]Solution{}

// solve registers the plan of the mission with an id.
func solve(id string, plan solver.Plan) { byID[id] = Solution{Plan: plan} }

// For returns the solution of the mission with an id, and whether it has one.
func For(id string) (Solution, bool) {
	s, ok := byID[id]
	return s, ok
}
