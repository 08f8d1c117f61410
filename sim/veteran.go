package sim

import "ironstep/sim/rules"

const topRank = 2

// gainExperience promotes a unit once it has destroyed enough for its own cost.
func (w *World) gainExperience(e *Entity, value rules.Credits) {
	k := w.kind(e)
	if k.Class == rules.Building {
		return
	}
	addCredits(&e.experience, value)
	for e.Rank < topRank && int64(e.experience)*100 >= int64(k.Cost)*int64(w.rules.Veterans.RankPercent[e.Rank]) {
		e.Rank++
		promoted := about(Promoted, e)
		promoted.Amount = e.Rank
		w.emit(promoted)
	}
}
