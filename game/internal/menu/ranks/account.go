package ranks

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

const exportName = "ironstep-my-data.json"

// account is the player's own standing with the server, and the one request that may be under way.
type account struct {
	site    *Site
	changed func() // what others see of the player
	self    ws.Self
	typed   string
	asking  platform.Task[reply]
}

type reply struct {
	self ws.Self
	err  error
	then func(ws.Self)
}

// ask sends a request. then, if it is not nil, gets the answer unless that is an error, of which the player is told.
func (a *account) ask(request func(Account) (ws.Self, error), then func(ws.Self)) {
	remote := a.site.Server.Account(a.site.Env.Account(a.site.Env.Server))
	a.asking = platform.Start(func() reply {
		self, err := request(remote)
		return reply{self, err, then}
	})
}

func (a *account) finish() {
	env := a.site.Env
	r, done := a.asking.Poll()
	status, answered := errors.AsType[*ws.StatusError](r.err)
	switch {
	case !done, r.err != nil && r.then == nil:
	case answered && status.Status == 403:
		a.site.Tell(env.T("ranks.failed"), env.T("ranks.forbidden"))
	case r.err != nil:
		a.site.Tell(env.T("ranks.failed"), r.err.Error())
	default:
		if a.self = r.self; r.then != nil {
			r.then(r.self)
		}
	}
}

func (a *account) button(id string, r ui.Rect, b ui.Button) bool {
	b.Disabled = b.Disabled || a.asking != nil
	return a.site.Env.UI.Button(id, r, b)
}

// placeBlock places the button that blocks a player, or lets them back.
func (a *account) placeBlock(id string, r ui.Rect, player wire.PlayerID, name string) {
	env := a.site.Env
	blocked := slices.ContainsFunc(a.self.Blocked, func(b ws.Blocked) bool { return ws.ParsePlayer(b.ID) == player })
	label, request := env.T("ranks.block"), Account.Block
	if blocked {
		label, request = env.T("ranks.unblock"), Account.Unblock
	}
	if a.button(id, r, ui.Button{Label: label}) {
		a.ask(func(remote Account) (ws.Self, error) { return request(remote, player) }, func(ws.Self) { env.NoteBlock(player, name, !blocked) })
	}
}

// placeOwn has what only the player can do to themselves.
func (a *account) placeOwn(f *ui.Form) {
	env, u := a.site.Env, a.site.Env.UI
	f.Heading(env.T("settings.name"))
	switch {
	case a.self.Banned:
		f.Note(env.T("room_refusal.banned"))
	case a.self.NameFixed:
		f.Note(env.T("ranks.name_fixed"))
	default:
		a.placeName(f.Space(u.RowHeight()))
		f.Note(env.T("ranks.name_note"))
	}
	if len(a.self.Blocked) > 0 {
		f.Heading(env.T("ranks.blocked"))
	}
	for i, b := range a.self.Blocked {
		if row, name := f.Space(u.RowHeight()), env.PlayerName(ws.MatchPlayer{Name: b.Name}); f.InView(row) {
			a.placeBlock("player.unblock"+strconv.Itoa(i), row.CutRight(110), ws.ParsePlayer(b.ID), name)
			u.Text(row, name, ui.Style{})
		}
	}
	f.Heading(env.T("ranks.data"))
	row := f.Space(u.RowHeight())
	if a.button("player.export", row.Column(0, 2, 6), ui.Button{Label: env.T("ranks.export"), Icon: ui.IconFile}) {
		a.export()
	}
	if a.button("player.delete", row.Column(1, 2, 6), ui.Button{Label: env.T("ranks.delete"), Look: ui.Danger}) {
		a.site.Dialog = a.askToDelete
	}
}

func (a *account) placeName(r ui.Rect) {
	env, u := a.site.Env, a.site.Env.UI
	wanted := strings.TrimSpace(a.typed)
	claim := ui.Button{Label: env.T("ranks.claim"), Disabled: wanted == "" || wanted == a.self.Name}
	button := r.CutRight(max(u.ButtonWidth(claim), 80))
	r.CutRight(6)
	edit := u.Field("player.name", r, &a.typed, ui.Field{Hint: env.T("settings.name_hint"), Limit: wire.MaxNameRunes})
	if !a.button("player.claim", button, claim) && (!edit.Submitted || claim.Disabled || a.asking != nil) {
		return
	}
	u.Focus("")
	a.ask(func(remote Account) (ws.Self, error) { return remote.Rename(wanted) }, func(self ws.Self) {
		env.Settings.Name, a.typed = self.Name, self.Name
		env.Save()
		if a.changed(); self.Name == wanted {
			u.Notify(env.T("ranks.claimed", self.Name), ui.Good)
		} else {
			u.Notify(env.T("ranks.taken", wanted, self.Name), ui.Info)
		}
	})
}

func (a *account) export() {
	env, self := a.site.Env, a.self
	a.ask(func(remote Account) (ws.Self, error) {
		data, err := remote.Export()
		if err == nil {
			err = platform.Export(env.Storage, exportName, data)
		}
		return self, err
	}, func(ws.Self) { env.UI.Notify(env.T("record.exported", filepath.Join(env.Folder, exportName)), ui.Good) })
}

func (a *account) askToDelete() (closed bool) {
	env := a.site.Env
	yes, closed := env.UI.Ask("erase", ui.Question{Title: env.T("ranks.delete"), Text: env.T("ranks.delete_ask"), Back: env.T("menu.back")})
	if yes {
		a.site.Host.StopSeeking()
		a.ask(func(remote Account) (ws.Self, error) { return ws.Self{}, remote.Delete() }, func(ws.Self) {
			a.changed()
			env.UI.Notify(env.T("ranks.erased"), ui.Good)
		})
	}
	return closed
}
