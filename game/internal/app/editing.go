package app

import (
	"math/rand/v2"

	"ironstep/game/internal/battle"
	"ironstep/game/internal/editor"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/session"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/wire"
)

// mapEditor returns the editor, which is made when it is first wanted, and then lasts as long as the client.
func (a *App) mapEditor() *editor.Screen {
	if a.editor == nil {
		a.editor = editor.New(a.env, editor.Config{
			Renderer: a.renderer, Tab: a.system.Tab,
			Play: func(m editor.Match) { a.later(func() { a.tryMap(m) }) },
			Leave: func() {
				a.system.SetAddress("")
				a.later(func() { a.goToMenu(a.menu.ShowFiles) })
			},
		})
	}
	return a.editor
}

// edit opens one of the player's files, or with no text a new map.
func (a *App) edit(item mine.Item) {
	a.later(func() {
		a.goToEditor()
		a.editor.Edit(item)
	})
}

// tryMap plays a match from which the player comes back to the editor, by a reload too. It is not kept.
func (a *App) tryMap(m editor.Match) {
	match, err := a.trialMatch(m)
	if err != nil {
		a.env.UI.Notify(err.Error(), ui.Bad)
		return
	}
	again := func() { a.later(func() { a.tryMap(m) }) }
	a.goSolo(match, battle.Options{Rematch: again, Trial: true, Brief: m.Mission != nil, LeaveLabel: a.env.T("editor.back")}, a.goToEditor)
}

func (a *App) trialMatch(m editor.Match) (*session.Match, error) {
	if m.Mission != nil {
		return session.Skirmish(session.MissionGame(m.Mission, a.env.Name(), "", rand.Uint64N(skirmish.MaxSeed)))
	}
	plan, err := skirmish.New("", rand.Uint64N(skirmish.MaxSeed), m.Level)
	if err != nil {
		return nil, err
	}
	plan.SetMap(m.Map, m.Map.Name)
	if err := plan.Apply(&wire.Sit{Seat: m.Start}); err != nil {
		return nil, err
	}
	// The editor numbers opposite starts in pairs.
	seats, rival := plan.Room.Seats, m.Start^1
	if rival == len(seats) {
		rival = 0
	}
	for i := range seats {
		if !m.Full && i != m.Start && i != rival {
			seats[i].Holder = wire.SeatClosed
		}
	}
	game, err := plan.Game(a.env.Name())
	if err != nil {
		return nil, err
	}
	return session.Skirmish(game)
}
