package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
)

const foe sim.Seat = 2

func TestTriggersKeepTime(t *testing.T) {
	p := newPlay(t, `
[counter.n]
[timer.fuse]
[trigger.beat]
every = 2
times = 3
do = [{ add = "n" }, { say = "a", n = "n * 10" }]
[trigger.slow]
when = { time = 1 }
do = [{ wait = 2 }, { say = "b" }, { start = "fuse", for = 3 }, { say = "b", if = { counter = "n", at_least = 9 } }]
[trigger.bang]
when = { timer = "fuse" }
do = [{ say = "c" }, { checkpoint = true }]
[trigger.echo]
when = { after = "bang", wait = 2 }
do = { lose = "players", why = "c" }`)
	p.run(2).wantStory("A 10, A 20").run(1).wantStory("A 10, A 20, B").run(2).wantStory("A 10, A 20, B, A 30")
	p.run(2).wantStory("A 10, A 20, B, A 30, C").run(1).wantStory("A 10, A 20, B, A 30, C, lost")
	wantSame(p, "the checkpoint", p.Story().Checkpoint, 120)
	wantSame(p, "the verdict", p.Story().Verdict.Key, "c")
}

func TestMissionConditions(t *testing.T) {
	const scene = `
[force.post]
seat = "foe"
stance = "hold_fire"
has = [{ kind = "power_plant", at = [35, 3], health = 40 }, { kind = "troop_carrier", at = [38, 6], carries = { kind = "rifleman", count = 3 } }]
[trigger.setup]
do = [%s]
[trigger.test]
when = %s
do = { say = "b" }`
	for _, c := range []struct{ when, until string }{
		{`{ seen = "post" }`, `{ reveal = "far" }`},
		{`{ dead = "post" }`, `{ destroy = "post" }`},
		{`{ dead = "bridge1" }`, `{ destroy = "bridge1" }`},
		{`{ captured = "post" }`, `{ give = "post", to = "bob" }`},
		{`{ count = "foe", kind = "infantry", is = 0 }`, `{ remove = "post", kind = "troop_carrier" }`},
		{`{ aboard = "post", at_most = 0 }`, `{ order = "post", do = "unload" }`},
		{`{ aboard = "post", is = 0 }`, `{ give = "post", kind = "infantry", to = "neutral" }`},
		{`{ damaged = "post", percent = 20 }`, `{ health = "post", kind = "building", percent = 15 }`},
		{`{ arrived = "partner", in = "home" }`, `{ order = "partner", do = "move", to = "home" }`},
		{`{ busy = "players", with = "hold" }`, `{ order = "tank", do = "hold" }`},
		{`{ credits = "players", at_least = 200 }`, `{ pay = 100 }`},
		{`{ not = { holds = "home" } }`, `{ give = "tank", to = "foe" }`},
		{`{ attacked = "players" }`, `{ give = "partner", to = "foe" }, { order = "partner", do = "attack", target = "tank" }`},
		{`{ any = [{ time = 99 }, { count = "late" }] }`, `{ tag = "foe", in = "far", as = "late" }`},
		{`{ count = "post", is = 1 }`, `{ untag = "post", kind = "unit" }`},
	} {
		p := newPlay(t, fmt.Sprintf(scene, `{ wait = 2 }, `+c.until, c.when))
		if early, late := p.run(1).story(), p.run(9).story(); early != "" || late != "B" {
			t.Errorf("%s: before %s the story is %q, and after it %q", c.when, c.until, early, late)
		}
	}
}

const seizure = `
[force.prize]
seat = "foe"
has = { kind = "power_plant", at = [[10, 2], [10, 6]] }
[force.crew]
seat = "ann"
has = { kind = "engineer", count = 2, at = [8, 4] }
[objective.take]
text = "a"
at = "prize"
done = { captured = "prize" }
[objective.crew]
text = "b"
keep = true
failed = { dead = "crew", at_least = 1 }
[medal.quick]
text = "c"
when = { not = { time = 30 } }
[trigger.quiet]
do = { order = "players", stance = "hold_fire" }
`

func TestAMissionIsWonByItsObjectives(t *testing.T) {
	p := newPlay(t, seizure).run(1)
	crew, prize := p.ids(0, "engineer"), p.ids(foe, "power_plant")
	p.run(6, sim.Order{Verb: sim.Capture, Units: crew[:1], Target: prize[0]}).wantStory("open, open")
	o := p.look(1).Mission.Objective("take")
	wantSame(p, "the progress", fmt.Sprint(o.Have, o.Want, len(o.Markers), o.Markers[0].Entity), fmt.Sprint(1, 2, 1, prize[1]))
	wantSame(p, "what the enemy is told", len(p.look(foe).Mission.Objectives), 0)
	p.run(6, sim.Order{Verb: sim.Capture, Units: crew[1:], Target: prize[1]}).wantStory("done, done, won")
	wantSame(p, "the medals", len(p.look(fog.Everything).Mission.Medals), 1)
}

