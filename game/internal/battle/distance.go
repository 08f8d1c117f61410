package battle

// Units turn into symbols below a zoom, in UI units a cell. In a crowd they do so sooner, since a thousand small
// figures are both a blur and a slow frame.
const symbolZoom, crowdSymbolZoom = 16, 30

// A view becomes a crowd at so many entities, and stays one down to so many.
const crowdBegins, crowdEnds = 1000, 600

// distance decides when units are drawn as symbols.
type distance struct{ crowded bool }

func (d *distance) symbols(zoom float64, entities int) bool {
	d.crowded = entities >= crowdBegins || d.crowded && entities >= crowdEnds
	return zoom < symbolZoom || d.crowded && zoom < crowdSymbolZoom
}
