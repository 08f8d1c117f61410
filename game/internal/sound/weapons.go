package sound

import (
	"hash/crc32"
	"math"

	"ironstep/game/internal/sound/synth"
	"ironstep/sim/rules"
)

type (
	layer = synth.Layer
	sweep = synth.Sweep
)

func glide(from, to, seconds float32) sweep { return sweep{From: from, To: to, Time: seconds} }

func steady(hertz float32) sweep { return sweep{From: hertz} }

// thump is the falling sine that gives a bang its weight.
func thump(gain, hertz, decay float32) layer {
	// Small speakers play nothing much lower.
	return layer{Gain: gain * 0.8, Pitch: glide(max(hertz*3.2, 190), max(hertz, 48), decay*0.3), Decay: decay}
}

// crack is the bright instant at the front of a bang.
func crack(gain, hertz, decay float32) layer {
	return layer{Wave: synth.Noise, Gain: gain, Band: glide(hertz, hertz*0.5, decay), Decay: decay}
}

// roar is noise that darkens as it dies.
func roar(gain, hertz, decay float32) layer {
	return layer{Wave: synth.Noise, Gain: gain, Low: glide(hertz, hertz*0.09, decay*0.6), Attack: 0.003, Decay: decay}
}

// clang is struck metal.
func clang(gain, hertz, decay float32) layer {
	return layer{Gain: gain, Pitch: steady(hertz), Ratio: 1.41, Depth: 0.45, Decay: decay}
}

// debris is pieces coming down.
func debris(gain, hertz, decay float32) layer {
	return layer{Wave: synth.Crackle, Gain: gain, Pitch: glide(420, 25, decay*0.7), Band: glide(hertz, hertz*0.5, decay), Attack: 0.06, Decay: decay}
}

func after(seconds float32, l layer) layer {
	l.Delay = seconds
	return l
}

// heft is how big a weapon sounds, from 0 for a rifle to 1 for a heavy bomb.
func heft(w *rules.Weapon) float32 {
	return float32(min(max(math.Log2(float64(max(w.Damage, 1))/12)/4.5, 0), 1))
}

// weaponLayers builds a weapon's sound from its rules, so that a mod's weapons have their own too. Delivery
// gives the character, damage the size, and the id a tuning of its own.
func weaponLayers(w *rules.Weapon) []layer {
	size := 0.6 + 1.1*heft(w)
	tune := (0.85 + 0.3*float32(crc32.ChecksumIEEE([]byte(w.ID))%97)/97) / size
	switch w.Delivery {
	case rules.Bullet:
		if w.Versus[rules.AirArmour] > w.Versus[rules.InfantryArmour] {
			return []layer{
				crack(1, 1100*tune, 0.09), thump(0.9, 85*tune, 0.13), roar(0.8, 1500*tune, 0.3),
				after(0.11, crack(0.8, 1000*tune, 0.09)), after(0.11, thump(0.8, 80*tune, 0.13)),
			}
		}
		return []layer{
			crack(0.9, 1700*tune, 0.06), thump(0.4, 120*tune, 0.05), roar(0.4, 2200*tune, 0.28),
			after(0.075, crack(0.7, 1600*tune, 0.06)), after(0.15, crack(0.75, 1650*tune, 0.08)),
		}
	case rules.Shell:
		return []layer{
			crack(1.1, 2600*tune, 0.07), thump(1.3, 68*tune, 0.3*size), roar(2.2, 2600*tune, 0.65*size),
			after(0.24*size, clang(0.07, 900*tune, 0.12)),
		}
	case rules.Lob:
		return []layer{
			crack(0.9, 1800*tune, 0.1), thump(1.7, 62*tune, 0.5*size), roar(2.8, 1700*tune, 1.1*size),
			{Gain: 0.06, Delay: 0.12, Attack: 0.15, Decay: 1.1, Pitch: glide(2600*tune, 1500*tune, 1.4)},
		}
	case rules.Rocket:
		if w.OnlyAfloat { // a torpedo
			return []layer{
				thump(0.9, 95*tune, 0.2), {Wave: synth.Noise, Gain: 1.2, Attack: 0.03, Decay: 0.6, Low: glide(2200*tune, 400, 0.4)},
				after(0.12, bubble(0.25, 380*tune)), after(0.26, bubble(0.2, 520*tune)), after(0.36, bubble(0.15, 450*tune)),
				{Wave: synth.Saw, Gain: 0.18, Delay: 0.15, Attack: 0.2, Decay: 0.9, Pitch: glide(180*tune, 330*tune, 0.6), Low: steady(700), Flutter: 35},
			}
		}
		return []layer{
			thump(0.7, 110*tune, 0.1), crack(0.5, 1500*tune, 0.05),
			{Wave: synth.Noise, Gain: 0.8, Attack: 0.05, Hold: 0.06, Decay: 0.7 * size, Band: glide(700*tune, 3400*tune, 0.6)},
			{Wave: synth.Noise, Gain: 1.3, Attack: 0.02, Decay: 0.6 * size, Low: steady(520 * tune), Flutter: 42},
		}
	case rules.Bomb:
		return []layer{
			clang(0.3, 330*tune, 0.14), thump(0.5, 130*tune, 0.1),
			{Gain: 0.17, Attack: 0.12, Hold: 0.25, Decay: 0.5, Pitch: glide(3300*tune, 1100*tune, 1.6)},
			{Wave: synth.Noise, Gain: 0.2, Attack: 0.15, Decay: 0.7, Band: glide(3000*tune, 1200*tune, 1)},
		}
	case rules.Beam:
		return []layer{
			{Gain: 0.5, Hold: 0.08, Decay: 0.45 * size, Pitch: glide(4200*tune, 620*tune, 0.14), Ratio: 0.503, Depth: 0.5},
			{Wave: synth.Saw, Gain: 0.6, Attack: 0.01, Hold: 0.14, Decay: 0.4 * size, Pitch: steady(150 * tune), Low: glide(5000, 500, 0.5), Flutter: 31},
			thump(0.7, 90*tune, 0.25), crack(0.25, 9000*tune, 0.4),
		}
	case rules.Arc:
		return []layer{
			crack(1, 5200*tune, 0.08), thump(0.7, 85*tune, 0.22),
			{Wave: synth.Crackle, Gain: 0.6, Hold: 0.12, Decay: 0.45 * size, Pitch: glide(2200, 200, 0.5), Band: steady(4200 * tune)},
			{Wave: synth.Saw, Gain: 0.7, Hold: 0.16, Decay: 0.3 * size, Pitch: glide(150*tune, 105*tune, 0.3), Band: glide(2400, 700, 0.4), Flutter: 23},
		}
	case rules.Erase:
		return []layer{
			{Gain: 0.22, Attack: 0.07, Hold: 0.08, Decay: 0.25, Pitch: glide(420*tune, 640*tune, 0.5), Ratio: 2.01, Depth: 0.25, Flutter: 15},
			{Wave: synth.Noise, Gain: 0.08, Attack: 0.1, Decay: 0.25, Band: glide(2000*tune, 5000*tune, 0.4)},
		}
	}
	return []layer{
		crack(0.5, 3600*tune, 0.07), clang(0.25, 1300*tune, 0.12), after(0.08, crack(0.5, 2800*tune, 0.07)),
		{Wave: synth.Saw, Gain: 0.25, Hold: 0.08, Decay: 0.12, Pitch: glide(260*tune, 420*tune, 0.2), Band: steady(2000), Flutter: 60},
	}
}
