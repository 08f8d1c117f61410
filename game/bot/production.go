package bot

import (
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// production decides what the money goes on. Wishes are made from the most
// pressing down, and each is queued if its queue is free and all that is
// queued already can be paid for.
type production struct {
	owed    rules.Credits // still to pay for what is queued
	busy    [rules.Queues]bool
	orderAt [rules.Queues]rules.Tick // when each queue was last given an order
	recruit *rules.Kind              // the fighter that it has settled on and not yet queued
}

const (
	overdraft = 250  // credits by which the queues may run ahead of the bank
	surplus   = 1800 // idle credits that call for another producer
	// inFlight is how long an order may take to show in the View.
	inFlight = second * 3 / 4
)

func (p *production) spend(s *situation, ec *economy, a *army) {
	ec.review(s)
	p.audit(s)

	p.survive(s, ec)
	p.answerAircraft(s)
	if outgunned(s) {
		p.catchUp(s, ec, a)
	}
	if ec.runningDry(s) && s.count(s.kit.Dock) > 0 {
		p.wish(s, ec.expansion(s))
	}
	if p.follow(s, ec, s.opening.steps) && !s.opening.narrow {
		p.follow(s, ec, middleGame[:])
	}
	if wantsCaptor(s) {
		p.wishIfUnlocked(s, s.kit.Captor)
	}
	if _, ok := screenSite(s); ok && s.count(s.kit.Wall) < s.count(s.kit.Towers...) {
		p.wishIfUnlocked(s, s.kit.Wall)
	}
	p.enlist(s)
	p.growCapacity(s)
}

// catchUp spends on what fights soonest. It holds the rest back, unless money is piling up.
func (p *production) catchUp(s *situation, ec *economy, a *army) {
	const mostTowers = 4
	// Towers are the most for the money, but only if the enemy is coming.
	if s.count(s.kit.Towers...) < min(int32(s.intel.strongestEnemy().Cost/1000), mostTowers) &&
		(a.threat.ours || s.intel.nearer(s.home, s.land.enemy, s.v.Tick)) {
		p.wishIfUnlocked(s, chooseTower(s, false))
	}
	p.enlist(s)
	p.follow(s, ec, essentials[:])
	p.growCapacity(s)
	p.owed += surplus
}

// audit finds what the queues owe, and undoes what a human may have left on them.
func (p *production) audit(s *situation) {
	const longQueue = 8
	p.owed = 0
	for q := range s.me.Queues {
		queue := &s.me.Queues[q]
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
			case job.Count > longQueue || s.me.Holdings.Producers[q] == 0:
				p.order(s, sim.Cancel, k, job.Count)
			}
		}
		p.owed += owed
		// The next unit is queued just before the last one is done, so that no time is lost.
		p.busy[q] = p.busy[q] || len(queue.Jobs) > 0 && (owed > overdraft/2 || rules.Queue(q) <= rules.DefenceQueue)
	}
}

func (p *production) order(s *situation, verb sim.Verb, k *rules.Kind, count int32) bool {
	if !s.act(sim.Order{Verb: verb, Kind: k.Index, Count: count}) {
		return false
	}
	p.busy[k.Queue], p.orderAt[k.Queue] = true, s.v.Tick
	return true
}

func (p *production) solvent(s *situation) bool { return p.owed <= s.me.Credits+overdraft }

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
	if k == nil || p.busy[k.Queue] || !p.order(s, sim.Produce, k, count) {
		return false
	}
	p.owed += k.Cost * rules.Credits(count)
	return true
}

// sparePower returns the power left over once all that is placed or queued works.
func (s *situation) sparePower() (spare int32) {
	for _, e := range s.base {
		spare += e.Kind.Power
	}
	for _, queue := range s.me.Queues[:rules.DefenceQueue+1] {
		for _, job := range queue.Jobs {
			spare += s.v.Rules.Kinds[job.Kind].Power
		}
	}
	return spare
}

// survive replaces what a base cannot do without.
func (p *production) survive(s *situation, ec *economy) {
	holdings := &s.me.Holdings
	if s.sparePower() < 0 {
		p.queue(s, s.kit.Next(holdings, s.kit.Plant), 1)
	}
	if len(s.squads[harvesting])+int(s.count(s.kit.Harvester)) == 0 && ec.fleet(s) > 0 {
		if s.kit.Harvester != nil && s.v.CanProduce(s.kit.Harvester) == sim.Accepted {
			p.wish(s, s.kit.Harvester)
		} else {
			p.wish(s, s.kit.Dock)
		}
	}
	if holdings.Producers[rules.StructureQueue] == 0 && s.count(s.kit.Truck) == 0 {
		p.wishIfUnlocked(s, s.kit.Truck)
	}
}

