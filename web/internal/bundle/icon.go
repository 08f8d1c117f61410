package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"

	"golang.org/x/image/vector"
)

// The icon's art is 64 units wide. An app's icon has a margin round it, so that a launcher can cut it
// to a circle.
const iconUnits, iconMargin = 64, 10

type iconShape struct {
	Points string `xml:"points,attr"`
	Fill   string `xml:"fill,attr"`
}

// appIcon draws the page's icon, a rectangle and polygons, as the PNG file that launchers want.
func appIcon(svg []byte, side int) ([]byte, error) {
	var art struct {
		Ground   iconShape   `xml:"rect"`
		Polygons []iconShape `xml:"polygon"`
	}
	if err := xml.Unmarshal(svg, &art); err != nil {
		return nil, fmt.Errorf("reading the icon: %w", err)
	}
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	scale := float32(side) / (iconUnits + 2*iconMargin)
	for _, shape := range append([]iconShape{art.Ground}, art.Polygons...) {
		fill := color.RGBA{A: 255}
		if _, err := fmt.Sscanf(shape.Fill, "#%2x%2x%2x", &fill.R, &fill.G, &fill.B); err != nil {
			return nil, fmt.Errorf("the icon's fill %q: %w", shape.Fill, err)
		}
		if shape == art.Ground {
			draw.Draw(picture, picture.Rect, image.NewUniform(fill), image.Point{}, draw.Src)
			continue
		}
		outline := vector.NewRasterizer(side, side)
		to := outline.MoveTo
		for point := range strings.FieldsSeq(shape.Points) {
			var x, y float32
			if _, err := fmt.Sscanf(point, "%g,%g", &x, &y); err != nil {
				return nil, fmt.Errorf("the icon's point %q: %w", point, err)
			}
			to((x+iconMargin)*scale, (y+iconMargin)*scale)
			to = outline.LineTo
		}
		outline.ClosePath()
		outline.Draw(picture, picture.Rect, image.NewUniform(fill), image.Point{})
	}
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return file.Bytes(), err
}
