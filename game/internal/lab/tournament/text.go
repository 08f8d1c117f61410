package tournament

import (
	"fmt"
	"strings"
)

// String returns a rate as "55.0% (45.2 to 64.4), 55 of 100".
func (r Rate) String() string {
	if r.Of == 0 {
		return "no matches"
	}
	return fmt.Sprintf("%5.1f%% (%.1f to %.1f), %d of %d", r.Percent, r.Low, r.High, r.Won, r.Of)
}

// String lays the report out for a terminal.
func (r *Report) String() string {
	var b strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&b, "  %-26s %s\n", label, fmt.Sprintf(format, args...))
	}
	for _, s := range r.Pairings {
		fmt.Fprintf(&b, "%s against %s\n", s.Players[0], s.Players[1])
		line(s.Wins.Name+" wins", "%v; %d lost, %d drawn, %d unfinished", s.Wins, s.Losses, s.Draws, s.Unfinished)
		line("its share of the kills", "%5.1f%%", s.Trade)
		for _, f := range s.Factions {
			line(f.Name, "%v", f)
		}
		line("start 1", "%v", s.Starts[0])
		for _, m := range s.Maps {
			line("  on "+m.Name, "%v", m)
		}
		line("minutes", "median %.1f; 80%% last %.1f to %.1f", s.Minutes.Median, s.Minutes.P10, s.Minutes.P90)
		if s.Unfinished > 0 {
			line("unfinished seeds", "%v", s.Undecided)
		}
	}
	table := func(heading string, rows []Usage) {
		if len(rows) > 0 {
			fmt.Fprintln(&b, heading)
		}
		for _, u := range rows {
			line(u.Kind, "%6d in %d matches", u.Count, u.Matches)
		}
	}
	table("Built, deployed or captured", r.Usage)
	table("Researched", r.Upgrades)
	table("Abilities used", r.Abilities)
	table("Fired", r.Fired)
	table("Superweapons that fired at least once", r.Used)
	fmt.Fprintf(&b, "Superweapons fired: %d shots, by %d of the %d that were built\n", r.Superweapons, r.FiredOnce, r.Built)
	b.WriteString("The ranges are 95% confidence intervals.\n")
	return b.String()
}
