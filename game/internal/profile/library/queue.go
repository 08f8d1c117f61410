package library

import "ironstep/game/internal/kit/platform"

// Job works in the background, and returns what is then to be done in the game loop.
type Job func() (then func())

// Queue runs jobs one after another. It belongs to the game loop, and its zero value is ready.
type Queue struct {
	jobs []platform.Task[func()]
	last chan struct{} // closed when the latest job has done its work
}

// Do runs a job after those before it. That needs no frames, of which a hidden tab has none.
func (q *Queue) Do(job Job) {
	before, done := q.last, make(chan struct{})
	q.last, q.jobs = done, append(q.jobs, platform.Start(func() func() {
		defer close(done)
		if before != nil {
			<-before
		}
		return job()
	}))
}

// Busy reports that a job has not ended yet.
func (q *Queue) Busy() bool { return len(q.jobs) > 0 }

// Finish ends the jobs that have done their work.
func (q *Queue) Finish() {
	for len(q.jobs) > 0 {
		then, done := q.jobs[0].Poll()
		if !done {
			break
		}
		q.jobs = q.jobs[1:]
		then()
	}
}

// Wait blocks until every job is done. A program that is about to end must call it.
func (q *Queue) Wait() {
	for len(q.jobs) > 0 {
		then := <-q.jobs[0]
		q.jobs = q.jobs[1:]
		then()
	}
}
