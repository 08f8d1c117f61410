package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/path"
	"ironstep/sim/internal/table"
	"ironstep/sim/rules"
)

// state is all that a world remembers from one step to the next. The hash, the
// snapshot and the copy all go through tables, and so cover the same words.
type state struct {
	counters table.Rows[counters] // one row
	players  table.Rows[Player]
	entities table.Rows[Entity]     // by rising ID
	queued   table.Rows[queuedTask] // by unit, and then in the order given
	jobs     table.Rows[Job]        // in the order given
	shots    table.Rows[Shot]       // by rising ID
	ore      table.Rows[OreCell]    // in reading order
	routes   path.Routes
	projects table.Rows[Project] // in the order given
	strikes  table.Rows[Strike]  // in the order fired
	clouds   table.Rows[Cloud]   // the oldest first

	passengers table.Rows[Passenger] // by carrier, and then in the order of boarding

	tallies    table.Rows[Tally]     // by seat, and then by kind
	buildSteps table.Rows[BuildStep] // by seat, and then by time

	missionState
}

func (s *state) tables() [24]table.Table {
	return [...]table.Table{
		{Tag: 1, Name: "counters", MaxRows: 1, Rows: &s.counters},
		{Tag: 2, Name: "player", MaxRows: MaxSeats, Rows: &s.players},
		{Tag: 3, Name: "entity", MaxRows: MaxEntities, Rows: &s.entities},
		{Tag: 4, Name: "queued task", MaxRows: maxTotalTasks, Rows: &s.queued},
		{Tag: 5, Name: "job", MaxRows: MaxSeats * rules.AllQueues * (maxJobs + 1), Rows: &s.jobs},
		{Tag: 6, Name: "shot", MaxRows: maxShots, Rows: &s.shots},
		{Tag: 7, Name: "ore", MaxRows: rules.MaxMapSide * rules.MaxMapSide, Rows: &s.ore},
		{Tag: 8, Name: "corner", MaxRows: maxCorners, Rows: (*table.Rows[path.Corner])(&s.routes)},
		{Tag: 20, Name: "project", MaxRows: MaxSeats * rules.MaxUpgrades, Rows: &s.projects},
		{Tag: 21, Name: "strike", MaxRows: maxStrikes, Rows: &s.strikes},
		{Tag: 22, Name: "cloud", MaxRows: MaxSeats * maxClouds, Rows: &s.clouds},
		{Tag: 23, Name: "passenger", MaxRows: MaxEntities, Rows: &s.passengers, Optional: true},
		{Tag: 40, Name: "tally", MaxRows: MaxSeats * rules.MaxKinds, Rows: &s.tallies, Optional: true},
		{Tag: 41, Name: "build step", MaxRows: MaxSeats * MaxBuildSteps, Rows: &s.buildSteps, Optional: true},
		{Tag: 50, Name: "plot", MaxRows: 1, Rows: &s.plot, Optional: true},
		{Tag: 51, Name: "part", MaxRows: MaxSeats, Rows: &s.parts, Optional: true},
		{Tag: 52, Name: "trigger", MaxRows: maxRows, Rows: &s.triggers, Optional: true},
		{Tag: 53, Name: "objective", MaxRows: maxRows, Rows: &s.objectives, Optional: true},
		{Tag: 54, Name: "counter", MaxRows: maxRows, Rows: &s.numbers, Optional: true},
		{Tag: 55, Name: "timer", MaxRows: maxRows, Rows: &s.timers, Optional: true},
		{Tag: 56, Name: "tag", MaxRows: maxRows, Rows: &s.tags, Optional: true},
		{Tag: 57, Name: "actor", MaxRows: 2 * MaxEntities, Rows: &s.actors, Optional: true},
		{Tag: 58, Name: "reveal", MaxRows: maxReveals, Rows: &s.reveals, Optional: true},
		{Tag: 59, Name: "line", MaxRows: maxLines, Rows: &s.lines, Optional: true},
	}
}

// counters is the state that belongs to the world as a whole.
type counters struct {
	tick       rules.Tick `core:"1"`
	random     fixed.Rand `core:"2"`
	lastEntity ID         `core:"3"`
	lastShot   ID         `core:"4"`
	sandbox    flag       `core:"5"`
	over       flag       `core:"6"`
	winner     Team       `core:"7"`
	planCursor int32      `temp:"8"` // the entity at which route planning goes on

	options storedOptions `core:"20"`
}

// flag is a bool that fills a 32-bit word, as every field of the state must.
type flag uint32

func (f flag) on() bool { return f != 0 }

func flagOf(on bool) flag {
	if on {
		return 1
	}
	return 0
}
