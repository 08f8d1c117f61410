package page

import (
	"cmp"
	"slices"

	"ironstep/assets"
	"ironstep/sim/rules"
)

// BuiltinMap is a map that comes with the game.
type BuiltinMap struct {
	ID string
	*rules.Map
}

// Maps returns the built-in maps, the smallest first. The first call parses them.
func (s *Shell) Maps() []*BuiltinMap {
	if s.maps != nil {
		return s.maps
	}
	for _, id := range assets.MapNames() {
		m, err := rules.ParseMap(assets.Map(id))
		if err != nil {
			panic("menu: built-in map " + id + ": " + err.Error())
		}
		s.maps = append(s.maps, &BuiltinMap{ID: id, Map: m})
	}
	slices.SortStableFunc(s.maps, func(a, b *BuiltinMap) int {
		return cmp.Or(len(a.Starts)-len(b.Starts), len(a.Terrain)-len(b.Terrain))
	})
	return s.maps
}

// MapNamed returns the built-in map whose file has a name.
func (s *Shell) MapNamed(name string) (*rules.Map, bool) {
	for _, m := range s.Maps() {
		if m.Name == name {
			return m.Map, true
		}
	}
	return nil, false
}
