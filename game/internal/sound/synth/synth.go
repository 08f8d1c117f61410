// Package synth makes mono sounds from layers of oscillators and filtered noise. A sound is computed only as far
// as it has been played, so none costs anything until it is heard, or much at once. It imports nothing of ours.
package synth

import "math"

// Rate is the number of samples in a second.
const Rate = 32000

// Wave is the source of a layer.
type Wave uint8

// The waves.
const (
	Sine    Wave = iota
	Saw          // bright and buzzy
	Noise        // white; it has no pitch
	Crackle      // sparse clicks, Pitch of them a second
)

// Sweep glides from one frequency to another, in hertz. It is most of the way there after Time seconds.
// With no Time it stays at From.
type Sweep struct{ From, To, Time float32 }

// Layer is one strand of a sound. Times are in seconds.
type Layer struct {
	Wave                Wave
	Gain                float32
	Delay, Attack, Hold float32
	Decay               float32 // to silence
	Pitch               Sweep
	Ratio, Depth        float32 // a sine at Ratio times the pitch bends the phase by Depth turns, as loud as the layer
	Low, Band           Sweep   // a low-pass or a band-pass filter
	Flutter             float32 // hertz at which the loudness trembles
}

// Clip is a sound. It is not safe for concurrent use.
type Clip struct {
	length  int
	strands []strand
	samples []float32
}

// New returns the sum of the layers, gently saturated so that it stays within ±1.
func New(layers ...Layer) *Clip {
	c := &Clip{}
	for i, l := range layers {
		s := strand{Layer: l, noise: uint32(i+1)*0x9e3779b9 + math.Float32bits(l.Decay+l.Pitch.From+l.Low.From+l.Band.From)}
		c.strands = append(c.strands, s)
		c.length = max(c.length, (int((l.Delay+l.Attack+l.Hold+l.Decay)*Rate)/step+1)*step)
	}
	return c
}

// Len returns the number of samples in the whole clip.
func (c *Clip) Len() int { return c.length }

// step is the number of samples between updates of envelopes and sweeps.
const step = 32

// Samples returns the start of the clip: at least n samples, unless the clip is shorter.
func (c *Clip) Samples(n int) []float32 {
	if c.samples == nil {
		c.samples = make([]float32, 0, c.length)
	}
	for at := len(c.samples); at < min(n, c.length); at += step {
		c.samples = c.samples[:at+step]
		out := c.samples[at:]
		for i := range c.strands {
			c.strands[i].add(out, float32(at)/Rate)
		}
		for i, x := range out {
			out[i] = x / float32(math.Sqrt(float64(1+x*x)))
		}
	}
	return c.samples
}

// strand is a layer as it is being computed.
type strand struct {
	Layer
	phase, bend float32 // turns
	level       float32 // of the envelope, at the end of the last step
	low, band   float32 // the filter's state
	noise       uint32
}

func (s Sweep) at(t float32) float32 {
	if s.Time == 0 {
		return s.From
	}
	return s.To + (s.From-s.To)*float32(math.Exp(float64(-3*t/s.Time)))
}

func (l *Layer) envelope(t float32) float32 {
	switch fading := t - l.Attack - l.Hold; {
	case t < l.Attack:
		return t / l.Attack
	case fading <= 0:
		return 1
	case fading < l.Decay:
		left := 1 - fading/l.Decay
		return left * float32(math.Exp(float64(4*(left-1))))
	}
	return 0
}

// sine approximates the sine of a number of turns above -8.
func sine(turns float32) float32 {
	turns += 8
	x := 1 - 2*(turns-float32(int32(turns)))
	y := 4 * x * (1 - abs(x))
	return y * (0.775 + 0.225*abs(y))
}

func abs(x float32) float32 {
	if x < 0 {
		return -x
	}
	return x
}

// add mixes in one step of the strand, from a time in the clip.
func (s *strand) add(out []float32, t float32) {
	t -= s.Delay
	if t < 0 || t > s.Attack+s.Hold+s.Decay {
		return
	}
	target := s.envelope(t + float32(step)/Rate)
	if s.Flutter > 0 {
		target *= 0.6 + 0.4*sine(t*s.Flutter)
	}
	level, slope := s.level, (target-s.level)/step
	s.level = target
	advance := s.Pitch.at(t) / Rate

	// A state-variable filter, in the form that is stable at any cutoff.
	cutoff, damping := s.Low.at(t), float32(1.1)
	if s.Band.From > 0 {
		cutoff, damping = s.Band.at(t), 0.45
	}
	g := float32(math.Tan(math.Pi * float64(min(cutoff/Rate, 0.45))))
	a := 1 / (1 + g*(g+damping))

	for i := range out {
		level += slope
		x := s.source(advance, level)
		if cutoff > 0 {
			band := a * (s.band + g*(x-s.low))
			low := s.low + g*band
			s.band, s.low = 2*band-s.band, 2*low-s.low
			if x = low; s.Band.From > 0 {
				x = band
			}
		}
		out[i] += x * level * s.Gain
	}
}

func (s *strand) source(advance, level float32) float32 {
	if s.Wave >= Noise {
		s.noise = s.noise*1664525 + 1013904223
		x := float32(int32(s.noise)) / (1 << 31)
		switch {
		case s.Wave == Noise:
			return x
		case abs(x) < advance:
			return 8 * x / advance
		}
		return 0
	}
	if s.phase += advance; s.phase >= 1 {
		s.phase--
	}
	if s.Wave == Saw {
		// The jump is rounded over two samples, or it would alias.
		x := 2*s.phase - 1
		if d := 1 - s.phase/advance; d > 0 {
			x += d * d
		} else if d := 1 - (1-s.phase)/advance; d > 0 {
			x -= d * d
		}
		return x
	}
	if s.Depth == 0 {
		return sine(s.phase)
	}
	s.bend += advance * s.Ratio
	s.bend -= float32(int32(s.bend))
	return sine(s.phase + s.Depth*level*sine(s.bend))
}
