//go:build !js

package golden

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ironstep/fog"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
	"ironstep/sim/scenario"
)

// TestEverySampleOpensToItsTruth covers all but records, and the folders that only a whole program opens.
func TestEverySampleOpensToItsTruth(t *testing.T) {
	for suffix, describe := range map[string]func(t *testing.T, file string) facts{
		".rules.toml":    describeRules,
		".mod.toml":      describeMod,
		".mission.toml":  describeMission,
		".map.toml":      describeMap,
		".scenario.toml": describeScenario,
		".snapshot":      describeSnapshot,
		".messages":      describeMessages,
	} {
		for _, file := range samples(t, suffix) {
			t.Run(file, func(t *testing.T) { wantTruth(t, file, describe(t, file)) })
		}
	}
}

func describeRules(t *testing.T, file string) facts {
	r, err := rules.Parse(read(t, file))
	must(t, err)
	found := facts{r.Name, r.Factions, r.Start, r.Economy, r.Veterans}
	for _, w := range r.Weapons {
		found = append(found, w)
	}
	for _, k := range r.Kinds {
		found = append(found, k)
	}
	return found
}

// standardRules returns those of the release that made a sample.
func standardRules(t *testing.T, file string) *rules.Rules {
	r, err := rules.Parse(read(t, filepath.Join(filepath.Dir(file), "standard.rules.toml")))
	must(t, err)
	return r
}

// describeMod gives only the kinds that a mod adds, since the rest follows the standard rules of the day.
func describeMod(t *testing.T, file string) facts {
	r, err := catalog.ParseRules(read(t, file))
	must(t, err)
	found := facts{r.Name}
	for _, k := range r.Kinds {
		if catalog.Standard().Kind(k.ID) == nil {
			found = append(found, k.ID, k.Name, k.Cost)
		}
	}
	return found
}

func describeMission(t *testing.T, file string) facts {
	d, err := mission.Parse(read(t, file))
	must(t, err)
	_, err = catalog.Compile(d, mission.Terms{})
	must(t, err)
	found := facts{d.Head, mapFacts(d.Map)}
	for _, form := range slices.Concat(d.Sections[:]...) {
		found = append(found, form)
	}
	return found
}

func describeMap(t *testing.T, file string) facts {
	m, err := rules.ParseMap(read(t, file))
	must(t, err)
	must(t, m.Check(standardRules(t, file)))
	return facts{mapFacts(m)}
}

func describeScenario(t *testing.T, file string) facts {
	s, err := scenario.Parse(read(t, file), standardRules(t, file))
	must(t, err)
	return facts{s.Ticks, mapFacts(s.Setup.Map), s.Setup.Seed, s.Setup.Seats, s.Setup.Spawns}
}

// describeSnapshot restores NAME.snapshot and NAME.fog, which are of the match in NAME.ironstep.
func describeSnapshot(t *testing.T, file string) facts {
	name := strings.TrimSuffix(file, ".snapshot")
	setup := open(t, name+".ironstep").Setup
	world, err := sim.Restore(setup.Rules, setup.Map, read(t, file))
	must(t, err)
	memories, err := fog.Decode(world, read(t, name+".fog"))
	must(t, err)
	return facts{worldFacts(world), fogFacts(&record.State{World: world, Fog: memories})}
}

// describeMessages reads a message in hex from each line. Each must also encode to the same bytes, so that
// the release that sent it would understand this build.
func describeMessages(t *testing.T, file string) (found facts) {
	for line := range strings.FieldsSeq(string(read(t, file))) {
		data, err := hex.DecodeString(line)
		must(t, err)
		m, err := wire.Decode(data)
		must(t, err)
		if again := wire.Encode(m); !bytes.Equal(again, data) {
			t.Errorf("%.80s is sent as %.40x", line, again)
		}
		if part, ok := m.(*wire.Part); ok {
			part.Data = nil // too long to write out, and compared above
		}
		found = append(found, map[string]wire.Message{fmt.Sprintf("%T", m): m})
	}
	return found
}
