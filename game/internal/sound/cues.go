package sound

import "ironstep/game/internal/sound/synth"

// Cue is a sound of the interface. It has no place, and the battle is turned down while it plays.
type Cue uint8

// The cues.
const (
	Click  Cue = iota
	Select     // for Acknowledge, like the next two
	Move
	Attack
	Refuse
	Message // chat, an ally's ping, or other news
	Ready   // something is built, trained or won
	Warning // low power, no funds
	Alarm   // under attack, a building lost
	Victory
	Defeat
	Discovery // an upgrade is researched
	Radio     // someone in a mission speaks
	cueCount
)

// The cues are in the music's key, D minor. Pitches in hertz.
const (
	d3, a3, bFlat3      = 146.8, 220, 233.1
	d4, f4, fSharp4, a4 = 293.7, 349.2, 370, 440
	d5, e5, f5, a5, d6  = 587.3, 659.3, 698.5, 880, 1174.7
)

func blip(gain, hertz, decay float32) layer {
	return layer{Gain: gain, Attack: 0.002, Hold: decay * 0.2, Decay: decay, Pitch: steady(hertz), Ratio: 2, Depth: 0.1}
}

func bell(gain, hertz, decay float32) layer {
	return layer{Gain: gain, Attack: 0.002, Decay: decay, Pitch: steady(hertz), Ratio: 3.5, Depth: 0.14}
}

func horn(gain, hertz, hold, decay float32) layer {
	return layer{Wave: synth.Saw, Gain: gain, Attack: 0.025, Hold: hold, Decay: decay, Pitch: glide(hertz*0.98, hertz, 0.06), Low: glide(hertz*7, hertz*3, hold+0.2)}
}

func (c Cue) layers() []layer {
	return [cueCount][]layer{
		Click:   {crack(0.25, 4200, 0.018), {Gain: 0.3, Decay: 0.06, Pitch: glide(1500, 800, 0.03)}},
		Select:  {blip(0.22, a5, 0.07), after(0.05, blip(0.18, d6, 0.09))},
		Move:    {blip(0.25, d5, 0.06), after(0.06, blip(0.25, a5, 0.12))},
		Attack:  {horn(0.3, a4, 0.03, 0.06), after(0.07, horn(0.34, d4, 0.05, 0.14)), crack(0.2, 2600, 0.04)},
		Refuse:  {horn(0.4, d3, 0.06, 0.05), horn(0.25, d3*1.06, 0.06, 0.05), after(0.13, horn(0.45, d3*0.84, 0.1, 0.1))},
		Message: {bell(0.3, e5, 0.4), after(0.09, bell(0.28, a5, 0.6))},
		Ready:   {bell(0.3, d5, 0.5), after(0.09, bell(0.3, a5, 0.5)), after(0.18, bell(0.3, d6, 0.9)), blip(0.15, d4, 0.5)},
		Warning: {blip(0.4, f5, 0.22), blip(0.2, f4, 0.22), after(0.2, blip(0.4, d5, 0.4)), after(0.2, blip(0.2, d4, 0.4))},
		Alarm: {
			horn(0.45, a4, 0.13, 0.06), after(0.19, horn(0.45, d5*1.06, 0.13, 0.06)),
			after(0.38, horn(0.45, a4, 0.13, 0.06)), after(0.57, horn(0.45, d5*1.06, 0.2, 0.3)), thump(0.5, 73, 0.4),
		},
		Radio: {crack(0.22, 2400, 0.07), after(0.05, blip(0.16, e5, 0.05)), after(0.11, blip(0.16, a5, 0.05)), after(0.17, crack(0.1, 3200, 0.12))},
		Discovery: {
			blip(0.2, d5, 0.1), after(0.07, blip(0.2, f5, 0.1)), after(0.14, blip(0.2, a5, 0.1)), after(0.21, blip(0.2, d6, 0.1)),
			after(0.32, bell(0.3, 2*e5, 1.1)), after(0.32, bell(0.2, a5, 1.1)), after(0.32, horn(0.15, d4, 0.2, 0.6)),
		},
		Victory: {
			horn(0.4, d4, 0.12, 0.1), after(0.2, horn(0.4, a3, 0.08, 0.1)), after(0.36, horn(0.4, d4, 0.08, 0.1)), after(0.52, horn(0.4, a4, 0.25, 0.2)),
			after(0.95, horn(0.3, d5, 1, 1.8)), after(0.95, horn(0.25, a4, 1, 1.8)), after(0.95, horn(0.25, fSharp4, 1, 1.8)),
			after(0.95, horn(0.3, d3, 1, 1.8)), after(0.95, thump(0.9, 55, 0.9)), after(0.95, crack(0.2, 7000, 2)),
		},
		Defeat: {
			horn(0.35, f4, 0.35, 0.4), after(0.55, horn(0.35, d4, 0.35, 0.4)), after(1.1, horn(0.35, bFlat3, 0.4, 0.4)),
			after(1.75, horn(0.35, a3, 0.8, 2)), after(1.75, horn(0.4, d3, 0.8, 2)), after(1.75, horn(0.2, f4/2, 0.8, 2)),
			after(1.75, thump(1, 40, 1.6)),
		},
	}[c]
}
