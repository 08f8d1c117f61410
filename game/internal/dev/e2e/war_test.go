//go:build !js

package e2e_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// smallWar writes a save in which seat 0 has a house to hold, a bay to cross and a plateau to shell, all in one view.
func smallWar(t *testing.T) (path string) {
	text, err := os.ReadFile("testdata/war.toml")
	check(t, err)
	land, err := rules.ParseMap(text)
	check(t, err)
	r := catalog.Standard()
	setup := sim.Setup{
		Rules: r, Map: land, Sandbox: true, Options: sim.Options{Fog: sim.NoFog},
		Seats: []sim.SeatSetup{{Faction: 0, Team: 1}, {Faction: 1, Team: 2, Start: 1}},
	}
	put := func(kind string, owner sim.Seat, x, y int32) {
		setup.Spawns = append(setup.Spawns, sim.Spawn{Kind: r.Kind(kind).Index, Owner: owner, At: fixed.Cell{X: x, Y: y}})
	}
	put("house", sim.Neutral, 12, 12)
	put("rifleman", 0, 13, 17)
	put("engineer", 1, 11, 9)
	put("light_tank", 0, 17, 20)
	put("landing_craft", 0, 21, 22)
	put("artillery", 0, 17, 23)
	put("hq", 1, 35, 3)
	put("flak_tower", 1, 25, 10)
	match, err := session.Skirmish(session.Game{Setup: setup, Players: []record.Player{{Name: "Ann"}, {Name: "Bob", Colour: 1}}})
	check(t, err)
	save, err := match.Save()
	check(t, err)
	path = filepath.Join(t.TempDir(), "war.ironstep")
	check(t, os.WriteFile(path, save, 0o600))
	return path
}

func TestAGarrisonALandingAndASiegeInTheBrowser(t *testing.T) {
	b := e2e.OpenBrowser(t, "war", e2e.StartServer(t).URL+"/?view=3d&speed=2", e2e.Window{Width: 1100, Height: 640})
	b.AwaitScreen("title")
	b.Drop(smallWar(t))
	b.Press("records.0.continue")
	b.AwaitStatus("the match", func(s e2e.Status) bool { return s.Screen == "match" && s.Tick > 0 })
	b.Move(e2e.Point{X: 420, Y: 300})
	b.Wheel(2)
	b.Settle()
	find := func(kind string) probe.Thing {
		return b.Thing(kind, func(thing probe.Thing) bool { return thing.Kind == kind })
	}
	choose := func(kind string) {
		b.Click(e2e.Left, e2e.At(find(kind)))
		b.Thing(kind+", selected", func(thing probe.Thing) bool { return thing.Kind == kind && thing.Selected })
	}
	gone := func(kind string) {
		b.AwaitLayout("no more "+kind, func(r probe.Report) bool {
			return !slices.ContainsFunc(r.Things, func(thing probe.Thing) bool { return thing.Kind == kind })
		})
	}

	choose("rifleman")
	b.Click(e2e.Right, e2e.At(find("house")))
	b.Owned(0, "house")
	b.Screenshot("garrison")
	gone("engineer")

	choose("light_tank")
	b.Click(e2e.Right, e2e.At(find("landing_craft")))
	gone("light_tank")
	choose("landing_craft")
	b.Press("do.unload")
	b.Click(e2e.Left, e2e.At(find("landing_craft")).Add(170, -50))
	if tank, craft := find("light_tank"), find("landing_craft"); tank.X < craft.X {
		t.Errorf("the tank has landed at %v, on the near side of the craft at %v", tank, craft)
	}
	b.Screenshot("landing")

	choose("artillery")
	b.Click(e2e.Right, e2e.At(find("flak_tower")))
	awaitText(b.Client, "Attacking")
	b.Screenshot("siege")
	gone("flak_tower")
}
