package portrait

import (
	"image"
	"image/color"
	"testing"

	"ironstep/render/internal/model/modeltest"
)

func TestIconsFillTheirSquareAndAreNotCutOff(t *testing.T) {
	var studio Studio
	const side = 64
	for _, m := range modeltest.All(t) {
		icon := studio.Icon(m, 0, color.RGBA{R: 255, A: 255}, side)
		var solid image.Rectangle
		for i := range side * side {
			if icon.Pix[4*i+3] > 200 {
				solid = solid.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%side, i/side)))
			}
		}
		if max(solid.Dx(), solid.Dy()) < side*3/4 || !solid.In(icon.Rect.Inset(1)) {
			t.Errorf("the icon of %s %s covers %v", m.Name, m.Look, solid)
		}
	}
}

func TestSheetHasATileForEachModel(t *testing.T) {
	models := modeltest.Library(t).Variants("house", "temperate")
	models = append(models, modeltest.Library(t).Variants("house", "snow")...)
	sheet := new(Studio).Sheet(models)
	for i, m := range models {
		corner := image.Pt(i%sheetColumns*tileWidth, i/sheetColumns*tileHeight)
		if middle := corner.Add(image.Pt(portraitWidth/2, tileHeight/2)); sheet.RGBAAt(middle.X, middle.Y) == sheet.RGBAAt(corner.X, corner.Y) {
			t.Errorf("the tile of %s is empty", m.Name)
		}
	}
}
