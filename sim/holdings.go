package sim

import "ironstep/sim/rules"

// Holdings sums up what one player owns. It is derived from the entities at
// the end of every step.
type Holdings struct {
	Owned     [rules.MaxKinds]uint16 // by KindID
	Producers [rules.Queues]int32    // working producers of each queue
	PowerMade int32
	PowerUsed int32
	Super     *rules.Kind // the player's superweapon, or nil

	working [rules.MaxKinds]bool // kinds of which a building has finished rising
	total   int32
	radar   bool
	alive   bool // owns something that staves off defeat
}

// LowPower reports whether the player uses more power than it makes.
func (h *Holdings) LowPower() bool { return h.PowerUsed > h.PowerMade }

// Radar reports whether the player has a working radar.
func (h *Holdings) Radar() bool { return h.radar && !h.LowPower() }

// Has reports whether the player has a finished building of kind k.
func (h *Holdings) Has(k rules.KindID) bool { return h.working[k] }

// CanProduce returns why a player of faction f cannot build k, or Accepted.
func (h *Holdings) CanProduce(f rules.FactionID, k *rules.Kind) Refusal {
	switch {
	case k.Queue == rules.NoQueue || k.Faction != rules.AnyFaction && k.Faction != f:
		return WrongFaction
	case h.Producers[k.Queue] == 0:
		return NoProducer
	case k.Limit > 0 && int32(h.Owned[k.Index]) >= k.Limit, h.total >= MaxOwned,
		k.Super.Effect != rules.NoEffect && h.Super != nil:
		return AtLimit
	}
	for _, need := range k.Needs {
		if !h.Has(need) {
			return NeedsTech
		}
	}
	return Accepted
}

func (h *Holdings) add(k *rules.Kind, working bool) {
	h.Owned[k.Index]++
	h.total++
	if k.Class != rules.Building {
		h.alive = h.alive || k.DeploysTo != rules.NoKind
		return
	}
	h.alive = h.alive || !k.IsWall()
	if k.Super.Effect != rules.NoEffect && h.Super == nil {
		h.Super = k
	}
	if !working {
		return
	}
	h.working[k.Index] = true
	h.radar = h.radar || k.Radar
	h.PowerMade += max(k.Power, 0)
	h.PowerUsed += max(-k.Power, 0)
	for q, makes := range k.Makes {
		if makes {
			h.Producers[q]++
		}
	}
}

func (w *World) countHoldings() {
	clear(w.holdings[:len(w.players)])
	for i := range w.entities {
		if e := &w.entities[i]; e.Owner != Neutral {
			w.holdings[e.Owner].add(w.kind(e), w.risen(e))
		}
	}
}
