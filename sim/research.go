package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Project is an upgrade that a player is researching, or has queued behind another.
type Project struct {
	Seat    Seat            `core:"1"`
	Upgrade rules.UpgradeID `core:"2"`
	Queue   `core:"3"`
}

// Projects returns what all players are researching, in the order given.
func (w *World) Projects() []Project { return w.projects }

// CanResearch returns why a player of faction f cannot start on u, or Accepted. taken is what it has done or queued.
func (h *Holdings) CanResearch(f rules.FactionID, u *rules.Upgrade, taken rules.UpgradeSet) Refusal {
	switch {
	case u.Faction != rules.AnyFaction && u.Faction != f:
		return WrongFaction
	case !h.AllowsUpgrade(u):
		return Forbidden
	case taken.Has(u.Index):
		return AtLimit
	case taken&u.Excludes != 0:
		return Excluded
	case !h.Has(u.At):
		return NoProducer
	case !h.hasAll(u.Needs):
		return NeedsTech
	}
	return Accepted
}

func (w *World) isUpgrade(u rules.UpgradeID) bool { return u >= 0 && int(u) < len(w.rules.Upgrades) }

func (w *World) startResearch(o *Order) Refusal {
	if !w.isUpgrade(o.Upgrade) {
		return Malformed
	}
	p := &w.players[o.Seat]
	taken := p.Upgrades
	for _, project := range w.projects {
		if project.Seat == o.Seat {
			taken |= project.Upgrade.Set()
		}
	}
	reason := w.holdings[o.Seat].CanResearch(p.Faction, &w.rules.Upgrades[o.Upgrade], taken)
	if reason == Accepted {
		w.projects = append(w.projects, Project{Seat: o.Seat, Upgrade: o.Upgrade})
	}
	return reason
}

func (w *World) cancelResearch(o *Order) Refusal {
	i := slices.IndexFunc(w.projects, func(p Project) bool { return p.Seat == o.Seat && p.Upgrade == o.Upgrade })
	if i < 0 {
		return NotReady
	}
	w.players[o.Seat].refund(w.projects[i].Paid)
	w.projects = slices.Delete(w.projects, i, i+1)
	return Accepted
}

// research works on each player's first project, and drops, with a refund, any whose buildings are gone.
func (w *World) research() {
	var served [MaxSeats]bool
	kept := w.projects[:0]
	for _, project := range w.projects {
		p, h, u := &w.players[project.Seat], &w.holdings[project.Seat], &w.rules.Upgrades[project.Upgrade]
		if reason := h.CanResearch(p.Faction, u, p.Upgrades); reason != Accepted {
			p.refund(project.Paid)
			w.refuse(project.Seat, Research, u.At, reason)
			continue
		}
		if !served[project.Seat] && h.running[u.At] {
			w.fund(project.Seat, &project.Queue, work{u.At, u.Cost, u.Ticks}, 100)
		}
		served[project.Seat] = true
		if project.Progress < fixed.One {
			kept = append(kept, project)
			continue
		}
		p.Upgrades |= u.Index.Set()
		w.fitKinds()
		w.addBuildStep(BuildStep{Seat: project.Seat, Kind: rules.NoKind, Upgrade: u.Index})
		w.emit(Event{Type: Researched, Seat: project.Seat, Kind: u.At, Amount: int32(u.Index)})
	}
	w.projects = kept
}
