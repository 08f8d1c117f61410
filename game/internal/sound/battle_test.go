package sound

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/rules"
	"ironstep/sim/scenario"
)

// listen plays a scenario to p from a viewpoint, with the camera in the middle of the map. It calls each after
// every tick.
func listen(t testing.TB, p *Player, text string, as fog.Viewpoint, each func(*fog.View)) []frame {
	t.Helper()
	s, err := scenario.Parse([]byte(text), standardRules(t))
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Start(0)
	if err != nil {
		t.Fatal(err)
	}
	memories := fog.New(run.World)
	var view fog.View
	var frames []frame
	for !run.Done() {
		if err := run.Step(); err != nil {
			t.Fatal(err)
		}
		memories.Update(run.World)
		memories.Look(run.World, as, &view)
		p.Hear(&view, lookAt(24, 16))
		each(&view)
		frames = append(frames, record(p, 1.0/rules.TicksPerSecond)...)
	}
	return frames
}

func field(ticks, players int) string {
	text := fmt.Sprintf("ticks = %d\n[map]\nsize = [48, 32]\n", ticks)
	for i := range players {
		text += fmt.Sprintf("[[player]]\nfaction = %q\nteam = %d\n", [...]string{"meridian", "foundry"}[i%2], i+1)
	}
	return text
}

func squad(player int, kind string, x, y, count int) string {
	return fmt.Sprintf("[[spawn]]\ntag = \"army%d\"\nplayer = %d\nkind = %q\nat = [%d, %d]\ngrid = [1, %d]\n", player, player, kind, x, y, count)
}

// twoHundredUnits is two mixed armies of a hundred, meeting in the middle.
func twoHundredUnits() string {
	text := field(400, 2)
	for i, kind := range []string{"heavy_tank", "light_tank", "rifleman", "beam_tank", "artillery"} {
		text += squad(0, kind, 19-i, 6, 20)
	}
	for i, kind := range []string{"heavy_tank", "arc_tank", "rocketeer", "flak_truck", "artillery"} {
		text += squad(1, kind, 28+i, 6, 20)
	}
	for player := range 2 {
		text += fmt.Sprintf("[[order]]\ntick = 0\ntag = \"army%d\"\ndo = \"attack_move\"\nto = [24, 16]\n", player)
	}
	return text
}

func TestBigBattleDoesNotClip(t *testing.T) {
	p := NewPlayer()
	deaths, mostVoices, lowestGain := 0, 0, float32(1)
	frames := listen(t, p, twoHundredUnits(), fog.Everything, func(v *fog.View) {
		for _, e := range v.Events {
			if e.Type == sim.Died {
				deaths++
			}
		}
		p.Play(Alarm)
		voices := 0
		for _, v := range p.mix.voices {
			if v.bus == worldBus && !v.ending {
				voices++
			}
		}
		mostVoices, lowestGain = max(mostVoices, voices), min(lowestGain, p.mix.limit)
	})
	l := measure(frames)
	t.Logf("%d deaths, %d voices, peak %.3f, RMS %.3f, limiter down to %.2f", deaths, mostVoices, l.peak, l.both, lowestGain)
	if deaths < 50 || l.both < 0.05 || lowestGain == 1 {
		t.Fatal("the battle is too quiet to test the limiter")
	}
	if !(l.peak < 0.9) {
		t.Errorf("it peaks at %.3f", l.peak)
	}
	// Sound that was cut off instead of turned down would sit on the ceiling.
	atPeak := 0
	for _, f := range frames {
		if max(f.left, -f.left) > 0.99*ceiling {
			atPeak++
		}
	}
	if atPeak > len(frames)/1000 {
		t.Errorf("%d of %d samples are at the ceiling", atPeak, len(frames))
	}
	if mostVoices != worldBus.voiceLimit() {
		t.Errorf("%d voices at most, want the limit of %d", mostVoices, worldBus.voiceLimit())
	}
}

