package render

import (
	"image/color"
	"math"
	"testing"

	"ironstep/sim"
)

// seen returns a colour in CIELAB, after a linear model of one kind of sight.
func seen(c color.RGBA, sight [3][3]float64) (lab [3]float64) {
	times := func(m [3][3]float64, v [3]float64) (out [3]float64) {
		for i, row := range m {
			out[i] = max(row[0]*v[0]+row[1]*v[1]+row[2]*v[2], 0)
		}
		return out
	}
	linear := func(v uint8) float64 { return math.Pow(float64(v)/255, 2.2) }
	toWhitedXYZ := [3][3]float64{{0.434, 0.376, 0.190}, {0.213, 0.715, 0.072}, {0.018, 0.109, 0.873}}
	xyz := times(toWhitedXYZ, times(sight, [3]float64{linear(c.R), linear(c.G), linear(c.B)}))
	x, y, z := math.Cbrt(xyz[0]), math.Cbrt(xyz[1]), math.Cbrt(xyz[2])
	return [3]float64{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

func TestTeamColorsStayApartForColourBlindPlayers(t *testing.T) {
	// The three dichromacies at full severity, after Machado, Oliveira and Fernandes (2009).
	for name, sight := range map[string][3][3]float64{
		"normal":       {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
		"protanopia":   {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
		"deuteranopia": {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
		"tritanopia":   {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
	} {
		for i := range sim.MaxSeats {
			for j := range i {
				a, b := seen(TeamColor(i), sight), seen(TeamColor(j), sight)
				if apart := math.Hypot(math.Hypot(a[0]-b[0], a[1]-b[1]), a[2]-b[2]); apart < 22 {
					t.Errorf("with %s sight, colours %d and %d are %.0f apart", name, j, i, apart)
				}
			}
		}
	}
}
