package settings

import (
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
)

// slot is one of an action's chords.
type slot struct {
	action keys.Action
	index  int
}

// keys is the key reference, in which every key can be rebound.
func (d *Dialog) keys(f *ui.Form) {
	env, u := d.env, d.env.UI
	d.captureKey()
	f.Note(env.T("settings.keys_note"))
	heading := ""
	for _, info := range keys.All() {
		if info.Heading != heading {
			heading = info.Heading
			f.Heading(env.T(heading))
		}
		d.binding(f.Row(env.T(info.Label, info.Number)), info)
	}
	if u.Button("settings.keys.reset", f.Space(u.RowHeight()), ui.Button{Label: env.T("settings.reset_keys")}) {
		d.resetting = true
	}
	if d.capture != nil {
		u.WantKeys()
	}
}

// askReset has the player confirm that every key is to go back to its default.
func (d *Dialog) askReset() {
	env := d.env
	question := ui.Question{Title: env.T("settings.reset"), Text: env.T("settings.reset_keys_ask"), Back: env.T("battle.back")}
	yes, answered := env.UI.Ask("reset", question)
	if d.resetting = !answered; yes {
		env.Keys.Reset()
		d.rebound()
	}
}

func (d *Dialog) binding(r ui.Rect, info keys.Info) {
	chords := d.env.Keys.Chords(info.Action)
	for i := range keys.MaxChords {
		here := slot{info.Action, i}
		button := ui.Button{Label: "—", Look: ui.Ghost, Size: 13}
		switch {
		case d.capture != nil && *d.capture == here:
			button = ui.Button{Label: d.env.T("settings.press_key"), Selected: true, Size: 13}
		case i < len(chords):
			button = ui.Button{Label: d.env.Keys.Layout.Label(chords[i]), Size: 13}
		}
		if d.env.UI.Button("settings.keys."+info.Name+"."+strconv.Itoa(i), r.Column(i, keys.MaxChords, 4).Pad(0, 2), button) {
			d.capture = &here
		}
	}
}

func (d *Dialog) captureKey() {
	env, in := d.env, d.env.UI.In
	press := in.Event
	if in.Pressed(input.Left) {
		d.capture = nil
	}
	if d.capture == nil || press.Kind != input.KeyDown || keys.IsModifier(press.Key) {
		return
	}
	in.TakeKey(press.Key)
	target := *d.capture
	d.capture = nil
	switch press.Key {
	case ebiten.KeyEscape:
		return
	case ebiten.KeyDelete:
		env.Keys.Unbind(target.action, target.index)
	default:
		chord := screen.Chord(press)
		loser, stolen := env.Keys.Bind(target.action, target.index, chord)
		for _, info := range keys.All() {
			if stolen && info.Action == loser {
				env.UI.Notify(env.T("settings.key_taken", env.Keys.Layout.Label(chord), env.T(info.Label, info.Number)), ui.Info)
			}
		}
	}
	d.rebound()
}

func (d *Dialog) rebound() { d.env.Settings.Keys, d.changed = d.env.Keys.Saved(), true }

// pointer is the reference for the mouse and for fingers; the one in use comes first.
func (d *Dialog) pointer(f *ui.Form) {
	env := d.env
	section := func(device string, gestures ...string) {
		f.Heading(env.T("gesture." + device))
		for _, gesture := range gestures {
			key := "gesture." + device + "_" + gesture
			f.Term(env.T(key), env.T(key+"_does"))
		}
	}
	touch := func() { section("touch", "tap", "double", "hold", "drag", "pinch", "tilt") }
	if d.touch {
		touch()
	}
	section("mouse", "click", "double", "drag", "right", "line", "shift", "wheel", "middle", "orbit")
	if !d.touch {
		touch()
	}
}
