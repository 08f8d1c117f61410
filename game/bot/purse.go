package bot

import (
	"ironstep/fog"
	"ironstep/sim/rules"
)

// purse is the part of the bank that a bot spends. A weak opponent lets a share of its income lie idle, as a
// beginner does. So its losses are slow to replace, and each harvester that it loses slows it further.
type purse struct {
	credits rules.Credits // below 0 while it has run ahead of its income
	income  rules.Credits // what it has earned, less the idle share
	// waived is the part of the idle share that is not in the bank, because another played the seat until now.
	waived rules.Credits
	opened bool
}

// count brings the purse up to date, for a bot that lets so many percent of its income lie.
func (p *purse) count(me *fog.Player, idles int32) {
	idle := rules.Credits(int64(me.Stats.Earned) * int64(idles) / 100)
	if !p.opened {
		p.waived, p.opened = max(idle-me.Credits, 0), true
	}
	p.credits, p.income = me.Credits-idle+p.waived, me.Stats.Earned-idle
}
