package sim

import (
	"encoding/binary"
	"errors"
	"fmt"

	"ironstep/sim/internal/table"
	"ironstep/sim/rules"
	"ironstep/sim/varint"
)

// snapshotFormat is the version of the encoding itself, which is this byte,
// the simulation Version as a varint, and the tables as table.Append writes them.
const snapshotFormat = 1

// layouts holds the columns of each table.
var layouts = func() (all [][]table.Column) {
	for _, t := range new(state).tables() {
		all = append(all, table.Columns(t.Rows))
	}
	return all
}()

// laidOut returns the tables with their layouts.
func (s *state) laidOut() []table.Table {
	tables := s.tables()
	for i := range tables {
		tables[i].Layout = layouts[i]
	}
	return tables[:]
}

// AppendSnapshot appends the whole state to dst. The rules and the map are not in it.
func (w *World) AppendSnapshot(dst []byte) []byte {
	return table.Append(binary.AppendUvarint(append(dst, snapshotFormat), Version), w.laidOut())
}

// Restore returns the world that a snapshot holds. One from this Version goes
// on exactly as the original would. Of one from another Version the core is
// kept and upgraded, and routes, steering and targets are worked out afresh.
func Restore(r *rules.Rules, m *rules.Map, snapshot []byte) (*World, error) {
	return (&Setup{Rules: r, Map: m}).Restore(snapshot)
}

// Restore is the function of that name for any match, also one with a mission. It reads the Rules, the Map and the Mission.
func (s *Setup) Restore(snapshot []byte) (*World, error) {
	w := newWorld(s.Rules, s.Map)
	w.mission = s.Mission
	if err := w.decode(snapshot, upgrades()); err != nil {
		return nil, fmt.Errorf("bad snapshot: %w", err)
	}
	w.countHoldings()
	w.index.rebuild(w)
	return w, nil
}

func (w *World) decode(snapshot []byte, steps [Version]upgrade) error {
	switch {
	case len(snapshot) == 0:
		return errors.New("it is empty")
	case len(snapshot) > maxSnapshot:
		return fmt.Errorf("it has %d bytes, and the limit is %d", len(snapshot), maxSnapshot)
	case snapshot[0] != snapshotFormat:
		return fmt.Errorf("it has format %d, and this build reads format %d", snapshot[0], snapshotFormat)
	}
	r, tables := varint.NewReader(snapshot[1:]), w.laidOut()
	version := r.Uint()
	switch err := table.Decode(&r, tables, version != Version); {
	case errors.Is(err, varint.ErrShort):
		return errors.New("it is cut short")
	case err != nil:
		return err
	}
	for _, step := range steps[min(version, Version):] {
		step(w)
	}
	return w.validate()
}
