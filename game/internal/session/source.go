package session

import (
	"time"

	"ironstep/fog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Kind tells where a match comes from. Each source declares its own.
type Kind string

// source is where a match comes from. A Match holds its lock during every call.
type source interface {
	kind() Kind
	// header is nil until the match has loaded.
	header() *record.Header
	// status tells how the present stands, for a viewer with that pace of their own.
	status(own pace) Status
	// seats is nil until the host has said who holds them.
	seats() []wire.SeatStatus
	// onlooker reports whether the client may see everything, and the past.
	onlooker() bool
	order(sim.Order) error
	appendUnplayed([]sim.Order) []sim.Order
	// requestPause asks a host that others share, and reports false if the pause is the viewer's own.
	requestPause(paused bool) bool
	// announceSave lets any other players know of a save, and reports false if it cannot.
	announceSave() bool
	// recording reports false if the whole record is not in this process.
	recording() (Recording, bool)

	past
	// present reports false if the match is all past.
	present() (present, bool)
}

// past is what a playback reads.
type past interface {
	// timeline leaves out what depends on the viewer: the tick shown, the pace and seeks.
	timeline() Timeline
	// excerpt returns a record from which a tick can be played, or nil while that is being fetched.
	excerpt(tick rules.Tick, now time.Duration) (*record.Record, error)
	chronicle() record.Chronicle
}

// present is the feed of a match as it stands.
type present interface {
	feed
	// paced reports that it moves at the viewer's pace. If not, it goes on whatever the viewer does.
	paced() bool
	// keepUp does a frame's work while a playback is shown in its place.
	keepUp(frame)
	// edge is the tick at which a playback has caught up with it.
	edge() rules.Tick
}

// feed fills the View: it is a source's present, or a playback of its past.
type feed interface {
	// step does one tick's work, if any is due.
	step(frame) progress
	// position changes whenever the world does.
	position() position
	// look reports false, and leaves the view alone, if there is nothing to show just now.
	look(view *fog.View, from fog.Viewpoint) bool
	// behind reports that the world is not yet the one to show. A blank View is less patient.
	behind(now time.Duration, blank bool) bool
	fraction(frame) float64
	// keyframe is nil while there is no world that can be trusted. It lasts until the next step.
	keyframe() *record.Keyframe
	hashAt(rules.Tick) (hash uint64, ok bool)
}

// progress is the result of a feed's step.
type progress uint8

const (
	idle    progress = iota // nothing more can be done in this frame
	skipped                 // the feed has moved, by a tick that is not to be shown
	played                  // the feed is at the next tick to show
)

// position names one state of a feed's world. The zero position is no world at all.
type position struct {
	revision int // a follower's
	replay   *record.Replay
	tick     rules.Tick
}
