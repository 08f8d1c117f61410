package settings

import (
	"errors"
	"strings"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile"
)

// maxCodeRunes leaves room for a recovery code with stray spaces.
const maxCodeRunes = 120

// recovery is the state of the rows that carry the player's key to another device.
type recovery struct {
	typed   string
	copying platform.Task[error]
	shown   string // the code, where it could not be copied
}

func (d *Dialog) identity(f *ui.Form) {
	env, u, r := d.env, d.env.UI, &d.recovery
	f.Heading(env.T("settings.identity"))
	f.Note(env.T("settings.identity_note"))
	if u.Button("settings.general.copy_code", f.Row(env.T("settings.recovery_code")), ui.Button{Label: env.T("settings.copy_code"), Icon: ui.IconCopy}) {
		code := env.Identity.RecoveryCode()
		r.copying = platform.Start(func() error { return platform.Copy(code) })
	}
	if err, done := r.copying.Poll(); err != nil {
		r.shown = strings.ReplaceAll(env.Identity.RecoveryCode(), "-", " ")
	} else if done {
		u.Notify(env.T("settings.code_copied"), ui.Good)
	}
	if r.shown != "" {
		f.Note(r.shown)
	}
	row := f.Row(env.T("settings.use_code"))
	use := u.Button("settings.general.use_code", row.CutRight(row.H), ui.Button{Icon: ui.IconCheck, Tip: env.T("settings.use_code"), Disabled: r.typed == ""})
	row.CutRight(6)
	if edit := u.Field("settings.general.code", row, &r.typed, ui.Field{Limit: maxCodeRunes}); use || edit.Submitted {
		d.recover()
	}
}

func (d *Dialog) recover() {
	env := d.env
	switch err := env.Identity.Recover(d.recovery.typed); {
	case errors.Is(err, profile.ErrBadCode):
		env.UI.Notify(env.T("settings.bad_code"), ui.Bad)
	case err != nil:
		env.UI.Notify(env.T("notice.storage_unavailable"), ui.Bad)
	default:
		d.recovery = recovery{}
		env.UI.Focus("")
		env.UI.Notify(env.T("settings.code_used"), ui.Good)
	}
}
