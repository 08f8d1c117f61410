package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"ironstep/game/bot"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
	"ironstep/sim/scenario"
)

type matchResult struct {
	Ticks   rules.Tick `json:"ticks"`
	Outcome string     `json:"outcome"` // win, draw or limit
	Winner  *int       `json:"winner"`  // the first player of the winning team that is still in play
	Hash    string     `json:"hash"`
}

func setupMatch(flags *flag.FlagSet) action {
	players := flags.String("players", "normal,normal", "a `LIST` of LEVEL[:FACTION[:TEAM[:HANDICAP]]], such as hard:meridian,normal:foundry")
	mapName := flags.String("map", "", "a map's `NAME`, a file, random or random-SIDE (default: one that suits the players)")
	seed := flags.Uint64("seed", 1, "the number `N` that seeds the match, its bots and a random map")
	maxTicks := ticksFlag(flags, "max-ticks", 2*3600*rules.TicksPerSecond, "stop after `N` ticks, at 20 a second")
	out := flags.String("out", "", "write the record to `FILE`")
	loadRules, options := rulesFlag(flags), optionFlags(flags)
	return func(ctx context.Context, c *console, _ []string) error {
		r, err := loadRules()
		if err != nil {
			return err
		}
		header, err := seatBots(r, *players)
		if err != nil {
			return usagef("--players: %w", err)
		}
		header.Setup.Seed, header.Setup.Options = *seed, options()
		if header.Setup.Map, err = (catalog.Match{Rules: r, Players: len(header.Players), Seed: *seed}).LoadMap(*mapName); err != nil {
			return err
		}
		match, err := startRecording(header, *out, *mapName, flags.Lookup("rules").Value.String())
		if err != nil {
			return err
		}
		for !match.Over() && match.Tick() < *maxTicks && ctx.Err() == nil {
			match.Step()
			c.progress("%s of play, %d entities", playTime(match.Tick()), len(match.State().World.Entities()))
		}
		if err := match.finish(); err != nil {
			return err
		}
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted at tick %d", match.Tick())
		}
		return reportMatch(c, match.State().World, header.Players)
	}
}

// ticksFlag declares a flag that takes a number of ticks.
func ticksFlag(flags *flag.FlagSet, name string, ticks rules.Tick, usage string) *rules.Tick {
	if ticks > 0 {
		usage += fmt.Sprintf(" (default %d)", ticks)
	}
	numberFlag(flags, name, scenario.MaxTicks, usage, func(n int) { ticks = rules.Tick(n) })
	return &ticks
}

func playTime(t rules.Tick) time.Duration { return time.Duration(t/rules.TicksPerSecond) * time.Second }

// seatBots reads --players. By default the factions take turns, and each player is a team.
func seatBots(r *rules.Rules, list string) (record.Header, error) {
	header := record.Header{Setup: sim.Setup{Rules: r}}
	entries := strings.Split(strings.ToLower(strings.Join(strings.Fields(list), "")), ",")
	if len(entries) < 2 || len(entries) > sim.MaxSeats {
		return header, fmt.Errorf("a match has 2 to %d players, not %d", sim.MaxSeats, len(entries))
	}
	for i, entry := range entries {
		parts := strings.SplitN(entry, ":", 4)
		level, err := bot.Parse(parts[0])
		if err != nil {
			return header, err
		}
		seat := sim.SeatSetup{Faction: rules.FactionID(i % len(r.Factions)), Team: sim.Team(i + 1), Start: int32(i), Credits: r.Start.Credits}
		if err := chooseSide(r, &seat, parts[1:]); err != nil {
			return header, err
		}
		header.Setup.Seats = append(header.Setup.Seats, seat)
		header.Players = append(header.Players, record.Player{Name: fmt.Sprintf("Bot %d (%s)", i+1, level), Colour: i, Bot: level.String()})
	}
	if seats := header.Setup.Seats; !slices.ContainsFunc(seats, func(s sim.SeatSetup) bool { return s.Team != seats[0].Team }) {
		return header, fmt.Errorf("everyone is in team %d", seats[0].Team)
	}
	return header, nil
}

// chooseSide applies a player's faction, team and handicap, as far as they are given.
func chooseSide(r *rules.Rules, seat *sim.SeatSetup, parts []string) error {
	if len(parts) > 0 {
		var ok bool
		if seat.Faction, ok = r.Faction(parts[0]); !ok {
			var ids []string
			for _, f := range r.Factions {
				ids = append(ids, f.ID)
			}
			return fmt.Errorf("the faction %q is not one of %s", parts[0], strings.Join(ids, ", "))
		}
	}
	if len(parts) > 1 {
		team, err := strconv.Atoi(parts[1])
		if err != nil || team < 1 || team > sim.MaxSeats {
			return fmt.Errorf("the team %q is not a number from 1 to %d", parts[1], sim.MaxSeats)
		}
		seat.Team = sim.Team(team)
	}
	if len(parts) > 2 {
		percent, err := strconv.Atoi(strings.TrimSuffix(parts[2], "%"))
		if err != nil || percent < 0 || percent > sim.MaxHandicap {
			return fmt.Errorf("the handicap %q is not a number from 0 to %d", parts[2], sim.MaxHandicap)
		}
		seat.Handicap = int32(percent)
	}
	return nil
}

func reportMatch(c *console, w *sim.World, players []record.Player) error {
	result := matchResult{Ticks: w.Tick(), Outcome: "limit", Hash: hexHash(w.Hash())}
	verdict := "No result"
	if outcome := w.Outcome(); outcome.Over && outcome.Winner == 0 {
		result.Outcome, verdict = "draw", "A draw"
	} else if outcome.Over {
		winner := slices.IndexFunc(w.Players(), func(p sim.Player) bool { return p.Team == outcome.Winner && !p.Defeated() })
		result.Outcome, result.Winner, verdict = "win", &winner, fmt.Sprintf("Team %d wins", outcome.Winner)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s on %s after %s (%d ticks), hash %s\n", verdict, w.Map().Name, playTime(w.Tick()), w.Tick(), result.Hash)
	for i, p := range w.Players() {
		fmt.Fprintf(&text, "  %-15s %-9s team %d  earned %6d  built %4d  killed %4d  lost %4d\n",
			players[i].Name, w.Rules().Factions[p.Faction].ID, p.Team, p.Stats.Earned, p.Stats.Built, p.Stats.Kills, p.Stats.Losses)
	}
	return c.report(result, text.String())
}
