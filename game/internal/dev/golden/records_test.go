//go:build !js

package golden

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"ironstep/fog"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// A record of another version plays each ten seconds from a true keyframe. By the next, an entity is
// astray if it is further than strayCells from its true place, or is there in only one of the two worlds.
const (
	strayCells       = 3
	maxAstrayPercent = 8
	alwaysAllowed    = 2 // entities, which in a short record are more than that share
)

func driftsTooFar(astray, all int) bool { return astray > max(all*maxAstrayPercent/100, alwaysAllowed) }

// samples returns the files under testdata whose names end in one of the suffixes.
func samples(t *testing.T, suffixes ...string) (files []string) {
	t.Helper()
	must(t, filepath.WalkDir("testdata", func(file string, _ fs.DirEntry, err error) error {
		if slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(file, suffix) }) {
			files = append(files, file)
		}
		return err
	}))
	if len(files) == 0 {
		t.Fatalf("no sample ends in %v", suffixes)
	}
	return files
}

func open(t *testing.T, file string) *record.Record {
	t.Helper()
	rec, err := record.Open(read(t, file))
	must(t, err)
	return rec
}

func TestEarlierVersionsStillPlay(t *testing.T) {
	for _, file := range samples(t, ".record", ".ironstep") {
		t.Run(file, func(t *testing.T) {
			rec := open(t, file)
			wantTruth(t, file, recordFacts(t, rec))
			astray, all := drift(t, rec, true)
			t.Logf("version %d: %d of %d entities are astray at the next keyframe", rec.SimVersion, astray, all)
			if driftsTooFar(astray, all) || rec.Exact() && astray > 0 {
				t.Error("play drifts too far")
			}
		})
	}
}

func TestPlayWithoutItsOrdersDriftsTooFar(t *testing.T) {
	if astray, all := drift(t, open(t, "testdata/0a6d5e1/match.ironstep"), false); !driftsTooFar(astray, all) {
		t.Errorf("only %d of %d entities are astray", astray, all)
	}
}

// drift plays from each keyframe to the next, and sums up the entities there and those that are astray.
func drift(t *testing.T, rec *record.Record, withOrders bool) (astray, all int) {
	t.Helper()
	replay, err := rec.Seek(rec.First)
	must(t, err)
	played := replay.State.World.Clone()
	for played.Tick() < rec.Last {
		must(t, replay.Next())
		var orders []sim.Order
		for _, o := range replay.Turn.Orders {
			if withOrders {
				orders = append(orders, o.Order)
			}
		}
		if played.Step(orders); rec.KeyframeBefore(played.Tick()) == played.Tick() {
			truth := replay.State.World
			astray, all = astray+countAstray(played, truth), all+len(truth.Entities())
			played.CopyFrom(truth)
		}
	}
	return astray, all
}

// countAstray pairs entities by owner, kind and place, since two that are made in another order swap ids.
func countAstray(played, truth *sim.World) (astray int) {
	unpaired := slices.Clone(played.Entities())
	for _, e := range truth.Entities() {
		i := slices.IndexFunc(unpaired, func(p sim.Entity) bool {
			return p.Owner == e.Owner && p.Kind == e.Kind && p.Pos.Within(e.Pos, fixed.Int(strayCells))
		})
		if i < 0 {
			astray++
		} else {
			unpaired = slices.Delete(unpaired, i, i+1)
		}
	}
	return max(astray, len(unpaired))
}

