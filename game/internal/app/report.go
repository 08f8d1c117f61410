package app

import (
	"path/filepath"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
)

// keepReport takes a desync's report from any goroutine. Of several in one frame, the first is enough.
func (a *App) keepReport(name string, data []byte) {
	select {
	case a.reports <- platform.File{Name: name, Data: data}:
	default:
	}
}

// offerReport lets the player have the report of a desync, if there has been one.
func (a *App) offerReport() {
	if len(a.reports) == 0 {
		return
	}
	env, report := a.env, <-a.reports
	env.UI.Offer(env.T("notice.desync"), env.T("notice.save_report"), func() {
		if err := platform.Export(env.Storage, report.Name, report.Data); err != nil {
			a.trouble(env.T("record.cannot_export"), err.Error())
		} else {
			env.UI.Notify(env.T("record.exported", filepath.Join(a.system.Folder, report.Name)), ui.Good)
		}
	})
}
