package hud

import (
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
)

// The HUD's icons. The exported ones also stand over the battlefield.
const (
	iconMove      ui.Icon = "l 4 20 18 6; l 9 5 19 5 19 15"
	iconAttack    ui.Icon = "l 4 4 18 18; l 20 4 6 18; l 14 20 20 14; l 4 14 10 20; l 18 18 21 21; l 6 18 3 21"
	iconForceFire ui.Icon = "f 12 2 14 8.5 20 5 17 11 22.5 14 16 15 17 21.5 12 17 7 21.5 8 15 1.5 14 7 11 4 5 10 8.5"
	iconStop      ui.Icon = "f 8.5 4 15.5 4 20 8.5 20 15.5 15.5 20 8.5 20 4 15.5 4 8.5"
	iconHold      ui.Icon = "c 12 5 2.3; l 12 8 12 21; l 8 11 16 11; a 12 13 8 100 260"
	iconGuard     ui.Icon = "p 12 3 20 6 19 14 12 21 5 14 4 6"
	iconPatrol    ui.Icon = "l 4 8 20 8; l 16 4 20 8 16 12; l 20 16 4 16; l 8 12 4 16 8 20"
	iconScatter   ui.Icon = "l 9 9 4 4; l 4 8 4 4 8 4; l 15 9 20 4; l 16 4 20 4 20 8; l 9 15 4 20; l 4 16 4 20 8 20; l 15 15 20 20; l 20 16 20 20 16 20"
	iconOre       ui.Icon = "p 7 4 17 4 21 10 12 21 3 10; l 3 10 21 10; l 9 10 12 20 15 10"
	iconCapture   ui.Icon = "l 11 4 20 4 20 20 11 20; l 3 12 14 12; l 10 8 14 12 10 16"
	iconDeploy    ui.Icon = "l 12 3 12 13; l 7 9 12 14 17 9; l 4 15 4 20 20 20 20 15"
	iconEnter     ui.Icon = "p 3 11 21 11 21 21 3 21; l 12 2 12 16; l 8 12.5 12 16.5 16 12.5"
	iconUnload    ui.Icon = "l 13 4 4 4 4 20 13 20; l 10 12 21 12; l 17 8 21 12 17 16"
	iconChase     ui.Icon = "l 5 5 12 12 5 19; l 13 5 20 12 13 19"
	iconDefend    ui.Icon = "c 12 12 8.5; d 12 12 3.5"
	iconNoFire    ui.Icon = "c 12 12 8.5; l 6 18 18 6"
	iconWaypoints ui.Icon = "l 4 19 9 7 15 16 20 5; d 4 19 2.5; d 9 7 2.5; d 15 16 2.5; d 20 5 2.5"
	iconAbility   ui.Icon = "f 12 1.5 14.5 9.5 22.5 12 14.5 14.5 12 22.5 9.5 14.5 1.5 12 9.5 9.5"
	iconMore      ui.Icon = "d 5 12 2; d 12 12 2; d 19 12 2"

	iconSell   ui.Icon = "c 12 12 9; f 12 6.5 16 12 12 17.5 8 12"
	iconRepair ui.Icon = "a 16 8 4.6 95 355; f 11.5 10 14 12.5 5.5 21 3 18.5"
	IconPower  ui.Icon = "f 14 2 5 14 11 14 10 22 19 10 13 10"
	iconSuper  ui.Icon = "c 12 12 9; f 12 5 14 10 19 12 14 14 12 19 10 14 5 12 10 10"
	IconPing   ui.Icon = "d 12 12 2.5; a 12 12 6 40 140; a 12 12 6 220 320; a 12 12 10 45 135; a 12 12 10 225 315"
	iconView   ui.Icon = "p 12 3 20 7.5 20 16.5 12 21 4 16.5 4 7.5; l 4 7.5 12 12 20 7.5; l 12 12 12 21"
	iconMenu   ui.Icon = "l 4 6 20 6; l 4 12 20 12; l 4 18 20 18"
	iconHome   ui.Icon = "f 12 3 22 12 19 12 19 21 14 21 14 15 10 15 10 21 5 21 5 12 2 12"
	IconPause  ui.Icon = "f 6 4 10 4 10 20 6 20; f 14 4 18 4 18 20 14 20"
	iconRepeat ui.Icon = "a 12 12 8 100 410; f 21.5 3.5 21.5 11 14 10"
	IconRank   ui.Icon = "f 12 6 23 14 23 20 12 12 1 20 1 14"

	iconStructure ui.Icon = "f 2 21 2 9 8 13 8 9 14 13 14 9 17 11 17 3 22 3 22 21"
	iconDefence   ui.Icon = "f 4 3 8 3 8 6 10 6 10 3 14 3 14 6 16 6 16 3 20 3 20 9 17 11 18 21 6 21 7 11 4 9"
	iconInfantry  ui.Icon = "d 12 4.5 2.8; f 7 8.5 17 8.5 17 15 15 15 15.5 22 12.7 22 12 16.5 11.3 22 8.5 22 9 15 7 15"
	iconVehicle   ui.Icon = "f 1 13 22 13 22 16 19.5 20 3.5 20 1 16; f 5 12 7 6.5 14 6.5 16 12; l 14 9 22 8"
	iconAircraft  ui.Icon = "f 12 1 14 5 14 9 23 15 23 17 14 15 13.5 19 17 21.5 17 23 12 22 7 23 7 21.5 10.5 19 10 15 1 17 1 15 10 9 10 5"
	iconResearch  ui.Icon = "l 8 3 16 3; p 10 3 14 3 14 9 20 21 4 21 10 9; f 7.5 15 16.5 15 19 20 5 20"
	iconShip      ui.Icon = "f 1 14 23 14 19 21 4 21; f 6 13 7 8 15 8 16 13; l 11 8 11 3; l 15 11 21 9"
)

// VerbLook returns the icon and the colour that stand for an order.
func VerbLook(verb sim.Verb) (ui.Icon, ui.Color) {
	switch verb {
	case sim.Attack:
		return ui.IconTarget, ui.Bad
	case sim.AttackMove:
		return iconAttack, ui.Bad
	case sim.ForceFire:
		return iconForceFire, ui.Bad
	case sim.Stop:
		return iconStop, ui.Ink
	case sim.Hold:
		return iconHold, ui.Ink
	case sim.Scatter:
		return iconScatter, ui.Ink
	case sim.Guard:
		return iconGuard, ui.Info
	case sim.Patrol:
		return iconPatrol, ui.Info
	case sim.Harvest:
		return iconOre, ui.Accent
	case sim.Capture:
		return iconCapture, ui.Accent
	case sim.Deploy, sim.Place:
		return iconDeploy, ui.Good
	case sim.Rally:
		return ui.IconFlag, ui.Good
	case sim.Sell:
		return iconSell, ui.Accent
	case sim.Enter, sim.Fetch:
		return iconEnter, ui.Info
	case sim.Unload:
		return iconUnload, ui.Info
	case sim.Repair, sim.Mend:
		return iconRepair, ui.Good
	case sim.UseAbility:
		return iconAbility, ui.Info
	case sim.Superweapon:
		return iconSuper, ui.Info
	}
	return iconMove, ui.Good
}
