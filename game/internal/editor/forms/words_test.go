package forms

import (
	"slices"
	"testing"

	"ironstep/game/internal/editor/missionedit"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/screen"
	"ironstep/sim/mission"
)

func TestEveryKeyAndWordOfTheFormatIsTranslated(t *testing.T) {
	p := &Panel{env: &screen.Env{Lang: i18n.Load(i18n.Chinese)}}
	need := func(table string, names ...string) {
		if !slices.ContainsFunc(names, func(name string) bool { return p.lookUp(table, name) != "" }) {
			t.Errorf("mission_editor.%s lacks %s", table, names[0])
		}
	}
	keys := func(s mission.Schema, clause bool) {
		for i, key := range s.Keys {
			if !clause || i > 0 || p.lookUp("type", typeNames[key.Type]) == "" {
				need("key", key.Name, s.Name+"_"+key.Name)
			}
			for _, word := range key.Choices {
				need("word", word)
			}
		}
	}
	keys(mission.HeadSchema(), false)
	for s := range mission.Sections {
		for _, table := range [...]string{"sections", "new", "form"} {
			need(table, s.Schema().Name)
		}
		if keys(s.Schema(), false); !slices.Contains(listed[:], s) {
			t.Errorf("the list lacks %s", s.Schema().Name)
		}
	}
	for _, holder := range [...]mission.Type{mission.Conditions, mission.Actions, mission.Members, mission.Options} {
		for _, s := range holder.Schemas() {
			clause := len(holder.Schemas()) > 1
			if keys(s, clause); clause {
				need("clause", s.Name)
			}
		}
	}
	for _, word := range slices.Concat(mission.Classes(), missionedit.Parties()) {
		need("word", word)
	}
}
