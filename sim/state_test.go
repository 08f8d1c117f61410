package sim

import (
	"reflect"
	"slices"
	"testing"

	"ironstep/sim/internal/table"
)

// TestEveryFieldIsSavedAndHashed fails when a field is added to the world
// without a place in its tables. Columns panics on a record's field that has no tag.
func TestEveryFieldIsSavedAndHashed(t *testing.T) {
	var s state
	tables, fields := s.tables(), reflect.ValueOf(&s).Elem()
	for _, field := range reflect.VisibleFields(fields.Type()) {
		listed := func(t table.Table) bool {
			return reflect.ValueOf(t.Rows).Pointer() == fields.FieldByIndex(field.Index).UnsafeAddr()
		}
		if !slices.ContainsFunc(tables[:], listed) {
			t.Errorf("state.%s is not among the tables", field.Name)
		}
	}
	for _, listed := range tables {
		if size := reflect.TypeOf(listed.Rows).Elem().Elem().Size(); int(size) != 4*len(table.Columns(listed.Rows)) {
			t.Errorf("a %s has bytes that no column covers", listed.Name)
		}
	}

	// Whatever joins these lists must be the same in a world that has just been restored, or carry nothing between steps.
	unsaved := map[reflect.Type][]string{
		reflect.TypeFor[World]():     {"constants", "state", "derived", "scratch"},
		reflect.TypeFor[constants](): {"rules", "terrain", "mission", "oreFields", "maxSight", "cover"},
		reflect.TypeFor[derived]():   {"grids", "effort", "index", "holdings", "fitted"},
		reflect.TypeFor[scratch](): {
			"events", "search", "walk", "flood", "members", "slots", "corners", "pending", "leavers", "lookups", "throws", "spent", "touched",
			"ids", "units", "cells", "landed", "chooser",
		},
	}
	for part, known := range unsaved {
		for field := range part.Fields() {
			if !slices.Contains(known, field.Name) {
				t.Errorf("%s.%s is neither saved nor hashed", part.Name(), field.Name)
			}
		}
	}
}
