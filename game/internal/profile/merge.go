package profile

import (
	"maps"
	"reflect"
	"slices"
)

// Clone returns a copy that shares nothing that can change.
func (s Settings) Clone() Settings {
	s.Keys = maps.Clone(s.Keys)
	return s
}

// Merge returns the stored settings with the changes that this window has made since it knew them as base.
// So two windows undo nothing of each other's, and where both have changed one thing the later wins.
func Merge(base, mine, stored Settings) Settings {
	merged := stored
	before, now, result := reflect.ValueOf(base), reflect.ValueOf(mine), reflect.ValueOf(&merged).Elem()
	for i := range result.NumField() {
		if field := now.Field(i); field.Comparable() && !field.Equal(before.Field(i)) {
			result.Field(i).Set(field)
		}
	}
	merged.Keys = mergeKeys(base.Keys, mine.Keys, stored.Keys)
	merged.LevelsBeaten = max(mine.LevelsBeaten, stored.LevelsBeaten)
	return merged
}

// mergeKeys merges action by action. An action that is missing has its default keys, and one with an
// empty list has none.
func mergeKeys(base, mine, stored map[string][]string) map[string][]string {
	merged := map[string][]string{}
	maps.Copy(merged, stored)
	for action := range base {
		if _, kept := mine[action]; !kept {
			delete(merged, action)
		}
	}
	for action, chords := range mine {
		if old, had := base[action]; !had || !slices.Equal(old, chords) {
			merged[action] = chords
		}
	}
	return merged
}
