// Package sound makes all that the player hears: the battle as a fog.View shows it, the interface, and music
// that follows the fighting. Every sound is synthesised. It imports fog, sim's types and render/camera.
package sound

import (
	"sync"

	"github.com/ebitengine/oto/v3"

	"ironstep/game/internal/sound/synth"
	"ironstep/sim/rules"
)

// Levels are the volumes, each from 0 to 1.
type Levels struct {
	Master, Effects, Music float64
	Muted                  bool
}

// Player mixes sounds into one stereo stream. It is silent until Open, and safe for concurrent use.
type Player struct {
	mu     sync.Mutex
	mix    mixer
	music  music
	cues   [cueCount]*synth.Clip
	noises [noiseCount]*synth.Clip

	rules   *rules.Rules // of the last view heard
	weapons []*synth.Clip
	heard   []voice // scratch: the loudest event of each clip in a tick
	chance  dice

	hidden  bool
	summons int         // frames that are to be heard even so
	device  *oto.Player // it stops if it is collected
}

// NewPlayer returns a player at full volume. It computes no sound yet.
func NewPlayer() *Player {
	p := &Player{mix: newMixer(), music: newMusic()}
	for c := range cueCount {
		p.cues[c] = synth.New(c.layers()...)
	}
	for n := range noiseCount {
		p.noises[n] = synth.New(n.layers()...)
	}
	p.SetLevels(Levels{Master: 1, Effects: 1, Music: 1})
	return p
}

// SetLevels changes the volumes. It is cheap enough to call every frame.
func (p *Player) SetLevels(l Levels) {
	master := min(max(l.Master, 0), 1)
	gain := func(level float64) float32 {
		if l.Muted {
			return 0
		}
		return float32(master * master * min(max(level, 0), 1)) // squared, since loudness is heard on a curve
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.mix.gains = [busCount]float32{worldBus: gain(l.Effects), cueBus: gain(l.Effects), musicBus: gain(l.Music)}
}

// SetHidden silences the player for as long as the game cannot be seen. The music waits where it is.
func (p *Player) SetHidden(hidden bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hidden = hidden
}

// Play sounds a cue of the interface.
func (p *Player) Play(c Cue) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cue(c)
}

// Summon is Play, and is heard from a hidden tab too.
func (p *Player) Summon(c Cue) {
	const seconds = 2
	p.mu.Lock()
	defer p.mu.Unlock()
	p.summons = seconds * synth.Rate
	p.cue(c)
}

func (p *Player) cue(c Cue) { p.mix.start(voice{clip: p.cues[c], bus: cueBus, gain: 0.8, speed: 1}) }

// Acknowledge sounds Select, Move or Attack as a kind answers it: over its radio, engine, horn or machinery,
// and deeper the sturdier it is.
func (p *Player) Acknowledge(c Cue, k *rules.Kind) {
	p.mu.Lock()
	defer p.mu.Unlock()
	speed := 0.8 + 0.45*200/(200+float32(k.HP))
	p.mix.start(voice{clip: p.cues[c], bus: cueBus, gain: 0.5, speed: speed})
	answer := infantryAnswer + noise(k.Class)
	if k.IsShip() {
		answer = shipAnswer
	}
	p.mix.start(voice{clip: p.noises[answer], bus: cueBus, gain: 0.5, speed: speed * p.chance.near(0.05)})
}

// render fills frames with the next of the stream.
func (p *Player) render(frames []frame) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.summons = max(p.summons-len(frames), 0); p.hidden && p.summons == 0 {
		clear(frames)
		return
	}
	for len(frames) > 0 {
		if len(p.mix.ready) == 0 {
			p.music.advance(&p.mix)
			p.mix.mixBlock()
		}
		n := copy(frames, p.mix.ready)
		frames, p.mix.ready = frames[n:], p.mix.ready[n:]
	}
}

// dice is a small generator, so that what is heard follows from what was seen alone.
type dice uint32

// roll returns a number from 0 up to 1.
func (d *dice) roll() float32 {
	*d = *d*1664525 + 1013904223
	return float32(*d>>8) / (1 << 24)
}

// near returns a number within spread of 1.
func (d *dice) near(spread float32) float32 { return 1 + spread*(2*d.roll()-1) }
