package main

import (
	"strings"
	"testing"

	"ironstep/game/internal/lab/tournament"
)

func TestTournament(t *testing.T) {
	report := labJSON[tournament.Report](t, "tournament", "--pairings", "hard/easy", "--matches", "1")
	if s := report.Pairings[0]; s.Players != [2]string{"hard", "easy"} || s.Wins.Won != 1 || s.Wins.Of != 1 {
		t.Errorf("standing = %+v", s)
	}
	r := lab(t, "tournament", "--pairings", "tricks", "--matches", "2", "--max-ticks", "20", "--maps", "crossing, random")
	if r.status != 0 || !strings.Contains(r.out, "brutal against turtle") || !strings.Contains(r.out, "2 unfinished") {
		t.Errorf("%+v", r)
	}
	if r := lab(t, "tournament", "--pairings", "hard/wizard"); r.status != 2 || !strings.Contains(r.log, "wizard") {
		t.Errorf("%+v", r)
	}
}