// recordFacts plays a record. It gives its header; for each keyframe, the orders since the last and
// the world; and how it ends.
func recordFacts(t *testing.T, rec *record.Record) facts {
	t.Helper()
	header := rec.Header
	header.Setup.Rules, header.Setup.Map = nil, nil
	found := facts{header, map[string]any{"first": rec.First, "last": rec.Last, "truncated": rec.Truncated, "map": mapFacts(rec.Setup.Map)}}

	replay, err := rec.Seek(rec.First)
	must(t, err)
	verbs, orders := map[string]int{}, xxhash.New()
	for tick := rec.First; ; tick++ {
		if rec.KeyframeBefore(tick) == tick {
			stored, err := rec.Seek(tick)
			must(t, err)
			found = append(found, map[string]any{
				"orders": orders.Sum64(), "world": worldFacts(replay.State.World), "fog": fogFacts(stored.State),
				"applied": stored.State.Applied[:len(rec.Players)], "seats": stored.Seats,
			})
		}
		if tick == rec.Last {
			break
		}
		must(t, replay.Next())
		for _, o := range replay.Turn.Orders {
			verbs[o.Verb.String()]++
			_, _ = fmt.Fprintln(orders, replay.Turn.Tick, o.Numbered, o.Seat, o.Verb, o.Queued, o.Line, o.Units, o.Target, o.To, o.From, o.Kind, o.Count, o.Stance)
		}
	}
	end := map[string]any{"verbs": verbs, "orders": orders.Sum64(), "outcome": replay.State.World.Outcome(), "chapters": len(rec.Chronicle)}
	if n := len(rec.Chronicle); n > 0 {
		end["last_chapter"] = rec.Chronicle[n-1]
	}
	return append(found, end)
}

// worldFacts digests what a world shows of the state that every version keeps.
func worldFacts(w *sim.World) map[string]any {
	entities, economy := xxhash.New(), xxhash.New()
	for _, e := range w.Entities() {
		_, _ = fmt.Fprintln(entities, e.ID, w.Rules().Kinds[e.Kind].ID, e.Owner, e.HP, e.Pos, e.Altitude, e.Facing, e.Aim, e.Stance,
			e.Task.Verb, e.Task.Target, e.Task.To, e.Task.From, e.Rank, e.Load, e.FiredAt, e.HitAt)
	}
	for _, p := range w.Players() {
		s := p.Stats
		_, _ = fmt.Fprintln(economy, p.Faction, p.Team, p.Credits, p.Charge, p.Defeated(), s.Earned, s.Spent, s.Built, s.Kills, s.Losses, s.Orders)
	}
	for _, j := range w.Jobs() {
		_, _ = fmt.Fprintln(economy, j.Seat, j.Kind, j.Count)
	}
	for _, o := range w.Ore() {
		_, _ = fmt.Fprintln(economy, o.Cell, o.Amount)
	}
	return map[string]any{"tick": w.Tick(), "entities": entities.Sum64(), "economy": economy.Sum64(), "shots": len(w.Shots())}
}

// fogFacts digests, for each seat, the cells that it has explored, and the ore and buildings that it remembers.
func fogFacts(state *record.State) (digests []uint64) {
	for seat := range state.World.Players() {
		var view fog.View
		state.Look(&view, sim.Seat(seat))
		digest := xxhash.New()
		for c := range view.Map.Bounds().Cells {
			_, _ = digest.Write([]byte{byte(min(view.State(c), fog.Explored))})
		}
		for _, o := range view.Ore {
			_, _ = fmt.Fprintln(digest, o.Cell, o.Amount)
		}
		for _, e := range view.Entities {
			if e.Remembered {
				_, _ = fmt.Fprintln(digest, e.ID, e.Kind.ID, e.Owner, e.HP, e.Pos, e.Aim)
			}
		}
		digests = append(digests, digest.Sum64())
	}
	return digests
}

// mapFacts gives a map's parts, with a digest of what each cell is and allows.
func mapFacts(m *rules.Map) map[string]any {
	terrain := xxhash.New()
	for _, t := range m.Terrain {
		_, _ = fmt.Fprintln(terrain, uint8(t), t.Passable(), t.Buildable(), t.IsOre())
	}
	return map[string]any{
		"name": m.Name, "theme": m.Theme.String(), "size": m.Size, "starts": m.Starts, "neutrals": m.Neutrals, "terrain": terrain.Sum64(),
	}
}
