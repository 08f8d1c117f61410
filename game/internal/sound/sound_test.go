package sound

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"ironstep/assets"
	"ironstep/fog"
	"ironstep/game/internal/sound/synth"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func standardRules(t testing.TB) *rules.Rules {
	t.Helper()
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func lookAt(x, y float64) camera.Camera {
	return camera.Camera{Viewport: image.Rect(0, 0, 1280, 720), Center: camera.Vec{X: x, Y: y}, Zoom: 40}
}

func withoutMusic() *Player {
	p := NewPlayer()
	p.SetLevels(Levels{Master: 1, Effects: 1})
	return p
}

func record(p *Player, seconds float64) []frame {
	frames := make([]frame, int(seconds*synth.Rate))
	p.render(frames)
	return frames
}

type loudness struct{ peak, left, right, both float64 }

// measure returns the peak, and the root mean squares. A sample that is not a number makes them all so.
func measure(frames []frame) (l loudness) {
	for _, f := range frames {
		left, right := float64(f.left), float64(f.right)
		l.peak, l.left, l.right = max(l.peak, math.Abs(left), math.Abs(right)), l.left+left*left, l.right+right*right
	}
	n := float64(len(frames))
	return loudness{l.peak, math.Sqrt(l.left / n), math.Sqrt(l.right / n), math.Sqrt((l.left + l.right) / 2 / n)}
}

const silent = 1e-6

func everyClip(t *testing.T) map[string]*synth.Clip {
	p, clips := NewPlayer(), map[string]*synth.Clip{}
	for _, w := range standardRules(t).Weapons {
		clips[w.ID] = synth.New(weaponLayers(&w)...)
	}
	for i, clip := range slices.Concat(p.cues[:], p.noises[:], p.music.clips[:]) {
		clips[fmt.Sprint("built-in ", i)] = clip
	}
	return clips
}

func TestEverySoundIsAudibleAndEndsQuietly(t *testing.T) {
	for name, clip := range everyClip(t) {
		samples := clip.Samples(clip.Len())
		peak := max(slices.Max(samples), -slices.Min(samples))
		if !(peak > 0.1 && peak < 1) {
			t.Errorf("%s peaks at %.3f", name, peak)
		}
		if last := samples[len(samples)-1]; math.Abs(float64(last)) > 0.005 {
			t.Errorf("%s ends on %.3f, which would click", name, last)
		}
	}
}

func TestNoTwoSoundsAreAlike(t *testing.T) {
	clips := everyClip(t)
	for a, first := range clips {
		for b, second := range clips {
			if a >= b {
				continue
			}
			x, y := first.Samples(first.Len()), second.Samples(second.Len())
			var xx, yy, xy float64
			for i := range min(len(x), len(y), synth.Rate/2) {
				xx, yy, xy = xx+float64(x[i]*x[i]), yy+float64(y[i]*y[i]), xy+float64(x[i]*y[i])
			}
			if likeness := xy / math.Sqrt(xx*yy); likeness > 0.85 {
				t.Errorf("%s and %s have a correlation of %.2f", a, b, likeness)
			}
		}
	}
}

func TestClipsAreComputedOnlyAsTheyPlay(t *testing.T) {
	p := withoutMusic()
	p.Play(Victory)
	record(p, 0.1)
	if made := len(p.cues[Victory].Samples(0)); made == 0 || made > synth.Rate/5 {
		t.Errorf("%d samples were made to play 0.1 s", made)
	}
	if made := len(p.cues[Defeat].Samples(0)); made != 0 {
		t.Errorf("%d samples were made of a sound that never played", made)
	}
}

// shore is a map of one cell of land, and one of water to the east of it.
func shore() *rules.Map {
	return &rules.Map{Size: fixed.Cell{X: 2, Y: 1}, Terrain: []rules.Terrain{rules.Ground, rules.Water}}
}

func hearOne(r *rules.Rules, e sim.Event, cam camera.Camera) loudness {
	p := withoutMusic()
	p.Hear(&fog.View{Rules: r, Map: shore(), Events: []sim.Event{e}}, cam)
	return measure(record(p, 1))
}

func TestEventsAreHeard(t *testing.T) {
	r := standardRules(t)
	shell := rules.WeaponID(slices.IndexFunc(r.Weapons, func(w rules.Weapon) bool { return w.Delivery == rules.Shell }))
	for _, kind := range []sim.EventType{
		sim.Fired, sim.Arced, sim.Impact, sim.Died, sim.Crushed, sim.Erased, sim.Placed, sim.Sold, sim.Delivered,
		sim.WarpOut, sim.WarpIn, sim.Shielded,
	} {
		if l := hearOne(r, sim.Event{Type: kind, Weapon: shell}, lookAt(0, 0)); !(l.peak > 0.02) {
			t.Errorf("event type %d peaks at %.4f", kind, l.peak)
		}
	}
}

func TestSoundsArePannedAndFadeWithDistance(t *testing.T) {
	r := standardRules(t)
	shot := sim.Event{Type: sim.Fired, At: fixed.Cell{X: 100, Y: 100}.Corner()}
	if l := hearOne(r, shot, lookAt(114, 100)); l.left < 1.5*l.right {
		t.Errorf("a shot at the left of the screen is %+v", l)
	}
	turned := lookAt(114, 100)
	turned.Yaw = math.Pi
	if l := hearOne(r, shot, turned); l.right < 1.5*l.left {
		t.Errorf("with the camera turned round it is %+v", l)
	}
	last := math.Inf(1)
	for _, y := range []float64{100, 108, 116, 124} {
		l := hearOne(r, shot, lookAt(100, y))
		if l.both >= last || l.both < silent {
			t.Errorf("from row %v it is %.4f, after %.4f", y, l.both, last)
		}
		last = l.both
	}
	if l := hearOne(r, shot, lookAt(100, 160)); l.peak > silent {
		t.Errorf("from across the map it peaks at %.4f", l.peak)
	}
	if shot.Type = sim.WarpOut; hearOne(r, shot, lookAt(100, 200)).peak < 0.02 {
		t.Error("a superweapon in sight is not heard from across the map")
	}
}

func TestVolumesAreSeparate(t *testing.T) {
	play := func(l Levels, cue bool) float64 {
		p := NewPlayer()
		p.SetLevels(l)
		if cue {
			p.Play(Alarm)
		}
		return measure(record(p, 1)).both
	}
	for _, c := range []struct {
		name       string
		levels     Levels
		cue, heard bool
	}{
		{"music alone", Levels{Master: 1, Music: 1}, false, true},
		{"effects alone", Levels{Master: 1, Effects: 1}, true, true},
		{"music off", Levels{Master: 1, Effects: 1}, false, false},
		{"master off", Levels{Effects: 1, Music: 1}, true, false},
		{"muted", Levels{Master: 1, Effects: 1, Music: 1, Muted: true}, true, false},
	} {
		if got := play(c.levels, c.cue); got > silent != c.heard {
			t.Errorf("%s: loudness %.6f", c.name, got)
		}
	}
	if music := (Levels{Master: 1, Music: 1}); play(music, true) != play(music, false) {
		t.Error("a cue is heard with effects off")
	}
	if full, half := play(Levels{Master: 1, Effects: 1}, true), play(Levels{Master: 0.5, Effects: 1}, true); half > full/2 {
		t.Errorf("half volume is %.3f of %.3f", half, full)
	}
}

func TestMuteSilencesWhatIsPlaying(t *testing.T) {
	p := NewPlayer()
	p.Play(Victory)
	record(p, 1)
	p.SetLevels(Levels{Master: 1, Effects: 1, Music: 1, Muted: true})
	record(p, 1) // the room's echo
	if l := measure(record(p, 0.5)); l.peak > 0.002 {
		t.Errorf("a second after mute it peaks at %.4f", l.peak)
	}
}

func TestMusicFollowsTheFighting(t *testing.T) {
	p := NewPlayer()
	p.SetLevels(Levels{Master: 1, Music: 1})
	quiet := measure(record(p, 9))
	shot := &fog.View{Rules: standardRules(t), Events: []sim.Event{{Type: sim.Fired}}}
	var fight []frame
	for range 9 * rules.TicksPerSecond {
		p.Hear(shot, lookAt(200, 200))
		fight = append(fight, record(p, 1.0/rules.TicksPerSecond)...)
	}
	if loud := measure(fight); p.music.mood != battle || !(loud.both > 1.3*quiet.both) || quiet.both < 0.01 {
		t.Errorf("mood %d at %.3f in a fight, after %.3f", p.music.mood, loud.both, quiet.both)
	}
	if record(p, 4); p.music.mood != battle {
		t.Error("a short lull ended the battle music")
	}
	if record(p, 35); p.music.mood != calm {
		t.Errorf("mood %d long after the fight", p.music.mood)
	}
}

func TestAcknowledgementsDifferByKind(t *testing.T) {
	r := standardRules(t)
	var heard [][]frame
	for _, id := range []string{"rifleman", "light_tank", "juggernaut", "strike_jet", "factory", "gunboat"} {
		p := withoutMusic()
		p.Acknowledge(Move, r.Kind(id))
		frames := record(p, 0.5)
		if measure(frames).peak < 0.05 || slices.ContainsFunc(heard, func(other []frame) bool { return slices.Equal(other, frames) }) {
			t.Errorf("%s is silent, or like another", id)
		}
		heard = append(heard, frames)
	}
}

func TestStreamFillsWholeFrames(t *testing.T) {
	p, twin := NewPlayer(), NewPlayer()
	p.Play(Ready)
	twin.Play(Ready)
	out := make([]byte, 1000*bytesPerFrame+3)
	if n, err := (&stream{player: p}).Read(out); n != 1000*bytesPerFrame || err != nil {
		t.Fatalf("read %d bytes, %v", n, err)
	}
	got := math.Float32frombits(binary.LittleEndian.Uint32(out[999*bytesPerFrame+4:]))
	if want := record(twin, 0.1)[999].right; got != want || want == 0 {
		t.Errorf("the last sample is %v, want %v", got, want)
	}
}
