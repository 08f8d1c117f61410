package sim

import "ironstep/sim/rules"

// Holdings sums up what one player owns. It is derived from the entities at
// the end of every step.
type Holdings struct {
	Owned     [rules.MaxKinds]uint16 // by KindID
	Producers [rules.Queues]int32    // finished producers of each queue
	PowerMade int32
	PowerUsed int32
	Super     *rules.Kind // the player's superweapon, or nil

	working     [rules.MaxKinds]bool // kinds of which a building has finished rising
	frozen      [rules.Queues]int32  // the Producers that are being erased
	superFrozen bool
	rearms      bool // has a finished airfield
	captures    bool // has a unit that captures
	total       int32
	radar       bool
	alive       bool // owns something that staves off defeat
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

func (h *Holdings) add(k *rules.Kind, risen, frozen bool) {
	h.Owned[k.Index]++
	h.total++
	if k.Class != rules.Building {
		h.captures = h.captures || k.Captures
		h.alive = h.alive || k.DeploysTo != rules.NoKind
		return
	}
	h.alive = h.alive || !k.IsWall()
	if k.Super.Effect != rules.NoEffect && h.Super == nil {
		h.Super, h.superFrozen = k, frozen
	}
	if !risen {
		return
	}
	// One that is being erased still counts as owned, so that nothing is cancelled, but it does nothing.
	h.working[k.Index] = true
	h.rearms = h.rearms || k.Rearms
	h.PowerUsed += max(-k.Power, 0)
	if !frozen {
		h.radar = h.radar || k.Radar
		h.PowerMade += max(k.Power, 0)
	}
	for q, makes := range k.Makes {
		if makes {
			h.Producers[q]++
		}
		if makes && frozen {
			h.frozen[q]++
		}
	}
}

// busy returns how many producers work on a queue.
func (h *Holdings) busy(q rules.Queue) int32 { return h.Producers[q] - h.frozen[q] }

func (w *World) countHoldings() {
	clear(w.holdings[:len(w.players)])
	for i := range w.entities {
		if e := &w.entities[i]; e.Owner != Neutral {
			w.holdings[e.Owner].add(w.kind(e), w.risen(e), e.frozen())
		}
	}
}
