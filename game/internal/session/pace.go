package session

import (
	"time"

	"ironstep/net/wire"
)

const (
	minSpeed, maxSpeed = 0.25, 16
	// A catch-up gives the thread back after sliceTime, since wasm does not preempt. It first plays
	// sliceTicks however long they take, so that a slow display still keeps the match's pace.
	sliceTime  = 20 * time.Millisecond
	sliceTicks = 12
)

// frame is one call of Update, as a feed needs to know it.
type frame struct {
	began   time.Time
	now     time.Duration // began, on the match's clock
	pace    *pace
	predict bool
}

// hasTime reports whether a frame that has taken some steps may take another.
func (f frame) hasTime(steps int) bool { return steps < sliceTicks || time.Since(f.began) < sliceTime }

// pace is the clock of what is played at the viewer's own speed: a skirmish, or the past.
type pace struct {
	speed  float64
	paused bool    // by the player
	held   bool    // by a dialog
	owed   float64 // ticks
}

func (p *pace) halted() bool { return p.paused || p.held }

// elapse lets time pass. Time that the machine cannot keep up with, or that no frame saw, is let go.
func (p *pace) elapse(d time.Duration) {
	if !p.halted() {
		p.owed = min(p.owed+p.speed*float64(d)/float64(wire.TickTime), sliceTicks*max(p.speed, 1))
	}
}

// take reports whether a tick is due, and counts it as played.
func (p *pace) take() bool {
	due := p.owed >= 1 && !p.halted()
	if due {
		p.owed--
	}
	return due
}

// forgive drops the ticks that have come due during a wait, so that they are not made up for in a rush.
func (p *pace) forgive() { p.owed = min(p.owed, 1) }

// lingers reports that a match at the normal speed would leave this pace behind.
func (p *pace) lingers() bool { return p.halted() || p.speed < 1 }

func (p *pace) fraction() float64 { return min(p.owed, 1) }
