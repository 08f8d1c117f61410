package app

import (
	"context"
	"errors"

	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/menu/records"
	"ironstep/game/internal/session"
	"ironstep/net/record"
	"ironstep/net/ws"
)

// download fetches a record from a server, and opens it.
type download struct {
	task   platform.Task[downloaded]
	cancel context.CancelFunc // nil if none has been started
	state  flow.Download
	downloaded
}

type downloaded struct {
	replay *session.Match
	err    error
}

func startDownload(fetch func(context.Context) ([]byte, error)) download {
	ctx, cancel := context.WithCancel(context.Background())
	return download{cancel: cancel, task: platform.Start(func() (d downloaded) {
		defer cancel()
		var data []byte
		if data, d.err = fetch(ctx); d.err == nil {
			d.replay, d.err = session.OpenReplay(data)
		}
		return d
	})}
}

func (d *download) poll() flow.Download {
	if result, done := d.task.Poll(); done {
		if d.downloaded, d.state = result, flow.Arrived; d.err != nil {
			d.state = flow.Failed
		}
	}
	return d.state
}

func (d *download) stop() {
	if d.cancel != nil {
		d.cancel()
	}
}

// fetchMatch is the library's way to a server's replays.
func fetchMatch(server string, match uint64) ([]byte, error) {
	return ws.MatchRecord(context.Background(), server, match)
}

// explainDownload says in the player's language why a record did not come.
func (a *App) explainDownload(err error) string {
	if answer, ok := errors.AsType[*ws.StatusError](err); ok {
		return a.env.T("trouble.record_status", answer.Status)
	}
	if errors.Is(err, record.ErrDamaged) || errors.Is(err, record.ErrNewer) || errors.Is(err, record.ErrNotRecord) {
		return records.Explain(a.env, err)
	}
	return a.env.T("trouble.record_unreachable")
}
