package fog_test

import (
	"reflect"
	"slices"
	"testing"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// withOptions starts a scenario again under some options.
func (w *watched) withOptions(o sim.Options) *watched {
	w.Setup.Options = o
	run, err := w.Start(0)
	if err != nil {
		w.Fatal(err)
	}
	return &watched{w.TB, run, fog.New(run.World)}
}

// laboratory gives seat 1, far from everyone, what it needs to research.
func laboratory() string {
	return spawn("lab", 1, "tech_lab", 76, 0) + spawn("lab", 1, "factory", 72, 0) + spawn("lab", 1, "power_plant", 76, 3) + spawn("lab", 1, "power_plant", 76, 6)
}

func TestUnseenResearchAndAbilitiesGiveEqualViews(t *testing.T) {
	stage := spawn("ours", 0, "engineer", 5, 10) + spawn("near", 1, "engineer", 8, 10) + laboratory() +
		spawn("far", 1, "light_tank", 60, 10) + spawn("far", 1, "juggernaut", 60, 12) + spawn("far", 1, "eraser", 60, 14) + spawn("far", 1, "rifleman", 60, 16)
	quiet := watch(t, stage)
	busy := watch(t, stage, order(0, "lab", "research", `upgrade = "deflectors"`), order(0, "lab", "research", `upgrade = "long_lenses"`),
		order(5, "far", "ability", "to = [55, 12]"))
	for range standard.Upgrade("deflectors").Ticks + 10 {
		quiet.advance(1)
		busy.advance(1)
		a, b := quiet.look(0), busy.look(0)
		if b.Map = a.Map; !reflect.DeepEqual(a, b) {
			t.Fatalf("tick %d: the views differ:\n%+v\n%+v", a.Tick, a, b)
		}
	}
	if own := busy.look(1); own.Players[1].Upgrades == 0 || len(own.Players[1].Research) != 1 || own.CanResearch(standard.Upgrade("light_alloys")) != sim.Excluded {
		t.Errorf("the researcher knows only %+v", own.Players[1])
	}
}

func TestAnUpgradeShowsOnWhatWearsItAndIsRemembered(t *testing.T) {
	lenses := standard.Upgrade("long_lenses")
	w := watch(t, laboratory(), spawn("lab", 1, "power_plant", 76, 9), spawn("tower", 1, "beam_tower", 30, 10), spawn("eye", 0, "radar", 17, 10),
		spawn("other", 1, "engineer", 30, 12), order(0, "lab", "research", `upgrade = "long_lenses"`), order(int(lenses.Ticks)+5, "eye", "sell", ""))
	w.advance(int(lenses.Ticks) + 2)
	v, id := w.look(0), w.IDs("tower")[0]
	tower := v.Entity(id)
	if tower.Upgrades != lenses.Index.Set() || tower.Fitted().Weapons[0].Range != tower.Kind.Weapons[0].Range+lenses.Range ||
		v.Entity(w.IDs("other")[0]).Upgrades != 0 || v.Players[1].Upgrades != 0 {
		t.Errorf("the tower is seen as %+v, and its owner as %+v", tower, v.Players[1])
	}
	if edge := (fixed.Cell{X: 30 + tower.Kind.Sight + 1, Y: 10}); w.look(1).State(edge) != fog.Visible {
		t.Error("the tower's sight has not grown")
	}
	w.advance(10)
	var err error
	if w.memories, err = fog.Decode(w.World, w.memories.Append(nil)); err != nil {
		t.Fatal(err)
	}
	if tower := w.look(0).Entity(id); !tower.Remembered || tower.Upgrades != lenses.Index.Set() {
		t.Errorf("it is remembered as %+v", tower)
	}
}

func TestSmokeIsSeenAndWhatItHidesIsNot(t *testing.T) {
	w := watch(t, spawn("eye", 0, "engineer", 20, 10), spawn("hidden", 1, "engineer", 25, 10), spawn("big", 1, "juggernaut", 32, 10),
		order(0, "big", "ability", "to = [25, 10]"))
	w.advance(1)
	v := w.look(0)
	if len(v.Clouds) != 1 || v.Entity(w.IDs("hidden")[0]) != nil || !w.look(1).Entity(w.IDs("hidden")[0]).Cloaked {
		t.Errorf("the enemy sees the clouds %+v and the entities %+v", v.Clouds, v.Entities)
	}
	if len(v.Events) != 1 || v.Events[0].At != v.Clouds[0].Pos || v.Events[0].Entity != 0 {
		t.Errorf("the events give the thrower away: %+v", v.Events)
	}
}

func TestEveryoneIsWarnedOfAStrike(t *testing.T) {
	charge := int(standard.Kind("siege_missile").Super.ChargeTicks)
	w := watch(t, laboratory(), spawn("lab", 1, "power_plant", 76, 9), spawn("lab", 1, "power_plant", 76, 12),
		spawn("silo", 1, "siege_missile", 70, 10), spawn("gate", 1, "warp_gate", 70, 14), order(charge, "silo", "superweapon", "to = [40, 10]"))
	w.advance(charge + 1)
	v, gate := w.look(0), standard.Kind("warp_gate")
	want := []fog.Super{{Kind: standard.Kind("siege_missile"), Left: rules.Tick(charge - 1)}, {Kind: gate, Left: max(gate.Super.ChargeTicks-v.Tick, 0)}}
	if len(v.Strikes) != 1 || len(v.Events) != 1 || v.Events[0].Type != sim.StrikeWarned || !slices.Equal(v.Players[1].Supers, want) {
		t.Errorf("it knows of the strikes %+v, the events %+v and the superweapons %+v", v.Strikes, v.Events, v.Players[1].Supers)
	}
}

func TestTheFogOptions(t *testing.T) {
	for option, want := range map[sim.Fog]struct {
		state fog.State
		known int
	}{sim.FullFog: {fog.Unexplored, 0}, sim.ExploredFog: {fog.Explored, 1}, sim.NoFog: {fog.Visible, 3}} {
		w := watch(t, spawn("", -1, "oil_derrick", 50, 2), spawn("", 1, "hq", 60, 2), spawn("", 1, "engineer", 60, 10), spawn("", 1, "ghost_tank", 60, 16)).
			withOptions(sim.Options{Fog: option, TimeLimit: 100})
		w.advance(30)
		v := w.look(0)
		if v.State(v.Ore[0].Cell) != want.state || len(v.Entities) != want.known || (v.Ore[0].Amount > 0) != (option != sim.FullFog) || v.TimeLeft() != 70 {
			t.Errorf("with fog %v it knows %+v and %+v, with %d ticks left", option, v.Ore, v.Entities, v.TimeLeft())
		}
		for i := range w.World.Entities() {
			e := &w.World.Entities()[i]
			if shown := v.Entity(e.ID); w.World.Sees(0, e) != (shown != nil && !shown.Remembered) {
				t.Errorf("with fog %v the world and the view disagree about entity %d", option, e.ID)
			}
		}
	}
}
