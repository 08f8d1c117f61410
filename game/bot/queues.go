package bot

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// production decides what the money goes on. Wishes are made from the most
// pressing down, and each is queued if its queue is free and all that is
// queued already can be paid for.
type production struct {
	owed       rules.Credits // still to pay for what is queued
	saved      rules.Credits // the part of that which is only set aside
	busy       [rules.AllQueues]bool
	orderAt    [rules.AllQueues]rules.Tick // when each queue was last given an order
	researchAt rules.Tick
	recruit    *rules.Kind // the fighter that it has settled on and not yet queued
}

const (
	overdraft = 250  // credits by which the queues may run ahead of the bank
	surplus   = 1800 // idle credits that call for another producer
	// inFlight is how long an order may take to show in the View.
	inFlight = second * 3 / 4
)

// audit finds what the queues owe, and undoes what a human may have left on them.
func (p *production) audit(s *situation) {
	const longQueue = 8
	p.owed, p.saved = 0, 0
	for _, project := range s.me.Research {
		p.owed += s.v.Rules.Upgrades[project.Upgrade].Cost - project.Paid
	}
	for q := range rules.Queue(rules.AllQueues) {
		queue := s.me.Queue(q)
		p.busy[q] = p.orderAt[q] > 0 && s.v.Tick-p.orderAt[q] < inFlight
		owed := -queue.Paid
		for _, job := range queue.Jobs {
			k := &s.v.Rules.Kinds[job.Kind]
			owed += k.Cost * rules.Credits(job.Count)
			switch {
			case p.busy[q]:
			case queue.Paused():
				p.order(s, sim.Resume, k, 0)
			case queue.Repeats():
				p.order(s, sim.Repeat, k, 0)
			case job.Count > longQueue || s.me.Holdings.ProducersOf(q) == 0 || s.regrets(k, queue.Progress):
				p.order(s, sim.Cancel, k, job.Count)
			}
		}
		p.owed += owed
		// The next unit is queued just before the last one is done, so that no time is lost.
		p.busy[q] = p.busy[q] || len(queue.Jobs) > 0 && (owed > overdraft/2 || q <= rules.DefenceQueue)
	}
}

func (p *production) order(s *situation, verb sim.Verb, k *rules.Kind, count int32) bool {
	if !s.act(sim.Order{Verb: verb, Kind: k.Index, Count: count}) {
		return false
	}
	p.busy[k.MadeIn()], p.orderAt[k.MadeIn()] = true, s.v.Tick
	return true
}

func (p *production) solvent(s *situation) bool { return p.owed <= s.purse.credits+overdraft }

// wish queues k, or first what k needs, power included. k may be nil.
func (p *production) wish(s *situation, k *rules.Kind) {
	if k = s.kit.Next(&s.me.Holdings, k); k == nil || !p.solvent(s) {
		return
	}
	if k.Power < 0 && s.sparePower()+k.Power < 0 && s.kit.Plant != nil {
		if k = s.kit.Next(&s.me.Holdings, s.kit.Plant); k == nil {
			return
		}
	}
	p.queue(s, k, 1)
}

// wishIfUnlocked is wish for what is not worth building prerequisites for.
func (p *production) wishIfUnlocked(s *situation, k *rules.Kind) {
	if k != nil && s.v.CanProduce(k) == sim.Accepted {
		p.wish(s, k)
	}
}

// queue orders count of k whether or not there is money, and reports whether it did.
func (p *production) queue(s *situation, k *rules.Kind, count int32) bool {
	if k == nil || p.busy[k.MadeIn()] || s.v.CanProduce(k) != sim.Accepted || !p.order(s, sim.Produce, k, count) {
		return false
	}
	p.owed += k.Cost * rules.Credits(count)
	return true
}

// sparePower returns the power left over once all that is placed or queued works.
func (s *situation) sparePower() (spare int32) {
	for _, list := range [...][]*fog.Entity{s.base, s.shipyards} {
		for _, e := range list {
			spare += e.Kind.Power
		}
	}
	for _, queue := range s.me.Queues[:rules.DefenceQueue+1] {
		for _, job := range queue.Jobs {
			spare += s.v.Rules.Kinds[job.Kind].Power
		}
	}
	return spare
}
