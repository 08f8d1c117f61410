package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// manageQueue carries out the orders that name a kind, and so a production queue.
func (w *World) manageQueue(o *Order) Refusal {
	if !w.isKind(o.Kind) || o.Count < 0 || o.Count > MaxQueued {
		return Malformed
	}
	k := &w.rules.Kinds[o.Kind]
	if k.MadeIn() == rules.NoQueue {
		return WrongFaction
	}
	q := w.players[o.Seat].Queue(k.MadeIn())
	switch o.Verb {
	case Produce:
		return w.enqueue(o, k)
	case Cancel:
		return w.cancel(o.Seat, k, max(o.Count, 1))
	case Place:
		return w.place(o.Seat, k, o.To.Cell())
	case Repeat:
		if k.Class == rules.Building {
			return BadTarget
		}
		q.repeats = flagOf(o.Count > 0)
	default:
		if w.firstJob(o.Seat, k.MadeIn()) == nil {
			return NotReady
		}
		q.paused = flagOf(o.Verb == Pause)
	}
	return Accepted
}

// inQueue reports whether j is a live job of the given queue.
func (w *World) inQueue(j *Job, seat Seat, queue rules.Queue) bool {
	return j.Count > 0 && j.Seat == seat && w.rules.Kinds[j.Kind].MadeIn() == queue
}

func (w *World) firstJob(seat Seat, queue rules.Queue) *Job {
	for i := range w.jobs {
		if w.inQueue(&w.jobs[i], seat, queue) {
			return &w.jobs[i]
		}
	}
	return nil
}

func (w *World) enqueue(o *Order, k *rules.Kind) Refusal {
	job := Job{Seat: o.Seat, Kind: k.Index, Count: max(o.Count, 1)}
	if len(w.members) > 0 {
		if !w.keep(func(producer *rules.Kind) bool { return producer.Produces(k.MadeIn()) }) {
			return NoProducer
		}
		job.producer = w.members[0].ID
	}
	if reason := w.holdings[o.Seat].CanProduce(w.players[o.Seat].Faction, k); reason != Accepted {
		return reason
	}
	return w.addJob(job)
}

func (w *World) addJob(job Job) Refusal {
	k := &w.rules.Kinds[job.Kind]
	var last *Job
	runs, items, alike := 0, job.Count, job.Count+int32(w.holdings[job.Seat].Owned[job.Kind])
	for i := range w.jobs {
		if j := &w.jobs[i]; w.inQueue(j, job.Seat, k.MadeIn()) {
			last, runs, items = j, runs+1, items+j.Count
			if j.Kind == job.Kind {
				alike += j.Count
			}
		}
	}
	joins := last != nil && last.Kind == job.Kind && last.producer == job.producer
	switch {
	case k.Limit > 0 && alike > k.Limit:
		return AtLimit
	case items > MaxQueued || runs >= maxJobs && !joins:
		return QueueFull
	case joins:
		last.Count += job.Count
	default:
		w.jobs = append(w.jobs, job)
	}
	return Accepted
}

// cancel takes up to count of k off the end of its queue.
func (w *World) cancel(seat Seat, k *rules.Kind, count int32) Refusal {
	reason := NotReady
	for i := len(w.jobs) - 1; i >= 0 && count > 0; i-- {
		if j := &w.jobs[i]; j.Count > 0 && j.Seat == seat && j.Kind == k.Index {
			reason = Accepted
			if count < j.Count {
				j.Count -= count
				break
			}
			count -= j.Count
			w.dropJob(j)
		}
	}
	return reason
}

// dropJob ends a job, and refunds its item if that was in progress.
func (w *World) dropJob(j *Job) {
	p, queue := &w.players[j.Seat], w.rules.Kinds[j.Kind].MadeIn()
	if q := p.Queue(queue); w.firstJob(j.Seat, queue) == j {
		p.refund(q.Paid)
		q.Progress, q.Paid, q.paused = 0, 0, 0
	}
	j.Count = 0
}

// takeItem takes the finished item off the front of a job's queue.
func (w *World) takeItem(j *Job) {
	k := &w.rules.Kinds[j.Kind]
	q := w.players[j.Seat].Queue(k.MadeIn())
	q.Progress, q.Paid, q.paused = 0, 0, 0
	w.noteBuilt(j.Seat, k)
	j.Count--
}

// produce works on the first job of every queue.
func (w *World) produce() {
	var served [MaxSeats][rules.AllQueues]bool
	for i := range w.jobs {
		j := &w.jobs[i]
		k := &w.rules.Kinds[j.Kind]
		if j.Count == 0 || served[j.Seat][k.MadeIn()] {
			continue
		}
		served[j.Seat][k.MadeIn()] = true
		p := &w.players[j.Seat]
		q := p.Queue(k.MadeIn())
		switch reason := w.holdings[j.Seat].CanProduce(p.Faction, k); {
		case reason != Accepted:
			w.refuse(j.Seat, Produce, j.Kind, reason)
			w.dropJob(j)
		case q.Paused() || w.holdings[j.Seat].busy(k.MadeIn()) == 0:
		case q.Progress < fixed.One:
			w.advance(j.Seat, q, k)
		case k.Class != rules.Building:
			w.release(j, q, k)
		}
	}
}

// advance builds a tick's worth of k.
func (w *World) advance(seat Seat, q *Queue, k *rules.Kind) {
	economy := &w.rules.Economy
	extra := min(w.holdings[seat].busy(k.MadeIn()), economy.MaxProducers) - 1
	w.fund(seat, q, work{k.Index, k.Cost, k.BuildTicks}, 100+extra*economy.ExtraProducerPercent)
	if q.Progress == fixed.One && k.Class == rules.Building {
		w.emit(Event{Type: Ready, Seat: seat, Kind: k.Index})
	}
}

// work is something that takes credits and time.
type work struct {
	about rules.KindID // for a notice
	cost  rules.Credits
	ticks rules.Tick
}

// fund does a tick's worth of some work, or as much of that as the player can pay for.
func (w *World) fund(seat Seat, q *Queue, item work, speedPercent int32) {
	p, speed := &w.players[seat], int64(speedPercent)*100
	if w.holdings[seat].LowPower() {
		speed = speed * int64(w.rules.Economy.LowPowerPercent) / 100
	}
	whole := 100 * 100 * int64(max(item.ticks, 1))
	progress := min(int64(q.Progress)+(int64(fixed.One)*speed+whole-1)/whole, int64(fixed.One))
	owed := rules.Credits((int64(item.cost)*progress+int64(fixed.One)-1)>>16) - q.Paid
	if owed > p.Credits {
		owed = p.Credits
		progress = max(int64(q.Paid+owed)<<16/int64(item.cost), int64(q.Progress))
		w.stall(seat, q, item.about, NoFunds)
	}
	p.spend(max(owed, 0))
	q.Progress, q.Paid = fixed.Num(progress), q.Paid+max(owed, 0)
}

// stall tells a player why a queue waits, unless it has waited in the last ten seconds.
func (w *World) stall(seat Seat, q *Queue, kind rules.KindID, why EventType) {
	if q.stalledAt == 0 || w.Tick()-q.stalledAt > 10*second {
		w.emit(Event{Type: why, Seat: seat, Kind: kind})
	}
	q.stalledAt = w.Tick()
}