// follow wishes for what a plan lacks, and reports whether the army was large
// enough for every step. Losses count in part, so that a long war does not freeze a base.
func (p *production) follow(s *situation, ec *economy, plan []step) bool {
	for _, st := range plan {
		k := st.lacking(s, ec)
		if k == nil {
			continue
		}
		if s.armyWorth+min(s.me.Stats.Lost/5, s.armyWorth/2)+max(s.me.Credits-s.v.Rules.Start.Credits, 0) < st.army && !s.armyFull() {
			return false
		}
		p.wish(s, k)
	}
	return true
}

// lacking returns what to build for a step, or nil if it is done or cannot be.
func (st step) lacking(s *situation, ec *economy) *rules.Kind {
	upTo := func(k *rules.Kind, most int32) *rules.Kind {
		if s.count(k) < min(st.count, most) {
			return k
		}
		return nil
	}
	switch st.asset {
	case docks:
		return upTo(s.kit.Dock, s.skill.harvesters-1)
	case harvesters:
		return upTo(s.kit.Harvester, ec.fleet(s))
	case barracks:
		return upTo(s.kit.Producers[foot], s.skill.producers)
	case factories:
		return upTo(s.kit.Producers[wheels], s.skill.producers)
	case airfields:
		return upTo(s.kit.Producers[wings], s.skill.producers)
	case superweapons:
		if s.me.Super == nil {
			return upTo(s.kit.Super, 1)
		}
	case tiers:
		for _, k := range s.kit.Tech[:min(int(st.count), len(s.kit.Tech))] {
			if s.count(k) == 0 {
				return k
			}
		}
	case towers:
		if s.count(s.kit.Towers...) < st.count {
			return chooseTower(s, false)
		}
	case mines:
		if ec.mines < min(st.count, s.skill.harvesters/3) {
			return ec.expansion(s)
		}
	}
	return nil
}

// answerAircraft builds towers against the aircraft that the bot has seen.
func (p *production) answerAircraft(s *situation) {
	const airPerTower, most = 2000, 6
	if s.intel.air == 0 || s.opening.narrow && !s.opening.bides {
		return
	}
	var have int32
	for _, k := range s.kit.Towers {
		if k.WeaponAgainst(rules.AirArmour) != nil {
			have += s.count(k)
		}
	}
	if have < min(1+int32(s.intel.air/airPerTower), most, 2*s.skill.producers) {
		p.wish(s, chooseTower(s, true))
	}
}

// enlist queues fighters.
func (p *production) enlist(s *situation) {
	const batch = 500 // cheap units are ordered several at a time
	if !p.solvent(s) || s.armyFull() {
		return
	}
	// It waits for the queue of its choice, unless money is piling up.
	if p.recruit == nil || s.v.CanProduce(p.recruit) != sim.Accepted {
		p.recruit = chooseFighter(s, [rules.Queues]bool{})
	}
	k := p.recruit
	if k != nil && p.busy[k.Queue] && s.me.Credits-p.owed > surplus/3 {
		k = chooseFighter(s, p.busy)
	}
	if k != nil && p.queue(s, k, min(max(int32(batch/max(k.Cost, 1)), 1), 4)) && k == p.recruit {
		p.recruit = nil
	}
}

// armyFull reports whether the army is as large as the bot lets it grow.
func (s *situation) armyFull() bool {
	const largestArmy = 60_000
	room := rules.Credits(largestArmy)
	if s.skill.armyGrowth > 0 {
		room = min(room, s.skill.armyGrowth*rules.Credits(min(s.v.Tick/second, 3600))/60)
	}
	return s.armyWorth >= room
}

// growCapacity adds a producer when money comes in faster than the queues spend it.
func (p *production) growCapacity(s *situation) {
	if s.me.Credits-p.owed < surplus/4 || s.me.Stats.Earned < s.v.Rules.Start.Credits && s.me.Credits <= s.v.Rules.Start.Credits {
		return
	}
	most := min(s.skill.producers, s.v.Rules.Economy.MaxProducers)
	// Loads come in lumps, so a little spare money proves nothing without the harvesters to match.
	if s.me.Credits-p.owed < surplus {
		most = min(most, 1+int32(len(s.squads[harvesting]))/5)
	}
	for _, q := range [...]rules.Queue{wheels, foot, wings} {
		if k := s.kit.Producers[q]; p.busy[q] && s.count(k) < most && s.count(k) <= s.count(s.kit.Producers[wheels])+1 {
			p.wish(s, k)
		}
	}
}

// outgunned reports whether the army must come before everything else.
func outgunned(s *situation) bool {
	if !s.skill.counters || s.opening.narrow {
		return false
	}
	return s.friendsNear(s.home, wholeMap).Against(s.intel.strongestEnemy().Plus(s.intel.unseen)) < arsenal.Even
}
