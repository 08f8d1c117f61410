package sound

import (
	"os"
	"path/filepath"
	"testing"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/rules"
)

func TestWithNoDeviceTheGameGoesOnInSilence(t *testing.T) {
	// The real driver finds no PulseAudio server, and an ALSA that knows of no card.
	dir := t.TempDir()
	config := filepath.Join(dir, "alsa.conf")
	if err := os.WriteFile(config, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PULSE_SERVER", "unix:"+filepath.Join(dir, "pulse"))
	t.Setenv("ALSA_CONFIG_PATH", config)

	p := NewPlayer()
	if err := p.connect(); err == nil || p.device != nil {
		t.Fatal("it plays on a device that is not there")
	}
	// Nothing drains the mixer now, so a long match must not pile sounds up in it.
	r := standardRules(t)
	for tick := range 5 * 60 * rules.TicksPerSecond {
		shot := sim.Event{Type: sim.Fired, Weapon: rules.WeaponID(tick % len(r.Weapons))}
		p.Hear(&fog.View{Rules: r, Events: []sim.Event{shot, {Type: sim.Died}}}, lookAt(float64(30-tick/200), 0))
		p.Play(Cue(tick % int(cueCount)))
		p.Acknowledge(Move, &r.Kinds[tick%len(r.Kinds)])
	}
	if most := 2 * (worldBus.voiceLimit() + cueBus.voiceLimit()); len(p.mix.voices) > most {
		t.Errorf("%d voices wait, want at most %d", len(p.mix.voices), most)
	}
	for _, v := range p.mix.voices {
		if made := len(v.clip.Samples(0)); made > 0 {
			t.Errorf("%d samples were computed for nobody", made)
		}
	}
}
