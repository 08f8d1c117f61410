package bot

import (
	"ironstep/fog"
	"ironstep/sim/rules"
)

// books guess at the enemy's hidden army: what it has earned, and the bot has neither seen nor destroyed, is likely that.
type books struct {
	earned    int64         // by the enemy, as far as the bot can tell
	ownEarned rules.Credits // when they were last brought up to date
	opened    bool
}

// balance brings the books up to date, and returns the worth of the fighters that the bot has not seen.
func (b *books) balance(s *situation) rules.Credits {
	const (
		believed = 75   // percent of the balance; the rest may be buildings, or in the bank
		lead     = 2400 // credits: the books drift, so they never show an army much larger than the bot's own
		goodLook = 5    // buildings in sight at once
		settled  = 3000 // the most that a bot fears if waiting will teach it nothing
	)
	seen, crew := b.reckon(s)
	hidden := b.earned + int64(s.v.Rules.Start.Credits-seen-crew-s.me.Stats.Destroyed)
	if !s.foundEnemy() {
		hidden -= int64(s.v.Rules.Start.Credits) // the price of a first base
	} else if inSight := countNear(s.targets, s.home, wholeMap, isInSight); int(inSight)*3 > len(s.targets)*2 && inSight >= goodLook {
		b.earned -= max(hidden, 0) / 8 // a good look at the base corrects them
	}
	most := s.armyWorth*7/8 + lead - s.intel.strongestEnemy().Cost
	if !s.skill.spies || s.armyFull() {
		most = min(most, settled)
	}
	return rules.Credits(max(min(hidden*believed/100, int64(most)), 0))
}

// reckon adds what the enemy has earned since the last thought, taking its harvesters to dig as the bot's own do.
// It returns the price of all that it knows the enemy to own, and that of the harvesters that it only supposes.
func (b *books) reckon(s *situation) (seen, supposed rules.Credits) {
	const perDock = 2
	var docks, harvesters int64
	for _, e := range s.targets {
		if seen += e.Kind.Cost; isDock(e) && e.Kind.Gift != rules.NoKind {
			docks++
			seen -= s.v.Rules.Kinds[e.Kind.Gift].Cost
		}
	}
	for i := range s.intel.sightings {
		k := s.intel.sightings[i].kind
		if seen += k.Cost; k.Capacity > 0 {
			harvesters++
		}
	}
	own := int64(max(len(s.squads[harvesting]), 1))
	crew := max(harvesters, min(perDock*docks, own)+1, own*3/5)
	if !b.opened {
		crew = own // it may have taken over late in a match
	}
	b.earned += int64(s.purse.income-b.ownEarned) * min(crew, 2*own) / own
	b.ownEarned, b.opened = s.purse.income, true
	if s.kit.Harvester != nil {
		supposed = s.kit.Harvester.Cost * rules.Credits(max(crew-harvesters, 0))
	}
	return seen, supposed
}

func isInSight(e *fog.Entity) bool { return !e.Remembered }
