package sound

import (
	"math"
	"slices"

	"ironstep/game/internal/sound/synth"
)

type frame struct{ left, right float32 }

// bus is a group of voices with one volume and one limit, so that a battle cannot crowd out an alert.
type bus uint8

const (
	worldBus bus = iota
	cueBus
	musicBus
	busCount
)

func (b bus) voiceLimit() int { return [...]int{worldBus: 24, cueBus: 6, musicBus: 20}[b] }

const (
	blockFrames = 128
	ceiling     = 0.89  // no sample is louder: -1 dB
	recovery    = 1.006 // the most that the limiter's gain grows in a block
	// A clip does not start again within this many frames: copies so close only sound like one, louder.
	repeatFrames = synth.Rate * 30 / 1000
)

// voice is a clip being played.
type voice struct {
	clip   *synth.Clip
	bus    bus
	gain   float32
	pan    float32 // -1 is left and 1 is right
	speed  float32
	muffle float32 // 0 to 1: how much of its treble distance takes
	delay  int     // frames before it starts

	age    int // frames since it was started
	at     float64
	smooth float32 // the muffling filter's state
	ending bool    // it fades over the next block, to make way
}

// worth estimates how loud the rest of a voice is.
func (v *voice) worth() float32 {
	left := 1 - float32(v.at)/float32(v.clip.Len())
	return v.gain * left * left
}

// mixer sums voices, adds a room's echo, and limits the result.
type mixer struct {
	gains  [busCount]float32
	voices []voice
	room   reverb
	duck   float32 // a further gain on the world's bus

	// The limiter looks a block ahead, so that it turns down before a peak instead of cutting it off.
	held, out [blockFrames]frame
	heldPeak  float32
	limit     float32
	ready     []frame // what is left of out
}

func newMixer() mixer { return mixer{room: newReverb(), duck: 1, limit: 1} }

// start adds a voice. If its bus is full, it replaces the quietest there, unless it is quieter still.
func (m *mixer) start(v voice) {
	if m.gains[v.bus] == 0 {
		return
	}
	var weakest *voice
	playing, ending := 0, 0
	for i := range m.voices {
		switch other := &m.voices[i]; {
		case other.bus != v.bus:
		case other.ending:
			ending++
		case other.clip == v.clip && other.age < repeatFrames && v.bus != musicBus:
			return
		default:
			if playing++; weakest == nil || other.worth() < weakest.worth() {
				weakest = other
			}
		}
	}
	if limit := v.bus.voiceLimit(); playing == limit {
		if weakest.worth() >= v.gain || ending == limit {
			return
		}
		weakest.ending = true
	}
	m.voices = append(m.voices, v)
}

// worldShare turns the world down as it gets crowded, and while a cue plays, so that music and alerts are
// still heard in a big battle.
func (m *mixer) worldShare() float32 {
	var crowd, cue float32
	for i := range m.voices {
		switch v := &m.voices[i]; v.bus {
		case worldBus:
			crowd += v.worth() * v.worth()
		case cueBus:
			cue = max(cue, v.worth())
		}
	}
	return (1 - 0.7*cue) / float32(math.Sqrt(float64(1+1.5*crowd)))
}

// mixBlock makes the next block ready.
func (m *mixer) mixBlock() {
	var block [blockFrames]frame
	m.duck += (m.worldShare() - m.duck) * 0.02
	gains := m.gains
	gains[worldBus] *= m.duck
	for i := range m.voices {
		m.voices[i].play(&block, gains[m.voices[i].bus])
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.ending })
	m.room.echo(&block)

	var peak float32
	for _, f := range block {
		for _, x := range [...]float32{f.left, -f.left, f.right, -f.right} {
			if x > peak {
				peak = x
			}
		}
	}
	// The gain ramps between two values that are both safe for the held block.
	target := min(m.limit*recovery, ceiling/max(peak, m.heldPeak, ceiling))
	for i, f := range m.held {
		gain := m.limit + (target-m.limit)*float32(i+1)/blockFrames
		m.out[i] = frame{f.left * gain, f.right * gain}
	}
	m.held, m.heldPeak, m.limit, m.ready = block, peak, target, m.out[:]
}

// play adds a block of the voice, and marks it as ending when it has no more.
func (v *voice) play(block *[blockFrames]frame, busGain float32) {
	v.age += blockFrames
	first := min(v.delay, blockFrames)
	v.delay -= first
	samples := v.clip.Samples(int(v.at+float64(v.speed)*blockFrames) + 2)
	gain, fade := v.gain*busGain, float32(0)
	if v.ending = v.ending || busGain == 0; v.ending {
		fade = gain / blockFrames
	}
	left, right := float32(math.Sqrt(float64(1-v.pan)/2)), float32(math.Sqrt(float64(1+v.pan)/2))
	at, speed, smooth, follow := v.at, float64(v.speed), v.smooth, 1-0.88*v.muffle
	for i := first; i < blockFrames; i++ {
		k := int(at)
		if k+1 >= len(samples) {
			v.ending = true
			break
		}
		x := samples[k] + (samples[k+1]-samples[k])*float32(at-float64(k))
		smooth += (x - smooth) * follow
		x = smooth * gain
		block[i].left += x * left
		block[i].right += x * right
		at, gain = at+speed, gain-fade
	}
	v.at, v.smooth = at, smooth
}

// reverb is four damped delay lines that feed each other.
type reverb struct {
	lines  [4][]float32
	at     [4]int
	damped [4]float32
}

func newReverb() (r reverb) {
	for i, frames := range [...]int{1327, 1861, 2399, 3079} {
		r.lines[i] = make([]float32, frames)
	}
	return r
}

func (r *reverb) echo(block *[blockFrames]frame) {
	const send, feedback, treble = 0.14, 0.72, 0.4
	const floor = 1e-12 // keeps the tail from decaying into denormal numbers, which are slow
	d := &r.damped
	for i := range block {
		f := &block[i]
		for k := range d {
			d[k] += (r.lines[k][r.at[k]] - d[k]) * treble
		}
		shared, in := (d[0]+d[1]+d[2]+d[3])/2, (f.left+f.right)*send+floor
		for k := range d {
			r.lines[k][r.at[k]] = in + (d[k]-shared)*feedback
			if r.at[k]++; r.at[k] == len(r.lines[k]) {
				r.at[k] = 0
			}
		}
		f.left += (d[0] - d[2]) * 0.7
		f.right += (d[1] - d[3]) * 0.7
	}
}
