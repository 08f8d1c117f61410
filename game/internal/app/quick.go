package app

import (
	"errors"
	"math/rand/v2"
	"strings"

	"ironstep/game/bot"
	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/battle"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/quick"
	"ironstep/game/internal/session"
	"ironstep/game/internal/session/skirmish"
	"ironstep/game/internal/sound"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// seeking is the search for a quick match. It goes on beside whatever is on screen, until the player takes a
// place in a room.
type seeking struct {
	search *session.Search // nil while there is none
	entry  session.Entry
	check  quick.Check
	last   session.SearchStatus // as of the last frame, also once the search has ended
}

func (h host) Seek(mode wire.Mode, party string) {
	h.StopSeeking()
	env, wish := h.env, quick.Wish(h.env, mode)
	wish.Party = party
	entry, news := h.identify(session.Entry{Server: env.Server}), env.T("quick.found")
	// A hidden tab has no frames, so this is what calls its player back.
	h.seeking = seeking{entry: entry, search: session.Seek(entry, wish, func(stage wire.Stage) {
		if stage == wire.StageOffered || stage == wire.StageFound {
			env.Sound.Summon(sound.Discovery)
			platform.Beckon(news)
		} else {
			platform.Beckon("")
		}
	})}
}

func (h host) Prefer() {
	if status, running := h.Search(); running {
		wish := quick.Wish(h.env, status.Mode)
		h.seeking.search.Prefer(wish.Faction, wish.Vetoes)
	}
}

func (h host) StopSeeking() {
	if h.seeking.search != nil {
		h.seeking.search.Leave()
		h.seeking.search = nil
	}
}

func (h host) Search() (session.SearchStatus, bool) {
	if h.seeking.search == nil {
		return session.SearchStatus{}, false
	}
	return h.seeking.search.Status(), true
}

func (h host) Spar(level bot.Level) {
	h.attempt(func() error {
		pool, _ := catalog.Pool(wire.Mode1v1)
		plan, err := skirmish.New(pool[rand.IntN(len(pool))], h.seed(), level)
		if err != nil {
			return err
		}
		plan.Room.Seats[0].Faction = quick.Wish(h.env, wire.Mode1v1).Faction
		return h.play(plan, h.menu.ShowQuick)
	})
}

// tendSearch follows the search into its room, or tells why it has ended or gone back to waiting.
func (a *App) tendSearch() {
	status, running := host{a}.Search()
	if !running {
		return
	}
	before := a.seeking.last
	switch a.seeking.last = status; {
	case status.Room != nil:
		a.seeking.search, a.next = nil, nil
		platform.Beckon("")
		entry := a.seeking.entry
		entry.Code = status.Ticket.Room
		a.leaveRoom()
		a.visitRoom(visit{entry: entry, room: status.Room, matched: true})
	case status.Err != nil:
		a.seeking.search = nil
		a.trouble(a.env.T("title.quick"), a.explain(status.Err, ws.Link{Server: a.seeking.entry.Server}))
	case before.Stage >= wire.StageOffered && (status.Stage < wire.StageOffered || status.Offer != before.Offer):
		a.env.UI.Notify(a.env.T("quick.fell_through"), ui.Info)
	case before.Mode != "" && before.Mode != status.Mode: // it is the friend's
		host{a}.Prefer()
	}
}

// updateScreen is a pass of the screen, under the ready check or the reminder of a search.
func (a *App) updateScreen() {
	status, running := host{a}.Search()
	offered := running && status.Stage >= wire.StageOffered
	local := a.state == flow.Solo && a.match != nil && a.match.Kind() == session.Local
	if offered {
		switch a.seeking.check.Place(a.env, status, local && a.records.Library.Keeping()) {
		case quick.Accepts:
			a.seeking.search.Accept()
		case quick.Declines:
			host{a}.StopSeeking()
		case quick.NoAnswer:
		}
	}
	a.screen.Update()
	if offered && local {
		a.match.SetHeld(true)
	} else if running && !offered && a.screen.Name() != "quick" {
		quick.Reminder(a.env, status)
	}
}

// quickMode returns the mode of the room's match, if quick match has arranged it.
func (v *visit) quickMode() (wire.Mode, bool) {
	state, you := v.room.State()
	if state == nil || state.SeatOf(you) == wire.NoSeat {
		return "", false
	}
	name, ours := strings.CutPrefix(state.Arranged.Tag, wire.Mode("").Tag())
	return wire.Mode(name), ours && wire.Mode(name).Players() > 0
}

// seekAgain leaves a quick match for the queue, with the same friend if there was one.
func (a *App) seekAgain(mode wire.Mode) {
	party := ""
	if a.visit.matched {
		party = a.seeking.last.Party
	}
	a.goToMenu(a.menu.ShowQuick)
	host{a}.Seek(mode, party)
}

// offerQuick has a quick match lead back to the queue.
func (a *App) offerQuick(options *battle.Options) {
	if mode, ok := a.visit.quickMode(); ok {
		options.Rematch = nil
		options.Leave = func() { a.later(func() { a.goToMenu(a.menu.ShowQuick) }) }
		options.Again = battle.Offer{Label: a.env.T("quick.again"), Go: func() { a.later(func() { a.seekAgain(mode) }) }}
	}
}

// retryNoShow goes back to the queue if the room has closed because another did not come, and reports whether it has.
func (a *App) retryNoShow(cause error) bool {
	mode, seated := a.visit.quickMode()
	refusal, _ := errors.AsType[*wire.Refusal](cause)
	if !seated || refusal == nil || refusal.Reason != wire.RefusedNoShow {
		return false
	}
	a.seekAgain(mode)
	a.env.UI.Notify(a.env.T("quick.no_show"), ui.Info)
	return true
}
