package page

import (
	"slices"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
)

// ChooseFaction takes a row for the faction in the player's settings, and reports a change.
func (s *Shell) ChooseFaction(f *ui.Form) (changed bool) {
	env, factions := s.Env, screen.Factions()
	options, ids := []ui.Option{{ID: "random", Label: env.T("table.random_faction")}}, append([]string{""}, factions...)
	for _, id := range factions {
		options = append(options, ui.Option{ID: id, Label: env.T("faction." + id), Tip: env.T("faction_note." + id)})
	}
	current := max(slices.Index(ids, env.Settings.Faction), 0)
	if changed = f.Choice("faction", env.T("table.your_faction"), options, &current, false); changed {
		env.Settings.Faction = ids[current]
		env.Save()
	}
	return changed
}
