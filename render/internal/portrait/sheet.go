package portrait

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"regexp"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"ironstep/render/internal/bake"
	"ironstep/render/internal/model"
)

const (
	sheetColumns          = 5
	tileWidth, tileHeight = 400, 260
	portraitWidth         = 220
	playZoom              = 40
	playPitch             = 45 * math.Pi / 180
)

// Sheet returns the contact sheet of the models that a pattern matches, by name and look as in "house snow".
func Sheet(pattern *regexp.Regexp) (*image.RGBA, error) {
	library, err := model.Load()
	if err != nil {
		return nil, err
	}
	models, err := library.All()
	if err != nil {
		return nil, err
	}
	return new(Studio).Sheet(slices.DeleteFunc(models, func(m *model.Model) bool { return !pattern.MatchString(title(m)) })), nil
}

func title(m *model.Model) string { return m.Name + " " + m.Look }

// Sheet shows each model close up, and at the size of play in the 3D and the flat view. The close-up and the
// flat view wear every upgrade.
func (s *Studio) Sheet(models []*model.Model) *image.RGBA {
	rows := (len(models) + sheetColumns - 1) / sheetColumns
	sheet := image.NewRGBA(image.Rect(0, 0, sheetColumns*tileWidth, rows*tileHeight))
	for i, m := range models {
		corner := image.Pt(i%sheetColumns*tileWidth, i/sheetColumns*tileHeight)
		s.tile(sheet.SubImage(image.Rect(0, 0, tileWidth-2, tileHeight-2).Add(corner)).(*image.RGBA), m)
	}
	return sheet
}

func (s *Studio) tile(dst *image.RGBA, m *model.Model) {
	area := dst.Bounds()
	ground, team := color.RGBA{104, 128, 66, 255}, color.RGBA{40, 120, 245, 255}
	switch m.Look {
	case "foundry":
		team = color.RGBA{235, 70, 40, 255}
	case "desert":
		ground = color.RGBA{205, 170, 112, 255}
	case "snow":
		ground = color.RGBA{214, 224, 234, 255}
	}
	if m.Afloat {
		ground = color.RGBA{44, 140, 176, 255}
	}
	draw.Draw(dst, area, image.NewUniform(ground), image.Point{}, draw.Src)
	upgraded := showcase(1<<len(m.Upgrades) - 1)
	s.portray(dst.SubImage(image.Rect(0, 14, portraitWidth, tileHeight).Add(area.Min)).(*image.RGBA), m, upgraded, team)

	inPlay := func(x, y int, facing, pitch float32) {
		foot := area.Min.Add(image.Pt(portraitWidth+x, y))
		s.shoot(bake.Shot{Facing: facing, Pitch: pitch, Scale: playZoom, Grounded: !m.Airborne})
		s.drawShadow(dst, foot, pitch)
		s.drawBody(dst, foot, team)
	}
	if m.Radius > 0.9 {
		inPlay(80, 195, 0, 0)
		s.baker.Mesh.BuildWhole(m, model.Pose{})
		inPlay(80, 85, -0.4, playPitch)
	} else {
		inPlay(125, 190, 5.1, 0)
		s.baker.Mesh.BuildWhole(m, model.Pose{})
		for i := range 3 {
			inPlay(45+i%2*80, 90+i/2*100, float32(i)*1.7, playPitch)
		}
	}
	label := font.Drawer{Dst: dst, Src: image.Black, Face: basicfont.Face7x13, Dot: fixed.P(area.Min.X+6, area.Min.Y+14)}
	label.DrawString(title(m))
}

// drawShadow darkens dst under the last picture taken, which must be one at the size of play.
func (s *Studio) drawShadow(dst *image.RGBA, foot image.Point, pitch float32) {
	shadow, area := &s.baker.Shadow, dst.Bounds()
	k := shadow.Scale / playZoom
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			at := image.Pt(
				int(shadow.FootX+(float32(x-foot.X)+0.5)*k),
				int(shadow.FootY+(float32(y-foot.Y)+0.5)*k/float32(math.Cos(float64(pitch)))))
			if !at.In(image.Rect(0, 0, shadow.W, shadow.H)) {
				continue
			}
			cover := float32(shadow.Pix[4*(at.Y*shadow.W+at.X)]) / 255
			out := dst.Pix[dst.PixOffset(x, y):]
			for i, dark := range [...]float32{0.5, 0.44, 0.3} {
				out[i] = byte(float32(out[i]) * (1 - dark*cover))
			}
		}
	}
}
