package campaign

import (
	"testing"

	"ironstep/fog"
	"ironstep/game/internal/profile"
	"ironstep/sim/mission"
)

func TestOneMissionMayBeLeftUnwon(t *testing.T) {
	stages, p := Stages(), profile.NewProgress()
	for won := range len(stages) {
		for i, s := range stages {
			if got, want := Open(p, s.ID), i <= won+1; got != want {
				t.Errorf("with %d won, %s is open: %v", won, s.ID, got)
			}
		}
		next, ok := Next(p)
		if !ok || next != stages[won] || Finished(p) {
			t.Errorf("with %d won the next is %v", won, next)
		}
		p.Missions[next.ID] = profile.Awards{Victory: profile.Bronze}
	}
	if _, ok := Next(p); ok {
		t.Error("a mission follows the last")
	}
}

func TestAWinKeepsTheBestOfEachMedalAndAnyEndKeepsTheBestScore(t *testing.T) {
	p := profile.NewProgress()
	end := func(d mission.Difficulty, won bool, score int32, medals ...*mission.Medal) {
		view := &fog.View{Tick: 5000}
		view.Mission.Scored, view.Mission.Score, view.Mission.Medals = true, score, medals
		Record(&p, &mission.Mission{ID: Survival, Terms: mission.Terms{Difficulty: d}}, view, won)
	}
	end(mission.Hard, false, 700)
	if len(p.Missions) != 0 {
		t.Errorf("a loss has earned %v", p.Missions)
	}
	end(mission.Hard, true, 500)
	end(mission.Easy, true, 900, &mission.Medal{ID: "fifteen"})
	awards := p.Missions[Survival]
	if awards.Victory != profile.Gold || awards.Medals["fifteen"] != profile.Bronze || p.Best["survival.hard"] != 700 || p.Best["survival.easy"] != 900 {
		t.Errorf("the progress is %+v", p)
	}
}
