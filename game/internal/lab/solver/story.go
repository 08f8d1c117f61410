package solver

import (
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// objective returns one as the player sees it. One that is hidden or withdrawn is empty.
func (p *Play) objective(id string) *fog.Objective {
	if o := p.Mission.Objective(id); o != nil {
		return o
	}
	if !slices.ContainsFunc(p.script.Objectives, func(o mission.Objective) bool { return o.ID == id }) {
		p.unknown("objective", id)
	}
	return new(fog.Objective)
}

// Open reports whether an objective has been assigned, and is still to be done.
func (p *Play) Open(objective string) bool { return p.objective(objective).State == mission.Open }

// Done reports whether an objective is done.
func (p *Play) Done(objective string) bool { return p.objective(objective).State == mission.Done }

// Heard reports whether the text with a key is among the latest lines.
func (p *Play) Heard(key string) bool {
	if !slices.ContainsFunc(p.script.Texts, func(t mission.Text) bool { return t.Key == key }) {
		p.unknown("text", key)
	}
	return slices.ContainsFunc(p.Mission.Dialogue, func(l fog.Line) bool { return l.Text.Key == key })
}

// Seconds returns the time since the start.
func (p *Play) Seconds() int { return int(p.Tick / rules.TicksPerSecond) }

// Credits returns the player's.
func (p *Play) Credits() int { return int(p.Players[p.Seat].Credits) }

// Once reports whether a condition has held at this call or an earlier one, under a name of the plan's own.
func (p *Play) Once(name string, holds bool) bool {
	if _, set := p.latches[name]; !set && holds {
		p.latches[name] = p.Tick
	}
	return p.Since(name) >= 0
}

// Since returns the seconds since Once first held under a name, or -1.
func (p *Play) Since(name string) int {
	if at, set := p.latches[name]; set {
		return int((p.Tick - at) / rules.TicksPerSecond)
	}
	return -1
}

// Forget has Once start again under a name.
func (p *Play) Forget(name string) { delete(p.latches, name) }

// Choose answers any choice with the first of some options that it has, by the keys of their texts, or else with its first.
func (p *Play) Choose(liked ...string) {
	options := p.Mission.Choice.Options
	for _, key := range liked {
		if i := slices.IndexFunc(options, func(o fog.Option) bool { return o.Text.Key == key }); i >= 0 {
			options = options[i:]
			break
		}
	}
	if len(options) > 0 {
		p.Send(sim.Order{Verb: sim.Choose, Count: options[0].Number})
	}
}

// Signal gives one that the mission asks for.
func (p *Play) Signal(name string) {
	if n := p.script.Signal(name); n >= 0 {
		p.Send(sim.Order{Verb: sim.Signal, Count: n})
	} else {
		p.unknown("signal", name)
	}
}
