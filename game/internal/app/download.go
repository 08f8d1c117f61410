package app

import (
	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/session"
	"ironstep/net/ws"
)

// download fetches the record of a room's last match, and opens it.
type download struct {
	task   platform.Task[downloaded]
	state  flow.Download
	replay *session.Match // once it has Arrived
}

type downloaded struct {
	replay *session.Match
	err    error
}

func startDownload(room ws.Link) download {
	return download{task: platform.Start(func() (d downloaded) {
		var data []byte
		if data, d.err = ws.Record(room.Server, room.Code); d.err == nil {
			d.replay, d.err = session.OpenReplay(data)
		}
		return d
	})}
}

func (d *download) poll() flow.Download {
	if result, done := d.task.Poll(); done && result.err != nil {
		d.state = flow.Failed
	} else if done {
		d.state, d.replay = flow.Arrived, result.replay
	}
	return d.state
}
