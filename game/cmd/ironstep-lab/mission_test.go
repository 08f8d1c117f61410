package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
)

func TestAMissionIsListedPlayedAndVerified(t *testing.T) {
	if listed := labJSON[map[string][]listedMission](t, "mission")["missions"]; !slices.Contains(listed, listedMission{"tutorial", "meridian", 1}) {
		t.Errorf("the missions are %v", listed)
	}
	out := filepath.Join(t.TempDir(), "tutorial.ironstep")
	won := labJSON[missionResult](t, "mission", "Tutorial", "--verbose", "--out", out)
	if won.Outcome != "win" || won.Objectives[0] != (objectiveState{"look", "done"}) || !strings.Contains(strings.Join(won.Timeline, "\n"), "objective  look is done") {
		t.Errorf("the solver's game: %+v", won)
	}
	if verified := labJSON[missionResult](t, "verify", out); verified.Hash != won.Hash {
		t.Errorf("the record ends on %s, and the game on %s", verified.Hash, won.Hash)
	}
	file := saved(t, string(assets.Mission("tutorial")))
	if idle := labJSON[missionResult](t, "mission", file, "--player", "idle", "--max-ticks", "40"); idle.Outcome != "limit" || idle.Ticks != 40 {
		t.Errorf("an idle player's game: %+v", idle)
	}
	for want, args := range map[string][]string{
		"the missions are": {"mission", "tutorail"}, "easy, normal, hard": {"mission", file, "--difficulty", "x"}, "idle or solver": {"mission", file, "--player", "x"},
	} {
		if r := lab(t, args...); r.status == 0 || !strings.Contains(r.log, want) {
			t.Errorf("%v: %+v", args, r)
		}
	}
}

func TestCheckLintsAMission(t *testing.T) {
	text := strings.Replace(string(assets.Mission("tutorial")), "[map]", "[trigger.late]\nwhen = { after = \"late\" }\ndo = { pay = 1 }\n[map]", 1)
	if r := labJSON[checkResult](t, "check", saved(t, text)); r.Type != "mission" || !r.OK || len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0].Cause, "trigger.late: can never fire") {
		t.Errorf("%+v", r)
	}
	if r := lab(t, "check", saved(t, strings.Replace(text, "[seat.outpost]", "[seat.outpost]\nbot = \"sly\"", 1))); r.status != 1 || !strings.Contains(r.log, "bot") {
		t.Errorf("%+v", r)
	}
}
