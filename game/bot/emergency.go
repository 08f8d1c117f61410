package bot

import (
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// mostTowers is how many towers a bot builds round its rally point for being outgunned.
const mostTowers = 5

// catchUp spends on what fights soonest. It holds the rest back, unless money is piling up.
func (p *production) catchUp(s *situation, ec *economy, a *army) {
	// Towers are the most for the money, but only if the enemy is coming. An army outranges them, or goes round.
	seen := s.intel.strongestEnemy().Cost
	if !s.facesArmy() && s.towersAt(s.land.rally, false) < min(int32((seen-s.intel.air)/1000), mostTowers) &&
		(a.threat.ours || s.intel.nearer(s.home, s.land.enemy, s.v.Tick) || seen > s.armyWorth*5/4) {
		p.wishIfUnlocked(s, chooseTower(s, false))
	}
	p.enlist(s)
	p.follow(s, ec, essentials[:])
	p.growCapacity(s)
	p.owed += surplus
}

// lastStand puts every credit into guns, and takes back what has gone into anything else if it must.
func (p *production) lastStand(s *situation) {
	tower := chooseTower(s, false)
	if s.sparePower() < 0 {
		p.wish(s, s.kit.Plant)
	}
	if tower != nil && s.v.CanProduce(tower) == sim.Accepted && s.queued(tower) == 0 && s.count(s.kit.Towers...) < 2*mostTowers {
		p.queue(s, tower, 1)
	}
	p.enlist(s)
	if p.owed <= s.purse.credits {
		return
	}
	for q := range rules.Queue(rules.AllQueues) {
		if jobs := s.me.Queue(q).Jobs; len(jobs) > 0 && s.v.Tick-p.orderAt[q] >= inFlight {
			k := &s.v.Rules.Kinds[jobs[0].Kind]
			if len(k.Weapons) == 0 && k.Power <= 0 && s.me.Queue(q).Paid < k.Cost*9/10 {
				p.order(s, sim.Cancel, k, jobs[0].Count)
			}
		}
	}
}

// facesArmy reports whether the enemy is known to have so much on the ground that the bot must keep its own together.
func (s *situation) facesArmy() bool {
	const leastArmy = 6000
	ground := s.intel.strongestEnemy().Cost - s.intel.air
	return s.skill.adapts && ground >= leastArmy && ground*5 >= s.armyWorth*3
}

// outgunned reports whether the army must come before everything else.
func outgunned(s *situation) bool {
	if !s.skill.counters || s.land.overseas() {
		return false
	}
	const inTime = 1200 // credits' worth that it can build while the enemy is on its way
	ours, theirs := s.fieldForce(), s.intel.strongestEnemy()
	// Until the first loads are in, what the books cannot account for is the enemy's first base.
	if s.me.Stats.Earned > s.v.Rules.Start.Credits {
		theirs = theirs.Plus(s.intel.unseen)
	}
	if tower := s.encroacher(); tower != nil {
		theirs = theirs.Plus(s.towersNear(tower.Pos, skirmish))
	}
	if !s.intel.nearer(s.home, s.land.enemy, s.v.Tick) || s.intel.strongestEnemy().Cost < leastRaid {
		ours = ours.Plus(s.kit.Mix(inTime))
	}
	if s.facesArmy() {
		const safe = 170 // the army chooses where to strike, and not all of the defence will be there
		return ours.Against(theirs) < safe
	}
	return ours.Against(theirs) < arsenal.Even
}

// fieldForce sums up what could meet an attack on the rally point: the team's fighters on land and in the air, and the towers near it.
func (s *situation) fieldForce() (f arsenal.Force) {
	for _, e := range s.friends {
		if !e.Kind.IsShip() && (e.Kind.Class != rules.Building || e.Pos.Within(s.land.rally, 3*skirmish/2)) {
			s.addTo(&f, e)
		}
	}
	return f
}

// overrun reports whether attackers on the ground are in the base, and more than all that the bot has at home can stop.
func (a *army) overrun(s *situation) bool {
	t := &a.threat
	return s.skill.adapts && t.ours && t.armour != rules.AirArmour && t.force.Cost > 0 && s.purse.credits < surplus && t.pos.Within(s.home, 2*skirmish) &&
		s.friendsNear(t.pos, 2*skirmish).Against(t.force) < arsenal.Even && len(s.squads[harvesting]) > 0
}
