package app

import (
	"context"

	"ironstep/game/internal/battle"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// agenda is what a room's owner has chosen to play next, outside its lobby. It is sent once the lobby is open.
type agenda struct {
	requests []wire.Message
	pending  platform.Task[fetchedAgenda]
}

type fetchedAgenda struct {
	requests []wire.Message
	err      error
}

func (h host) Invite(m *mission.Mission) {
	h.later(func() {
		h.create(false)
		h.visit.agenda.requests = requestsFor(m)
	})
}

// requestsFor returns those that set a room to a mission.
func requestsFor(m *mission.Mission) (requests []wire.Message) {
	if catalog.IsBuiltin(m) {
		return []wire.Message{&wire.SetMission{ID: m.ID, Difficulty: m.Difficulty}}
	}
	return append(uploads(wire.FileMission, m.Title.In(""), []byte(m.Source)), &wire.SetMission{Difficulty: m.Difficulty})
}

func uploads(kind wire.FileKind, name string, data []byte) (requests []wire.Message) {
	for _, part := range wire.UploadParts(kind, name, data) {
		requests = append(requests, part)
	}
	return requests
}

// followAgenda sends the agenda, if the room is ready for it.
func (a *App) followAgenda() {
	v := &a.visit
	if fetched, ok := v.agenda.pending.Poll(); ok {
		if v.agenda.requests = fetched.requests; fetched.err != nil {
			a.env.UI.Notify(a.explainDownload(fetched.err), ui.Bad)
		}
	}
	state, you := v.room.State()
	for len(v.agenda.requests) > 0 && state.State == wire.RoomLobby && state.Owner == you && v.room.Do(v.agenda.requests[0]) {
		v.agenda.requests = v.agenda.requests[1:]
	}
}

// offerCoop adds to the screen of a room's match, if that is a mission, the ways on. All of them lead to the
// lobby, where the owner's choice counts.
func (a *App) offerCoop(match *session.Match, options *battle.Options) {
	header := match.Header()
	m := header.Setup.Mission
	if m == nil || m.AddOn() {
		return
	}
	goOn := func(next agenda) {
		if state, you := a.visit.room.State(); state.Owner == you {
			a.visit.agenda = next
		}
		a.askForRematch()
	}
	options.Ended = a.awarder(match)
	options.Rematch = func() { goOn(agenda{requests: requestsFor(m)}) }
	options.Retry = func(checkpoint rules.Tick) {
		server := a.visit.room.Link().Server
		goOn(agenda{pending: platform.Start(func() fetchedAgenda { return fetchCheckpoint(server, header.ID, checkpoint) })})
	}
	if next, ok := campaign.After(m.ID); ok && catalog.IsBuiltin(m) {
		request := &wire.SetMission{ID: next.ID, Difficulty: m.Difficulty}
		options.Next = battle.Offer{Label: a.nextLabel(next), Go: func() { goOn(agenda{requests: []wire.Message{request}}) }}
	} else {
		options.Next = a.offerEnding(m)
	}
}

// fetchCheckpoint returns the requests that have a room go on from a checkpoint of a match that has ended.
func fetchCheckpoint(server string, match uint64, checkpoint rules.Tick) fetchedAgenda {
	data, err := ws.MatchRecord(context.Background(), server, match)
	if err == nil {
		data, err = session.AtCheckpoint(data, checkpoint)
	}
	if err == nil {
		data, err = session.LastMoment(data)
	}
	if err != nil {
		return fetchedAgenda{err: err}
	}
	return fetchedAgenda{requests: uploads(wire.FileRecord, "saved match", data)}
}
