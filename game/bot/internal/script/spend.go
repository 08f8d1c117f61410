package script

import (
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	overdraft = 300  // credits by which the queues may run ahead of the bank
	surplus   = 1000 // idle credits that call for another producer
	batch     = 600  // cheap units are ordered several at a time, up to this worth
	// armyPerHarvester is how many credits go on units for each harvester beyond the plan's greed.
	armyPerHarvester = 1200
)

// purse is what the queues can still take in this thought.
type purse struct {
	spare rules.Credits // in the bank, less what the queues still need
	power int32         // left over once all that is placed or queued works
	busy  [rules.AllQueues]bool
}

// spend makes the plan's wishes, from the most pressing down.
func (p *Player) spend() {
	p.audit()
	dials, kit := &p.plan.dials, p.kit
	if p.purse.power < 0 {
		p.queue(kit.Next(&p.me.Holdings, kit.Plant), 1)
	}
	fleet := p.count(kit.Harvester)
	if kit.Dock != nil && kit.Dock.Gift != rules.NoKind {
		fleet += p.queued(kit.Dock)
	}
	invested := p.mix.total() + int64(worth(where(p.base, isArmed)))
	if int64(fleet) < max(min(int64(dials[greedDial])+invested/armyPerHarvester, int64(dials[harvestersDial])), 1) {
		if p.count(kit.Dock) < dials[docksDial] {
			p.wish(kit.Dock, 1)
		} else {
			p.wish(kit.Harvester, 1)
		}
	}
	if fleet < min(dials[greedDial], dials[harvestersDial]) && invested == 0 && kit.Harvester != nil && p.purse.spare < surplus {
		return
	}
	p.wish(p.expansion(), 1)
	p.fortify()
	if p.on(superDial) && p.count(kit.Striker) == 0 && fleet >= dials[harvestersDial]/2 {
		p.wish(kit.Striker, 1)
	}
	p.buyCarriers()
	p.research()
	p.enlist()
}

func (p *Player) audit() {
	p.purse = purse{spare: p.me.Credits}
	for _, e := range p.base {
		p.purse.power += e.Kind.Power
	}
	for _, project := range p.me.Research {
		p.purse.spare -= p.v.Rules.Upgrades[project.Upgrade].Cost - project.Paid
	}
	for q := range rules.Queue(rules.AllQueues) {
		queue := p.me.Queue(q)
		if len(queue.Jobs) == 0 {
			continue
		}
		if p.me.Holdings.ProducersOf(q) == 0 {
			p.act(sim.Order{Verb: sim.Cancel, Kind: queue.Jobs[0].Kind, Count: queue.Jobs[0].Count})
		}
		due := -queue.Paid
		for _, job := range queue.Jobs {
			k := &p.v.Rules.Kinds[job.Kind]
			due += k.Cost * rules.Credits(job.Count)
			p.purse.power += k.Power
		}
		p.purse.spare -= due
		p.purse.busy[q] = q <= rules.DefenceQueue || due > overdraft
	}
}

// wish queues count of k, or first one of what k needs, power included. It reports whether it queued k, which may be nil.
func (p *Player) wish(k *rules.Kind, count int32) bool {
	next := p.kit.Next(&p.me.Holdings, k)
	if next == nil || p.purse.spare < -overdraft {
		return false
	}
	if next.Power < 0 && p.purse.power+next.Power < 0 && p.kit.Plant != nil {
		next = p.kit.Next(&p.me.Holdings, p.kit.Plant)
	}
	if next != k {
		p.queue(next, 1)
		return false
	}
	return p.queue(k, count)
}

func (p *Player) queue(k *rules.Kind, count int32) bool {
	if k == nil || p.purse.busy[k.MadeIn()] || !p.act(sim.Order{Verb: sim.Produce, Kind: k.Index, Count: count}) {
		return false
	}
	p.purse.busy[k.MadeIn()] = true
	p.purse.spare -= k.Cost * rules.Credits(count)
	return true
}

// enlist buys the kind that is furthest behind its share. Money that would lie idle
// goes on more producers for it, and after that on the other kind.
func (p *Player) enlist() {
	const mostInBatch = 5
	for _, slot := range p.wanted() {
		k := p.mix.next(slot)
		if k == nil {
			continue
		}
		count := min(max(int32(batch/max(k.Cost, 1)), 1), mostInBatch)
		if p.wish(k, count) {
			p.mix.buy(slot, k, count)
		}
		if p.v.CanProduce(k) != sim.Accepted {
			continue
		}
		if p.purse.spare < surplus {
			return
		}
		if producer := p.kit.Producers[k.MadeIn()]; p.count(producer) < min(p.plan.dials[producersDial], p.v.Rules.Economy.MaxProducers) {
			p.wish(producer, 1)
			return
		}
	}
}

// fortify builds the plan's towers, by turns of each kind that is unlocked and can hit the ground.
func (p *Player) fortify() {
	var best *rules.Kind
	var have int32
	for _, k := range p.kit.Towers {
		have += p.count(k)
		if k.WeaponAgainst(rules.HeavyArmour) != nil && (best == nil || p.v.CanProduce(k) == sim.Accepted && p.count(k) < p.count(best)) {
			best = k
		}
	}
	if have >= p.plan.dials[towersDial] {
		return
	}
	// Two stand before anything else; the rest wait for the economy to keep pace.
	if have < 2 || p.purse.spare > 0 {
		p.wish(best, 1)
	}
}

// research buys an upgrade once the troops that would wear it are worth three times its price.
func (p *Player) research() {
	if !p.on(upgradesDial) || len(p.me.Research) > 0 || p.purse.spare < -overdraft {
		return
	}
	for i := range p.v.Rules.Upgrades {
		u := &p.v.Rules.Upgrades[i]
		var wearers rules.Credits
		for _, e := range p.troops {
			if e.Kind.Upgrades&u.Index.Set() != 0 {
				wearers += e.Kind.Cost
			}
		}
		if wearers >= 3*u.Cost && p.v.CanResearch(u) == sim.Accepted && p.act(sim.Order{Verb: sim.Research, Upgrade: u.Index}) {
			p.purse.spare -= u.Cost
			return
		}
	}
}

// queued returns how many of k are in the player's queues.
func (p *Player) queued(k *rules.Kind) (n int32) {
	for _, job := range p.me.Queue(k.MadeIn()).Jobs {
		if job.Kind == k.Index {
			n += job.Count
		}
	}
	return n
}

// count returns how many of k the player owns or has queued. k may be nil.
func (p *Player) count(k *rules.Kind) int32 {
	if k == nil {
		return 0
	}
	return int32(p.me.Holdings.Owned[k.Index]) + p.queued(k)
}
