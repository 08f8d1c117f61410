// Package sim is the game's rules in motion: a World that changes only in Step,
// and alike on every machine.
//
// It uses no floats, clocks, goroutines, maps or package-level state, and it
// imports nothing of ours from outside sim. A World is not safe for concurrent use.
package sim
