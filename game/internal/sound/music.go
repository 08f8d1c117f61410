package sound

import (
	"math"

	"ironstep/game/internal/sound/synth"
)

// mood is how much fighting the music reflects.
type mood uint8

const (
	calm mood = iota
	tense
	battle
)

const (
	stepFrames = 36 * blockFrames // a sixteenth note, at 104 beats a minute
	barSteps   = 16
	musicLevel = 0.85

	// Each shot in sight adds one to the heat, which halves in about five seconds.
	cooling             = 0.98 // a step
	tenseHeat, warHeat  = 3, 16
	maxHeat, hysteresis = 60, 0.4
)

type instrument uint8

// Pitched instruments sound a D, and are played faster or slower for other notes.
const (
	pad instrument = iota
	chime
	bass
	brass
	kick
	snare
	hat
	drum
	cymbal
	instrumentCount
)

func (i instrument) layers() []layer {
	strings := func(hertz float32) layer {
		return layer{Wave: synth.Saw, Gain: 0.3, Attack: 1.3, Hold: 2.6, Decay: 3, Pitch: steady(hertz), Low: glide(380, 1050, 3)}
	}
	return [instrumentCount][]layer{
		pad:   {strings(d3 * 0.996), strings(d3 * 1.004), {Gain: 0.15, Attack: 1, Hold: 2.8, Decay: 3, Pitch: steady(d3)}},
		chime: {{Gain: 0.5, Attack: 0.004, Decay: 2, Pitch: steady(d5), Ratio: 2, Depth: 0.16}, bell(0.08, d6, 0.5)},
		bass: {
			{Wave: synth.Saw, Gain: 0.8, Attack: 0.003, Hold: 0.06, Decay: 0.25, Pitch: steady(d3 / 2), Low: glide(1700, 260, 0.16)},
			{Gain: 0.5, Attack: 0.003, Hold: 0.08, Decay: 0.25, Pitch: steady(d3 / 2)},
		},
		brass:  {horn(0.35, d4*0.997, 0.26, 0.5), horn(0.35, d4*1.003, 0.26, 0.5), horn(0.25, d3, 0.26, 0.4)},
		kick:   {thump(1.5, 50, 0.3), crack(0.2, 2600, 0.02)},
		snare:  {crack(0.7, 3600, 0.22), thump(0.45, 175, 0.1), roar(0.4, 7000, 0.2)},
		hat:    {crack(0.3, 11000, 0.06)},
		drum:   {{Gain: 1, Decay: 0.6, Pitch: glide(150, 73.4, 0.09)}, roar(0.9, 1100, 0.2)},
		cymbal: {crack(0.3, 9500, 2), clang(0.03, 2900, 1.2)},
	}[i]
}

// music plays an endless piece in D minor. The harmony goes on whatever happens, and the fighting decides which
// parts play over it.
type music struct {
	clips [instrumentCount]*synth.Clip
	wait  int // frames until the next step
	step  int
	heat  float32
	mood  mood
}

func newMusic() (m music) {
	for i := range instrumentCount {
		m.clips[i] = synth.New(i.layers()...)
	}
	return m
}

func (m *music) stir(shots int) { m.heat = min(m.heat+float32(shots), maxHeat) }

// advance moves on by a block, and starts the notes that fall in it.
func (m *music) advance(mix *mixer) {
	if m.wait -= blockFrames; m.wait > 0 {
		return
	}
	m.wait, m.heat = stepFrames, m.heat*cooling
	s := score{m, mix, m.step % barSteps, m.step / barSteps}
	if s.beat%8 == 0 {
		was := m.mood
		if m.mood = m.moodNow(); m.mood == battle && was != battle {
			s.play(cymbal, 0, 0.5, 0.2)
		}
	}
	s.harmony()
	s.melody()
	s.rhythm()
	m.step++
}

// moodNow is slower to leave a mood than to enter it, so that a lull does not break the music.
func (m *music) moodNow() mood {
	switch {
	case m.heat > warHeat || m.mood == battle && m.heat > warHeat*hysteresis:
		return battle
	case m.heat > tenseHeat || m.mood >= tense && m.heat > tenseHeat*hysteresis:
		return tense
	}
	return calm
}

