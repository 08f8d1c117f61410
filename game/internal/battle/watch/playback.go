package watch

import (
	"slices"
	"strconv"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

const (
	skipTicks = 10 * rules.TicksPerSecond
	// leadTicks is how long before a mark playback starts, so that it is seen coming.
	leadTicks = 3 * rules.TicksPerSecond
)

func speeds() []float64 { return []float64{0.25, 0.5, 1, 2, 4, 8, 16} }

func speedLabel(speed float64) string {
	switch speed {
	case 0.25:
		return "¼×"
	case 0.5:
		return "½×"
	}
	return strconv.FormatFloat(speed, 'g', 3, 64) + "×"
}

// ended reports whether playback has nowhere left to go.
func (b *Booth) ended() bool { return !b.line.Ongoing && b.line.At == b.line.Last }

// Replay plays the match from its start.
func (b *Booth) Replay() {
	b.seek(b.line.First)
	b.match.SetSpeed(1)
	b.paused = false
	b.camera.direct()
}

// seek also keeps the timeline up to date, since one frame may hold several presses.
func (b *Booth) seek(tick rules.Tick) {
	b.match.Seek(tick)
	b.line, _ = b.match.Timeline()
}

func (b *Booth) doPlayback(a keys.Action) bool {
	switch a {
	case keys.PlayPause, keys.Pause:
		if b.ended() {
			b.Replay()
		} else {
			b.paused = !b.paused
		}
	case keys.Rewind:
		b.seek(b.line.At - skipTicks)
	case keys.Forward:
		b.seek(b.line.At + skipTicks)
	case keys.PreviousMark, keys.NextMark:
		if mark, ok := b.markBeside(a == keys.NextMark); ok {
			b.visit(mark)
		} else if a == keys.PreviousMark {
			b.seek(b.line.First)
		}
	case keys.Slower:
		i, _ := slices.BinarySearch(speeds(), b.line.Speed)
		b.setSpeed(speeds()[max(i-1, 0)])
	case keys.Faster:
		all := speeds()
		i, _ := slices.BinarySearch(all, b.line.Speed*1.01)
		b.setSpeed(all[min(i, len(all)-1)])
	case keys.GoLive:
		b.paused = false
		b.match.GoLive()
		b.match.SetSpeed(1)
	default:
		return false
	}
	return true
}

func (b *Booth) setSpeed(speed float64) {
	b.match.SetSpeed(speed)
	if b.line, _ = b.match.Timeline(); b.line.Speed != speed {
		b.HUD.Tell(b.T("watch.already_live"))
	}
}

// markBeside returns the next mark, or the last one that has not only just been visited.
func (b *Booth) markBeside(next bool) (found session.Mark, ok bool) {
	for _, mark := range b.marks {
		switch start := mark.Tick - leadTicks; {
		case next && start > b.line.At:
			return mark, true
		case !next && mark.Tick < b.line.At:
			found, ok = mark, true
		}
	}
	return found, ok
}

// visit goes to the time and the place of a mark.
func (b *Booth) visit(mark session.Mark) {
	b.seek(mark.Tick - leadTicks)
	b.camera.cutTo(b.Rig, mark.At.Centre(), b.u.In.Now)
}

func (b *Booth) markText(mark session.Mark) string {
	switch mark.Kind {
	case wire.MarkSuperweapon:
		return b.T("mark.superweapon", b.Seats.Name(mark.Seat))
	case wire.MarkDefeat:
		return b.T("mark.defeat", b.Seats.Name(mark.Seat))
	}
	return b.T("mark.battle", hud.Amount(mark.Weight))
}

// Transport implements hud.Booth. Where it is narrow, the track has a row to itself.
func (b *Booth) Transport(free *ui.Rect) {
	if !b.rewinds {
		return
	}
	const side = 44
	stacked, height := free.W < 520, float64(side)
	if stacked {
		height *= 2
	}
	r := free.CutBottom(height + 2*gap)
	free.CutBottom(gap)
	hud.Backing(b.u, r)
	r = r.Inset(gap)
	row := r.CutBottom(side)
	left := func() ui.Rect {
		defer row.CutLeft(gap)
		return row.CutLeft(side)
	}
	right := func(width float64) ui.Rect {
		defer row.CutRight(gap)
		return row.CutRight(width)
	}

	if b.line.Ongoing {
		b.liveButton(right(64))
	}
	speedWidth := 74.0
	if stacked && b.line.Ongoing {
		speedWidth = 58 // with no arrow, to leave room for the marks' buttons
	}
	b.speedChoice(right(speedWidth))
	roomy := row.W > 700 || stacked && row.W >= 5*(side+gap)-gap
	_, marksAhead := b.markBeside(true)
	if roomy {
		b.HUD.Tool(left(), hud.Tool{Action: keys.PreviousMark, Name: "previous_mark", Icon: iconPrevious})
	}
	b.HUD.Tool(left(), hud.Tool{Action: keys.Rewind, Name: "rewind", Icon: iconRewind})
	b.HUD.Tool(left(), b.playButton())
	b.HUD.Tool(left(), hud.Tool{Action: keys.Forward, Name: "forward", Icon: iconForward, Disabled: b.line.At == b.line.Last})
	if roomy {
		b.HUD.Tool(left(), hud.Tool{Action: keys.NextMark, Name: "next_mark", Icon: iconNext, Disabled: !marksAhead})
	}
	if stacked {
		row = r
	}
	b.track(row)
}

func (b *Booth) playButton() hud.Tool {
	tool := hud.Tool{Action: keys.PlayPause, Name: "play_pause", Icon: hud.IconPause}
	if b.ended() {
		tool.Icon = IconReplay
	} else if b.paused {
		tool.Icon, tool.Selected = ui.IconPlay, true
	}
	return tool
}

func (b *Booth) liveButton(r ui.Rect) {
	u, live := b.u, b.line.Live && !b.paused
	response := u.Hit("do.go_live", r)
	u.Describe(b.T("key.go_live"), false, live)
	style := ui.Style{Size: 12, Bold: true, Caps: true, Align: ui.Center}
	if live {
		u.Plate(r, ui.Corner, ui.Bad.Alpha(0.22), ui.Bad.Alpha(0.12))
		style.Color = ui.Bad.Mix(ui.White, 0.25)
	} else {
		style.Color = u.Face(r, ui.Button{Look: ui.Primary}, response)
	}
	u.Text(r, b.T("watch.live"), style)
	if response.Tip {
		u.Tooltip(r, b.T("key.go_live"))
	}
	if response.Clicked {
		b.doPlayback(keys.GoLive)
	}
}

func (b *Booth) speedChoice(r ui.Rect) {
	all := speeds()
	current, listed := slices.BinarySearch(all, b.line.Speed)
	if !listed {
		all = slices.Insert(all, current, b.line.Speed)
	}
	options := make([]ui.Option, len(all))
	for i, speed := range all {
		options[i] = ui.Option{ID: strconv.FormatFloat(speed, 'g', -1, 64), Label: speedLabel(speed)}
	}
	if b.u.Choice("watch.speed", r, options, &current, false) {
		b.setSpeed(all[current])
	}
}
