// Package probe defines what a running client tells scripts about itself:
// ironstepProbe in the browser, and --probe on the desktop. All of it is
// read-only, and shows nothing that the player cannot see. It imports nothing.
package probe

// Status is the answer to the query "status". What does not apply is null.
type Status struct {
	Screen  string  `json:"screen"`
	Room    *string `json:"room"`
	Role    *string `json:"role"` // "player" or "spectator"
	Tick    *int    `json:"tick"`
	Hash    *string `json:"hash"`
	Desyncs *int    `json:"desyncs"`
	FPS     float64 `json:"fps"`
	FrameMS float64 `json:"frame_ms"` // the median CPU time of recent frames
}

// Widget is a named part of the screen. The rectangle is its visible part.
type Widget struct {
	ID       string  `json:"id"`
	Label    string  `json:"label"`
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	W        float64 `json:"w"`
	H        float64 `json:"h"`
	Disabled bool    `json:"disabled"` // also when a dialog covers it
	Selected bool    `json:"selected"`
}

// Thing is something in the world, at the point where a click would hit it.
type Thing struct {
	ID       int     `json:"id"`
	Kind     string  `json:"kind"`
	Player   int     `json:"player"`
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Selected bool    `json:"selected"`
}

// Report is the answer to the query "layout". Positions are in window (CSS) pixels.
type Report struct {
	Status  Status            `json:"status"`
	Frame   int               `json:"frame"` // counts the frames drawn
	Widgets []Widget          `json:"widgets"`
	Texts   []string          `json:"texts"` // every text on screen
	Things  []Thing           `json:"things"`
	Facts   map[string]string `json:"facts"` // whatever else the screen shows, by name
}

// Widget finds a widget by its id.
func (r Report) Widget(id string) (Widget, bool) {
	for _, w := range r.Widgets {
		if w.ID == id {
			return w, true
		}
	}
	return Widget{}, false
}
