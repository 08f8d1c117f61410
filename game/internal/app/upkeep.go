package app

import (
	"slices"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
)

// frameClock measures the time that Update and Draw take together.
type frameClock struct {
	frames int
	spent  time.Duration // in this frame so far
	recent [31]time.Duration
}

// finish ends a frame, and returns the median of the recent ones in milliseconds.
func (c *frameClock) finish(drawing time.Duration) float64 {
	c.recent[c.frames%len(c.recent)], c.spent = c.spent+drawing, 0
	c.frames++
	sorted, n := c.recent, min(c.frames, len(c.recent))
	slices.Sort(sorted[:n])
	return float64(sorted[n/2].Microseconds()) / 1000
}

const fontRetry = 30 * time.Second

// fontLoader installs the Chinese font once some text needs it.
type fontLoader struct {
	task    platform.Task[platform.File]
	retryAt time.Time
	done    bool
}

func (l *fontLoader) update(env *screen.Env) {
	if l.task == nil && !l.done && env.UI.WantsChinese() && time.Now().After(l.retryAt) {
		l.task = platform.Start(platform.ChineseFont)
	}
	file, ok := l.task.Poll()
	if !ok {
		return
	}
	if file.Err == nil {
		file.Err = env.UI.SetChinese(file.Data)
	}
	if l.done = file.Err == nil; !l.done {
		l.retryAt = time.Now().Add(fontRetry)
		env.UI.Notify(env.T("notice.font_failed", file.Err), ui.Bad)
	}
}

// reloadEvery is how soon a change that another window makes to the settings, or to Rejoin, shows in this one.
const reloadEvery = 2 * time.Second

func (a *App) reloadSettings() {
	if time.Since(a.reloadedAt) >= reloadEvery {
		a.reloadedAt = time.Now()
		a.env.Reload()
		if !a.state.InRoom() {
			a.rejoin = readRejoinNote(a.env.Storage)
		}
	}
}
