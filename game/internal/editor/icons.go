package editor

import (
	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/kit/ui"
)

// The tools.
const (
	iconBrush     ui.Icon = "l 20 4 11 13; f 9 12 13 16 10 20 3 21 5 18 5.5 14"
	iconLine      ui.Icon = "l 5 19 19 5; d 5 19 2.5; d 19 5 2.5"
	iconRectangle ui.Icon = "p 4 6 20 6 20 18 4 18"
	iconEllipse   ui.Icon = "c 12 12 8"
	iconFill      ui.Icon = "p 10 4 18 12 11 19 3 11; f 4 12 18 12 11 19; f 20.5 14 22.5 18 18.5 18; d 20.5 18.6 2.1"
	iconPick      ui.Icon = "l 14 8 5 17 4 20 7 19 16 10; l 12 6 18 12; f 14 7 18 2.5 21.5 6 17 10"
	iconSelect    ui.Icon = "l 4 7 4 4 7 4; l 11 4 13 4; l 17 4 20 4 20 7; l 20 11 20 13; l 20 17 20 20 17 20; l 11 20 13 20; l 7 20 4 20 4 17; l 4 11 4 13"
	iconErase     ui.Icon = "p 14 4 21 11 12 20 8 20 3 15; l 8 10 15 17; l 12 20 21 20"
	iconArea      ui.Icon = "p 4 8 20 8 20 20 4 20; f 4 3 13 3 13 8 4 8; d 20 20 2.5"
	iconMission   ui.Icon = "l 3 6 5 8 8 4; l 12 6 21 6; l 3 13 5 15 8 11; l 12 13 21 13; d 5.5 19.5 1.6; l 12 19.5 21 19.5"
	iconPan       ui.Icon = "l 12 3 12 21; l 3 12 21 12; l 9.5 5.5 12 3 14.5 5.5; l 9.5 18.5 12 21 14.5 18.5; l 5.5 9.5 3 12 5.5 14.5; l 18.5 9.5 21 12 18.5 14.5"
)

// The commands.
const (
	iconUndo       ui.Icon = "l 8 5 4 9 8 13; l 4 9 15 9; a 15 14 5 0 180; l 15 19 9 19"
	iconRedo       ui.Icon = "l 16 5 20 9 16 13; l 20 9 9 9; a 9 14 5 180 360; l 9 19 15 19"
	iconMinus      ui.Icon = "l 5 12 19 12"
	iconSquare     ui.Icon = "f 6 6 18 6 18 18 6 18"
	iconAll        ui.Icon = iconSelect + "; f 8 8 16 8 16 16 8 16"
	iconCut        ui.Icon = "c 6.5 18 3; c 17.5 18 3; l 8.5 15.5 17 3; l 15.5 15.5 7 3"
	iconPaste      ui.Icon = "p 5 5 19 5 19 21 5 21; f 8 2.5 16 2.5 16 8 8 8; l 9 13 15 13; l 9 17 13 17"
	iconTurn       ui.Icon = "a 12 12 8 100 410; f 21.5 3 21.5 10.5 14 10.5"
	iconFlipAcross ui.Icon = "l 12 3 12 21; f 9 6 9 19 1.5 19; p 16 9 16 18 21.5 18"
	iconFlipDown   ui.Icon = "l 3 12 21 12; f 6 9 19 9 19 1.5; p 9 16 18 16 18 21.5"
	iconGrid       ui.Icon = "l 9 3 9 21; l 15 3 15 21; l 3 9 21 9; l 3 15 21 15"
	iconCube       ui.Icon = "p 12 3 20 7.5 20 16.5 12 21 4 16.5 4 7.5; l 4 7.5 12 12 20 7.5; l 12 12 12 21"
	iconResize     ui.Icon = "p 4 11 13 11 13 20 4 20; l 13 11 20 4; l 14 4 20 4 20 10"
)

// The materials.
const (
	iconGround ui.Icon = "l 3 19 21 19; l 7 19 5 12; l 12 19 12 8; l 17 19 19 12"
	iconWater  ui.Icon = "a 7.5 5 5 116 244; a 16.5 5 5 116 244; a 7.5 13 5 116 244; a 16.5 13 5 116 244"
	iconForest ui.Icon = "f 12 2 18 11 15 11 20.5 18 3.5 18 9 11 6 11; l 12 18 12 21.5"
	iconCliff  ui.Icon = "f 1 20 9 4 13.5 13 16.5 9 23 20"
	iconRoad   ui.Icon = "l 8 3 4 21; l 16 3 20 21; l 12 4 12 6; l 12 11 12 13; l 12 18 12 20"
	iconOre    ui.Icon = "f 12 2 16 8 14 21 10 21 8 8; f 3 11 7 13 8.5 21 5.5 21; f 21 11 17 13 15.5 21 18.5 21"
	iconHigh   ui.Icon = "f 2 21 2 19 6 19 7 13 17 13 18 19 22 19 22 21; l 8 7 12 3 16 7; l 12 3 12 10"
	iconLow    ui.Icon = "f 2 21 2 13 5 13 6 19 18 19 19 13 22 13 22 21; l 8 10 12 14 16 10; l 12 4 12 14"
	iconRamp   ui.Icon = "f 2 20 2 18 16 7 22 7 22 20"
	iconBridge ui.Icon = "l 2 9 22 9; l 4 5 4 19; l 20 5 20 19; a 12 21 8.4 -72 72; l 12 5 12 9"
)

var symmetryIcons = [document.Symmetries]ui.Icon{
	document.NoSymmetry:   "p 3 3 21 3 21 21 3 21; d 8 9 2.2",
	document.HalfTurn:     "p 3 3 21 3 21 21 3 21; d 8 8.5 2.2; d 16 15.5 2.2",
	document.LeftRight:    "l 12 2 12 22; d 6 9 2.6; d 18 9 2.6",
	document.TopBottom:    "l 2 12 22 12; d 9 6 2.6; d 9 18 2.6",
	document.Diagonal:     "l 3 3 21 21; d 16 6 2.6; d 6 16 2.6",
	document.AntiDiagonal: "l 3 21 21 3; d 8 6 2.6; d 18 16 2.6",
	document.TwoMirrors:   "l 12 2 12 22; l 2 12 22 12; d 6 6 2.3; d 18 6 2.3; d 6 18 2.3; d 18 18 2.3",
	document.QuarterTurns: "d 8 4.5 2.6; d 19.5 8 2.6; d 16 19.5 2.6; d 4.5 16 2.6; c 12 12 2.5",
	document.EightWays:    "l 12 2 12 22; l 2 12 22 12; l 4.5 4.5 19.5 19.5; l 4.5 19.5 19.5 4.5",
}
