package sound

import "ironstep/game/internal/sound/synth"

// noise is a sound of the world, other than a weapon firing.
type noise uint8

const (
	strike noise = iota // a shell or a rocket hits
	blast               // artillery or a bomb lands
	spark
	explosion
	collapse
	fall
	crunch
	vanish
	construction
	coins
	warpOut
	warpIn
	shield
	splash
	torpedoHit
	sinking
	boarding
	alighting
	clearing // a garrison is burnt out
	bridgeFall
	bridgeBuilt
	mending
	digging
	boost
	blink
	smoke
	pulse
	powerDown
	lanceWarning
	lanceStrike
	lanceBurn
	missileLaunch
	missileFall
	missileBlast
	shipAnswer
	// What answers an order, in the order of rules.Class.
	infantryAnswer
	vehicleAnswer
	aircraftAnswer
	buildingAnswer
	noiseCount
)

func (n noise) layers() []layer {
	return [noiseCount][]layer{
		strike: {crack(0.8, 1900, 0.06), clang(0.3, 410, 0.2), thump(0.7, 85, 0.16), roar(1.3, 1900, 0.35)},
		blast:  {crack(0.9, 1500, 0.1), thump(1.7, 46, 0.6), roar(3, 1700, 1.3), after(0.12, debris(0.2, 1700, 1))},
		spark:  {crack(0.6, 5000, 0.05), {Wave: synth.Crackle, Gain: 0.5, Decay: 0.3, Pitch: steady(1200), Band: steady(3600)}},
		explosion: {
			crack(1.1, 2100, 0.11), thump(1.8, 44, 0.7), roar(3, 2600, 1.5), clang(0.2, 190, 0.6),
			after(0.09, roar(1.6, 1300, 0.7)), after(0.18, debris(0.3, 2600, 1.3)),
		},
		collapse: {
			crack(1.1, 1500, 0.16), thump(2, 34, 1.2), roar(3.4, 2000, 2.2),
			after(0.28, thump(1.2, 48, 0.6)), after(0.28, roar(2.2, 1700, 1.1)), after(0.62, roar(2, 1100, 1.4)),
			after(0.4, debris(0.5, 1300, 2.6)),
			{Wave: synth.Noise, Gain: 4, Attack: 0.4, Hold: 0.5, Decay: 2.4, Low: steady(130), Flutter: 7},
		},
		fall: {
			{Wave: synth.Saw, Gain: 0.35, Attack: 0.01, Hold: 0.04, Decay: 0.2, Pitch: glide(190, 105, 0.25), Band: glide(750, 480, 0.2)},
			after(0.26, thump(0.5, 70, 0.12)), after(0.26, roar(0.7, 900, 0.14)),
		},
		crunch: {thump(0.7, 70, 0.14), roar(1, 1100, 0.2), {Wave: synth.Crackle, Gain: 0.7, Decay: 0.22, Pitch: steady(500), Band: steady(1200)}},
		vanish: {
			{Gain: 0.35, Attack: 0.22, Decay: 0.1, Pitch: glide(200, 2400, 0.9), Ratio: 1.5, Depth: 0.3},
			{Wave: synth.Noise, Gain: 0.3, Attack: 0.24, Decay: 0.05, Band: glide(500, 6000, 0.6)},
			after(0.26, thump(0.8, 110, 0.18)), after(0.26, bell(0.2, 1760, 0.9)),
		},
		construction: {
			thump(1.3, 52, 0.35), roar(1.5, 900, 0.4),
			{Wave: synth.Saw, Gain: 0.2, Delay: 0.1, Attack: 0.2, Hold: 0.5, Decay: 0.3, Pitch: glide(70, 150, 1.4), Low: steady(900), Flutter: 18},
			after(0.3, clang(0.2, 520, 0.15)), after(0.52, clang(0.2, 610, 0.15)), after(0.74, clang(0.2, 560, 0.15)),
			after(1, crack(0.25, 5200, 0.5)),
		},
		coins: {
			bell(0.25, 1976, 0.25), after(0.06, bell(0.22, 2637, 0.25)), after(0.13, bell(0.22, 2349, 0.25)),
			after(0.2, bell(0.25, 3136, 0.5)), debris(0.1, 5200, 0.4),
		},
		warpOut: {
			{Gain: 0.5, Attack: 0.5, Decay: 0.5, Pitch: glide(90, 1900, 2), Ratio: 1.5, Depth: 0.5, Flutter: 17},
			{Wave: synth.Noise, Gain: 0.6, Attack: 0.55, Decay: 0.3, Band: glide(200, 7000, 1.6)},
			thump(1.2, 48, 0.9),
		},
		warpIn: {
			after(0.5, thump(1.8, 40, 1.3)), after(0.5, roar(2, 5000, 1.5)),
			{Gain: 0.45, Delay: 0.5, Decay: 1.8, Pitch: glide(2400, 147, 0.7), Ratio: 2.01, Depth: 0.5, Flutter: 11},
			after(0.55, bell(0.2, 1175, 2)), after(0.65, bell(0.2, 1760, 2)),
		},
		shield: {
			thump(1.6, 42, 0.9), clang(0.6, 147, 2.4), clang(0.3, 221, 2), roar(1.2, 3000, 0.6),
			{Wave: synth.Saw, Gain: 0.6, Attack: 0.3, Hold: 0.8, Decay: 1.6, Pitch: glide(49, 73.4, 0.6), Low: glide(200, 1500, 1.5), Flutter: 9},
		},
		splash: {
			thump(0.8, 62, 0.22), {Wave: synth.Noise, Gain: 0.8, Attack: 0.02, Decay: 0.5, Band: glide(900, 2600, 0.25)},
			after(0.25, debris(0.25, 3800, 0.7)), after(0.1, bubble(0.2, 260)),
		},
		torpedoHit: {
			thump(2, 36, 0.8), roar(2.6, 520, 1.2), clang(0.25, 116, 0.9),
			{Wave: synth.Noise, Gain: 0.7, Delay: 0.15, Attack: 0.12, Decay: 1.2, Band: glide(1100, 3000, 0.6)}, after(0.5, debris(0.25, 3400, 1)),
		},
		sinking: {
			crack(1, 1700, 0.1), thump(1.6, 38, 0.9), roar(2.4, 1500, 1.1),
			{Wave: synth.Saw, Gain: 0.45, Delay: 0.5, Attack: 0.4, Hold: 0.5, Decay: 1.2, Pitch: glide(92, 51, 2), Band: glide(520, 240, 2), Flutter: 13},
			{Wave: synth.Noise, Gain: 0.5, Delay: 0.7, Attack: 0.7, Decay: 2, Band: glide(1500, 450, 2.5), Flutter: 6},
			after(1.5, bubble(0.25, 170)), after(1.85, bubble(0.22, 240)), after(2.1, bubble(0.2, 200)), after(2.5, bubble(0.16, 310)),
		},
		boarding: {
			thump(0.3, 140, 0.06), after(0.09, thump(0.3, 125, 0.06)), after(0.2, thump(0.7, 78, 0.16)), after(0.2, clang(0.3, 270, 0.28)),
		},
		alighting: {
			clang(0.25, 350, 0.16), {Wave: synth.Noise, Gain: 0.3, Attack: 0.03, Decay: 0.3, Band: glide(5200, 2800, 0.3)},
			after(0.2, thump(0.35, 130, 0.06)), after(0.31, thump(0.3, 150, 0.06)),
		},
		clearing: {
			crack(0.7, 2900, 0.07), after(0.04, debris(0.5, 6200, 0.6)), thump(0.8, 74, 0.25),
			{Wave: synth.Noise, Gain: 1.8, Attack: 0.08, Hold: 0.12, Decay: 0.7, Low: glide(500, 1900, 0.3), Flutter: 19},
		},
		bridgeFall: {
			crack(1, 1300, 0.14), thump(1.7, 39, 0.9), clang(0.5, 128, 1.4),
			{Wave: synth.Saw, Gain: 0.5, Delay: 0.12, Attack: 0.15, Hold: 0.2, Decay: 0.7, Pitch: glide(210, 82, 0.9), Band: glide(1200, 480, 0.9), Flutter: 21},
			after(0.2, debris(0.6, 900, 1.3)), after(0.6, thump(1.3, 52, 0.6)),
			{Wave: synth.Noise, Gain: 1.1, Delay: 0.6, Attack: 0.08, Hold: 0.3, Decay: 1.8, Band: glide(700, 2200, 0.8)},
		},
		bridgeBuilt: {
			clang(0.35, 294, 0.2), after(0.16, clang(0.35, 330, 0.2)), after(0.32, clang(0.35, 392, 0.2)), after(0.48, clang(0.35, 440, 0.25)),
			after(0.7, thump(1.1, 60, 0.35)), after(0.7, clang(0.3, 587, 0.9)),
		},
		mending: {
			{Wave: synth.Crackle, Gain: 0.5, Attack: 0.02, Hold: 0.2, Decay: 0.15, Pitch: steady(900), Band: steady(5600)},
			{Wave: synth.Saw, Gain: 0.2, Delay: 0.36, Attack: 0.02, Hold: 0.12, Decay: 0.08, Pitch: glide(380, 620, 0.2), Band: steady(1700), Flutter: 48},
		},
		digging: {
			spade(0), spade(0.24), spade(0.5), after(0.06, thump(0.35, 105, 0.08)), after(0.3, thump(0.35, 96, 0.08)), after(0.72, thump(0.55, 72, 0.14)),
		},
		boost: {
			{Wave: synth.Saw, Gain: 0.45, Attack: 0.04, Hold: 0.25, Decay: 0.45, Pitch: glide(110, 520, 0.6), Low: glide(700, 3600, 0.5), Flutter: 44},
			{Wave: synth.Noise, Gain: 0.3, Attack: 0.1, Decay: 0.6, Band: glide(1500, 5000, 0.5)},
		},
		blink: {
			{Gain: 0.4, Attack: 0.01, Decay: 0.14, Pitch: glide(500, 3400, 0.2), Ratio: 1.5, Depth: 0.3},
			{Gain: 0.4, Delay: 0.11, Decay: 0.3, Pitch: glide(3000, 740, 0.12), Ratio: 2.01, Depth: 0.3}, after(0.11, thump(0.4, 130, 0.1)),
		},
		smoke: {
			thump(0.6, 135, 0.08), after(0.1, thump(0.6, 120, 0.08)), after(0.2, thump(0.6, 128, 0.08)),
			{Wave: synth.Noise, Gain: 0.45, Delay: 0.25, Attack: 0.2, Hold: 0.4, Decay: 1.4, Band: glide(5200, 1800, 1.8)},
		},
		pulse: {
			crack(0.8, 6400, 0.06), thump(1.3, 57, 0.45),
			{Gain: 0.55, Hold: 0.1, Decay: 0.9, Pitch: glide(1400, 70, 0.45), Ratio: 0.5, Depth: 0.9, Flutter: 34},
			{Wave: synth.Crackle, Gain: 0.4, Attack: 0.05, Decay: 1.1, Pitch: glide(1500, 60, 0.9), Band: steady(4800)},
		},
		powerDown: {{Wave: synth.Saw, Gain: 0.4, Delay: 0.15, Attack: 0.03, Hold: 0.2, Decay: 0.8, Pitch: glide(330, 42, 0.9), Low: glide(2400, 300, 0.8)}},
		lanceWarning: {
			{Gain: 0.3, Attack: 2.4, Hold: 0.8, Decay: 0.5, Pitch: glide(220, 1320, 7), Ratio: 2, Depth: 0.3, Flutter: 8},
			{Wave: synth.Saw, Gain: 0.3, Attack: 2.6, Hold: 0.6, Decay: 0.5, Pitch: steady(73.4), Low: glide(200, 2600, 7)},
			bell(0.3, 1175, 1.2), after(1, bell(0.3, 1397, 1.2)), after(2, bell(0.3, 1760, 1.2)),
		},
		lanceStrike: {
			crack(1.1, 7000, 0.25), thump(1.8, 50, 1), roar(2.2, 6500, 1.4),
			{Gain: 0.4, Decay: 1.5, Pitch: glide(5200, 587, 0.3), Ratio: 1.5, Depth: 0.4},
		},
		lanceBurn: {
			{Wave: synth.Saw, Gain: 0.45, Attack: 0.15, Hold: 0.35, Decay: 0.5, Pitch: steady(73.4), Low: steady(1100), Flutter: 28},
			{Wave: synth.Noise, Gain: 1.3, Attack: 0.15, Hold: 0.35, Decay: 0.5, Low: steady(900)},
			{Wave: synth.Crackle, Gain: 0.3, Attack: 0.15, Hold: 0.35, Decay: 0.5, Pitch: steady(500), Band: steady(3200)},
		},
		missileLaunch: {
			{Wave: synth.Noise, Gain: 3, Attack: 0.5, Hold: 0.9, Decay: 2.4, Low: glide(180, 700, 2.5), Flutter: 24},
			siren(0), siren(1.3), siren(2.6),
		},
		missileFall: {
			{Gain: 0.25, Attack: 1, Hold: 0.4, Decay: 0.15, Pitch: glide(3600, 500, 3)},
			{Wave: synth.Noise, Gain: 0.7, Attack: 1.3, Hold: 0.1, Decay: 0.15, Band: glide(3400, 600, 3)},
		},
		missileBlast: {
			crack(1.4, 1100, 0.25), {Gain: 1.7, Pitch: glide(130, 44, 0.9), Decay: 2.2}, roar(4, 3000, 3.4),
			after(0.45, roar(2.4, 900, 2.6)), after(0.9, debris(0.5, 1100, 3.2)),
			{Wave: synth.Noise, Gain: 5, Attack: 0.5, Hold: 1.2, Decay: 3.2, Low: steady(110), Flutter: 5},
		},
		shipAnswer: {
			horn(0.35, d3*0.75, 0.22, 0.2), horn(0.25, d3, 0.22, 0.2), {Wave: synth.Noise, Gain: 0.15, Attack: 0.15, Decay: 0.5, Band: steady(1300)},
		},
		infantryAnswer: {
			crack(0.12, 3000, 0.04), after(0.3, crack(0.12, 3400, 0.05)),
			syllable(0.06, glide(135, 165, 0.1), glide(450, 700, 0.08)), syllable(0.06, glide(135, 165, 0.1), glide(2000, 1300, 0.08)),
			syllable(0.18, glide(160, 115, 0.15), glide(650, 420, 0.1)), syllable(0.18, glide(160, 115, 0.15), glide(1100, 1900, 0.1)),
		},
		vehicleAnswer: {
			{Wave: synth.Saw, Gain: 0.55, Attack: 0.06, Hold: 0.12, Decay: 0.4, Pitch: glide(48, 96, 0.35), Low: glide(300, 900, 0.3), Flutter: 26},
			{Wave: synth.Noise, Gain: 0.5, Attack: 0.06, Decay: 0.45, Low: steady(600), Flutter: 26},
		},
		aircraftAnswer: {
			{Wave: synth.Noise, Gain: 0.3, Attack: 0.14, Decay: 0.55, Band: glide(700, 2600, 0.5)},
			{Gain: 0.05, Attack: 0.12, Decay: 0.5, Pitch: glide(1500, 2900, 0.5)},
		},
		buildingAnswer: {thump(0.5, 95, 0.14), clang(0.14, 300, 0.25), after(0.05, crack(0.1, 4200, 0.25))},
	}[n]
}

// syllable is one resonance of a voice on a poor radio.
func syllable(at float32, pitch, formant sweep) layer {
	return layer{Wave: synth.Saw, Gain: 0.3, Delay: at, Attack: 0.015, Hold: 0.05, Decay: 0.09, Pitch: pitch, Band: formant}
}

func bubble(gain, hertz float32) layer {
	return layer{Gain: gain, Attack: 0.008, Decay: 0.13, Pitch: glide(hertz, hertz*2.6, 0.25)}
}

// spade is one cut into the earth.
func spade(at float32) layer {
	return layer{Wave: synth.Noise, Gain: 0.55, Delay: at, Attack: 0.03, Decay: 0.13, Band: glide(3000-900*at, 1100, 0.12)}
}

// siren is one rising wail.
func siren(at float32) layer {
	return layer{Wave: synth.Saw, Gain: 0.3, Delay: at, Attack: 0.3, Hold: 0.6, Decay: 0.6, Pitch: glide(290, 620, 0.9), Low: steady(1700)}
}
