package watch

import "ironstep/game/internal/kit/ui"

const (
	iconDirector ui.Icon = "p 2 7 15 7 15 18 2 18; f 16 11 23 7 23 18 16 14"
	iconGraph    ui.Icon = "l 3 3 3 21 21 21; l 7 16 11 10 15 13 21 5"
	iconRewind   ui.Icon = "f 12 5 12 19 2 12; f 22 5 22 19 12 12"
	iconForward  ui.Icon = "f 2 5 12 12 2 19; f 12 5 22 12 12 19"
	iconPrevious ui.Icon = "f 4 5 7 5 7 19 4 19; f 20 5 20 19 8 12"
	iconNext     ui.Icon = "f 17 5 20 5 20 19 17 19; f 4 5 16 12 4 19"

	// IconReplay stands for watching from the start.
	IconReplay ui.Icon = "a 12 12 8 -50 260; f 2.5 3.5 2.5 11 10 10"
)
