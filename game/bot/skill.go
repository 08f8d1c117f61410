package bot

import (
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	second rules.Tick = rules.TicksPerSecond
	minute            = 60 * second
)

// skill is all that sets one level apart from another.
type skill struct {
	reaction rules.Tick // between thoughts; a multiple of sim.MaxSeats
	apm      int32      // the most orders in any minute

	harvesters int32         // the most that it keeps
	producers  int32         // the most that it builds for each queue
	armyGrowth rules.Credits // if not 0, its army is worth at most this for each minute played
	idles      int32         // the percentage of its income that it leaves in the bank
	truce      rules.Tick    // it starts no attack before this
	attackAt   arsenal.Odds  // it attacks at these odds against what it knows of, and at worse ones as it waits
	retreatAt  arsenal.Odds  // it leaves a fight at worse odds than these

	counters   bool // builds against what it has seen, and keeps pace with the enemy's army
	gathers    bool // marches in legs, and waits for stragglers
	reinforces bool
	spies      bool // scouts again after it has found the enemy
	raids      bool
	captures   bool
	balances   bool // spreads its harvesters over its fields
	duels      bool // focuses fire, pulls the wounded back, keeps its range and runs infantry over
	researches bool // buys upgrades, and a damaging superweapon in a long match
	activates  bool // uses its units' abilities
	garrisons  bool
	dodges     bool // moves out of a warned strike
	adapts     bool // guards where it was hurt, walls up gaps, meets several attacks at once and contests rich ore
	flanks     bool // attacks round the enemy's defences, and in two places
	mends      bool // repairs buildings, and pulls harvesters out of fire
}

var skills = [Levels]skill{
	Easy: {
		reaction: 4 * sim.MaxSeats, apm: 30,
		harvesters: 3, producers: 1, armyGrowth: 600, truce: 6*minute + 30*second,
	},
	Normal: {
		reaction: 3 * sim.MaxSeats, apm: 60,
		harvesters: 5, producers: 1, armyGrowth: 1600, truce: 4 * minute, attackAt: 90, retreatAt: 40,
		gathers: true, captures: true, researches: true,
	},
	Hard: {
		reaction: 2 * sim.MaxSeats, apm: 140,
		harvesters: 11, producers: 4, attackAt: 120, retreatAt: 70,
		balances: true, counters: true, gathers: true, reinforces: true, spies: true, raids: true, captures: true, mends: true,
		researches: true, activates: true, dodges: true, garrisons: true, adapts: true, flanks: true,
	},
	Brutal: {
		reaction: sim.MaxSeats, apm: 300,
		harvesters: 14, producers: 4, attackAt: 130, retreatAt: 85,
		duels:    true,
		balances: true, counters: true, gathers: true, reinforces: true, spies: true, raids: true, captures: true, mends: true,
		researches: true, activates: true, dodges: true, garrisons: true, adapts: true, flanks: true,
	},
}
