//go:build !js

package routes_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/dev/assert"
	"ironstep/sim"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// vigil is a mission for two that says a line every 5 s, and is won after 40.
var vigil = `format = 1
[mission]
name = "Vigil"
[seat]
north = { human = true, faction = "meridian", colour = 5 }
south = { human = true, faction = "foundry" }
night = { faction = "foundry" }
[force]
left = { seat = "north", has = { kind = "light_tank", at = [2, 2] } }
right = { seat = "south", has = { kind = "light_tank", at = [2, 12] } }
[objective.dawn]
done = { time = 40 }
[trigger.bell]
every = 5
do = { say = "dawn" }
[text]
dawn = { en = "Wait for dawn" }
[map]
terrain = """
` + strings.Repeat("................\n", 16) + `"""`

func vigilOn(difficulty mission.Difficulty) []wire.Message {
	return []wire.Message{wire.UploadParts(wire.FileMission, "vigil.toml", []byte(vigil))[0], &wire.SetMission{Difficulty: difficulty}}
}

// seatsShown returns each seat's holder: a name, a bot's level, or nothing.
func (g *guest) seatsShown() (holders []string) {
	for _, s := range g.now().room.Seats {
		holders = append(holders, s.Name+s.Level)
	}
	return holders
}

func TestACoopMissionSurvivesAReloadAndARestart(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.duel("ROOM", vigilOn(mission.Hard)...)
		wait(12 * time.Second)
		bob.reload()
		wait(3 * time.Second)
		s.crash(bytes.Clone)
		ann.reload()
		bob.reload()
		wait(5 * time.Second)
		eve := s.enter("ROOM", "Eve", wire.IntentPlay)
		assert.Equal(t, "the seats", eve.seatsShown(), []string{"Ann", "Bob", record.Scripted})
		assert.Equal(t, "the mission", eve.now().room.Mission, wire.MissionChoice{Title: "Vigil", Difficulty: mission.Hard})
		wait(40 * time.Second)
		s.agree(40*rules.TicksPerSecond, ann, bob, eve)
		rec, end := s.verify(matchPath(eve.now().follower.Header().ID))
		assert.Equal(t, "the terms", rec.Setup.Mission.Terms, mission.Terms{Difficulty: mission.Hard})
		assert.Equal(t, "the outcome", end.World.Outcome(), sim.Outcome{Over: true, Winner: 1})
		assert.Equal(t, "the lines", len(end.World.Story().Lines), 9)

		bob.do(&wire.Rematch{})
		assert.Equal(t, "the seats of the rematch", ann.seatsShown(), []string{"Ann", "Bob"})
		wait(2 * time.Second)
		s.crash(bytes.Clone)
		assert.Equal(t, "the mission of a restored lobby", ann.reload().now().room.Mission, wire.MissionChoice{Title: "Vigil", Difficulty: mission.Hard})
	})
}

func TestAMissionsSecondForceGoesToABotOrToThePlayer(t *testing.T) {
	for name, c := range map[string]struct {
		holder wire.Holder
		seats  []string
	}{"bot": {wire.SeatBot, []string{"Ann", "hard", record.Scripted}}, "player": {wire.SeatOpen, []string{"Ann", record.Scripted}}} {
		t.Run(name, func(t *testing.T) {
			simulate(t, options{}, func(t *testing.T, s *server) {
				ann := s.enter("ROOM", "Ann", wire.IntentCreate).do(vigilOn(mission.Easy)...)
				ann.do(&wire.SetHolder{Seat: 1, Holder: c.holder, Level: "hard"}, &wire.Start{}).expect()
				wait(time.Second)
				assert.Equal(t, "the seats", ann.seatsShown(), c.seats)
				assert.Equal(t, "playing alone", ann.now().follower.Header().Setup.Mission.Solo, c.holder == wire.SeatOpen)
			})
		})
	}
}

func TestARoomGoesOnFromAMissionsSave(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.duel("ROOM", vigilOn(mission.Easy)...)
		wait(45 * time.Second)
		rec, _ := s.verify(matchPath(ann.now().follower.Header().ID))
		moment, err := rec.Seek(30 * rules.TicksPerSecond)
		assert.OK(t, err)
		ann.do(&wire.Rematch{}, wire.UploadParts(wire.FileRecord, "save", record.Moment(&rec.Header, &moment.Keyframe))[0])
		assert.Equal(t, "the seats", bob.seatsShown(), []string{"Ann", "Bob"})
		bob.do(&wire.SetReady{Ready: true})
		ann.do(&wire.Start{}).expect()
		wait(12 * time.Second)
		assert.Equal(t, "the state", bob.now().room.State, wire.RoomFinished)
	})
}

func TestARoomTakesUpAMissionAndLeavesIt(t *testing.T) {
	simulate(t, options{}, func(t *testing.T, s *server) {
		ann, bob := s.enter("ROOM", "Ann", wire.IntentCreate), s.enter("ROOM", "Bob", wire.IntentPlay)
		bob.do(&wire.SetMission{ID: "tutorial"}).expect(wire.RefusedNotOwner)
		ann.do(&wire.SetMission{ID: "../rules"}, &wire.SetMission{}).expect(wire.RefusedChoice, wire.RefusedChoice)
		ann.do(wire.UploadParts(wire.FileMission, "bad", []byte(strings.Replace(vigil, `say = "dawn"`, `say = "dusk"`, 1)))[0]).expect(wire.RefusedFile)
		ann.do(vigilOn(mission.Easy)...).do(&wire.SetSide{Seat: 0, Side: wire.Side{Team: 2}}).expect(wire.RefusedNotNow)
		assert.Equal(t, "the first side", ann.now().room.Seats[0].Side, wire.Side{Faction: "meridian", Team: 1, Colour: 5})
		ann.do(&wire.SetMap{MapChoice: wire.MapChoice{Name: "crossing"}})
		bob.do(&wire.SetReady{Ready: true})
		assert.Equal(t, "the mission after a map is chosen", bob.now().room.Mission, wire.MissionChoice{})
		ann.do(&wire.Start{}).expect()

		cat := s.enter("SOLO", "Cat", wire.IntentCreate).do(&wire.SetMission{ID: "tutorial"})
		wait(2 * time.Second)
		s.crash(bytes.Clone)
		assert.Equal(t, "a built-in mission after a restart", cat.reload().now().room.Mission.ID, "tutorial")
	})
}
