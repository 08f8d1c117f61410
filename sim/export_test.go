package sim

// OverBudget reports whether the last step spent any of its budgets, and so took a cheaper way.
func (w *World) OverBudget() bool {
	for l := range labours {
		if !w.affords(l) {
			return true
		}
	}
	return len(w.events) >= spareEvents+len(w.entities)
}

// SpendBudgets leaves the world, until its next step, as a tick is that has spent them all.
func (w *World) SpendBudgets() {
	for l := range labours {
		w.spend(l, allowances[l].base+allowances[l].each*len(w.entities))
	}
}
