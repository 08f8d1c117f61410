package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
	"ironstep/sim/scenario"
)

type scenarioResult struct {
	Ticks    rules.Tick     `json:"ticks"`
	Hash     string         `json:"hash"`
	Dropped  int            `json:"dropped_orders"`
	TickUs   tickTimes      `json:"tick_us"`
	Players  []playerResult `json:"players"`
	Entities []entityResult `json:"entities"`
}

type tickTimes struct {
	Median int64 `json:"median"`
	P99    int64 `json:"p99"`
	Max    int64 `json:"max"`
}

type playerResult struct {
	Credits  rules.Credits `json:"credits"`
	Upgrades []string      `json:"upgrades,omitempty"`
}

type entityResult struct {
	ID     sim.ID   `json:"id"`
	Tag    string   `json:"tag"`
	Kind   string   `json:"kind"`
	Player sim.Seat `json:"player"`
	X      float64  `json:"x"`
	Y      float64  `json:"y"`
	HP     int32    `json:"hp"`
	Idle   bool     `json:"idle"`

	Active   bool   `json:"active,omitempty"` // its ability is in effect
	Disabled bool   `json:"disabled,omitempty"`
	Inside   sim.ID `json:"inside,omitempty"`
}

func setupScenario(flags *flag.FlagSet) action {
	ticks := ticksFlag(flags, "ticks", -1, "run `N` ticks instead of the file's number")
	restoreEvery := ticksFlag(flags, "restore-every", 0, "swap the world for its own decoded snapshot every `N` ticks")
	out := flags.String("out", "", "write a record to `FILE`")
	loadRules := rulesFlag(flags)
	return func(ctx context.Context, c *console, files []string) error {
		r, err := loadRules()
		if err != nil {
			return err
		}
		s, err := catalog.Load(files[0], scenario.MaxFileBytes, func(data []byte) (*scenario.Scenario, error) {
			return scenario.Parse(data, r)
		})
		if err != nil {
			return err
		}
		if *ticks >= 0 {
			s.Ticks = *ticks
		}
		run, err := s.Start(*restoreEvery)
		if err != nil {
			return err
		}
		t := scenarioRun{Run: run}
		if *out != "" {
			if t.twin, err = startRecording(scenarioHeader(s), *out, files[0], flags.Lookup("rules").Value.String()); err != nil {
				return err
			}
		}
		if err = t.play(ctx, c); t.twin != nil {
			err = errors.Join(err, t.twin.finish())
		}
		if err != nil {
			return err
		}
		result := t.result()
		return c.report(result, result.text(t.refusals))
	}
}

func scenarioHeader(s *scenario.Scenario) record.Header {
	header := record.Header{Setup: s.Setup}
	for i := range s.Setup.Seats {
		header.Players = append(header.Players, record.Player{Name: fmt.Sprint("Player ", i), Colour: i})
	}
	return header
}

// scenarioRun is a timed run of a scenario.
type scenarioRun struct {
	*scenario.Run
	twin     *recording // plays the same orders for the record, outside the timing; or nil
	times    []time.Duration
	refusals []string
}

func (t *scenarioRun) play(ctx context.Context, c *console) error {
	for !t.Done() {
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted at tick %d", t.World.Tick())
		}
		orders, err := t.Prepare()
		if err != nil {
			return err
		}
		began := time.Now()
		t.Apply(orders)
		t.World.Hash()
		t.times = append(t.times, time.Since(began))
		for _, e := range t.World.Events() {
			if e.Type == sim.Refused {
				t.refusals = append(t.refusals, fmt.Sprintf("tick %d: player %d's %s was dropped: %s", t.World.Tick()-1, e.Seat, e.Verb, e.Reason))
			}
		}
		if t.twin != nil {
			if err := t.twin.script(orders); err != nil {
				return err
			}
		}
		c.progress("tick %d of %d", t.World.Tick(), t.Ticks)
	}
	return nil
}

func (t *scenarioRun) result() scenarioResult {
	w := t.World
	result := scenarioResult{Ticks: w.Tick(), Hash: hexHash(w.Hash()), Dropped: t.Dropped, Entities: []entityResult{}}
	if n := len(t.times); n > 0 {
		slices.Sort(t.times)
		at := func(i int) int64 { return t.times[i].Round(time.Microsecond).Microseconds() }
		result.TickUs = tickTimes{Median: at(n / 2), P99: at(n * 99 / 100), Max: at(n - 1)}
	}
	for _, p := range w.Players() {
		player := playerResult{Credits: p.Credits}
		for _, u := range w.Rules().Upgrades {
			if p.Upgrades.Has(u.Index) {
				player.Upgrades = append(player.Upgrades, u.ID)
			}
		}
		result.Players = append(result.Players, player)
	}
	cells := func(n fixed.Num) float64 { return math.Floor(float64(n)/float64(fixed.One)*1e4) / 1e4 }
	add := func(e *sim.Entity, inside sim.ID) {
		result.Entities = append(result.Entities, entityResult{
			Inside: inside,
			ID:     e.ID, Tag: t.Tag(e.ID), Kind: w.Rules().Kinds[e.Kind].ID, Player: e.Owner,
			X: cells(e.Pos.X), Y: cells(e.Pos.Y), HP: e.HP, Idle: w.Idle(e), Active: w.Status(e).Active, Disabled: w.Status(e).Disabled,
		})
	}
	for i := range w.Entities() {
		add(&w.Entities()[i], 0)
	}
	for i := range w.Passengers() {
		add(&w.Passengers()[i].Entity, w.Passengers()[i].Inside)
	}
	slices.SortFunc(result.Entities, func(a, b entityResult) int { return cmp.Compare(a.ID, b.ID) })
	return result
}

// text sums the entities up by tag, player and kind.
func (r *scenarioResult) text(refusals []string) string {
	type key struct {
		tag, kind string
		player    sim.Seat
	}
	type sum struct {
		count, idle, hp int64
		x, y            float64
	}
	var keys []key
	sums := map[key]*sum{}
	for _, e := range r.Entities {
		k := key{e.Tag, e.Kind, e.Player}
		if sums[k] == nil {
			keys, sums[k] = append(keys, k), &sum{}
		}
		s := sums[k]
		s.count, s.hp, s.x, s.y = s.count+1, s.hp+int64(e.HP), s.x+e.X, s.y+e.Y
		if e.Idle {
			s.idle++
		}
	}
	lines := append(slices.Clip(refusals), fmt.Sprintf("%d ticks, hash %s, %d dropped orders; a tick took %d µs (p99 %d, max %d)",
		r.Ticks, r.Hash, r.Dropped, r.TickUs.Median, r.TickUs.P99, r.TickUs.Max))
	for i, p := range r.Players {
		lines = append(lines, fmt.Sprintf("player %d has %d credits", i, p.Credits))
	}
	lines = append(lines, "", "player\ttag\tkind\talive\tidle\thp\tround")
	for _, k := range keys {
		s := sums[k]
		lines = append(lines, fmt.Sprintf("%d\t%q\t%s\t%d\t%d\t%d\t%.1f, %.1f",
			k.player, k.tag, k.kind, s.count, s.idle, s.hp, s.x/float64(s.count), s.y/float64(s.count)))
	}
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, strings.Join(lines, "\n")) // a Builder takes all
	_ = table.Flush()
	return b.String()
}
