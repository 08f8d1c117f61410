package battle

import (
	"slices"
	"testing"
	"time"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/probe"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/sim"
)

func (p *player) report() probe.Report {
	var r probe.Report
	p.Inspect(&r)
	return r
}

// learn does whatever the coach says until the match is won. It calls see at each new hint.
func (p *player) learn(see func(hint string)) {
	seen := map[string]bool{}
	p.until("the tutorial is won", func() bool {
		r := p.report()
		hint := r.Facts["hint"]
		if hint == "" {
			return p.Has("result.leave")
		}
		if name := r.Facts["lesson"] + "-" + hint; !seen[name] {
			seen[name] = true
			p.Frame(input.Event{Kind: input.MouseLeave})
			see(name)
		}
		p.obey(r)
		return false
	})
	p.wait(time.Second)
	see("won")
}

func (p *player) obey(r probe.Report) {
	middle := ui.Point{X: p.u.Screen.W * 0.45, Y: p.u.Screen.H * 0.62}
	far := middle.Add(ui.Point{X: 190})
	marker := slices.IndexFunc(r.Things, func(t probe.Thing) bool { return t.Kind == "marker" })
	switch hint := r.Facts["hint"]; {
	case r.Facts["pointed"] != "" && p.Has(r.Facts["pointed"]):
		p.push(r.Facts["pointed"])
	case r.Facts["pointed"] != "":
		p.Fatalf("the coach points at %s, which is not on screen", r.Facts["pointed"])
	case hint == "look" && p.touch:
		p.Frame(finger(input.FingerDown, 0, middle), finger(input.FingerMove, 0, far), finger(input.FingerUp, 0, far))
	case hint == "look":
		p.mouse(input.Middle, 0, middle, far)
	case hint == "zoom" && p.touch:
		p.Frame(finger(input.FingerDown, 0, middle), finger(input.FingerDown, 1, far), finger(input.FingerMove, 1, far.Sub(ui.Point{X: 40})),
			finger(input.FingerUp, 1, far.Sub(ui.Point{X: 40})), finger(input.FingerUp, 0, middle))
	case hint == "zoom":
		p.Frame(input.Event{Kind: input.Wheel, Pos: middle, Delta: ui.Point{Y: -1}})
	case hint == "place" && p.touch:
		p.push("tool.confirm")
	case hint == "place":
		p.pointer.suggestSite(p.cmd.Tool.Kind)
		p.hit(p.rig.OnScreen(p.pointer.aim.At))
	case p.Has("tutorial.look"):
		p.push("tutorial.look")
	case marker >= 0 && hint == "select_harvester":
		p.hit(ui.Point{X: r.Things[marker].X, Y: r.Things[marker].Y})
	case marker >= 0:
		p.order(ui.Point{X: r.Things[marker].X, Y: r.Things[marker].Y})
	}
}

func lessonGame(t testing.TB) session.Game {
	file, err := catalog.Mission(campaign.Tutorial)
	return missionGame(t, file, err)
}

func TestEachLessonWaitsForThePlayer(t *testing.T) {
	play(t, laptop(), lessonGame(t), Options{}, func(p *player) {
		p.match.SetSpeed(4)
		var lessons []string
		p.learn(func(string) {
			facts := p.report().Facts
			lesson := facts["lesson"]
			if lesson == "" || slices.Contains(lessons, lesson) {
				return
			}
			lessons = append(lessons, lesson)
			if p.wait(10 * time.Second); p.report().Facts["lesson"] != lesson {
				t.Errorf("the lesson %q ended by itself", lesson)
			}
		})
		if want := []string{"look", "zoom", "harvest", "power", "refinery", "factory", "tanks", "scout", "attack"}; !slices.Equal(lessons, want) {
			t.Errorf("the lessons were %v, want %v", lessons, want)
		}
		if lost := p.view.Players[0].Stats.Losses; lost > 1 {
			t.Errorf("a pupil who does as told loses %d units", lost)
		}
		p.wantText("Victory")
	})
}

