// Package settings is the dialog of settings and keys, which opens over a menu or a
// match. It imports screen and what screen imports.
package settings

import (
	"cmp"
	"slices"
	"strconv"

	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/screen"
	"ironstep/net/wire"
)

// Page is one of the dialog's tabs.
type Page int

const (
	General Page = iota
	Graphics
	Sound
	Keys
	Pointer
)

// Dialog shows the settings. Changes take effect at once.
type Dialog struct {
	env       *screen.Env
	page      int
	touch     bool // it was opened with a finger
	changed   bool
	recovery  recovery
	capture   *slot // the binding that waits for a key
	resetting bool  // the question about restoring the keys is open
}

// New returns a dialog that opens at page.
func New(env *screen.Env, page Page) *Dialog {
	return &Dialog{env: env, page: int(page), touch: env.UI.In.Touch}
}

// Update places the dialog for one pass, and reports whether it has been closed.
func (d *Dialog) Update() (closed bool) {
	env, u := d.env, d.env.UI
	closed = u.Dialog("settings", env.T("settings.title"), 620, 540, func(r ui.Rect) {
		var tabs []ui.Tab
		for _, id := range [...]string{"general", "graphics", "sound", "keys", "pointer"} {
			tabs = append(tabs, ui.Tab{ID: id, Label: env.T("settings.tab." + id)})
		}
		if u.Tabs("settings.tab", r.CutTop(38), tabs, &d.page) {
			d.capture = nil
		}
		r.CutTop(10)
		pages := [...]func(*ui.Form){General: d.general, Graphics: d.graphics, Sound: d.sound, Keys: d.keys, Pointer: d.pointer}
		u.Form("settings."+tabs[d.page].ID, r, pages[d.page])
		if d.resetting {
			d.askReset()
		}
	})
	if d.changed && !u.Dragging() {
		env.Save()
		d.changed = false
	}
	return closed
}

func (d *Dialog) note(changed bool) { d.changed = d.changed || changed }

func (d *Dialog) toggle(f *ui.Form, name string, on *bool) {
	d.note(f.Toggle(name, d.env.T("settings."+name), on))
}

func (d *Dialog) percent(f *ui.Form, name string, value *float64, lo, hi float64) {
	d.note(f.Percent(name, d.env.T("settings."+name), value, lo, hi))
}

// choose places a list of values, with describe giving each one's entry.
func choose[T comparable](d *Dialog, f *ui.Form, name string, value *T, values []T, describe func(T) ui.Option) {
	options := make([]ui.Option, len(values))
	for i, v := range values {
		options[i] = describe(v)
	}
	if i := slices.Index(values, *value); f.Choice(name, d.env.T("settings."+name), options, &i, false) {
		*value, d.changed = values[i], true
	}
}

func (d *Dialog) general(f *ui.Form) {
	env, s := d.env, &d.env.Settings
	field := ui.Field{Hint: env.T("settings.name_hint"), Limit: wire.MaxNameRunes}
	edit := env.UI.Field("settings.general.name", f.Row(env.T("settings.name")), &s.Name, field)
	if d.note(edit.Changed); edit.Submitted {
		env.UI.Focus("")
	}
	choose(d, f, "language", &s.Language, []i18n.Language{"", i18n.English, i18n.Chinese}, func(l i18n.Language) ui.Option {
		return ui.Option{ID: cmp.Or(string(l), "system"), Label: cmp.Or(l.Name(), env.T("settings.system_language"))}
	})
	choose(d, f, "ui_scale", &s.UIScale, []float64{0.8, 0.9, 1, 1.1, 1.25, 1.5}, func(scale float64) ui.Option {
		percent := strconv.Itoa(int(scale*100 + 0.5))
		return ui.Option{ID: percent, Label: percent + "%"}
	})
	f.Heading(env.T("settings.controls"))
	d.toggle(f, "edge_scroll", &s.EdgeScroll)
	d.percent(f, "scroll_speed", &s.ScrollSpeed, 0.5, 2)
	d.toggle(f, "prediction", &s.Prediction)
	f.Note(env.T("settings.prediction_note"))
	d.identity(f)
}

func (d *Dialog) graphics(f *ui.Form) {
	env, s := d.env, &d.env.Settings
	choose(d, f, "quality", &s.Quality, profile.Qualities(), func(id string) ui.Option {
		return ui.Option{ID: id, Label: env.T("settings.qualities." + id)}
	})
	d.toggle(f, "flat", &s.Flat)
	d.toggle(f, "health_bars", &s.HealthBars)
	d.toggle(f, "screen_shake", &s.ScreenShake)
	d.toggle(f, "flashes", &s.Flashes)
	button := ui.Button{Label: env.T("settings.switch"), Icon: ui.IconExpand}
	if env.UI.Button("settings.graphics.fullscreen", f.Row(env.T("settings.fullscreen")), button) {
		platform.ToggleFullscreen()
	}
}

func (d *Dialog) sound(f *ui.Form) {
	s := &d.env.Settings
	d.percent(f, "volume", &s.Volume, 0, 1)
	d.percent(f, "effects", &s.Effects, 0, 1)
	d.percent(f, "music", &s.Music, 0, 1)
	d.toggle(f, "muted", &s.Muted)
}
