//go:build !js

package menu

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/profile/daily"
	"ironstep/net/wire"
	"ironstep/sim/mission"
)

func (r *rig) winStory() {
	for i, stage := range campaign.Stages() {
		r.env.Progress.Missions[stage.ID] = profile.Awards{Victory: profile.Bronze + profile.Metal(i%3), BestTicks: 14321}
	}
}

func (r *rig) keepStreak() {
	for back, won := range []bool{true, true, true, false, true} {
		(daily.On(time.Now()) - daily.Day(back)).Record(&r.env.Progress, won, 12345)
	}
}

// showCoop opens a room that is to play survival, as one of its members: 1 owns it, and 2 has the second seat.
func (r *rig) showCoop(you wire.MemberID) {
	r.showLobby(you)
	r.state.Seats, r.state.Mission = r.state.Seats[:2], wire.MissionChoice{ID: campaign.Survival, Title: "Survival", Difficulty: mission.Normal}
	r.Frame()
	r.Frame()
}

func TestTheTitleLeadsFromTheTutorialToTheCampaign(t *testing.T) {
	r := wide(t)
	r.Key(ebiten.KeyEnter, 0)
	r.expectAsked("tutorial")
	r.env.Settings.TutorialDone = true
	r.Frame()
	if r.Key(ebiten.KeyEnter, 0); !r.Has("campaign.back") {
		t.Errorf("the page is %s", r.menu.shell.Page().Name())
	}
}

func TestABriefingStartsOrInvitesOnItsTerms(t *testing.T) {
	r := wide(t)
	r.Click("title.challenges", "challenges.survival", "briefing.start", "briefing.difficulty", "briefing.difficulty.easy")
	r.Click("briefing.partner", "briefing.partner.bot", "briefing.start", "briefing.invite", "briefing.back", "challenges.daily", "daily.play")
	r.expectAsked("play survival {Difficulty:normal Solo:true}", "play survival {Difficulty:easy Solo:false}", "invite survival easy", "daily "+daily.On(time.Now()).String())
}

func TestOnlyTheHostChangesAMissionsDifficulty(t *testing.T) {
	r := wide(t)
	r.showCoop(1)
	r.Click("lobby.difficulty", "lobby.difficulty.hard")
	r.expectSent(&wire.SetMission{ID: campaign.Survival, Difficulty: mission.Hard})
	if r.showCoop(2); r.Has("lobby.difficulty") || !r.Shows("Lamp Rock") {
		t.Errorf("the guest sees %v", r.UI.Labels())
	}
}

func TestTheHillCardSetsUpASkirmishForIt(t *testing.T) {
	r := wide(t)
	r.Click("title.challenges", "challenges.hill", "skirmish.start")
	if game, err := r.plan.Game("Ann"); err != nil || game.Setup.Mission == nil {
		t.Errorf("the skirmish has no hills: %v", err)
	}
}