func TestSkipPassesOverOneLessonAtATime(t *testing.T) {
	play(t, phone(), lessonGame(t), Options{}, func(p *player) {
		for _, lesson := range []string{"zoom", "harvest", "power", "refinery", "factory", "tanks", "scout", "attack"} {
			if p.push("tutorial.skip"); p.report().Facts["lesson"] != lesson || p.left || p.Settings.TutorialDone {
				t.Fatalf("want the lesson %q, and got %v; left: %v", lesson, p.report().Facts, p.left)
			}
		}
		if p.push("tutorial.skip"); !p.left || !p.Settings.TutorialDone {
			t.Errorf("after the last lesson, left: %v; marked as done: %v", p.left, p.Settings.TutorialDone)
		}
	})
}

// learnUntil does whatever the coach says until a lesson begins.
func (p *player) learnUntil(lesson string) {
	p.Helper()
	p.until("the lesson "+lesson, func() bool {
		r := p.report()
		if r.Facts["lesson"] != lesson {
			p.obey(r)
		}
		return r.Facts["lesson"] == lesson
	})
}

// command gives an order to all that the player has of a kind.
func (p *player) command(verb sim.Verb, kind string) {
	order := sim.Order{Verb: verb}
	for _, e := range p.view.Entities {
		if e.Owner == p.seat && e.Kind.ID == kind {
			order.Units = append(order.Units, e.ID)
		}
	}
	p.outbox.Send(order)
	p.Frame()
}

func TestTheCoachHasWhatWasSoldPutUpAgain(t *testing.T) {
	for lesson, sold := range map[string][]string{
		"refinery": {"power_plant"},
		"factory":  {"refinery", "power_plant"},
		"tanks":    {"factory", "power_plant"},
	} {
		t.Run(lesson, func(t *testing.T) {
			play(t, laptop(), lessonGame(t), Options{}, func(p *player) {
				p.match.SetSpeed(4)
				p.learnUntil(lesson)
				for _, kind := range sold {
					p.command(sim.Sell, kind)
				}
				p.wantText("You need a Power Plant first")
				p.learn(func(string) {})
				p.wantText("Victory")
			})
		})
	}
}

func TestNothingThatAPupilDoesStrandsThem(t *testing.T) {
	for name, strand := range map[string]func(*player){
		"the only building sold": func(p *player) { p.command(sim.Sell, "hq") },
		"the headquarters sold":  func(p *player) { p.learnUntil("refinery"); p.command(sim.Sell, "hq") },
		"everything sold": func(p *player) {
			p.learnUntil("tanks")
			for _, kind := range []string{"hq", "factory", "refinery", "power_plant"} {
				p.command(sim.Sell, kind)
			}
		},
		"the money wasted": func(p *player) {
			p.learnUntil("tanks")
			p.command(sim.Stop, "harvester")
			p.outbox.Send(sim.Order{Verb: sim.Produce, Kind: p.view.Rules.Kind("harvester").Index, Count: 9})
			p.until("the loan", func() bool {
				p.command(sim.Stop, "harvester")
				return p.fact("line") == "new_credits"
			})
		},
		"the harvester lost": func(p *player) {
			p.cmd.Set(p.view.Entities[slices.IndexFunc(p.view.Entities, func(e fog.Entity) bool { return e.Kind.Capacity > 0 })].ID)
			p.cmd.Use(command.Tool{Verb: sim.Move}, command.Aim{At: p.match.Header().Setup.Mission.Seats[1].Start.Centre()}, false)
			p.until("its loss", func() bool { return p.view.Players[0].Stats.Losses > 0 })
		},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, laptop(), lessonGame(t), Options{}, func(p *player) {
				p.match.SetSpeed(4)
				p.Frame()
				strand(p)
				p.learn(func(string) {})
				p.wantText("Victory")
			})
		})
	}
}
