package bot

import (
	"math/bits"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// payback is how many times its price an upgrade's wearers must be worth.
const payback = 3

// spurnUpgrades draws one upgrade of each either-or, and returns the others. Without
// the draw a bot would always take the cheaper, which is the first to pay back.
func spurnUpgrades(r *rules.Rules, rand *fixed.Rand) (spurned rules.UpgradeSet) {
	for i := range r.Upgrades {
		u := &r.Upgrades[i]
		rivals := bits.OnesCount32(uint32(u.Excludes &^ spurned))
		switch {
		case spurned.Has(u.Index) || rivals == 0:
		case rand.Below(int32(rivals+1)) == 0:
			spurned |= u.Excludes
		default:
			spurned |= u.Index.Set()
		}
	}
	return spurned
}

// research starts on the upgrade that the most of what the bot owns would wear, for its price.
func (p *production) research(s *situation) {
	if !s.skill.researches || len(s.me.Research) > 0 || !p.solvent(s) || s.v.Tick-p.researchAt < inFlight {
		return
	}
	var best *rules.Upgrade
	most := int64(payback*100 - 1)
	for i := range s.v.Rules.Upgrades {
		u := &s.v.Rules.Upgrades[i]
		if s.spurned.Has(u.Index) || s.v.CanResearch(u) != sim.Accepted {
			continue
		}
		var wearers int64
		for _, k := range u.Kinds {
			wearers += int64(s.me.Holdings.Owned[k]) * int64(s.v.Rules.Kinds[k].Cost)
		}
		if percent := wearers * 100 / int64(max(u.Cost, 1)); percent > most {
			best, most = u, percent
		}
	}
	if best != nil && s.act(sim.Order{Verb: sim.Research, Upgrade: best.Index}) {
		p.owed, p.researchAt = p.owed+best.Cost, s.v.Tick
	}
}
