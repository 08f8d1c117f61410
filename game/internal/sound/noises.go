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