// score is one step of the piece.
type score struct {
	*music
	mix       *mixer
	beat, bar int // the step in its bar, and the bar
}

// play starts a note, some steps of the scale above D.
func (s score) play(i instrument, degree int, gain, pan float32) {
	degree += 14
	semitones := (degree/7-2)*12 + [...]int{0, 2, 3, 5, 7, 8, 10}[degree%7]
	s.mix.start(voice{clip: s.clips[i], bus: musicBus, gain: gain * musicLevel, pan: pan, speed: float32(math.Exp2(float64(semitones) / 12))})
}

// section counts the piece's eight-bar sections.
func (s score) section() int { return s.bar / 8 }

// root returns the chord's root in steps of the scale. A chord lasts two bars.
func (s score) root() int {
	progressions := [...][4]int{{0, -2, 2, -1}, {0, -2, 3, 4}, {3, 0, -2, -1}, {0, 2, -1, 3}, {-2, -1, 0, 0}}
	return progressions[s.section()%len(progressions)][s.bar/2%4]
}

func (s score) harmony() {
	if s.beat == 0 && s.bar%2 == 0 {
		s.play(pad, s.root(), 0.3, 0)
		s.play(pad, s.root()+4, 0.2, -0.6)
		s.play(pad, s.root()+9, 0.16, 0.6)
	}
}

// melody plays a phrase over each chord. In a phrase, a digit is that many steps of the scale above the chord's
// root, and each character is an eighth note.
func (s score) melody() {
	if s.beat%2 != 0 {
		return
	}
	phrases := [...]string{
		"0..4..2.3.2.0...", "4..7..4.2..1.2..", "7.6.4...2.4.....", "2..0..4...2.1.0.",
		"0.2.4.7...6.4...", "4...2..4..7.....", "7..4..2.4..2.0..",
	}
	// The first and third phrases of a section are the same, which makes it a tune.
	chord := s.bar / 2 % 4
	note := phrases[(s.section()*3+chord%2*chord)%len(phrases)][s.bar%2*8+s.beat/2]
	if note == '.' {
		return
	}
	degree := s.root() + int(note-'0')
	switch {
	case s.mood == battle:
		s.play(brass, degree, 0.42, 0.15)
	case s.section()%3 != 2: // every third calm section rests
		s.play(chime, degree-s.section()%2*7, 0.24, float32(s.beat%4-1)*0.35)
	}
}

// rhythm plays the drums and the bass. In a pattern X is a loud step and x a soft one.
func (s score) rhythm() {
	hit := func(pattern string, i instrument, degree int, gain, pan float32) {
		switch pattern[s.beat] {
		case 'X':
			s.play(i, degree, gain, pan)
		case 'x':
			s.play(i, degree, gain*0.55, pan)
		}
	}
	switch s.mood {
	case calm:
		if s.section()%2 == 1 {
			hit("X.....x.........", bass, s.root(), 0.22, 0)
			hit("....x.......x..x", hat, 0, 0.2, 0.4)
		}
	case tense:
		hit("X.x.x.x.X.x.x.x.", bass, s.root(), 0.4, 0)
		hit("X.....x...x.....", drum, 0, 0.5, -0.2)
		hit("..x...X...x...Xx", hat, 0, 0.35, 0.4)
	case battle:
		hit("X.xxX.xxX.xxX.x.", bass, s.root(), 0.5, 0)
		hit("...............X", bass, s.root()+7, 0.4, 0)
		hit("X..x..X.X.x.....", kick, 0, 0.7, 0)
		hit("X.x.X.xxX.x.X.xx", hat, 0, 0.4, 0.4)
		if s.bar%4 == 3 {
			hit("....X...x.xxXxXX", snare, 0, 0.55, -0.15)
			hit("........X..X..X.", drum, 4-s.beat/4, 0.55, -0.4)
		} else {
			hit("....X.......X..x", snare, 0, 0.55, -0.15)
		}
		if s.bar%8 == 0 {
			hit("X...............", cymbal, 0, 0.45, 0.2)
		}
	}
}
