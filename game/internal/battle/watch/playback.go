package watch

import (
	"slices"
	"strconv"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/sim"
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
func (v *Viewer) ended() bool { return !v.line.Ongoing && v.line.At == v.line.Last }

// Replay plays the match from its start.
func (v *Viewer) Replay() {
	v.seek(v.line.First)
	v.match.SetSpeed(1)
	v.paused = false
	v.camera.direct()
}

// seek also keeps the timeline up to date, since one frame may hold several presses.
func (v *Viewer) seek(tick rules.Tick) {
	v.match.Seek(tick)
	v.line, _ = v.match.Timeline()
}

func (v *Viewer) doPlayback(a keys.Action) bool {
	switch a {
	case keys.PlayPause:
		if v.ended() {
			v.Replay()
		} else {
			v.paused = !v.paused
		}
	case keys.Rewind:
		v.seek(v.line.At - skipTicks)
	case keys.Forward:
		v.seek(v.line.At + skipTicks)
	case keys.PreviousMark, keys.NextMark:
		if mark, ok := v.markBeside(a == keys.NextMark); ok {
			v.visit(mark)
		} else if a == keys.PreviousMark {
			v.seek(v.line.First)
		}
	case keys.Slower:
		i, _ := slices.BinarySearch(speeds(), v.line.Speed)
		v.setSpeed(speeds()[max(i-1, 0)])
	case keys.Faster:
		all := speeds()
		i, _ := slices.BinarySearch(all, v.line.Speed*1.01)
		v.setSpeed(all[min(i, len(all)-1)])
	case keys.Reveal:
		v.spoilers.revealed = !v.spoilers.revealed
	case keys.GoLive:
		v.paused = false
		v.match.GoLive()
		v.match.SetSpeed(1)
	default:
		return false
	}
	return true
}

func (v *Viewer) setSpeed(speed float64) {
	v.match.SetSpeed(speed)
	if v.line, _ = v.match.Timeline(); v.line.Speed != speed {
		v.Remark.Tell(v.T("watch.already_live"), v.u.In.Now)
	}
}

// markBeside returns the next mark, or the last one that has not only just been visited.
func (v *Viewer) markBeside(next bool) (found session.Mark, ok bool) {
	for _, mark := range v.marks {
		switch start := mark.Tick - leadTicks; {
		case next && start > v.line.At:
			return mark, true
		case !next && mark.Tick < v.line.At:
			found, ok = mark, true
		}
	}
	return found, ok
}

// DefeatTick returns when a seat was defeated, if the timeline has a mark for that.
func (v *Viewer) DefeatTick(seat sim.Seat) (rules.Tick, bool) {
	for _, mark := range v.marks {
		if mark.Kind == wire.MarkDefeat && mark.Seat == seat {
			return mark.Tick, true
		}
	}
	return 0, false
}

// visit goes to the time and the place of a mark.
func (v *Viewer) visit(mark session.Mark) {
	v.seek(mark.Tick - leadTicks)
	v.camera.cutTo(v.Rig, mark.At.Centre(), v.u.In.Now)
}

func (v *Viewer) markText(mark session.Mark) string {
	switch mark.Kind {
	case wire.MarkSuperweapon:
		return v.T("mark.superweapon", v.Seats.Name(mark.Seat))
	case wire.MarkDefeat:
		return v.T("mark.defeat", v.Seats.Name(mark.Seat))
	}
	return v.T("mark.battle", hud.Amount(mark.Weight))
}

// placeTransport fills the timeline's bar. Where that is two rows high, the track has one to itself.
func (v *Viewer) placeTransport(r ui.Rect) {
	const side = hud.TransportRow
	stacked := r.H > 1.5*side
	button := func(r ui.Rect, tool hud.Tool) {
		if v.Tool(r, tool) {
			v.doPlayback(tool.Action)
		}
	}
	row := r.CutBottom(side)
	left := func() ui.Rect {
		defer row.CutLeft(gap)
		return row.CutLeft(side)
	}
	right := func(width float64) ui.Rect {
		defer row.CutRight(gap)
		return row.CutRight(width)
	}

	if v.line.Ongoing {
		v.liveButton(right(64))
	}
	speedWidth := 74.0
	if stacked && v.line.Ongoing {
		speedWidth = 58 // with no arrow, to leave room for the marks' buttons
	}
	v.speedChoice(right(speedWidth))
	roomy := row.W > 700 || stacked && row.W >= 5*(side+gap)-gap
	_, marksAhead := v.markBeside(true)
	if roomy {
		button(left(), hud.Tool{Action: keys.PreviousMark, Name: "previous_mark", Icon: iconPrevious})
	}
	button(left(), hud.Tool{Action: keys.Rewind, Name: "rewind", Icon: iconRewind})
	button(left(), v.playButton())
	button(left(), hud.Tool{Action: keys.Forward, Name: "forward", Icon: iconForward, Disabled: v.line.At == v.line.Last})
	if roomy {
		button(left(), hud.Tool{Action: keys.NextMark, Name: "next_mark", Icon: iconNext, Disabled: !marksAhead && !v.hidesEnd()})
	}
	if stacked {
		row = r
	}
	v.track(row)
}

func (v *Viewer) playButton() hud.Tool {
	tool := hud.Tool{Action: keys.PlayPause, Name: "play_pause", Icon: hud.IconPause}
	if v.ended() {
		tool.Icon = IconReplay
	} else if v.paused {
		tool.Icon, tool.Selected = ui.IconPlay, true
	}
	return tool
}

func (v *Viewer) liveButton(r ui.Rect) {
	u, live := v.u, v.line.Live && !v.paused
	response := u.Hit("do.go_live", r)
	u.Describe(v.T("key.go_live"), false, live)
	style := ui.Style{Size: 12, Bold: true, Caps: true, Align: ui.Center}
	if live {
		u.Plate(r, ui.Corner, ui.Bad.Alpha(0.22), ui.Bad.Alpha(0.12))
		style.Color = ui.Bad.Mix(ui.White, 0.25)
	} else {
		style.Color = u.Face(r, ui.Button{Look: ui.Primary}, response)
	}
	u.Text(r, v.T("watch.live"), style)
	if response.Tip {
		u.Tooltip(r, v.T("key.go_live"))
	}
	if response.Clicked {
		v.doPlayback(keys.GoLive)
	}
}

func (v *Viewer) speedChoice(r ui.Rect) {
	all := speeds()
	current, listed := slices.BinarySearch(all, v.line.Speed)
	if !listed {
		all = slices.Insert(all, current, v.line.Speed)
	}
	options := make([]ui.Option, len(all))
	for i, speed := range all {
		options[i] = ui.Option{ID: strconv.FormatFloat(speed, 'g', -1, 64), Label: speedLabel(speed)}
	}
	if v.u.Choice("watch.speed", r, options, &current, false) {
		v.setSpeed(all[current])
	}
}
