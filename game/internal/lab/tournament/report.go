package tournament

import (
	"math"
	"slices"

	"ironstep/sim"
	"ironstep/sim/rules"
)

// Report sums up a tournament.
type Report struct {
	Pairings     []Standing `json:"pairings"`
	Usage        []Usage    `json:"usage"`
	Upgrades     []Usage    `json:"upgrades"`
	Abilities    []Usage    `json:"abilities"`
	Fired        []Usage    `json:"fired"` // by the kind of superweapon
	Superweapons int        `json:"superweapons_fired"`
	// Used counts the superweapons of each kind that fired at least once. Built and FiredOnce are for all kinds together.
	Used      []Usage `json:"used"`
	Built     int     `json:"superweapons_built"`
	FiredOnce int     `json:"superweapons_used"`
}

// Standing sums up one pairing.
type Standing struct {
	Players    [2]string `json:"players"`
	Wins       Rate      `json:"wins"` // of the first player, in all matches
	Losses     int       `json:"losses"`
	Draws      int       `json:"draws"`
	Unfinished int       `json:"unfinished"`
	// Trade is the first player's share, in percent, of the worth that the two destroyed, as a mean over the matches.
	Trade float64 `json:"trade"`
	// Factions and Starts count only the matches that somebody won. A faction's
	// matches against itself do not count. Maps gives the wins of the first start.
	Factions []Rate  `json:"factions"`
	Starts   []Rate  `json:"starts"`
	Maps     []Rate  `json:"first_start_by_map"`
	Minutes  Lengths `json:"minutes"`
	// Undecided lists the seeds of the matches that reached the limit.
	Undecided []uint64 `json:"unfinished_seeds"`
}

// Rate is a share of wins, with its 95% Wilson interval. The shares are in percent.
type Rate struct {
	Name    string  `json:"name"`
	Won     int     `json:"won"`
	Of      int     `json:"of"`
	Percent float64 `json:"percent"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
}

// Lengths are percentiles of the matches' lengths. An unfinished one counts as the limit.
type Lengths struct {
	P10    float64 `json:"p10"`
	Median float64 `json:"median"`
	P90    float64 `json:"p90"`
}

// Usage says how often a kind was built, deployed or captured, or an upgrade, ability or superweapon used.
type Usage struct {
	Kind    string `json:"kind"`
	Count   int    `json:"count"`
	Matches int    `json:"matches"` // in which there was at least one
}

func (r *Rate) add(won bool) {
	const z = 1.96
	if r.Of++; won {
		r.Won++
	}
	n := float64(r.Of)
	p := float64(r.Won) / n
	middle := (p + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	r.Percent, r.Low, r.High = tenths(100*p), tenths(100*max(middle-margin, 0)), tenths(100*(middle+margin))
}

func tenths(x float64) float64 { return math.Round(x*10) / 10 }

func (p *Plan) report(results []result) *Report {
	report := &Report{}
	for matches := range slices.Chunk(results, p.Matches) {
		report.Pairings = append(report.Pairings, p.standing(matches))
	}
	for i := range p.Rules.Kinds {
		k := &p.Rules.Kinds[i]
		report.Usage = append(report.Usage, usage(k.ID, results, func(r *result) int { return r.gained[i] }))
		if k.Super.Effect != rules.NoEffect {
			fired := usage(k.ID, results, func(r *result) int { return r.fired[i] })
			report.Fired = append(report.Fired, fired)
			report.Superweapons += fired.Count
			used := usage(k.ID, results, func(r *result) int { return r.used[i] })
			report.Used = append(report.Used, used)
			report.Built += report.Usage[i].Count
			report.FiredOnce += used.Count
		}
	}
	for i := range p.Rules.Upgrades {
		report.Upgrades = append(report.Upgrades, usage(p.Rules.Upgrades[i].ID, results, func(r *result) int { return r.upgrades[i] }))
	}
	for i := range p.Rules.Abilities {
		report.Abilities = append(report.Abilities, usage(p.Rules.Abilities[i].ID, results, func(r *result) int { return r.abilities[i] }))
	}
	return report
}

func usage(id string, results []result, count func(*result) int) Usage {
	u := Usage{Kind: id}
	for i := range results {
		n := count(&results[i])
		u.Count += n
		u.Matches += min(n, 1)
	}
	return u
}

func (p *Plan) standing(matches []result) Standing {
	pairing := p.Pairings[matches[0].pairing]
	s := Standing{
		Players: [2]string{pairing[0].Name, pairing[1].Name}, Wins: Rate{Name: pairing[0].Name},
		Starts: []Rate{{Name: "1"}, {Name: "2"}}, Undecided: []uint64{},
	}
	for _, f := range p.Rules.Factions {
		s.Factions = append(s.Factions, Rate{Name: f.ID})
	}
	for _, name := range p.Maps {
		if !slices.Contains(s.Maps, Rate{Name: name}) {
			s.Maps = append(s.Maps, Rate{Name: name})
		}
	}
	var ticks []rules.Tick
	for _, r := range matches {
		ticks = append(ticks, r.ticks)
		winner := sim.Seat(r.outcome.Winner) - 1
		s.Wins.add(winner == r.first)
		s.Trade += 100 * float64(r.lost[1-r.first]) / float64(max(r.lost[0]+r.lost[1], 1)) / float64(len(matches))
		switch {
		case !r.outcome.Over:
			s.Unfinished++
			s.Undecided = append(s.Undecided, r.setup.Seed)
			continue
		case winner < 0:
			s.Draws++
			continue
		case winner != r.first:
			s.Losses++
		}
		s.Maps[slices.IndexFunc(s.Maps, func(m Rate) bool { return m.Name == r.mapName })].add(winner == 0)
		for seat, player := range r.setup.Seats {
			s.Starts[seat].add(sim.Seat(seat) == winner)
			if player.Faction != r.setup.Seats[1-seat].Faction {
				s.Factions[player.Faction].add(sim.Seat(seat) == winner)
			}
		}
	}
	s.Trade = tenths(s.Trade)
	slices.Sort(ticks)
	minutes := func(percentile int) float64 {
		return tenths(float64(ticks[len(ticks)*percentile/100]) / (60 * rules.TicksPerSecond))
	}
	s.Minutes = Lengths{minutes(10), minutes(50), minutes(90)}
	return s
}