func TestFogHidesSounds(t *testing.T) {
	seen := field(200, 3) + squad(0, "light_tank", 9, 14, 3) + squad(1, "light_tank", 13, 14, 3)
	// The hidden fight is on the screen, and well within earshot.
	hidden := seen + squad(1, "heavy_tank", 32, 12, 8) + squad(2, "heavy_tank", 36, 12, 8)
	hear := func(text string, as fog.Viewpoint) []frame {
		return listen(t, NewPlayer(), text, as, func(*fog.View) {})
	}
	without := hear(seen, 0)
	if !slices.Equal(without, hear(hidden, 0)) {
		t.Error("a fight under fog changes what the player hears")
	}
	if slices.Equal(without, record(NewPlayer(), 10)) {
		t.Error("the fight in sight makes no sound")
	}
	if slices.Equal(hear(seen, fog.Everything), hear(hidden, fog.Everything)) {
		t.Error("with no fog, the second fight makes no sound")
	}
}

// The enemy lays smoke, fells a bridge and loses a ship, all on the screen but under fog.
func TestFogHidesTheSoundsOfAbilitiesAndTheSea(t *testing.T) {
	bank := strings.Repeat(strings.Repeat(".", 48)+"\n", 14)
	terrain := bank + strings.Repeat(strings.Repeat("~", 30)+"++"+strings.Repeat("~", 16)+"\n", 4) + bank
	calm := strings.Replace(field(400, 3), "size = [48, 32]", "terrain = '''\n"+terrain+"'''", 1) +
		squad(0, "light_tank", 9, 8, 1) + squad(1, "juggernaut", 34, 19, 5)
	busy := calm + squad(2, "gunboat", 38, 16, 1) +
		"[[order]]\ntick = 0\ntag = \"army1\"\ndo = \"ability\"\nto = [38, 24]\n" +
		"[[order]]\ntick = 100\ntag = \"army1\"\ndo = \"attack\"\ntarget = \"bridge1\"\n"
	ignore, happened := func(*fog.View) {}, map[sim.EventType]bool{}
	listen(t, NewPlayer(), busy, fog.Everything, func(v *fog.View) {
		for _, e := range v.Events {
			happened[e.Type] = true
		}
	})
	if !happened[sim.AbilityUsed] || !happened[sim.Died] || !happened[sim.BridgeFell] {
		t.Fatalf("only these happened: %v", happened)
	}
	if !slices.Equal(listen(t, NewPlayer(), calm, 0, ignore), listen(t, NewPlayer(), busy, 0, ignore)) {
		t.Error("they change what the player hears")
	}
}

func TestWithNoDeviceVoicesDoNotPileUp(t *testing.T) {
	p := NewPlayer()
	r := standardRules(t)
	for i := range 5000 {
		p.Hear(&fog.View{Rules: r, Events: []sim.Event{{Type: sim.Fired, Weapon: rules.WeaponID(i % len(r.Weapons))}}}, lookAt(0, 0))
		p.Play(Cue(i % int(cueCount)))
	}
	if most := 2 * (worldBus.voiceLimit() + cueBus.voiceLimit()); len(p.mix.voices) > most {
		t.Errorf("%d voices wait, over %d", len(p.mix.voices), most)
	}
}

// BenchmarkSecondOfBattle mixes one second with every voice in use and the battle music playing.
func BenchmarkSecondOfBattle(b *testing.B) {
	p := NewPlayer()
	view := &fog.View{Rules: standardRules(b)}
	for i := range 100 {
		view.Events = append(view.Events, sim.Event{Type: sim.Fired, Weapon: rules.WeaponID(i % len(view.Rules.Weapons))})
	}
	frames := make([]frame, tickFrames)
	for b.Loop() {
		for range rules.TicksPerSecond {
			p.Hear(view, lookAt(0, 0))
			p.render(frames)
		}
	}
}

func BenchmarkNewPlayer(b *testing.B) {
	for b.Loop() {
		NewPlayer()
	}
}