func TestWhatCanNoLongerBeDoneFails(t *testing.T) {
	const spare = "[force.spare]\nseat = \"bob\"\nreserve = true\nhas = { kind = \"engineer\", at = [3, 9] }\n"
	for _, c := range []struct{ name, action, more, want string }{
		{"a prize is destroyed", `destroy = "prize", in = "corner"`, "[area.corner]\nat = [10, 2]\nsize = [2, 2]", "failed, open, lost"},
		{"the engineers are gone", `remove = "crew"`, "", "failed, open, lost"},
		{"more may come", `remove = "crew"`, spare + "[trigger.more]\nwhen = { time = 99 }\ndo = { reinforce = \"spare\" }", "open, open"},
		{"more can never come", `remove = "crew"`, spare + "[trigger.more]\nwhen = { count = \"crew\", at_least = 3 }\ndo = { reinforce = \"spare\" }", "failed, open, lost"},
		{"a trigger has a way out", `destroy = "prize"`, "[objective.other]\ntext = \"c\"\n[trigger.b]\nwhen = { dead = \"prize\" }\ndo = { withdraw = \"take\" }", "withdrawn, open, open"},
		{"what was to reveal an objective is gone", `remove = "tank"`, "[objective.next]\ntext = \"c\"\nhidden = true\n[trigger.b]\nwhen = { arrived = \"tank\", in = \"far\" }\ndo = { assign = \"next\" }", "open, open, failed, lost"},
		{"a target escapes", `order = "tank", do = "leave"`, "[objective.kill]\ntext = \"c\"\ndone = { dead = \"tank\" }", "open, open, failed, lost"},
	} {
		if got := newPlay(t, seizure+"[trigger.mishap]\ndo = { "+c.action+" }\n"+c.more).run(6).story(); got != c.want {
			t.Errorf("when %s the story is %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPlayersWithNothingLoseUnlessHelpIsComing(t *testing.T) {
	const wipe = "[force.help]\nseat = \"bob\"\nreserve = true\nhas = { kind = \"%s\", at = \"home\" }\n[trigger.wipe]\nwhen = { time = 1 }\ndo = [{ destroy = \"players\" }, { wait = 3 }, { reinforce = \"help\" }]"
	newPlay(t, fmt.Sprintf(wipe, "rifleman")).run(6).wantStory("")
	newPlay(t, fmt.Sprintf(wipe, "harvester")).run(3).wantStory("").run(3).wantStory("lost")
	playOn(t, playFile("last_stand = true", fmt.Sprintf(wipe, "harvester")), mission.Terms{}).run(6).wantStory("")
}

func TestFerriesLandAForceAndLeave(t *testing.T) {
	for ferry, from := range map[string]string{"lifter": "[42, 3]", "landing_craft": "[23, 1]"} {
		p := newPlay(t, fmt.Sprintf(`
[force.party]
seat = "ann"
reserve = true
by = %q
at = %s
land = [18, 5]
do = "move"
to = "home"
has = { kind = "rifleman", count = 14 }
[trigger.go]
do = { reinforce = "party" }
[trigger.there]
when = [{ arrived = "party", in = "home", at_least = 12 }, { dead = "party", is = 0 }]
do = { say = "b" }`, ferry, from)).run(1)
		p.run(40, p.send(ferry, sim.Stop, 0, 0)).wantStory("B").wantOwned(0, "rifleman", 14).wantOwned(0, ferry, 0)
		p.wantRefusal(sim.NoUnits)
	}
}

func TestHuntersFindThePlayersWhereverTheyAre(t *testing.T) {
	newPlay(t, "[force.pack]\nseat = \"foe\"\ndo = \"hunt\"\nhas = { kind = \"heavy_tank\", count = 4, at = \"far\" }").run(60).wantStory("lost")
}

func TestAPatrolGoesRoundUntilItsOwnerSaysOtherwise(t *testing.T) {
	p := newPlay(t, `
[trigger.go]
do = { order = "tank", do = "patrol", to = [[14, 3], [14, 8], [3, 3]] }
[trigger.out]
when = { count = "tank", in = "home", is = 0 }
every = 12
do = { say = "b" }`).run(40)
	laps := p.story()
	if strings.Count(laps, "B") < 3 {
		t.Errorf("the laps are %q", laps)
	}
	laps = p.run(10, p.send("light_tank", sim.Move, 4, 4)).story()
	p.run(30).wantStory(laps)
}

func TestABuildingThatArrivesFindsRoom(t *testing.T) {
	p := newPlay(t, `
[force.hut]
seat = "ann"
reserve = true
has = { kind = "power_plant", at = [3, 3] }
[trigger.go]
do = [{ reinforce = "hut" }, { destroy = "hut" }, { reinforce = ["hut", "hut"] }]`).run(2).wantOwned(0, "power_plant", 2)
	wantSame(p, "the first site", p.Entity(p.ids(0, "power_plant")[0]).Pos, p.Rules().Kind("power_plant").FootprintAt(fixed.Cell{X: 3, Y: 3}).Centre())
}

func TestATruckKeepsItsTagsWhenItDeploys(t *testing.T) {
	p := newPlay(t, `
[force.base]
seat = "ann"
do = "deploy"
has = { kind = "base_truck", at = [12, 12] }
[trigger.up]
when = [{ count = "base", kind = "hq" }, { dead = "base", is = 0 }]
do = [{ say = "b" }, { lock = "all" }, { wait = 5 }, { unlock = "power_plant", seat = "ann" }]`).run(4).wantStory("B")
	plant := p.Rules().Kind("power_plant")
	wantSame(p, "the locked plant", p.look(0).CanProduce(plant), sim.Forbidden)
	wantSame(p, "the unlocked plant", p.run(4).look(0).CanProduce(plant), sim.Accepted)
}

func TestARevealEnds(t *testing.T) {
	p := newPlay(t, "[force.post]\nseat = \"foe\"\nhas = { kind = \"rifleman\", at = \"far\" }\n[trigger.go]\ndo = { reveal = \"far\", for = 3 }")
	for _, want := range []bool{true, false} {
		post := p.run(2).ids(foe, "rifleman")[0]
		wantSame(p, "the post's being in the View", p.look(1).Entity(post) != nil, want)
		wantSame(p, "the post's being seen", p.Sees(1, p.Entity(post)), want)
	}
}

func TestEachPlayerAnswersAChoice(t *testing.T) {
	p := newPlay(t, `
[choice.gift]
text = "a"
for = 4
option = [{ text = "b", do = { pay = 10 } }, { text = "c", when = { time = 99 } }, { text = "c", do = { pay = 30 } }]
[trigger.ask]
do = { offer = "gift" }
[trigger.done]
when = [{ after = "ask" }, { not = { choosing = "gift" } }, { signal = "ok" }]
do = { say = "b" }`).run(1)
	wantSame(p, "the options", len(p.look(1).Mission.Choice.Options), 2)
	p.run(1, sim.Order{Verb: sim.Choose, Count: 1}).wantRefusal(sim.BadTarget)
	p.run(1, sim.Order{Verb: sim.Choose, Count: 2}, sim.Order{Verb: sim.Choose, Count: 2}, sim.Order{Verb: sim.Signal}).wantStory("").wantRefusal(sim.NotReady)
	p.run(2).wantStory("B")
	wantSame(p, "the credits", fmt.Sprint(p.Players()[0].Credits, p.Players()[1].Credits), "30 10")
}

func TestAPartnerInheritsFromWhoeverGivesUp(t *testing.T) {
	p := newPlay(t, "[force.help]\nseat = \"ann\"\nreserve = true\nhas = { kind = \"rifleman\", at = \"home\" }\n[trigger.go]\nwhen = { time = 2 }\ndo = { reinforce = \"help\" }")
	p.run(3, sim.Order{Verb: sim.Surrender}, sim.Order{Seat: foe, Verb: sim.Surrender}).wantStory("").wantOwned(1, "light_tank", 2).wantOwned(1, "rifleman", 1)
	p.wantRefusal(sim.Forbidden)
	p.run(1, sim.Order{Seat: 1, Verb: sim.Surrender}).wantStory("lost")
}

func TestOnePlayerCommandsBothForces(t *testing.T) {
	p := playOn(t, playFile("", "[trigger.go]\ndo = { pay = [1, 2, 3] }"), mission.Terms{Difficulty: mission.Hard, Solo: true}).run(1).wantOwned(0, "light_tank", 2)
	wantSame(p, "the seats and the credits", fmt.Sprint(len(p.Players()), p.Players()[0].Credits), "2 6")
}

func TestALongRoundGoesOnInLaterTicks(t *testing.T) {
	var text strings.Builder
	text.WriteString("[counter.n]\n[force.crowd]\nseat = \"neutral\"\nhas = { kind = \"rifleman\", count = 300, at = \"far\" }\n")
	for i := range 500 {
		fmt.Fprintf(&text, "[trigger.t%d]\nwhen = [{ counter = \"n\", is = %d }, %s]\ndo = { add = \"n\" }\n", i, i, strings.Repeat(`{ count = "everyone" },`, 8))
	}
	p := newPlay(t, text.String())
	if p.twin.Step(nil); p.twin.Counter(0) == 0 || p.twin.Counter(0) > 100 {
		t.Errorf("%d triggers fired in one tick", p.twin.Counter(0))
	}
	p.twin = p.Clone()
	wantSame(p, "the triggers that have fired in order", p.run(1).Counter(0), 500)
}

func TestAMissionsSnapshotOpensOnlyWithIt(t *testing.T) {
	p, other := newPlay(t, seizure).run(1), newPlay(t, "")
	if _, err := sim.Restore(p.Rules(), p.Map(), p.AppendSnapshot(nil)); err == nil {
		t.Error("it opens with no mission")
	}
	if _, err := other.setup.Restore(p.AppendSnapshot(nil)); err == nil {
		t.Error("it opens with another mission")
	}
}
