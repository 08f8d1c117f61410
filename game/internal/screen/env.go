package screen

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/sound"
	"ironstep/net/wire"
)

// Env is what all screens share. It belongs to the game loop.
type Env struct {
	UI       *ui.UI
	Lang     *i18n.Catalog
	Keys     *keys.Bindings
	Settings profile.Settings // change freely, then call Save
	Progress profile.Progress // change only through Achieve
	Identity *profile.Identity
	Storage  platform.Storage
	Sound    *sound.Player
	Files    *mine.Files // the player's own maps, mods and missions
	Folder   string      // where the desktop exports to; empty in a browser

	// Server is the base URL on which rooms are listed and made. Without one there is no multiplayer.
	Server string
	// Muted holds the members of the present room whose chat is hidden.
	Muted map[wire.MemberID]bool
	// FrameMillis is the median CPU time of recent frames.
	FrameMillis float64

	stored profile.Settings // as last read or written
	system i18n.Language
	warned bool // of storage that fails

	portraits map[portraitKey]*ebiten.Image
}

// NewEnv returns an environment with the stored settings. If they are damaged or
// out of reach it has the defaults, and shows a notice. A language that is not
// empty overrides the stored one, which overrides the system's.
func NewEnv(u *ui.UI, storage platform.Storage, language i18n.Language) *Env {
	e := &Env{UI: u, Storage: storage, Identity: profile.NewIdentity(storage), Sound: sound.NewPlayer(), Muted: map[wire.MemberID]bool{}, system: i18n.Match(platform.Locale())}
	e.Files = mine.New(new(library.MemoryShelf))
	u.OnClick = func() { e.Sound.Play(sound.Click) }
	var err, keysErr error
	e.Settings, err = profile.Load(storage)
	e.Keys, keysErr = keys.Load(e.Settings.Keys)
	e.Keys.Layout = readLayout(storage)
	e.stored = e.Settings.Clone()
	e.Settings.Language = cmp.Or(language, e.Settings.Language)
	e.translate()
	if errors.Is(err, profile.ErrDamaged) || keysErr != nil {
		u.Notify(e.T("notice.settings_damaged"), ui.Bad)
		e.Settings.Keys = e.Keys.Saved()
		e.Save()
	} else if err != nil {
		e.storageFailed()
	}
	e.openProgress()
	return e
}

func (e *Env) translate() {
	if language := cmp.Or(e.Settings.Language, e.system); e.Lang == nil || e.Lang.Language != language {
		e.Lang = i18n.Load(language)
	}
}

// Name returns the player's name, or the default one.
func (e *Env) Name() string {
	name := textedit.Line{Limit: wire.MaxNameRunes} // a link or a file can hold anything
	name.Insert(strings.TrimSpace(e.Settings.Name))
	return cmp.Or(name.Text, e.T("settings.name_hint"))
}

// T returns a text in the player's language; see [i18n.Catalog.T].
func (e *Env) T(key string, args ...any) string { return e.Lang.T(key, args...) }

// Action returns what this pass's key press does, unless a field or dialog is open.
func (e *Env) Action() (keys.Action, bool) {
	press := e.UI.In.Event
	if press.Kind != input.KeyDown || e.UI.Busy() {
		return 0, false
	}
	return e.Keys.Action(Chord(press))
}

// Chord returns the key and modifiers of a key press.
func Chord(press input.Event) keys.Chord {
	return keys.Chord{Key: press.Key, Ctrl: press.Mods&input.Ctrl != 0, Alt: press.Mods&input.Alt != 0, Shift: press.Mods&input.Shift != 0}
}

// Save stores what has changed in the settings, and switches to their language.
func (e *Env) Save() {
	e.Reload()
	if e.Settings.Save(e.Storage) != nil {
		e.storageFailed()
		return
	}
	e.stored = e.Settings.Clone()
}

// Reload takes in what another window has changed in the settings and the progress, and keeps this one's changes.
func (e *Env) Reload() {
	_ = e.reloadProgress() // a fault has been told of, or will be when there is something to store
	if stored, err := profile.Load(e.Storage); err == nil {
		own := e.Settings.Keys
		e.Settings, e.stored = profile.Merge(e.stored, e.Settings, stored), stored
		if !maps.EqualFunc(own, e.Settings.Keys, slices.Equal) {
			bindings, _ := keys.Load(e.Settings.Keys) // what cannot be read has its default
			bindings.Layout = e.Keys.Layout
			*e.Keys = *bindings
		}
	}
	e.translate()
}

func (e *Env) storageFailed() {
	if !e.warned {
		e.warned = true
		e.UI.Notify(e.T("notice.storage_unavailable"), ui.Bad)
	}
}
